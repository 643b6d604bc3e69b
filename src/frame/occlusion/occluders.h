// Choosing the objects that may hide others in a frame, and drawing them into a CoverBuffer.
#pragma once

#include "frame/objects/culling.h"
#include "frame/occlusion/hull.h"

enum { MAX_OCCLUDERS = 32 };

typedef struct Occluder {
    ScreenHull hull;
    Vec2 ground_low, ground_high; // Its rectangle in x and z.
    float area;                   // Square pixels of the picture.
    bool marked;
    uint32_t instance, mesh;
} Occluder;

// Zeroed is empty.
typedef struct Occluders {
    ARRAY(Occluder) chosen; // The marked first, and then the largest.
    ARRAY(uint32_t) starts;
    ARRAY(CoverInterval) intervals;
} Occluders;

// `buffer` has its matrix and size. `lens` is the one that they come from.
sand_Status sand_occluders_choose(Occluders *occluders, const Culling *culling, const Lens *lens,
                                  const CoverBuffer *buffer);

// Gives the buffer its intervals.
sand_Status sand_occluders_rasterize(Occluders *occluders, Memory *memory, const Lens *lens, CoverBuffer *buffer);
void sand_occluders_free(Occluders *occluders, Memory *memory);

// Cuts a box down to the picture. False if nothing is left.
static inline bool sand_crop_to_picture(const CoverBuffer *buffer, Vec2 *low, Vec2 *high) {
    *low = (Vec2){float_max(low->x, -0.5f), float_max(low->y, -0.5f)};
    *high =
        (Vec2){float_min(high->x, (float)buffer->width - 0.5f), float_min(high->y, (float)buffer->height - 0.5f)};
    return low->x < high->x && low->y < high->y;
}
