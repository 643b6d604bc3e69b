#include "cpu/kernels/composite.h"

#include "base/stopwatch.h"
#include "cpu/kernels/scene.h"
#include "cpu/kernels/sprites.h"

#include "shading/post.h"
#include "shading/silhouette.h"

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

// `radiance` starts at the tile's corner, and has `pitch` texels from row to row.
FN void write_pixels(const Tile *tile, const Vec4 *radiance, ptrdiff_t pitch, PostConstants post) {
    const sand_Pixels *target = &tile->frame->target;
    const float4 tone = tile->frame->constants.tone;
    const int red_shift = target->order == SAND_PIXELS_RGBA ? 0 : 16;
    const PassJob job = {.inputs = {tile->frame->glow}};
    const uint64_t covered_rows = rows_with_cover(tile);
    for (int32_t y = 0; y < tile->height; y++) {
        uint8_t *row = target->data + (size_t)(tile->y + y) * target->pitch + 4 * (size_t)tile->x;
        for (int32_t x = 0; x < tile->width; x += LANES) {
            const Pass pass = pass_at(&job, tile->x + x, tile->y + y);
            real4 color = composite(pass, lanes_load_reals(&radiance[y * pitch + x]), post, tone);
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

static void present(const Tile *tile, const Vec4 *radiance, ptrdiff_t pitch, Stopwatch *watch) {
    const PostConstants *post = &tile->frame->passes->post;
    // A frame with no post-processing gets a loop with none.
    if (post->glow.x == 0.0f && post->lift_on.w == 0.0f && post->vignette.x == 0.0f) {
        write_pixels(tile, radiance, pitch, (PostConstants){0});
    } else {
        write_pixels(tile, radiance, pitch, *post);
    }
    tile->workspace->stage_ms[SAND_STAGE_COMPOSITE] += stopwatch_lap(watch);
    KERNEL(draw_sprites)(tile);
    tile->workspace->stage_ms[SAND_STAGE_OVERLAY] += stopwatch_lap(watch);
}

static bool has_sprites_on_ground(const Tile *tile) {
    const SpriteBins *bins = tile->frame->sprite_bins;
    if (bins->starts.count == 0) {
        return false;
    }
    for (uint32_t i = bins->starts.items[tile->number]; i < bins->starts.items[tile->number + 1]; i++) {
        const int32_t kind = tile->frame->sprites[bins->indices.items[i]].look.x;
        if (kind == SPRITE_RING || kind == SPRITE_DRAPED) {
            return true;
        }
    }
    return false;
}

static Vec4 *corner_of(const Tile *tile, PassTexels image) {
    return image.texels + (ptrdiff_t)tile->y * image.pitch + tile->x;
}

// Few tiles need their ids again.
static void keep_tile(const Tile *tile) {
    const Workspace *workspace = tile->workspace;
    const PassTexels image = tile->frame->radiance;
    KeptIds *kept = &tile->frame->kept_ids[tile->number];
    for (ptrdiff_t y = 0; y < tile->height; y++) {
        memcpy(corner_of(tile, image) + y * image.pitch, &workspace->radiance[y * TILE_SIZE],
               (size_t)tile->width * sizeof(Vec4));
    }
    kept->filled = rows_with_cover(tile) != 0 || has_sprites_on_ground(tile);
    if (kept->filled) {
        memcpy(kept->instances, workspace->instances, sizeof kept->instances);
        memcpy(kept->triangles, workspace->triangles, sizeof kept->triangles);
        memcpy(kept->units, workspace->units, sizeof kept->units);
    }
}

static void restore_ids(const Tile *tile) {
    Workspace *workspace = tile->workspace;
    const KeptIds *kept = &tile->frame->kept_ids[tile->number];
    if (kept->filled) {
        memcpy(workspace->instances, kept->instances, sizeof kept->instances);
        memcpy(workspace->triangles, kept->triangles, sizeof kept->triangles);
        memcpy(workspace->units, kept->units, sizeof kept->units);
    } else if (tile_has_draws(tile, tile->frame->units)) {
        memset(workspace->units, -1, sizeof workspace->units);
    }
}

void KERNEL(finish_tile)(const Tile *tile) {
    Stopwatch watch = stopwatch_start();
    if (tile->frame->passes->count == 0) {
        present(tile, tile->workspace->radiance, TILE_SIZE, &watch);
    } else {
        keep_tile(tile);
        tile->workspace->stage_ms[SAND_STAGE_POST] += stopwatch_lap(&watch);
    }
}

void KERNEL(composite_tile)(void *context, uint32_t index, uint32_t worker) {
    const CpuFrame *frame = context;
    const Tile tile = make_tile(frame, frame->solid, index, worker);
    Stopwatch watch = stopwatch_start();
    restore_ids(&tile);
    present(&tile, corner_of(&tile, frame->picture), frame->picture.pitch, &watch);
}
