// What players remember of the zones.
#include "base/error.h"
#include "world/zones.h"

static size_t cell_of(const Zones *zones, const sand_ZoneMemory *memory) {
    return (size_t)memory->row * zones->grid->field.columns + memory->column;
}

static void observe_tile(Zones *zones, ZoneTile *tile) {
    uint32_t learners = 0;
    size_t kept = 0;
    for (size_t i = 0; i < tile->memories.count; i++) {
        sand_ZoneMemory memory = tile->memories.items[i];
        const uint32_t seeing = zones->grid->visible.items[cell_of(zones, &memory)];
        learners |= memory.players & seeing;
        memory.players &= ~seeing;
        tile->memories.items[kept] = memory;
        kept += memory.players != 0;
    }
    tile->memories.count = kept;
    if (learners != 0) {
        tile->revision = ++zones->revision;
    }
}

void sand_zones_observe(Zones *zones) {
    for (size_t i = 0; i < zones->tiles.count; i++) {
        observe_tile(zones, &zones->tiles.items[i]);
    }
}

void sand_zones_recall(const Zones *zones, int32_t viewer, uint32_t tile, ZonePatch *known) {
    const ZoneRect rect = sand_zone_tile_cells(zones, tile);
    for (uint32_t layer = 0; layer < zones->layer_count; layer++) {
        for (uint32_t row = rect.top; row < rect.bottom; row++) {
            memcpy(known->values[layer][row - rect.top],
                   &zones->values.items[sand_zone_row(zones, layer, row) + rect.left], rect.right - rect.left);
        }
    }
    for (size_t i = 0; viewer >= 0 && i < zones->tiles.items[tile].memories.count; i++) {
        const sand_ZoneMemory *memory = &zones->tiles.items[tile].memories.items[i];
        for (uint32_t layer = 0; layer < zones->layer_count && (memory->players >> viewer & 1); layer++) {
            known->values[layer][memory->row - rect.top][memory->column - rect.left] = memory->values[layer];
        }
    }
}

sand_Status sand_zones_save(Zones *zones, sand_Memories *memories) {
    zones->saved.count = 0;
    for (size_t i = 0; i < zones->tiles.count; i++) {
        const ZoneTile *tile = &zones->tiles.items[i];
        for (size_t k = 0; k < tile->memories.count; k++) {
            TRY(ARRAY_PUSH(zones->memory, &zones->saved, tile->memories.items[k]));
        }
    }
    memories->zones = zones->saved.items;
    memories->zone_count = (uint32_t)zones->saved.count;
    return SAND_OK;
}

static ZoneTile *tile_of(const Zones *zones, const sand_ZoneMemory *memory) {
    return &zones->tiles.items[sand_zone_tile(zones, memory->column, memory->row)];
}

// What Zones.layer_count will be with these memories.
static uint32_t count_layers(const Zones *zones, const sand_Memories *memories) {
    uint32_t count = zones->layer_count;
    for (uint32_t i = 0; i < memories->zone_count; i++) {
        for (uint32_t layer = count; layer < SAND_ZONE_LAYERS; layer++) {
            count = memories->zones[i].values[layer] != 0 ? layer + 1 : count;
        }
    }
    return count;
}

sand_Status sand_zones_admit(Zones *zones, const sand_Memories *memories) {
    const sand_Battlefield *field = &zones->grid->field;
    REQUIRE(memories->zones || memories->zone_count == 0, "memories: zones is null, but its count is not 0");
    TRY(memories->zone_count > 0 ? sand_zones_make_room(zones, count_layers(zones, memories)) : SAND_OK);
    for (size_t i = 0; i < zones->tiles.count; i++) {
        zones->tiles.items[i].incoming = 0;
    }
    for (uint32_t i = 0; i < memories->zone_count; i++) {
        const sand_ZoneMemory *memory = &memories->zones[i];
        REQUIRE(memory->column < field->columns && memory->row < field->rows,
                "memories: zone %u: its cell is not among the grid's %ux%u", i, field->columns, field->rows);
        if (memory->players & ~zones->grid->all_players) {
            return FAIL(SAND_ERROR_UNKNOWN_PLAYER,
                        "memories: zone %u: one who remembers it is not among the battlefield's players", i);
        }
        ZoneTile *tile = tile_of(zones, memory);
        TRY(ARRAY_RESERVE(zones->memory, &tile->memories, ++tile->incoming));
    }
    return SAND_OK;
}

void sand_zones_restore(Zones *zones, const sand_Memories *memories) {
    zones->revision++;
    for (size_t i = 0; i < zones->tiles.count; i++) {
        zones->tiles.items[i].memories.count = 0;
        zones->tiles.items[i].revision = zones->revision;
    }
    for (uint32_t i = 0; i < memories->zone_count; i++) {
        const sand_ZoneMemory *memory = &memories->zones[i];
        ZoneTile *tile = tile_of(zones, memory);
        tile->memories.items[tile->memories.count++] = *memory;
    }
    zones->layer_count = count_layers(zones, memories);
    sand_zones_observe(zones);
}
