// Changing the zones. An edit leaves each old cell with all who knew it.
#include "world/zones.h"

#include "base/color.h"
#include "base/error.h"

#include <SDL3/SDL_stdinc.h>

sand_ZoneLook sand_default_zone_look(void) {
    return (sand_ZoneLook){.color = {0.25f, 0.6f, 0.02f},
                           .opacity = 1.0f,
                           .glow = 1.2f,
                           .softness = 0.4f,
                           .unrest = 1.0f,
                           .speed = 0.6f,
                           .ease = 0.6f};
}

sand_ZoneEdit sand_default_zone_edit(void) {
    return (sand_ZoneEdit){0};
}

sand_ZoneCircle sand_default_zone_circle(void) {
    return (sand_ZoneCircle){.radius = 8.0f};
}

void sand_zones_init(Zones *zones, Memory *memory, const SightGrid *grid) {
    *zones = (Zones){.memory = memory, .grid = grid};
    for (int layer = 0; layer < SAND_ZONE_LAYERS; layer++) {
        zones->looks[layer] = sand_default_zone_look();
    }
}

void sand_zones_clear(Zones *zones) {
    for (size_t i = 0; i < zones->tiles.count; i++) {
        ARRAY_FREE(zones->memory, &zones->tiles.items[i].memories);
    }
    ARRAY_FREE(zones->memory, &zones->values);
    ARRAY_FREE(zones->memory, &zones->tiles);
    zones->layer_count = 0;
}

void sand_zones_free(Zones *zones) {
    sand_zones_clear(zones);
    ARRAY_FREE(zones->memory, &zones->saved);
}

static sand_Status check_layer(uint32_t layer) {
    REQUIRE(layer < SAND_ZONE_LAYERS, "zone: layer %u is not from 0 to %d", layer, SAND_ZONE_LAYERS - 1);
    return SAND_OK;
}

sand_Status sand_zones_set_look(Zones *zones, uint32_t layer, const sand_ZoneLook *look) {
    TRY(check_layer(layer));
    REQUIRE(vec3_within(look->color, 0.0f, 1.0f) &&
                vec3_within((Vec3){look->opacity, look->softness, look->unrest}, 0.0f, 1.0f),
            "zone look: color, opacity, softness and unrest must be from 0 to 1");
    REQUIRE(vec3_within((Vec3){look->glow, look->speed, look->ease}, 0.0f, 1000.0f),
            "zone look: glow, speed and ease must be from 0 to 1000");
    zones->looks[layer] = *look;
    return SAND_OK;
}

sand_Status sand_zones_make_room(Zones *zones, uint32_t layer_count) {
    const sand_Battlefield *field = &zones->grid->field;
    const size_t count = sand_zone_row(zones, SDL_max(layer_count, zones->layer_count), 0);
    TRY(ARRAY_RESIZE_GRID(zones->memory, &zones->values, count));
    return ARRAY_RESIZE_ZEROED(zones->memory, &zones->tiles,
                               (size_t)sand_zone_tile(zones, field->columns - 1, field->rows - 1) + 1);
}

ZoneRect sand_zone_tile_cells(const Zones *zones, uint32_t tile) {
    const sand_Battlefield *field = &zones->grid->field;
    const uint32_t across = divide_up(field->columns, ZONE_TILE);
    const uint32_t left = tile % across * ZONE_TILE;
    const uint32_t top = tile / across * ZONE_TILE;
    return (ZoneRect){left, top, SDL_min(left + ZONE_TILE, field->columns), SDL_min(top + ZONE_TILE, field->rows)};
}

// One of the two kinds of change.
typedef struct Brush {
    uint32_t layer;
    ZoneRect rect;
    const uint8_t *values; // For all of the rectangle, or null for the circle.
    const sand_ZoneCircle *circle;
} Brush;

// A circle's edge is a cell wide, and stamping it twice is the same as once.
static uint8_t new_value(const Zones *zones, const Brush *brush, uint32_t column, uint32_t row, uint8_t old) {
    const ZoneRect rect = brush->rect;
    if (!brush->circle) {
        return brush->values[(size_t)(row - rect.top) * (rect.right - rect.left) + column - rect.left];
    }
    const sand_Battlefield *field = &zones->grid->field;
    const Vec2 density = sand_cells_per_metre(field);
    const Vec2 offset = {field->min.x + ((float)column + 0.5f) / density.x - brush->circle->center.x,
                         field->min.y + ((float)row + 0.5f) / density.y - brush->circle->center.y};
    const float inside = brush->circle->radius - sqrtf(offset.x * offset.x + offset.y * offset.y);
    const uint32_t share = unit_to_byte(0.5f + inside * float_max(density.x, density.y));
    return (uint8_t)(brush->circle->erases ? SDL_min(old, 255 - share) : SDL_max(old, share));
}

static size_t place_in_tile(uint32_t column, uint32_t row) {
    return row % ZONE_TILE * ZONE_TILE + column % ZONE_TILE;
}

static sand_ZoneMemory remember(const Zones *zones, uint32_t column, uint32_t row, uint32_t players) {
    sand_ZoneMemory memory = {column, row, {0}, players};
    for (uint32_t layer = 0; layer < zones->layer_count; layer++) {
        memory.values[layer] = zones->values.items[sand_zone_row(zones, layer, row) + column];
    }
    return memory;
}

// Changes nothing unless `commits`. Either way, it returns how many memories that adds.
static size_t paint_tile(Zones *zones, const Brush *brush, uint32_t index, bool commits) {
    ZoneTile *tile = &zones->tiles.items[index];
    const uint32_t players = sand_sight_grid_committed(zones->grid) ? zones->grid->all_players : 0;
    uint32_t behind[ZONE_TILE * ZONE_TILE] = {0};
    for (size_t i = 0; i < tile->memories.count; i++) {
        const sand_ZoneMemory *memory = &tile->memories.items[i];
        behind[place_in_tile(memory->column, memory->row)] |= memory->players;
    }
    size_t added = 0;
    const ZoneRect all = sand_zone_tile_cells(zones, index);
    const ZoneRect rect = brush->rect;
    for (uint32_t row = SDL_max(all.top, rect.top); row < SDL_min(all.bottom, rect.bottom); row++) {
        for (uint32_t column = SDL_max(all.left, rect.left); column < SDL_min(all.right, rect.right); column++) {
            uint8_t *cell = &zones->values.items[sand_zone_row(zones, brush->layer, row) + column];
            const uint8_t value = new_value(zones, brush, column, row, *cell);
            if (value == *cell) {
                continue;
            }
            const uint32_t knowing = players & ~behind[place_in_tile(column, row)];
            added += knowing != 0;
            if (commits) {
                if (knowing != 0) {
                    tile->memories.items[tile->memories.count++] = remember(zones, column, row, knowing);
                }
                *cell = value;
                tile->revision = ++zones->revision;
            }
        }
    }
    return added;
}

static sand_Status paint_tiles(Zones *zones, const Brush *brush, bool commits) {
    const ZoneRect rect = brush->rect;
    for (uint32_t row = rect.top - rect.top % ZONE_TILE; row < rect.bottom; row += ZONE_TILE) {
        for (uint32_t column = rect.left - rect.left % ZONE_TILE; column < rect.right; column += ZONE_TILE) {
            const uint32_t index = sand_zone_tile(zones, column, row);
            ZoneTile *tile = &zones->tiles.items[index];
            const size_t before = tile->memories.count;
            TRY(ARRAY_RESERVE(zones->memory, &tile->memories, before + paint_tile(zones, brush, index, commits)));
        }
    }
    return SAND_OK;
}

// A dry run makes room, so that nothing fails half way.
static sand_Status paint(Zones *zones, const Brush *brush) {
    TRY(sand_zones_make_room(zones, brush->layer + 1));
    TRY(paint_tiles(zones, brush, false));
    zones->layer_count = SDL_max(zones->layer_count, brush->layer + 1);
    return paint_tiles(zones, brush, true);
}

sand_Status sand_zones_edit(Zones *zones, const sand_ZoneEdit *edit) {
    const sand_Battlefield *field = &zones->grid->field;
    TRY(check_layer(edit->layer));
    if ((uint64_t)edit->first_column + edit->columns > field->columns ||
        (uint64_t)edit->first_row + edit->rows > field->rows) {
        return FAIL(SAND_ERROR_GRID_SIZE, "zone edit: %ux%u cells from (%u, %u) reach outside the grid's %ux%u",
                    edit->columns, edit->rows, edit->first_column, edit->first_row, field->columns, field->rows);
    }
    REQUIRE(edit->values || edit->columns == 0 || edit->rows == 0, "zone edit: its values are null");
    const ZoneRect rect = {edit->first_column, edit->first_row, edit->first_column + edit->columns,
                           edit->first_row + edit->rows};
    return edit->values ? paint(zones, &(Brush){edit->layer, rect, edit->values, NULL}) : SAND_OK;
}

static uint32_t cells_below(float place, uint32_t count) {
    return (uint32_t)float_clamp(place, 0.0f, (float)count);
}

sand_Status sand_zones_stamp(Zones *zones, const sand_ZoneCircle *circle) {
    const sand_Battlefield *field = &zones->grid->field;
    TRY(check_layer(circle->layer));
    const Vec3 numbers = {circle->center.x, circle->center.y, circle->radius};
    REQUIRE(vec3_within(numbers, -SAND_MAX_COORDINATE, SAND_MAX_COORDINATE) && circle->radius >= 0.0f,
            "zone circle: its centre or radius is not finite, or its radius is negative");
    const Vec2 density = sand_cells_per_metre(field);
    const Vec2 center = {circle->center.x - field->min.x, circle->center.y - field->min.y};
    const ZoneRect rect = {cells_below((center.x - circle->radius) * density.x, field->columns),
                           cells_below((center.y - circle->radius) * density.y, field->rows),
                           cells_below((center.x + circle->radius) * density.x + 1.0f, field->columns),
                           cells_below((center.y + circle->radius) * density.y + 1.0f, field->rows)};
    return circle->radius > 0.0f ? paint(zones, &(Brush){circle->layer, rect, NULL, circle}) : SAND_OK;
}
