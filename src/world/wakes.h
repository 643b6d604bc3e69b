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

// Seen or not. The newest is 0.
static inline const Footstep *route_footstep(const Route *route, uint32_t index) {
    return index < 2 ? &route->ticks[index] : &route->wake->steps[index - 2];
}

static inline double sand_route_time(const Route *route, uint32_t index) {
    return route_footstep(route, index)->time;
}

// Null for a step that the viewer did not see.
static inline const Footstep *sand_route_step(const Route *route, uint32_t index) {
    const Footstep *step = route_footstep(route, index);
    return step->viewers & sand_viewer_bit(route->viewer) ? step : NULL;
}

// The step that it moves on to. Null if it waits where it is: before a jump, or on its way out of sight.
static inline const Footstep *sand_route_goal(const Route *route, uint32_t index) {
    const Footstep *goal = index > 0 ? sand_route_step(route, index - 1) : NULL;
    return goal && !(goal->jumped & sand_viewer_bit(route->viewer)) ? goal : NULL;
}

// Places the object as frames do, and before the oldest step keeps it there. False if the viewer did not see it.
bool sand_route_place(const Route *route, double time, Affine *place);
