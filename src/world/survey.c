#include "base/digest.h"
#include "base/error.h"
#include "world/terrain.h"

#include <SDL3/SDL_stdinc.h>

// How much a chunk's faults show, beside a mesh's. Feet and ground marks lie on its heights, whereas paint or
// light that has moved by a few pixels is hardly noticed.
#define HEIGHT_ERROR_WEIGHT 2.0f
#define SHADING_ERROR_WEIGHT 0.25f

#define EMPTY_SUMMARY ((Summary){.low = INFINITY, .high = -INFINITY})

static uint32_t squares_along(uint32_t samples, uint32_t order) {
    return divide_up(samples - 1, 1u << order);
}

uint32_t sand_square_index(const Survey *survey, Square square) {
    return survey->starts[square.order] +
           (square.row >> square.order) * squares_along(survey->known.terrain->columns, square.order) +
           (square.column >> square.order);
}

static SampleRect square_samples(const Terrain *terrain, Square square) {
    return (SampleRect){square.column, square.row,
                        SDL_min(square.column + (1u << square.order), terrain->columns - 1),
                        SDL_min(square.row + (1u << square.order), terrain->rows - 1)};
}

sand_Box sand_square_box(const Survey *survey, Square square) {
    const Vec2 spacing = survey->known.terrain->spacing;
    const SampleRect rect = square_samples(survey->known.terrain, square);
    const Summary *summary = sand_summary(survey, square);
    return (sand_Box){{(float)rect.left * spacing.x, summary->low, (float)rect.top * spacing.y},
                      {(float)rect.right * spacing.x, summary->high, (float)rect.bottom * spacing.y}};
}

static void add_squares(Walk *walk, SampleRect rect, uint32_t order) {
    for (uint32_t row = rect.top; row < rect.bottom; row += 1u << order) {
        for (uint32_t column = rect.left; column < rect.right; column += 1u << order) {
            walk->pending[walk->count++] = (Square){column, row, order};
        }
    }
}

Walk sand_walk(const Terrain *terrain) {
    _Static_assert(SAND_MAX_TERRAIN_SIZE - 1 <= 4 << ROOT_ORDER, "a walk has room for 16 roots");
    Walk walk = {.terrain = terrain};
    add_squares(&walk, (SampleRect){0, 0, terrain->columns - 1, terrain->rows - 1}, ROOT_ORDER);
    return walk;
}

void sand_walk_enter(Walk *walk, Square square) {
    add_squares(walk, square_samples(walk->terrain, square), square.order - 1);
}

static uint32_t before(uint32_t index) {
    return index - (index > 0);
}

static Summary summarize_leaf(Knowledge known, Square square) {
    const SampleRect rect = square_samples(known.terrain, square);
    const Vec2 density = {1.0f / known.terrain->spacing.x, 1.0f / known.terrain->spacing.y};
    Summary summary = EMPTY_SUMMARY;
    float heights[CHUNK_CELLS + 3][CHUNK_CELLS + 3] = {0};
    for (uint32_t row = before(rect.top); row <= rect.bottom + 1; row++) {
        for (uint32_t column = before(rect.left); column <= rect.right + 1; column++) {
            const TerrainSample sample = sand_known_sample(known, column, row);
            uint64_t bits;
            memcpy(&bits, &sample, sizeof bits);
            summary.digest = sand_digest(summary.digest, bits);
            heights[row + 1 - rect.top][column + 1 - rect.left] = sample.height;
        }
    }
    for (uint32_t z = 1; z <= rect.bottom - rect.top; z++) {
        for (uint32_t x = 1; x <= rect.right - rect.left; x++) {
            const Vec4 cell = {heights[z][x], heights[z][x + 1], heights[z + 1][x], heights[z + 1][x + 1]};
            const float across = float_max(fabsf(cell.y - cell.x), fabsf(cell.w - cell.z)) * density.x;
            const float along = float_max(fabsf(cell.z - cell.x), fabsf(cell.w - cell.y)) * density.y;
            summary.steepest = float_max(summary.steepest, across * across + along * along);
            summary.low = float_min(summary.low, float_min(float_min(cell.x, cell.y), float_min(cell.z, cell.w)));
            summary.high = float_max(summary.high, float_max(float_max(cell.x, cell.y), float_max(cell.z, cell.w)));
        }
    }
    summary.steepest = sqrtf(summary.steepest);
    return summary;
}

// What a vertex carries.
typedef struct Post {
    float height;
    Vec3 normal;
    Vec4 shares;
} Post;

static Post known_post(Knowledge known, uint32_t column, uint32_t row) {
    column = SDL_min(column, known.terrain->columns - 1);
    row = SDL_min(row, known.terrain->rows - 1);
    const TerrainSample sample = sand_known_sample(known, column, row);
    return (Post){sample.height, sand_known_normal(known, column, row), sand_paint_shares(sample.paint)};
}

// How far a post strays from the middle of two others, which are `metres` away.
static float midpoint_error(const Post *middle, const Post *first, const Post *second, float metres) {
    const Vec3 tilt = vec3_sub(middle->normal, vec3_mix(first->normal, second->normal, 0.5f));
    const Vec4 paint = vec4_add_scaled(middle->shares, vec4_add_scaled(first->shares, second->shares, 1.0f), -0.5f);
    return float_max(HEIGHT_ERROR_WEIGHT * fabsf(middle->height - 0.5f * (first->height + second->height)),
                     SHADING_ERROR_WEIGHT * metres * sqrtf(vec3_dot(tilt, tilt) + vec4_dot(paint, paint)));
}

// What is lost by drawing a square in place of its quarters. Each vertex that goes lies midway along an edge: that
// of a row, of a column, or a diagonal.
static float coarsening_error(Knowledge known, Square square) {
    const SampleRect rect = square_samples(known.terrain, square);
    const uint32_t step = 1u << (square.order - LEAF_ORDER - 1);
    const uint32_t columns = 2 * divide_up(rect.right - rect.left, 2 * step);
    const uint32_t rows = 2 * divide_up(rect.bottom - rect.top, 2 * step);
    const float metres = (float)step * float_max(known.terrain->spacing.x, known.terrain->spacing.y);
    Post posts[3][2 * CHUNK_CELLS + 1]; // The last three rows.
    float error = 0.0f;
    for (uint32_t z = 0; z <= rows; z++) {
        Post *here = posts[z % 3];
        for (uint32_t x = 0; x <= columns; x++) {
            here[x] = known_post(known, rect.left + x * step, rect.top + z * step);
        }
        for (uint32_t x = 1; z % 2 == 0 && x < columns; x += 2) {
            error = float_max(error, midpoint_error(&here[x], &here[x - 1], &here[x + 1], metres));
        }
        for (uint32_t x = 0; z % 2 == 0 && z > 0 && x <= columns; x++) {
            const Post *first = &posts[(z - 2) % 3][x - x % 2];
            error = float_max(error, midpoint_error(&posts[(z - 1) % 3][x], first, &here[x + x % 2], metres));
        }
    }
    return error;
}

// Of the squares that a walk has pending, from `first` on.
static Summary join_summaries(const Survey *survey, const Walk *walk, uint32_t first) {
    Summary joined = EMPTY_SUMMARY;
    for (uint32_t i = first; i < walk->count; i++) {
        const Summary *part = sand_summary(survey, walk->pending[i]);
        joined = (Summary){sand_digest(joined.digest, part->digest), float_min(joined.low, part->low),
                           float_max(joined.high, part->high),       float_max(joined.steepest, part->steepest),
                           float_max(joined.error, part->error),     joined.stale || part->stale};
    }
    return joined;
}

// A square with stale quarters stays pending beneath them, and so comes up again once they are done.
static void refresh_square(Survey *survey, Walk *walk, Square square) {
    Summary *summary = &survey->summaries.items[sand_square_index(survey, square)];
    if (square.order == LEAF_ORDER) {
        *summary = summarize_leaf(survey->known, square);
        return;
    }
    const uint32_t place = walk->count++;
    sand_walk_enter(walk, square);
    *summary = join_summaries(survey, walk, place + 1);
    if (!summary->stale) {
        summary->error += coarsening_error(survey->known, square);
        walk->count = place;
    }
}

static void refresh(Survey *survey) {
    if (!survey->whole.stale) {
        return;
    }
    const Walk roots = sand_walk(survey->known.terrain);
    Walk walk = roots;
    for (Square square; sand_walk_next(&walk, &square);) {
        if (sand_summary(survey, square)->stale) {
            refresh_square(survey, &walk, square);
        }
    }
    survey->whole = join_summaries(survey, &roots, 0);
}

static void expire(Survey *survey, SampleRect rect) {
    if (survey->summaries.count == 0) {
        return;
    }
    // The cells whose corners have normals that the samples shape.
    const Terrain *terrain = survey->known.terrain;
    const SampleRect cells = {before(before(rect.left)), before(before(rect.top)),
                              SDL_min(rect.right + 1, terrain->columns - 2),
                              SDL_min(rect.bottom + 1, terrain->rows - 2)};
    for (uint32_t order = LEAF_ORDER; order <= ROOT_ORDER; order++) {
        for (uint32_t row = cells.top >> order; row <= cells.bottom >> order; row++) {
            for (uint32_t column = cells.left >> order; column <= cells.right >> order; column++) {
                const Square square = {column << order, row << order, order};
                survey->summaries.items[sand_square_index(survey, square)].stale = true;
            }
        }
    }
    survey->whole.stale = true;
}

void sand_surveys_expire(Terrain *terrain, SampleRect rect, uint32_t players, bool truth) {
    for (uint32_t rest = players; rest != 0; rest &= rest - 1) {
        expire(&terrain->surveys[__builtin_ctz(rest)], rect);
    }
    if (truth) {
        expire(&terrain->surveys[SAND_MAX_PLAYERS], rect);
    }
}

static sand_Status start_survey(Survey *survey, Knowledge known) {
    const Terrain *terrain = known.terrain;
    uint32_t count = 0;
    for (uint32_t order = LEAF_ORDER; order <= ROOT_ORDER; order++) {
        survey->starts[order] = count;
        count += squares_along(terrain->columns, order) * squares_along(terrain->rows, order);
    }
    survey->known = known;
    TRY(ARRAY_RESIZE_ZEROED(terrain->assets->memory, &survey->summaries, count));
    expire(survey, (SampleRect){0, 0, terrain->columns - 1, terrain->rows - 1});
    return SAND_OK;
}

// Copying the truth's summaries, and redoing those with memories, spares going through every sample again.
static void adopt_truth(Survey *survey, const Survey *truth) {
    const Terrain *terrain = survey->known.terrain;
    memcpy(survey->summaries.items, truth->summaries.items, ARRAY_BYTES(&truth->summaries));
    for (uint32_t row = 0; row < terrain->rows; row += MEMORY_TILE) {
        for (uint32_t column = 0; column < terrain->columns; column += MEMORY_TILE) {
            if (sand_memory_tile(terrain, column, row)->memories.count > 0) {
                expire(survey, (SampleRect){column, row, column + MEMORY_TILE - 1, row + MEMORY_TILE - 1});
            }
        }
    }
}

sand_Status sand_survey_terrain(Terrain *terrain, int32_t viewer, const Survey **survey) {
    *survey = NULL;
    if (!terrain->samples) {
        return SAND_OK;
    }
    Survey *truth = &terrain->surveys[SAND_MAX_PLAYERS];
    Survey *wanted = viewer >= 0 ? &terrain->surveys[viewer] : truth;
    if (truth->summaries.count == 0) {
        TRY(start_survey(truth, sand_knowledge(terrain, SAND_SPECTATOR)));
    }
    if (wanted->summaries.count == 0) {
        TRY(start_survey(wanted, sand_knowledge(terrain, viewer)));
        refresh(truth);
        adopt_truth(wanted, truth);
    }
    refresh(wanted);
    *survey = wanted;
    return SAND_OK;
}
