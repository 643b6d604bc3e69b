// Fitting the sun's shadow cascades to a view, and finding which of them an object can darken.
#pragma once

#include "frame/lens.h"

#include <sandtable/renderer.h>

// Empty when `low` is above `high`.
typedef struct Interval {
    float low, high;
} Interval;

#define EMPTY_INTERVAL ((Interval){INFINITY, -INFINITY})

static inline Interval interval_join(Interval a, Interval b) {
    return (Interval){float_min(a.low, b.low), float_max(a.high, b.high)};
}

typedef struct Cascades {
    uint32_t count;
    bool spares_ground;            // It casts no shadow.
    Vec3 direction;                // The way the light travels.
    float floor;                   // The height below which nothing receives a shadow.
    float lowest;                  // The same, but not rounded down to keep it steady.
    float filter_reach;            // Metres by which filtering can widen a shadow.
    Interval depths[MAX_CASCADES]; // The view depths at which each is read.
} Cascades;

// Fills in the packet's cascades, less their batches. `heights` holds all receivers, in the host's world.
Cascades sand_fit_cascades(const Lens *lens, const sand_Quality *quality, Vec3 direction, Interval heights,
                           float usual_height, FramePacket *packet);

// A bit for each cascade in whose part of the view a sphere's shadow can fall.
uint32_t sand_cascades_darkened(const Cascades *cascades, const Lens *lens, Vec3 center, float radius);
