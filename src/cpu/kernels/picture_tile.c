// One tile of the picture, through every stage.
#include "base/stopwatch.h"
#include "cpu/kernels/particles.h"
#include "cpu/kernels/raster.h"
#include "cpu/kernels/scene.h"
#include "cpu/kernels/sprites.h"
#include "cpu/kernels/visible.h"

#include "shading/silhouette.h"

static void find_visible(const Tile *tile) {
    Workspace *workspace = tile->workspace;
    const size_t bytes = (size_t)tile->samples * TILE_PIXELS * sizeof(int32_t);
    memset(workspace->depths, 0, bytes);
    memset(workspace->triangles, NO_TRIANGLE, bytes);
    if (tile_has_draws(tile, tile->frame->units)) {
        memset(workspace->instances, -1, bytes);
        KERNEL(rasterize)(tile, tile->frame->units, RASTER_VISIBILITY);
        memcpy(workspace->units, workspace->instances, sizeof workspace->units);
    }
    KERNEL(rasterize)(tile, tile->frame->solid, RASTER_VISIBILITY);
}

static void blend_surfaces(const Tile *tile) {
    if (tile_has_draws(tile, tile->frame->blended)) {
        KERNEL(rasterize)(tile, tile->frame->blended, RASTER_BLEND);
    }
    KERNEL(resolve_samples)(tile);
    KERNEL(draw_particles)(tile);
}

FN whole to_byte(real value) {
    return lanes_round(value * 255.0f);
}

// A register of ids from along a row, which crosses several blocks.
FN whole load_row(const int32_t *ids, int32_t x, int32_t y) {
    int32_t row[LANES];
    UNROLLED for (int32_t lane = 0; lane < LANES; lane += BLOCK_WIDTH) {
        memcpy(&row[lane], &ids[block_order(x + lane, y)], BLOCK_WIDTH * sizeof *ids);
    }
    return load_whole(row);
}

// A bit for each row of blocks in which something covers a unit.
static uint64_t rows_with_cover(const Tile *tile) {
    const Workspace *workspace = tile->workspace;
    uint64_t rows = 0;
    for (int32_t at = 0; at < TILE_PIXELS && tile_has_draws(tile, tile->frame->units); at += LANES) {
        const whole units = load_whole(&workspace->units[at]);
        rows |= (uint64_t)any_lane(both(units >= 0, units != load_whole(&workspace->instances[at])))
                << at / (TILE_SIZE * BLOCK_HEIGHT);
    }
    return rows;
}

static real4 show_covered_units(const Tile *tile, real4 color, int32_t x, int32_t y) {
    const whole units = load_row(tile->workspace->units, x, y);
    const whole instances = load_row(tile->workspace->instances, x, y);
    const mask covered = both(units >= 0, units != instances);
    if (!any_lane(covered)) {
        return color;
    }
    const Fragment cover = {
        .pixel = make2(to_real(tile->x + x + lane_numbers()) + 0.5f, (float)(tile->y + y) + 0.5f),
        .instance = fill_idle_lanes(instances, covered),
        .triangle = fill_idle_lanes(load_row(tile->workspace->triangles, x, y), covered),
    };
    return add_silhouette(tile->frame, color, cover, fill_idle_lanes(units, covered), covered);
}

static void write_pixels(const Tile *tile) {
    const sand_Pixels *target = &tile->frame->target;
    const float4 tone = tile->frame->constants.tone;
    const int red_shift = target->order == SAND_PIXELS_RGBA ? 0 : 16;
    const uint64_t covered_rows = rows_with_cover(tile);
    for (int32_t y = 0; y < tile->height; y++) {
        uint8_t *row = target->data + (size_t)(tile->y + y) * target->pitch + 4 * (size_t)tile->x;
        for (int32_t x = 0; x < tile->width; x += LANES) {
            real4 color = composite(lanes_load_reals(&tile->workspace->radiance[y * TILE_SIZE + x]), tone);
            if (covered_rows >> (y / BLOCK_HEIGHT) & 1) {
                color = show_covered_units(tile, color, x, y);
            }
            const whole pixels = to_byte(color.x) << red_shift | to_byte(color.y) << 8 |
                                 to_byte(color.z) << (16 - red_shift) | to_byte(color.w) << 24;
            if (x + LANES <= tile->width) {
                store_whole(row + 4 * x, pixels);
            } else {
                memcpy(row + 4 * x, &pixels, 4 * (size_t)(tile->width - x));
            }
        }
    }
}

void KERNEL(picture_tile)(void *context, uint32_t index, uint32_t worker) {
    static const struct {
        sand_Stage stage;
        void (*run)(const Tile *tile);
    } passes[] = {
        {SAND_STAGE_VISIBILITY, find_visible},      {SAND_STAGE_SHADING, KERNEL(shade_visible)},
        {SAND_STAGE_BLENDING, blend_surfaces},      {SAND_STAGE_COMPOSITE, write_pixels},
        {SAND_STAGE_OVERLAY, KERNEL(draw_sprites)},
    };
    const CpuFrame *frame = context;
    const Tile tile = make_tile(frame, frame->solid, index, worker);
    Stopwatch watch = stopwatch_start();
    for (size_t i = 0; i < SDL_arraysize(passes); i++) {
        passes[i].run(&tile);
        tile.workspace->stage_ms[passes[i].stage] += stopwatch_lap(&watch);
    }
}
