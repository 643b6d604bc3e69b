#include "cpu/kernels/survey.h"

#include "cpu/kernels/fragments.h"
#include "cpu/kernels/scene.h"

#include "shading/silhouette.h"
#include "shading/survey.h"

// A register of ids or depths from along a row, which crosses several blocks. `step` is 1, or 2 for every other
// pixel.
FN whole load_row(const void *plane, int32_t x, int32_t y, int32_t step) {
    const char *first = (const char *)plane + sizeof(int32_t) * (size_t)block_order(x, y);
    const int32_t run = step == 1 ? BLOCK_WIDTH : 1;
    int32_t row[LANES];
    UNROLLED for (int32_t lane = 0; lane < LANES; lane += run) {
        memcpy(&row[lane], first + sizeof(int32_t) * (size_t)block_order(lane * step, 0),
               sizeof(int32_t) * (size_t)run);
    }
    if (run == 4) {
        quad quads[LANES / 4];
        memcpy(quads, row, sizeof quads);
        return (whole)lanes_join(quads);
    }
    return load_whole(row);
}

FN Fragment load_fragments(const Tile *tile, int32_t x, int32_t y, int32_t step) {
    return (Fragment){
        .pixel = make2(to_real(tile->x + x + lane_numbers() * step) + 0.5f, (float)(tile->y + y) + 0.5f),
        .instance = load_row(tile->workspace->instances, x, y, step),
        .triangle = load_row(tile->workspace->triangles, x, y, step),
    };
}

FN Fragment fill_idle_fragments(Fragment fragment, mask active) {
    return (Fragment){fragment.pixel, fill_idle_lanes(fragment.instance, active),
                      fill_idle_lanes(fragment.triangle, active)};
}

FN real4 choose4(mask m, real4 a, real4 b) {
    return make4(choose(m, a.x, b.x), choose(m, a.y, b.y), choose(m, a.z, b.z), choose(m, a.w, b.w));
}

void KERNEL(survey_facets)(const Tile *tile) {
    for (int32_t y = 0; y < tile->height; y += 2) {
        for (int32_t x = 0; x < tile->width; x += 2 * LANES) {
            const Fragment fragment = load_fragments(tile, x, y, 2);
            const mask drawn = fragment.triangle != NO_TRIANGLE;
            real4 facet = background_facet();
            if (any_lane(drawn)) {
                facet = choose4(drawn, survey_facet(tile->frame, fill_idle_fragments(fragment, drawn)), facet);
            }
            pass_store(&tile->frame->facets, (tile->x + x) / 2, (tile->y + y) / 2, facet);
        }
    }
}

// What stands still needs no more than its depth, which the GPU back end does not have in one place.
FN real4 motion_from_depth(const Tile *tile, real2 center, real depth) {
    const CpuFrame *frame = tile->frame;
    const Rays *rays = &frame->constants.rays;
    const Vec4 *clip = frame->solid->list->clip_from_world.rows;
    const real2 pixel = make2(center.x + SAMPLE_X(tile->samples, 0), center.y + SAMPLE_Y(tile->samples, 0));
    const real3 origin = across_pixels(rays->origin, rays->origin_dx, rays->origin_dy, pixel);
    const real3 direction = across_pixels(rays->direction, rays->direction_dx, rays->direction_dy, pixel);
    const real travel = (apply(clip[2], origin) - depth * apply(clip[3], origin)) /
                        (depth * dot3(xyz(clip[3]), direction) - dot3(xyz(clip[2]), direction));
    return standing_motion(frame, add_scaled3(origin, direction, travel));
}

// Stores a register's motion as if nothing moved, and returns the lanes that do.
FN uint32_t survey_standing(const Tile *tile, Fragment fragment, int32_t x, int32_t y) {
    const mask drawn = fragment.triangle != NO_TRIANGLE;
    mask moving = {0};
    real4 motion = make4(0.0f, 0.0f, 0.0f, 0.0f);
    if (any_lane(drawn)) {
        LOCATE(Instance, instance, tile->frame->earlier, fill_idle_lanes(fragment.instance, drawn));
        moving = both(drawn, wholes(instance, look).y != EARLIER_STANDING);
        motion = motion_from_depth(tile, fragment.pixel, as_real(load_row(tile->workspace->depths, x, y, 1)));
    }
    if (any_lane(negate(drawn))) {
        motion = choose4(drawn, motion, background_motion(tile->frame, fragment.pixel));
    }
    pass_store(&tile->frame->motion, tile->x + x, tile->y + y, motion);
    return lanes_bits(moving) & first_lanes((uint32_t)(tile->width - x));
}

static void survey_moving(const Tile *tile, const CellFragments *list, uint32_t count) {
    for (uint32_t i = 0; i < count; i += LANES) {
        const whole entries = load_active(&list->pixels[i], count - i);
        const whole x = tile->x + entry_columns(entries);
        const whole y = tile->y + entry_rows(entries);
        const Fragment fragment = {make2(to_real(x) + 0.5f, to_real(y) + 0.5f),
                                   load_active(&list->instances[i], count - i),
                                   load_active(&list->triangles[i], count - i)};
        pass_scatter(&tile->frame->motion, x, y, survey_motion(tile->frame, fragment));
    }
}

_Static_assert(CELL_FRAGMENTS >= TILE_PIXELS + LANES, "one list holds a tile's moving pixels");

void KERNEL(survey_motion)(const Tile *tile) {
    CellFragments *moving = &tile->workspace->unsorted;
    uint32_t count = 0;
    for (int32_t y = 0; y < tile->height && tile->frame->passes->motion.width > 0; y++) {
        for (int32_t x = 0; x < tile->width; x += LANES) {
            const Fragment fragment = load_fragments(tile, x, y, 1);
            count = append_fragments(moving, count, y * TILE_SIZE + x + lane_numbers(), fragment.instance,
                                     fragment.triangle, survey_standing(tile, fragment, x, y));
        }
    }
    survey_moving(tile, moving, count);
}

// Whether something covers a unit in the row of blocks from `y` down.
static bool has_cover(const Workspace *workspace, int32_t y) {
    mask covered = {0};
    for (int32_t at = y * TILE_SIZE; at < (y + BLOCK_HEIGHT) * TILE_SIZE; at += LANES) {
        const whole units = load_whole(&workspace->units[at]);
        covered |= both(units >= 0, units != load_whole(&workspace->instances[at]));
    }
    return any_lane(covered);
}

static void mark_row(const Tile *tile, int32_t y) {
    for (int32_t x = 0; x < tile->width; x += LANES) {
        const whole units = load_row(tile->workspace->units, x, y, 1);
        const Fragment cover = load_fragments(tile, x, y, 1);
        const mask covered = both(units >= 0, units != cover.instance);
        if (any_lane(covered)) {
            float4 *radiance = &tile->workspace->radiance[y * TILE_SIZE + x];
            lanes_store_reals(radiance, add_silhouette(tile->frame, lanes_load_reals(radiance),
                                                       fill_idle_fragments(cover, covered),
                                                       fill_idle_lanes(units, covered), covered));
        }
    }
}

void KERNEL(mark_silhouettes)(const Tile *tile) {
    for (int32_t top = 0; top < tile->height && tile_has_draws(tile, tile->frame->units); top += BLOCK_HEIGHT) {
        const int32_t end = has_cover(tile->workspace, top) ? top + BLOCK_HEIGHT : top;
        for (int32_t y = top; y < end; y++) {
            mark_row(tile, y);
        }
    }
}
