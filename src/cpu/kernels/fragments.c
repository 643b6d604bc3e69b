// Runs the shading code on queued fragments.
#include "cpu/kernels/fragments.h"

#include "cpu/kernels/sun_mask.h"

#include "shading/samples.h"
#include "shading/shade.h"
#include "shading/skybox.h"

// A run's first register.
FN Fragment load_fragments(const Tile *tile, const FragmentRun *run) {
    const whole entries = load_active(run->pixels, run->count);
    const whole covered = entry_samples(entries);
    const real2 offset =
        tile->samples > 1 ? sample_centroid(covered | (covered == 0), tile->samples) : make2(0.0f, 0.0f);
    return (Fragment){
        .pixel = make2(to_real(entry_columns(entries) + tile->x) + 0.5f + offset.x,
                       to_real(entry_rows(entries) + tile->y) + 0.5f + offset.y),
        .instance = load_active(run->instances, run->count),
        .triangle = load_active(run->triangles, run->count),
    };
}

// Where the first of the samples that an entry covers is, in its plane.
FN int32_t first_sample(uint32_t entry) {
    return (int32_t)(entry % TILE_PIXELS) +
           (entry < TILE_PIXELS ? 0 : lowest_bit(entry / TILE_PIXELS)) * TILE_PIXELS;
}

// Each turn stores one sample of each fragment. One that has no more repeats its last.
FN void store_radiance(const Tile *tile, whole entries, real4 radiance) {
    whole samples = entry_samples(entries);
    for (;;) {
        const whole first = samples & -samples;
        const whole planes = (first >> 1) - (first >> 3);
        const Places places =
            lanes_places(((entries & (TILE_PIXELS - 1)) + planes * TILE_PIXELS) * (int32_t)sizeof(Vec4));
        lanes_scatter_reals(tile->workspace->radiance, &places, radiance);
        if (!any_lane(samples != first)) {
            return;
        }
        samples -= first & (samples != first);
    }
}

// In order, as several may fall on one sample.
static void blend_radiance(const Tile *tile, const FragmentRun *run, real4 radiance) {
    Vec4 colors[LANES];
    lanes_store_reals(colors, radiance);
    for (uint32_t lane = 0; lane < run->count; lane++) {
        uint32_t entry = (uint32_t)run->pixels[lane];
        do {
            const int32_t at = first_sample(entry);
            Vec4 *pixel = &tile->workspace->radiance[at];
            *pixel = vec4_add_scaled(colors[lane], *pixel, 1.0f - colors[lane].w);
            entry &= ~((uint32_t)TILE_PIXELS << at / TILE_PIXELS);
        } while (entry >= TILE_PIXELS);
    }
}

// The share of each fragment's samples that the tile's sun mask leaves lit.
FN real lit_samples(const Tile *tile, const FragmentRun *run) {
    if (!tile->workspace->has_sun_mask) {
        return wide(1.0f);
    }
    const whole entries = load_active(run->pixels, run->count);
    const Places places = lanes_places(entry_places(entries) * (int32_t)sizeof(int32_t));
    return lit_share(
        lanes_gather_words(tile->workspace->shadowed, &places),
        choose_whole(entries < TILE_PIXELS, wide_whole(first_bits(tile->samples)), entry_samples(entries)));
}

static __attribute__((noinline)) void shade_register(const Tile *tile, const FragmentRun *run, real4 *radiance) {
    const uint32_t pixel = (uint32_t)run->pixels[0] % TILE_PIXELS;
    const int column = (int)(((uint32_t)tile->x + pixel % TILE_SIZE) / LIGHT_CELL_SIZE);
    const int row = (int)(((uint32_t)tile->y + pixel / TILE_SIZE) / LIGHT_CELL_SIZE);
    *radiance = shade(tile->frame, load_fragments(tile, run), run->material, column, row, lit_samples(tile, run));
}

void KERNEL(shade_fragments)(const Tile *tile, FragmentRun run) {
    for (;; run.pixels += LANES, run.instances += LANES, run.triangles += LANES, run.count -= LANES) {
        real4 radiance;
        if (run.material == BACKGROUND) {
            radiance = shade_background(tile->frame, load_fragments(tile, &run).pixel);
        } else {
            shade_register(tile, &run, &radiance);
        }
        store_radiance(tile, load_active(run.pixels, run.count), radiance);
        if (run.count <= LANES) {
            return;
        }
    }
}

// `depths` are bits.
static void cut_off_fragments(const Tile *tile, const FragmentRun *run, const int32_t *depths, mask passes) {
    Workspace *workspace = tile->workspace;
    for (uint32_t lanes = lanes_bits(passes) & first_lanes(run->count); lanes != 0; lanes &= lanes - 1) {
        const int lane = lowest_bit(lanes);
        const int32_t sample = first_sample((uint32_t)run->pixels[lane]);
        const int32_t at = block_order(sample % TILE_SIZE, sample / TILE_SIZE);
        const float depth = float_from_bits((uint32_t)depths[lane]);
        // It passed this test when it was queued, but others have landed since.
        if (depth >= workspace->depths[at]) {
            workspace->depths[at] = depth;
            workspace->instances[at] = run->instances[lane];
            workspace->triangles[at] = run->triangles[lane];
        }
    }
}

static void cut_off_shadows(const Tile *tile, const FragmentRun *run, mask passes) {
    for (uint32_t lanes = lanes_bits(passes) & first_lanes(run->count); lanes != 0; lanes &= lanes - 1) {
        const int32_t entry = run->pixels[lowest_bit(lanes)];
        tile->workspace->shadowed[block_order(entry_columns(entry), entry_rows(entry))] |= entry_samples(entry);
    }
}

static void cut_off(const Tile *tile, const Rays *rays, const FragmentRun *run, const int32_t *depths,
                    FragmentUse use) {
    Fragment fragment = load_fragments(tile, run);
    if (use == FRAGMENTS_SHADOW) {
        KERNEL(move_into_sun)(tile, load_active(run->pixels, run->count), &fragment);
        rays = &tile->frame->sun_rays;
    }
    const mask passes = passes_cutoff(tile->frame, *rays, fragment, run->material);
    if (use == FRAGMENTS_SHADOW) {
        cut_off_shadows(tile, run, passes);
    } else {
        cut_off_fragments(tile, run, depths, passes);
    }
}

void KERNEL(drain_fragments)(const Tile *tile, const Rays *rays, FragmentQueue *queue, FragmentUse use) {
    const FragmentRun run = {queue->pixels, queue->instances, queue->triangles,
                             queue->count < LANES ? queue->count : LANES, queue->material};
    if (use == FRAGMENTS_BLEND) {
        real4 radiance;
        shade_register(tile, &run, &radiance);
        blend_radiance(tile, &run, radiance);
    } else {
        cut_off(tile, rays, &run, queue->depths, use);
    }
    queue->count -= run.count;
    store_whole(queue->pixels, load_whole(queue->pixels + LANES));
    store_whole(queue->depths, load_whole(queue->depths + LANES));
    store_whole(queue->instances, load_whole(queue->instances + LANES));
    store_whole(queue->triangles, load_whole(queue->triangles + LANES));
}
