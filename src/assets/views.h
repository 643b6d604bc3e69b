// Small orthographic pictures of a mesh from all round, by which its levels are judged.
#pragma once

#include "assets/surface.h"

enum { VIEW_COUNT = 32, VIEW_SIZE = 64, VIEW_PIXELS = VIEW_SIZE * VIEW_SIZE, VIEW_LAYERS = 3 };

typedef struct View {
    Vec3 center;
    Vec3 x_axis, y_axis; // In pixels for each of the mesh's units.
    Vec3 to_eye;
    float pixel_weight; // A pixel's area, times the view's share of them all.
} View;

typedef struct Fragment {
    uint32_t triangle;
    float depth;  // Rising towards the eye.
    Vec2 weights; // Of the second and third corners.
} Fragment;

// A pixel's nearest opaque fragments, nearest first.
typedef struct Stack {
    Fragment layers[VIEW_LAYERS];
    uint32_t count;
    bool veiled; // A masked or blended triangle covers it too, at whatever depth.
} Stack;

// Each view is stretched so that the box fills it, so long or flat meshes are seen as closely as any.
View sand_view_of(sand_Box bounds, uint32_t index);

// Draws into VIEW_PIXELS stacks. Unless `coverage` is null, each triangle adds to its entry
// the pixels that it covers, hidden or not.
void sand_view_draw(const View *view, const Assets *assets, const Draft *draft, Stack *stacks, uint32_t *coverage);

static inline Vec3 fragment_weights(Fragment fragment) {
    return (Vec3){1.0f - fragment.weights.x - fragment.weights.y, fragment.weights.x, fragment.weights.y};
}
