// Runs the shading code on queued fragments.
#include "cpu/kernels/fragments.h"

#include "cpu/kernels/scene.h"

#include "shading/shade.h"

FN whole load_active(const int32_t *values, uint32_t count) {
    return fill_idle_lanes(load_whole(values), lane_numbers() < (int32_t)count);
}

FN Fragment load_fragments(const Tile *tile, const FragmentQueue *queue, uint32_t count) {
    const whole pixels = load_active(queue->pixels, count);
    return (Fragment){
        .pixel = make2(to_real(pixels % TILE_SIZE + tile->x) + 0.5f, to_real(pixels / TILE_SIZE + tile->y) + 0.5f),
        .instance = load_active(queue->instances, count),
        .triangle = load_active(queue->triangles, count),
    };
}

static void shade_fragments(const Tile *tile, const FragmentQueue *queue, uint32_t count, bool blend) {
    const int column = (tile->x + queue->pixels[0] % TILE_SIZE) / LIGHT_CELL_SIZE;
    const int row = (tile->y + queue->pixels[0] / TILE_SIZE) / LIGHT_CELL_SIZE;
    const real4 radiance = shade(tile->frame, load_fragments(tile, queue, count), queue->material, column, row);

    const real channels[4] = {radiance.x, radiance.y, radiance.z, radiance.w};
    const real4 transposed = lanes_transpose(channels);
    quad colors[4][LANES / 4];
    memcpy(colors, &transposed, sizeof colors);
    for (uint32_t lane = 0; lane < count; lane++) {
        Vec4 *pixel = &tile->workspace->radiance[queue->pixels[lane]];
        quad color = colors[lane % 4][lane / 4];
        if (blend) {
            color += (quad){pixel->x, pixel->y, pixel->z, pixel->w} * (1.0f - color[3]);
        }
        memcpy(pixel, &color, sizeof color);
    }
}

static void fill_background(const Tile *tile, const FragmentQueue *queue, uint32_t count) {
    for (uint32_t lane = 0; lane < count; lane++) {
        tile->workspace->radiance[queue->pixels[lane]] = tile->frame->constants.background;
    }
}

static void cut_off_fragments(const Tile *tile, const Rays *rays, const FragmentQueue *queue, uint32_t count) {
    Workspace *workspace = tile->workspace;
    const mask passes = passes_cutoff(tile->frame, *rays, load_fragments(tile, queue, count), queue->material);
    for (uint32_t lanes = lanes_bits(passes) & first_lanes(count); lanes != 0; lanes &= lanes - 1) {
        const int lane = lowest_bit(lanes);
        const int32_t at = block_order(queue->pixels[lane] % TILE_SIZE, queue->pixels[lane] / TILE_SIZE);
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
    } else {
        shade_fragments(tile, queue, count, use == FRAGMENTS_BLEND);
    }
    queue->count -= count;
    store_whole(queue->pixels, load_whole(queue->pixels + LANES));
    store_whole(queue->depths, load_whole(queue->depths + LANES));
    store_whole(queue->instances, load_whole(queue->instances + LANES));
    store_whole(queue->triangles, load_whole(queue->triangles + LANES));
}
