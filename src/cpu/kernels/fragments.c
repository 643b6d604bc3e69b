// Runs the shading code on queued fragments.
#include "cpu/kernels/fragments.h"

#include "cpu/kernels/sun_mask.h"

#include "shading/samples.h"
#include "shading/shade.h"
#include "shading/skybox.h"

FN Fragment load_fragments(const Tile *tile, const FragmentQueue *queue, uint32_t count) {
    const whole entries = load_active(queue->pixels, count);
    const whole pixels = entries & (TILE_PIXELS - 1);
    const whole covered = entries / TILE_PIXELS;
    const real2 offset =
        tile->samples > 1 ? sample_centroid(covered | (covered == 0), tile->samples) : make2(0.0f, 0.0f);
    return (Fragment){
        .pixel = make2(to_real(pixels % TILE_SIZE + tile->x) + 0.5f + offset.x,
                       to_real(pixels / TILE_SIZE + tile->y) + 0.5f + offset.y),
        .instance = load_active(queue->instances, count),
        .triangle = load_active(queue->triangles, count),
    };
}

// Where the first of the samples that an entry covers is, in its plane.
FN int32_t first_sample(uint32_t entry) {
    return (int32_t)(entry % TILE_PIXELS) +
           (entry < TILE_PIXELS ? 0 : lowest_bit(entry / TILE_PIXELS)) * TILE_PIXELS;
}

static void store_radiance(const Tile *tile, const FragmentQueue *queue, uint32_t count, real4 radiance,
                           bool blend) {
    const Quads colors = split_lanes(radiance);
    for (uint32_t lane = 0; lane < count; lane++) {
        uint32_t entry = (uint32_t)queue->pixels[lane];
        do {
            const int32_t at = first_sample(entry);
            Vec4 *pixel = &tile->workspace->radiance[at];
            quad color = *lane_quad(&colors, lane);
            if (blend) {
                color += (quad){pixel->x, pixel->y, pixel->z, pixel->w} * (1.0f - color[3]);
            }
            memcpy(pixel, &color, sizeof color);
            entry &= ~((uint32_t)TILE_PIXELS << at / TILE_PIXELS);
        } while (entry >= TILE_PIXELS);
    }
}

// The share of each fragment's samples that the tile's sun mask leaves lit.
FN real lit_samples(const Tile *tile, const FragmentQueue *queue, uint32_t count) {
    if (!tile->workspace->has_sun_mask) {
        return wide(1.0f);
    }
    const whole entries = load_active(queue->pixels, count);
    const whole places = entry_places(entries);
    whole shadowed;
    UNROLLED for (int lane = 0; lane < LANES; lane++) {
        shadowed[lane] = tile->workspace->shadowed[places[lane]];
    }
    return lit_share(shadowed, choose_whole(entries < TILE_PIXELS, wide_whole(first_bits(tile->samples)),
                                            entries / TILE_PIXELS));
}

static void shade_fragments(const Tile *tile, const FragmentQueue *queue, uint32_t count, bool blend) {
    const int column = (tile->x + queue->pixels[0] % TILE_SIZE) / LIGHT_CELL_SIZE;
    const int row = (tile->y + queue->pixels[0] % TILE_PIXELS / TILE_SIZE) / LIGHT_CELL_SIZE;
    const real4 radiance = shade(tile->frame, load_fragments(tile, queue, count), queue->material, column, row,
                                 lit_samples(tile, queue, count));
    store_radiance(tile, queue, count, radiance, blend);
}

static void fill_background(const Tile *tile, const FragmentQueue *queue, uint32_t count) {
    const real2 pixel = load_fragments(tile, queue, count).pixel;
    store_radiance(tile, queue, count, shade_background(tile->frame, pixel), false);
}

static void cut_off_fragments(const Tile *tile, const Rays *rays, const FragmentQueue *queue, uint32_t count) {
    Workspace *workspace = tile->workspace;
    const mask passes = passes_cutoff(tile->frame, *rays, load_fragments(tile, queue, count), queue->material);
    for (uint32_t lanes = lanes_bits(passes) & first_lanes(count); lanes != 0; lanes &= lanes - 1) {
        const int lane = lowest_bit(lanes);
        const int32_t sample = first_sample((uint32_t)queue->pixels[lane]);
        const int32_t at = block_order(sample % TILE_SIZE, sample / TILE_SIZE);
        const float depth = float_from_bits((uint32_t)queue->depths[lane]);
        // It passed this test when it was queued, but others have landed since.
        if (depth >= workspace->depths[at]) {
            workspace->depths[at] = depth;
            workspace->instances[at] = queue->instances[lane];
            workspace->triangles[at] = queue->triangles[lane];
        }
    }
}

void KERNEL(drain_fragments)(const Tile *tile, const Rays *rays, FragmentQueue *queue, FragmentUse use) {
    const uint32_t count = queue->count < LANES ? queue->count : LANES;
    if (queue->material == BACKGROUND) {
        fill_background(tile, queue, count);
    } else if (use == FRAGMENTS_CUTOFF) {
        cut_off_fragments(tile, rays, queue, count);
    } else if (use == FRAGMENTS_SHADOW) {
        KERNEL(cut_off_shadows)(tile, queue, load_fragments(tile, queue, count), count);
    } else {
        shade_fragments(tile, queue, count, use == FRAGMENTS_BLEND);
    }
    queue->count -= count;
    store_whole(queue->pixels, load_whole(queue->pixels + LANES));
    store_whole(queue->depths, load_whole(queue->depths + LANES));
    store_whole(queue->instances, load_whole(queue->instances + LANES));
    store_whole(queue->triangles, load_whole(queue->triangles + LANES));
}
