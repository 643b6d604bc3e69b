// Where the objects that cues follow have been, and who saw them there. Each cue has a wake of its own, so that a
// hidden cue cannot change another's.
#pragma once

#include "world/world.h"

// One cue's object through time: in the later snapshot, in the earlier, and then along its wake.
typedef struct Route {
    int32_t viewer;
    Footstep ticks[2];
    uint32_t count; // Of all its steps.
    const Wake *wake;
} Route;

// After the first, the second cannot fail. It comes after the snapshot's cues are in, and before its objects are.
sand_Status sand_wakes_make_room(World *world, const sand_Snapshot *snapshot);
void sand_wakes_follow(World *world, double time);

// It holds until the world changes.
Route sand_cue_route(const World *world, const Cue *cue, int32_t viewer);

// Null for a step that the viewer did not see. The newest is 0.
const Footstep *sand_route_step(const Route *route, uint32_t index);

// Places the object as frames do, and before the oldest step keeps it there. False if the viewer did not see it.
bool sand_route_place(const Route *route, double time, Affine *place);
