// The outline of a box in the picture.
#pragma once

#include "frame/lens.h"

// Eight corners and twelve edges give fewer points than this, however they are cut.
enum { MAX_HULL_POINTS = 20 };

// A convex polygon. Its corners are points of the box, as pixels and a depth, so all between them is in the box
// too.
typedef struct ScreenHull {
    Vec3 corners[2 * MAX_HULL_POINTS]; // The room is for building it.
    uint32_t count;
    Vec2 low, high;
} ScreenHull;

// Of the part that is well beyond the near plane. Corner i has bit 0, 1 or 2 of i for its end of each axis.
void sand_hull_of_box(ScreenHull *hull, const Vec3 corners[8], const Lens *lens, const Matrix *screen_from_world);

// Where a level line enters and leaves a hull. Doubles, since a corner may lie far off the picture.
typedef struct Chord {
    double left, right; // It misses unless the first is the less.
    double left_depth, right_depth;
} Chord;

Chord sand_hull_chord(const ScreenHull *hull, float y);

static inline float sand_chord_depth(Chord chord, double x) {
    return (float)(chord.left_depth +
                   (chord.right_depth - chord.left_depth) * (x - chord.left) / (chord.right - chord.left));
}

// The square pixels of a rectangle that it covers.
float sand_hull_overlap(const ScreenHull *hull, Vec2 low, Vec2 high);
