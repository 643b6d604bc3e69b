// From the sighted marks to decals, binned into cells of the ground for shading/decals.h.
#pragma once

#include "frame/ground/relief.h"
#include "frame/light/light_grid.h"

typedef struct DecalEntry {
    uint32_t bin, decal;
} DecalEntry;

// Working space. Zeroed is empty.
typedef struct Decals {
    ARRAY(Decal) records;
    ARRAY(DecalEntry) entries; // From the top down.
    ARRAY(uint32_t) counts;    // By bin.
} Decals;

typedef struct DecalInput {
    Memory *memory;
    const Sighted *sighted;
    const DecalPictures *pictures;
    const Lens *lens;
    const Relief *relief; // Gathered.
    double time;
} DecalInput;

// Appends to the grid's bits, and points the packet at the result.
sand_Status sand_decals_build(Decals *decals, const DecalInput *input, LightGrid *grid, FramePacket *packet);
void sand_decals_free(Decals *decals, Memory *memory);

// The direction on the ground of the x of something with this yaw.
static inline Vec2 sand_yaw_axis(float degrees) {
    return (Vec2){cosf(radians(degrees)), -sinf(radians(degrees))};
}
