// The sight filter for what a cue gives off along its path, or along the way of the object that it follows.
#pragma once

#include "world/sight_filter.h"
#include "world/wakes.h"

// A stretch that the viewer sees. One that reaches an end of the whole goes on to infinity.
typedef struct Glimpse {
    double from, to;
} Glimpse;

typedef ARRAY(Glimpse) Glimpses;

// Makes room for any one cue's, so that the next two cannot fail.
sand_Status sand_glimpses_reserve(Glimpses *glimpses, const World *world);

// In shares of the path.
void sand_glimpse_path(Glimpses *glimpses, const Sighted *sighted, const World *world, const sand_Cue *cue);

// In seconds since `start`.
void sand_glimpse_route(Glimpses *glimpses, const Route *route, double start);
