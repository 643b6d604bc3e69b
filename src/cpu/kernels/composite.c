#include "cpu/kernels/composite.h"

#include "base/stopwatch.h"
#include "cpu/kernels/scene.h"
#include "cpu/kernels/sprites.h"

#include "shading/post.h"

FN whole to_byte(real value) {
    return lanes_round(value * 255.0f);
}

// With no `picture`, it writes the tile's own radiance.
FN void write_pixels(const Tile *tile, const PassTexels *picture, PostConstants post) {
    const sand_Pixels *target = &tile->frame->target;
    const float4 tone = tile->frame->constants.tone;
    const int red_shift = target->order == SAND_PIXELS_RGBA ? 0 : 16;
    const PassJob job = {.inputs = {tile->frame->glow}};
    for (int32_t y = 0; y < tile->height; y++) {
        uint8_t *row = target->data + (size_t)(tile->y + y) * target->pitch + 4 * (size_t)tile->x;
        for (int32_t x = 0; x < tile->width; x += LANES) {
            const Pass pass = pass_at(&job, tile->x + x, tile->y + y);
            const real4 radiance = picture ? pass_load(picture, 2 * pass.column, 2, pass.row)
                                           : lanes_load_reals(&tile->workspace->radiance[y * TILE_SIZE + x]);
            const real4 color = composite(pass, radiance, post, tone);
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

static void present(const Tile *tile, const PassTexels *picture, Stopwatch *watch) {
    const PostConstants *post = &tile->frame->passes->post;
    // A frame with no post-processing gets a loop with none.
    if (post->glow.x == 0.0f && post->lift_on.w == 0.0f && post->vignette.x == 0.0f) {
        write_pixels(tile, picture, (PostConstants){0});
    } else {
        write_pixels(tile, picture, *post);
    }
    tile->workspace->stage_ms[SAND_STAGE_COMPOSITE] += stopwatch_lap(watch);
    KERNEL(draw_sprites)(tile);
    tile->workspace->stage_ms[SAND_STAGE_OVERLAY] += stopwatch_lap(watch);
}

static bool has_ground_sprites(const CpuFrame *frame, uint32_t tile) {
    const SpriteBins *bins = frame->sprite_bins;
    if (bins->starts.count == 0) {
        return false;
    }
    for (uint32_t i = bins->starts.items[tile]; i < bins->starts.items[tile + 1]; i++) {
        const int32_t kind = frame->sprites[bins->indices.items[i]].look.x;
        if (kind == SPRITE_RING || kind == SPRITE_DRAPED) {
            return true;
        }
    }
    return false;
}

// The column or row of the scene that lies under one of the picture.
static uint32_t in_scene(int32_t pixel, uint32_t picture_size, uint32_t scene_size) {
    return (2 * (uint32_t)pixel + 1) * scene_size / (2 * picture_size);
}

// The picture's columns or rows of tiles that may lie over a tile of the scene.
static Range tiles_over(int32_t first, uint32_t picture_size, uint32_t scene_size) {
    const uint32_t low = (uint32_t)first * picture_size / scene_size / TILE_SIZE;
    const uint32_t end = divide_up(SDL_min((uint32_t)first + TILE_SIZE, scene_size) * picture_size, scene_size);
    return (Range){low, divide_up(end, TILE_SIZE) - low};
}

static bool lies_under_ground_sprites(const Tile *tile) {
    const CpuFrame *frame = tile->frame;
    const Range columns = tiles_over(tile->x, frame->target.width, frame->solid->width);
    const Range rows = tiles_over(tile->y, frame->target.height, frame->solid->height);
    for (uint32_t i = 0; i < columns.count * rows.count; i++) {
        const uint32_t row = rows.first + i / columns.count;
        if (has_ground_sprites(frame, row * divide_up(frame->target.width, TILE_SIZE) + columns.first +
                                          i % columns.count)) {
            return true;
        }
    }
    return false;
}

// Few tiles need their ids again.
static void keep_tile(const Tile *tile) {
    const Workspace *workspace = tile->workspace;
    for (int32_t y = 0; y < tile->height; y++) {
        for (int32_t x = 0; x < tile->width; x += LANES) {
            pass_store(&tile->frame->radiance, tile->x + x, tile->y + y,
                       bounded_texel(lanes_load_reals(&workspace->radiance[y * TILE_SIZE + x])));
        }
    }
    if (lies_under_ground_sprites(tile)) {
        KeptIds *kept = &tile->frame->kept_ids[tile->number];
        memcpy(kept->instances, workspace->instances, sizeof kept->instances);
        memcpy(kept->triangles, workspace->triangles, sizeof kept->triangles);
    }
}

static void restore_ids(const Tile *tile) {
    const CpuFrame *frame = tile->frame;
    uint32_t columns[TILE_SIZE];
    for (int32_t x = 0; x < tile->width; x++) {
        columns[x] = in_scene(tile->x + x, frame->target.width, frame->solid->width);
    }
    for (int32_t y = 0; y < tile->height; y++) {
        const uint32_t row = in_scene(tile->y + y, frame->target.height, frame->solid->height);
        for (int32_t x = 0; x < tile->width; x++) {
            const KeptIds *kept =
                &frame->kept_ids[row / TILE_SIZE * frame->solid->columns + columns[x] / TILE_SIZE];
            const int32_t at = block_order((int32_t)(columns[x] % TILE_SIZE), (int32_t)(row % TILE_SIZE));
            tile->workspace->instances[block_order(x, y)] = kept->instances[at];
            tile->workspace->triangles[block_order(x, y)] = kept->triangles[at];
        }
    }
}

void KERNEL(finish_tile)(const Tile *tile) {
    Stopwatch watch = stopwatch_start();
    if (tile->frame->passes->count == tile->frame->passes->before_shading) {
        present(tile, NULL, &watch);
    } else {
        keep_tile(tile);
        tile->workspace->stage_ms[SAND_STAGE_POST] += stopwatch_lap(&watch);
    }
}

void KERNEL(composite_tile)(void *context, uint32_t index, uint32_t worker) {
    const CpuFrame *frame = context;
    const Tile tile = tile_of(frame, frame->target.width, frame->target.height, index, worker);
    Stopwatch watch = stopwatch_start();
    if (has_ground_sprites(frame, index)) {
        restore_ids(&tile);
    }
    present(&tile, &frame->picture, &watch);
}
