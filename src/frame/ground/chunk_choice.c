// Choosing the terrain's chunks by their error on screen (Ulrich, "Rendering Massive Terrains using Chunked Level
// of Detail Control", 2002).
#include "assets/meshes/geometry.h"
#include "base/error.h"
#include "frame/ground/ground.h"
#include "frame/light/shadows.h"

// A view that would need more puts up with a larger error.
enum { MAX_VIEW_CHUNKS = 512 };

// However rough the ground, cells that span fewer than this many times the tolerance are not split.
#define SMALLEST_SPLIT_CELL 4.0f

typedef struct Chooser {
    Ground *ground;
    const Survey *survey;
    const Lens *lens;
    const sand_Light *sun;
    Vec3 eye;        // In the terrain's space.
    float tolerance; // In pixels.
    float hysteresis;
} Chooser;

// It does not ask what is in view, so that turning the camera changes no chunk.
static bool splits(const Chooser *chooser, Square square) {
    if (square.order == LEAF_ORDER) {
        return false;
    }
    const Vec2 spacing = chooser->survey->known.terrain->spacing;
    const float cell = (float)(1u << (square.order - LEAF_ORDER)) * float_max(spacing.x, spacing.y);
    const float error = float_min(sand_summary(chooser->survey, square)->error, cell / SMALLEST_SPLIT_CELL);
    const Vec3 nearest = box_nearest(sand_square_box(chooser->survey, square), chooser->eye);
    const float pixel = sand_lens_pixel_size(chooser->lens, vec3_length(vec3_sub(nearest, chooser->eye)));
    bool *split = &chooser->ground->splits.items[sand_square_index(chooser->survey, square)];
    *split = error > chooser->tolerance * pixel * (*split ? 1.0f - chooser->hysteresis : 1.0f);
    return *split;
}

// The order of the chunk that has a cell, or `least` if that is finer or there is no such cell.
static uint8_t order_at(const Chooser *chooser, uint32_t column, uint32_t row, uint32_t least) {
    const Terrain *terrain = chooser->survey->known.terrain;
    uint32_t order = column < terrain->columns - 1 && row < terrain->rows - 1 ? ROOT_ORDER : least;
    while (order > least && splits(chooser, (Square){column >> order << order, row >> order << order, order})) {
        order--;
    }
    return (uint8_t)order;
}

// Whether a box, as it moves by `sweep`, may come into view.
static bool may_show(const Chooser *chooser, sand_Box box, Vec3 sweep) {
    const Lens *lens = chooser->lens;
    const Vec3 center = vec3_sub(box_center(box), chooser->eye);
    const Vec4 planes[] = {lens->sides[0],
                           lens->sides[1],
                           lens->sides[2],
                           lens->sides[3],
                           vec4_from(lens->forward, -lens->near_plane),
                           vec4_from(vec3_scale(lens->forward, -1.0f), lens->far_plane)};
    for (size_t i = 0; i < sizeof planes / sizeof *planes; i++) {
        const Vec3 normal = vec4_xyz(planes[i]);
        const float reach = vec3_dot(vec3_abs(normal), box_half_size(box)) + float_max(vec3_dot(normal, sweep), 0);
        if (vec4_apply(planes[i], center) + reach < 0.0f) {
            return false;
        }
    }
    return true;
}

// From the top of a box along the sunlight, to the terrain's lowest level.
static Vec3 shadow_sweep(const Chooser *chooser, sand_Box box) {
    if (!chooser->sun) {
        return (Vec3){0};
    }
    const Vec3 direction = chooser->sun->direction;
    return vec3_scale(direction, (box.max.y - chooser->survey->whole.low) / float_max(-direction.y, 0.01f));
}

// Ground is in its own shadow only behind a slope that is steeper than the sunlight. Most of it has none within
// reach, and need not fill the cascades.
static bool can_cast_shadow(const Chooser *chooser, sand_Box box, Vec3 sweep) {
    if (!chooser->sun) {
        return false;
    }
    const Vec3 direction = chooser->sun->direction;
    const sand_Box reach = box_union(box, (sand_Box){vec3_add(box.min, sweep), vec3_add(box.max, sweep)});
    Walk walk = sand_walk(chooser->survey->known.terrain);
    for (Square square; sand_walk_next(&walk, &square);) {
        const sand_Box other = sand_square_box(chooser->survey, square);
        if (sand_summary(chooser->survey, square)->steepest * hypotf(direction.x, direction.z) > -direction.y &&
            other.min.x < reach.max.x && other.max.x > reach.min.x && other.min.z < reach.max.z &&
            other.max.z > reach.min.z) {
            if (square.order == LEAF_ORDER) {
                return true;
            }
            sand_walk_enter(&walk, square);
        }
    }
    return false;
}

static Chunk describe_chunk(const Chooser *chooser, Square square, bool casts_shadow) {
    const uint32_t size = 1u << square.order;
    return (Chunk){
        .square = square,
        .edge_orders = {[SIDE_LEFT] = order_at(chooser, square.column - 1, square.row, square.order),
                        [SIDE_RIGHT] = order_at(chooser, square.column + size, square.row, square.order),
                        [SIDE_TOP] = order_at(chooser, square.column, square.row - 1, square.order),
                        [SIDE_BOTTOM] = order_at(chooser, square.column, square.row + size, square.order)},
        .digest = sand_summary(chooser->survey, square)->digest,
        .casts_shadow = casts_shadow,
    };
}

// False if they are too many.
static bool list_chunks(const Chooser *chooser) {
    Ground *ground = chooser->ground;
    ground->chunks.count = 0;
    Walk walk = sand_walk(chooser->survey->known.terrain);
    for (Square square; sand_walk_next(&walk, &square);) {
        const sand_Box box = sand_square_box(chooser->survey, square);
        const Vec3 sweep = shadow_sweep(chooser, box);
        if (!may_show(chooser, box, sweep)) {
            continue;
        }
        if (splits(chooser, square)) {
            sand_walk_enter(&walk, square);
            continue;
        }
        const bool casts_shadow = can_cast_shadow(chooser, box, sweep);
        if (casts_shadow || may_show(chooser, box, (Vec3){0})) {
            if (ground->chunks.count == MAX_VIEW_CHUNKS) {
                return false;
            }
            ground->chunks.items[ground->chunks.count++] = describe_chunk(chooser, square, casts_shadow);
        }
    }
    return true;
}

sand_Status sand_choose_chunks(Ground *ground, const Survey *survey, const Lens *lens, const sand_Quality *quality,
                               const sand_Light *sun) {
    const Terrain *terrain = survey->known.terrain;
    TRY(ARRAY_RESIZE_ZEROED(ground->assets->memory, &ground->splits, survey->summaries.count));
    TRY(ARRAY_RESERVE(ground->assets->memory, &ground->chunks, MAX_VIEW_CHUNKS));
    Chooser chooser = {
        .ground = ground,
        .survey = survey,
        .lens = lens,
        .sun = sand_ground_casts(quality) ? sun : NULL,
        .eye = {lens->eye.x - terrain->min.x, lens->eye.y, lens->eye.z - terrain->min.y},
        .tolerance = quality->lod ? quality->lod_error * exp2f(quality->lod_bias) : 0.0f,
        .hysteresis = quality->lod_hysteresis,
    };
    while (!list_chunks(&chooser)) {
        chooser.tolerance = float_max(1.5f * chooser.tolerance, 0.125f);
    }
    return SAND_OK;
}
