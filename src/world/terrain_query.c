// The height of the terrain at a place, and where a ray meets it.
#include "assets/meshes/geometry.h"
#include "base/error.h"
#include "world/terrain.h"

#include <SDL3/SDL_stdinc.h>

Vec3 sand_known_normal(Knowledge known, uint32_t column, uint32_t row) {
    const Terrain *terrain = known.terrain;
    const SampleRect around = {column - (column > 0), row - (row > 0), SDL_min(column + 1, terrain->columns - 1),
                               SDL_min(row + 1, terrain->rows - 1)};
    const float across =
        sand_known_sample(known, around.left, row).height - sand_known_sample(known, around.right, row).height;
    const float along = sand_known_sample(known, column, around.top).height -
                        sand_known_sample(known, column, around.bottom).height;
    return vec3_normalize((Vec3){across / ((float)(around.right - around.left) * terrain->spacing.x), 1.0f,
                                 along / ((float)(around.bottom - around.top) * terrain->spacing.y)});
}

// A point or a direction, with x and z in cells. Doubles keep a ray from far away exact to well within one.
typedef struct GridVector {
    double x, y, z;
} GridVector;

typedef struct Corner {
    uint32_t column, row;
    double weight;
} Corner;

// Of the cell's triangle under a point.
static void find_corners(Square cell, GridVector point, Corner corners[3]) {
    const double across = point.x - cell.column;
    const double along = point.z - cell.row;
    corners[0] = (Corner){cell.column, cell.row, 1.0 - fmax(across, along)};
    corners[1] = (Corner){cell.column + (across > along), cell.row + (across <= along), fabs(across - along)};
    corners[2] = (Corner){cell.column + 1, cell.row + 1, fmin(across, along)};
}

static double height_in_cell(Knowledge known, Square cell, GridVector point) {
    Corner corners[3];
    find_corners(cell, point, corners);
    double height = 0.0;
    for (int i = 0; i < 3; i++) {
        height += corners[i].weight * sand_known_sample(known, corners[i].column, corners[i].row).height;
    }
    return height;
}

// By the bounds rather than the rounded spacing, so that the far edge is exactly the last sample.
static GridVector to_grid(const Terrain *terrain, Vec3 point) {
    const double x = ((double)point.x - terrain->min.x) / ((double)terrain->max.x - terrain->min.x);
    const double z = ((double)point.z - terrain->min.y) / ((double)terrain->max.y - terrain->min.y);
    return (GridVector){x * (terrain->columns - 1), point.y, z * (terrain->rows - 1)};
}

// Moves a point to the terrain's nearest place, and returns the cell there.
static Square nearest_cell(const Terrain *terrain, GridVector *point) {
    point->x = SDL_clamp(point->x, 0.0, terrain->columns - 1.0);
    point->z = SDL_clamp(point->z, 0.0, terrain->rows - 1.0);
    return (Square){SDL_min((uint32_t)point->x, terrain->columns - 2),
                    SDL_min((uint32_t)point->z, terrain->rows - 2), 0};
}

float sand_known_height(Knowledge known, Vec3 point) {
    GridVector place = to_grid(known.terrain, point);
    const Square cell = nearest_cell(known.terrain, &place);
    return (float)height_in_cell(known, cell, place);
}

// The ground at the terrain's nearest place to a point.
static sand_TerrainPoint ground_under(Knowledge known, GridVector point) {
    const Terrain *terrain = known.terrain;
    const Square cell = nearest_cell(terrain, &point);
    Corner corners[3];
    find_corners(cell, point, corners);
    Vec3 normal = {0};
    for (int i = 0; i < 3; i++) {
        normal = vec3_add_scaled(normal, sand_known_normal(known, corners[i].column, corners[i].row),
                                 (float)corners[i].weight);
    }
    const Vec3 position = {(float)(terrain->min.x + point.x * terrain->spacing.x),
                           (float)height_in_cell(known, cell, point),
                           (float)(terrain->min.y + point.z * terrain->spacing.y)};
    return (sand_TerrainPoint){true, position, vec3_normalize(normal)};
}

sand_Status sand_terrain_find_place(const Terrain *terrain, int32_t viewer, Vec2 place, sand_TerrainPoint *point) {
    REQUIRE(isfinite(place.x) && isfinite(place.y), "terrain query: the place is not finite");
    *point = ground_under(sand_knowledge(terrain, viewer), to_grid(terrain, (Vec3){place.x, 0.0f, place.y}));
    point->found = float_within(place.x, terrain->min.x, terrain->max.x) &&
                   float_within(place.y, terrain->min.y, terrain->max.y);
    return SAND_OK;
}

// In metres along a ray. Empty when `enter` is past `leave`.
typedef struct Stretch {
    double enter, leave;
} Stretch;

typedef struct Cast {
    const Survey *survey;
    GridVector origin, direction;
    double reach; // It shrinks to each point that is found.
    bool found;
} Cast;

static GridVector point_along(const Cast *cast, double metres) {
    return (GridVector){cast->origin.x + metres * cast->direction.x, cast->origin.y + metres * cast->direction.y,
                        cast->origin.z + metres * cast->direction.z};
}

static Stretch keep_between(Stretch stretch, double start, double rate, double low, double high) {
    if (rate == 0.0) {
        return start >= low && start <= high ? stretch : (Stretch){1.0, 0.0};
    }
    const double first = (low - start) / rate;
    const double second = (high - start) / rate;
    return (Stretch){fmax(stretch.enter, fmin(first, second)), fmin(stretch.leave, fmax(first, second))};
}

// Where the ray is over a square, and no higher than its summit.
static Stretch stretch_in(const Cast *cast, Square square) {
    const Terrain *terrain = cast->survey->known.terrain;
    const uint32_t size = 1u << square.order;
    const Square summarized = {square.column, square.row, SDL_max(square.order, (uint32_t)LEAF_ORDER)};
    Stretch stretch = {0.0, cast->reach};
    stretch = keep_between(stretch, cast->origin.x, cast->direction.x, square.column,
                           SDL_min(square.column + size, terrain->columns - 1));
    stretch = keep_between(stretch, cast->origin.z, cast->direction.z, square.row,
                           SDL_min(square.row + size, terrain->rows - 1));
    return keep_between(stretch, cast->origin.y, cast->direction.y, -INFINITY,
                        sand_summary(cast->survey, summarized)->high);
}

// The ray's clearance is linear on either side of the diagonal. Asking where it stops being positive, rather than
// which triangle is pierced, leaves no crack between cells to slip through.
static void search_cell(Cast *cast, Square cell, Stretch stretch) {
    const double offset = (cast->origin.x - cell.column) - (cast->origin.z - cell.row);
    const double rate = cast->direction.z - cast->direction.x;
    const double diagonal = rate == 0.0 ? stretch.enter : offset / rate;
    const double stops[3] = {stretch.enter, SDL_clamp(diagonal, stretch.enter, stretch.leave), stretch.leave};
    double last = 0.0;
    for (int i = 0; i < 3; i++) {
        const GridVector point = point_along(cast, stops[i]);
        const double clearance = point.y - height_in_cell(cast->survey->known, cell, point);
        if (clearance <= 0.0) {
            cast->reach = i == 0 ? stops[0] : stops[i - 1] + (stops[i] - stops[i - 1]) * last / (last - clearance);
            cast->found = true;
            return;
        }
        last = clearance;
    }
}

sand_Status sand_terrain_cast_ray(Terrain *terrain, int32_t viewer, sand_Ray ray, float reach,
                                  sand_TerrainPoint *point) {
    const Vec3 direction = vec3_direction(ray.direction);
    REQUIRE(vec3_within(ray.origin, -SAND_MAX_COORDINATE, SAND_MAX_COORDINATE),
            "terrain query: the ray's origin is not finite, or is beyond SAND_MAX_COORDINATE");
    REQUIRE(!vec3_is_zero(direction), "terrain query: the ray's direction is zero or not finite");
    REQUIRE(reach >= 0.0f, "terrain query: reach must be 0 or more");
    Cast cast = {
        .origin = to_grid(terrain, ray.origin),
        .direction = {(double)direction.x / terrain->spacing.x, direction.y,
                      (double)direction.z / terrain->spacing.y},
        .reach = fmin(reach, 4.0 * SAND_MAX_COORDINATE),
    };
    TRY(sand_survey_terrain(terrain, viewer, &cast.survey));
    Walk walk = sand_walk(terrain);
    for (Square square; sand_walk_next(&walk, &square);) {
        const Stretch stretch = stretch_in(&cast, square);
        if (stretch.enter <= stretch.leave && square.order > 0) {
            sand_walk_enter(&walk, square);
        } else if (stretch.enter <= stretch.leave) {
            search_cell(&cast, square, stretch);
        }
    }
    if (cast.found) {
        const GridVector hit = point_along(&cast, cast.reach);
        *point = ground_under(cast.survey->known, hit);
        point->position.y = (float)hit.y;
    }
    return SAND_OK;
}
