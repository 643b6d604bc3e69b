// The zone layers as they are, and the cells that players remember otherwise.
#pragma once

#include "world/sight_grid.h"

#include <sandtable/memories.h>

// Changes and memories are tracked in square tiles of this many cells, so that their cost stays local.
enum { ZONE_TILE = 16 };

// The cells from a column and a row up to, but not including, the ends.
typedef struct ZoneRect {
    uint32_t left, top, right, bottom;
} ZoneRect;

// One tile's values, by layer, row and column.
typedef struct ZonePatch {
    uint8_t values[SAND_ZONE_LAYERS][ZONE_TILE][ZONE_TILE];
} ZonePatch;

typedef struct ZoneTile {
    ARRAY(sand_ZoneMemory) memories; // No player is in two of one cell's.
    uint64_t revision;               // The zones', when it last changed for any viewer.
    size_t incoming;                 // Working space for restoring.
} ZoneTile;

typedef struct Zones {
    Memory *memory;
    const SightGrid *grid;
    sand_ZoneLook looks[SAND_ZONE_LAYERS];
    ARRAY(uint8_t) values; // A whole grid for each layer that is counted.
    ARRAY(ZoneTile) tiles; // Empty until the first edit.
    uint32_t layer_count;  // None above has ever had a value.
    uint64_t revision;
    ARRAY(sand_ZoneMemory) saved; // What sand_save_memories() hands out.
} Zones;

void sand_zones_init(Zones *zones, Memory *memory, const SightGrid *grid);

// Leaves every value 0, and the looks as they are.
void sand_zones_clear(Zones *zones);
void sand_zones_free(Zones *zones);

// The public functions of like names, less the check for null arguments.
sand_Status sand_zones_set_look(Zones *zones, uint32_t layer, const sand_ZoneLook *look);
sand_Status sand_zones_edit(Zones *zones, const sand_ZoneEdit *edit);
sand_Status sand_zones_stamp(Zones *zones, const sand_ZoneCircle *circle);

// Makes the tiles, if there are none, and grids for the first so many layers.
sand_Status sand_zones_make_room(Zones *zones, uint32_t layer_count);

// In zone_memory.c.

// Lets players catch up with the cells that they see.
void sand_zones_observe(Zones *zones);

// Writes the layers that are counted of a tile, as the viewer knows them.
void sand_zones_recall(const Zones *zones, int32_t viewer, uint32_t tile, ZonePatch *known);
sand_Status sand_zones_save(Zones *zones, sand_Memories *memories);

// The first checks the memories and makes room for them, so that the second cannot fail.
sand_Status sand_zones_admit(Zones *zones, const sand_Memories *memories);
void sand_zones_restore(Zones *zones, const sand_Memories *memories);

// Where a layer's row starts in `values`, and in any array that is laid out like it.
static inline size_t sand_zone_row(const Zones *zones, uint32_t layer, uint32_t row) {
    return ((size_t)layer * zones->grid->field.rows + row) * zones->grid->field.columns;
}

static inline uint32_t sand_zone_tile(const Zones *zones, uint32_t column, uint32_t row) {
    return row / ZONE_TILE * divide_up(zones->grid->field.columns, ZONE_TILE) + column / ZONE_TILE;
}

ZoneRect sand_zone_tile_cells(const Zones *zones, uint32_t tile);
