#include "sight.h"

#include "support/vectors.h"

enum { FEWEST_CELLS = 128, MOST_CELLS = 2048 }; // Along the longer side.

sand_Battlefield battlefield_under(sand_Box box, float cell) {
    sand_Battlefield field = sand_default_battlefield();
    if (box_is_empty(box)) {
        return field;
    }
    // A flat or far-off box still needs sides that floats can tell apart.
    const float least = 1e-4f + 1e-5f * fmaxf(length(box.min), length(box.max));
    const Vec2 size = {fmaxf(box.max.x - box.min.x, least), fmaxf(box.max.z - box.min.z, least)};
    const float longer = fmaxf(size.x, size.y);
    const float side = clamp(cell, longer / MOST_CELLS, longer / FEWEST_CELLS);
    field.min = (Vec2){box.min.x, box.min.z};
    field.max = (Vec2){box.min.x + size.x, box.min.z + size.y};
    field.columns = (uint32_t)fmaxf(roundf(size.x / side), 1);
    field.rows = (uint32_t)fmaxf(roundf(size.y / side), 1);
    return field;
}

bool stamp_sight(SightMap *map, const Circles *circles, sand_Sight *sight) {
    const sand_Battlefield *field = &map->field;
    if (!map->visible) {
        map->visible = allocate(field->columns * field->rows, sizeof *map->visible);
        map->explored = allocate(field->columns * field->rows, sizeof *map->explored);
    }
    *sight = (sand_Sight){field->columns, field->rows, map->visible, map->explored};
    return sand_stamp_sight(field, circles->items, circles->count, map->visible, map->explored) == SAND_OK;
}

void free_sight_map(SightMap *map) {
    SDL_free(map->visible);
    SDL_free(map->explored);
}
