// The front end: decides what a frame shows, and puts it in a packet.
#pragma once

#include "frame/batching.h"
#include "frame/light_grid.h"

// Zeroed is ready for use, once `quality` is set.
typedef struct FrontEnd {
    sand_Quality quality;
    LevelMemory levels;
    Culling culling;
    Batching batching;
    LightGrid lights;
} FrontEnd;

sand_Status sand_check_quality(const sand_Quality *quality);

// Levels are remembered by id. Make room before the world takes a snapshot, and follow it afterwards.
sand_Status sand_front_end_make_room(FrontEnd *front, Memory *memory, uint32_t unit_count);
void sand_front_end_follow_snapshot(FrontEnd *front, const World *world);

// The packet points into `front`, and holds until the next call. Sets the counts in `stats`.
sand_Status sand_front_end_prepare(FrontEnd *front, const World *world, const sand_Frame *frame, uint32_t width,
                                   uint32_t height, FramePacket *packet, sand_Stats *stats);
void sand_front_end_free(FrontEnd *front, Memory *memory);
