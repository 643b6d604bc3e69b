#include "demo/land.h"

#include "demo/land/geography.h"
#include "demo/land/planting.h"

#define STEEPEST_WALK 0.7f // Rise over run.

// In cells from the first sample, and within the map.
static Vec2 grid_place(const Land *land, float x, float z) {
    return (Vec2){clamp((x + land->half_size.x) / land->cell, 0, (float)(land->columns - 1)),
                  clamp((z + land->half_size.y) / land->cell, 0, (float)(land->rows - 1))};
}

uint32_t land_sample(const Land *land, float x, float z) {
    const Vec2 place = grid_place(land, x + land->cell / 2, z + land->cell / 2);
    return (uint32_t)place.y * land->columns + (uint32_t)place.x;
}

Vec3 sample_position(const Land *land, uint32_t sample) {
    const uint32_t row = sample / land->columns;
    return (Vec3){(float)(sample % land->columns) * land->cell - land->half_size.x, land->heights[sample],
                  (float)row * land->cell - land->half_size.y};
}

float land_height(const Land *land, float x, float z) {
    const Vec2 place = grid_place(land, x, z);
    const uint32_t column = SDL_min((uint32_t)place.x, land->columns - 2);
    const uint32_t row = SDL_min((uint32_t)place.y, land->rows - 2);
    const float *corner = &land->heights[row * land->columns + column];
    const Vec2 in = {place.x - (float)column, place.y - (float)row};
    const float beside = corner[in.x > in.y ? 1 : land->columns];
    return corner[0] + (beside - corner[0]) * SDL_max(in.x, in.y) +
           (corner[land->columns + 1] - beside) * SDL_min(in.x, in.y);
}

static bool is_gentle_and_dry(const Land *land, uint32_t column, uint32_t row) {
    if (column == 0 || row == 0 || column + 1 == land->columns || row + 1 == land->rows) {
        return false;
    }
    const float *here = &land->heights[row * land->columns + column];
    const Vec3 rise = {here[1] - here[-1], 0, here[land->columns] - *(here - land->columns)};
    return *here > WATER_LEVEL && length(rise) < STEEPEST_WALK * 2 * land->cell;
}

// A flood fill from the first base. The map's edge is never walkable, so it stays inside.
static void drop_unreachable(Land *land) {
    const size_t count = (size_t)land->columns * land->rows;
    bool *reached = allocate(count, sizeof *reached);
    uint32_t *queue = allocate(count, sizeof *queue);
    queue[0] = land_sample(land, land->bases[0].center.x, land->bases[0].center.z);
    reached[queue[0]] = true;
    for (size_t next = 0, queued = 1; next < queued; next++) {
        const uint32_t at = queue[next];
        const uint32_t neighbours[] = {at - 1, at + 1, at - land->columns, at + land->columns};
        for (size_t i = 0; i < SDL_arraysize(neighbours); i++) {
            if (land->walkable[neighbours[i]] && !reached[neighbours[i]]) {
                reached[neighbours[i]] = true;
                queue[queued++] = neighbours[i];
            }
        }
    }
    SDL_free(queue);
    SDL_free(land->walkable);
    land->walkable = reached;
}

Land plan_land(uint32_t unit_count, uint32_t seed) {
    Land land = {.seed = seed};
    lay_out_land(&land, unit_count);
    const uint32_t count = land.columns * land.rows;
    land.heights = allocate(count, sizeof *land.heights);
    land.wear = allocate(count, sizeof *land.wear);
    land.walkable = allocate(count, sizeof *land.walkable);
    for (uint32_t i = 0; i < count; i++) {
        const Vec3 at = sample_position(&land, i);
        const Region region = find_region(&land, at.x, at.z);
        land.heights[i] = region.height;
        land.wear[i] = (uint8_t)(255 * region.wear);
    }
    for (uint32_t i = 0; i < count; i++) {
        land.walkable[i] = is_gentle_and_dry(&land, i % land.columns, i / land.columns);
    }
    drop_unreachable(&land); // So that no crystals are put on a plateau.
    plant_land(&land);
    drop_unreachable(&land);
    return land;
}

void free_land(Land *land) {
    SDL_free(land->heights);
    SDL_free(land->wear);
    SDL_free(land->walkable);
    SDL_free(land->crystal_fields.items);
    SDL_free(land->props.items);
    *land = (Land){0};
}
