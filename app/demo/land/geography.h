// What lies where on the map, as functions of place. The heartland round the bases is laid out by design, so that
// every seed has a good battlefield, and noise shapes its edges and fills the wilds beyond it.
#pragma once

#include "demo/land.h"

// Metres.
#define FIELD_RADIUS 6.5f   // Of a crystal field.
#define CLIFF_DEPTH 2.6f    // From its foot to its lip, seen from above.
#define TERRACE_DEPTH 11.0f // From the foot of a mesa's first cliff to that of its second.

// Sets the land's sizes, bases and roads, and the bases' crystal fields.
void lay_out_land(Land *land, uint32_t unit_count);

// Distances are in metres, and are rough far from the edge that they measure.
typedef struct Region {
    float height;
    float wear; // 0 to 1.
    float room; // From the roads, bases and open ground, on which nothing may stand; negative within them.
    float lake, mesa, woods; // How far inside each it is; negative outside.
} Region;

Region find_region(const Land *land, float x, float z);

// From its edge; negative inside.
static inline float distance_from_site(Site site, float x, float z) {
    return length((Vec3){x - site.center.x, 0, z - site.center.z}) - site.radius;
}
