// The zones as one viewer knows them, as a sheet for shading/zones.h. Only tiles that have changed are made anew.
#pragma once

#include "frame/packet.h"
#include "world/sight_filter.h"

// Zeroed is empty.
typedef struct ZoneSheet {
    ARRAY(uint8_t) shown; // Laid out as Zones.values. They ease towards what the viewer knows.
    ARRAY(bool) easing;   // By tile.
    double time;          // Of the last frame.
    bool has_history;
    ARRAY(uint32_t) texels;
    Sheet sheet;
    int32_t viewer; // With these two, it says what is known.
    uint64_t game, revision;
} ZoneSheet;

// Sets the packet's sheet of zones, and their constants for points relative to `origin`. `serials` counts the
// changes of all sheets. `time` is the frame's, as it was given.
sand_Status sand_zone_sheet_follow(ZoneSheet *zones, const World *world, int32_t viewer, Vec3 origin, double time,
                                   uint64_t *serials, FramePacket *packet);

static inline void sand_zone_sheet_free(ZoneSheet *zones, Memory *memory) {
    ARRAY_FREE(memory, &zones->shown);
    ARRAY_FREE(memory, &zones->easing);
    ARRAY_FREE(memory, &zones->texels);
}
