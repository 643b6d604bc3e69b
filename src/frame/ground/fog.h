// One viewer's fog of war, as a sheet for shading/fog.h. Each texel holds where its cell is easing from and to, so
// the sheet changes only when a grid is committed.
#pragma once

#include "frame/ground/zone_sheet.h"
#include "frame/lens.h"

#include <sandtable/look.h>

// What the last commit did to a row of the sheet.
typedef enum FogRow { FOG_ROW_UNTOUCHED, FOG_ROW_AT_REST, FOG_ROW_EASING } FogRow;

// Zeroed is empty.
typedef struct Fog {
    ARRAY(uint32_t) texels;
    ARRAY(uint8_t) row_states; // FogRows.
    uint32_t columns, rows;
    uint64_t grid_serial; // Of the grid that it is easing to, or 0 when it has no history.
    bool blurred;
    double start_time; // Of the easing.
    double last_time;  // Of the last frame.
    uint64_t serial;   // Of the sheet.
    uint64_t earlier_serial;
    Range changed_rows; // Since then.
    ZoneSheet zones;    // They go wherever the fog does.
} Fog;

// `viewer` is a player. `serials` counts the changes of all sheets.
sand_Status sand_fog_follow(Fog *fog, const World *world, const sand_FogLook *look, int32_t viewer, double time,
                            uint64_t *serials);

// Sets the packet's fog sheet, less its slot, and the constants for points relative to `origin`.
void sand_fog_describe(const Fog *fog, const World *world, const sand_FogLook *look, Vec3 origin,
                       FramePacket *packet);

// Whether the sheet shows the cell at a position as black, or is easing it to that. So is all outside the grid.
bool sand_fog_is_unexplored(const Fog *fog, const World *world, Vec3 position);

static inline void sand_fog_free(Fog *fog, Memory *memory) {
    ARRAY_FREE(memory, &fog->texels);
    ARRAY_FREE(memory, &fog->row_states);
    sand_zone_sheet_free(&fog->zones, memory);
}

static inline void sand_fog_forget(Fog *fog) {
    fog->grid_serial = 0;
}
