// One tile of the shadow atlas.
#include "cpu/kernels/raster.h"

typedef uint16_t steps __attribute__((vector_size(2 * LANES)));

static void store_depths(const Workspace *workspace, uint16_t *corner, size_t pitch) {
    for (int32_t y = 0; y < TILE_SIZE; y += BLOCK_HEIGHT) {
        for (int32_t x = 0; x < TILE_SIZE; x += BLOCK_WIDTH) {
            const real depths = min(load_real(&workspace->depths[block_order(x, y)]), 1.0f);
            const steps block = __builtin_convertvector(lanes_round(depths * SHADOW_DEPTH_STEPS), steps);
            UNROLLED for (int32_t row = 0; row < BLOCK_HEIGHT; row++) {
                const size_t row_bytes = BLOCK_WIDTH * sizeof(uint16_t);
                memcpy(corner + (size_t)(y + row) * pitch + x, (const char *)&block + (size_t)row * row_bytes,
                       row_bytes);
            }
        }
    }
}

static bool is_read(const ReadRegion *region, const Tile *tile) {
    const float half = 0.5f * TILE_SIZE;
    bool inside = true;
    for (const Vec3 *side = region->sides; side < region->sides + REGION_SIDES; side++) {
        inside &= side->x * ((float)tile->x + half) + side->y * ((float)tile->y + half) + side->z >=
                  -half * (fabsf(side->x) + fabsf(side->y));
    }
    return inside;
}

void KERNEL(shadow_tile)(void *context, uint32_t index, uint32_t worker) {
    const CpuFrame *frame = context;
    const ShadowAtlas *atlas = frame->atlas;
    const uint32_t tiles_each = frame->cascades[0].columns * frame->cascades[0].rows;
    const uint32_t cascade = index / tiles_each;
    const Tile tile = make_tile(frame, &frame->cascades[cascade], index % tiles_each, worker);
    const bool has_casters =
        tile_has_draws(&tile, &frame->cascades[cascade]) && is_read(&frame->read_regions[cascade], &tile);
    if (!has_casters && !atlas->tile_written.items[index]) {
        return;
    }
    atlas->tile_written.items[index] = has_casters;
    memset(&tile.workspace->depths[0], 0, TILE_PIXELS * sizeof(float));
    if (has_casters) {
        KERNEL(rasterize)(&tile, &frame->cascades[cascade], RASTER_DEPTH);
    }
    const size_t first_row = (size_t)cascade * atlas->size + (size_t)tile.y;
    store_depths(tile.workspace, atlas->texels.items + first_row * atlas->pitch + tile.x, atlas->pitch);
}
