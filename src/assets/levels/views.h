// Small orthographic pictures of a mesh from all round, by which its levels are judged and its impostor is baked.
#pragma once

#include "assets/meshes/surface.h"
#include "base/jobs.h"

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

// A triangle that covers this many pixels and shows in none is hidden. A smaller one may merely have been missed.
enum { SURE_COVERAGE = 4 };

// Draws into VIEW_PIXELS stacks. Unless `coverage` is null, each triangle adds to its entry the pixels that it
// covers, hidden or not, until that has reached SURE_COVERAGE.
void sand_view_draw(const View *view, const Assets *assets, const Draft *draft, Stack *stacks,
                    atomic_uint *coverage);

static inline Vec3 fragment_weights(Fragment fragment) {
    return (Vec3){1.0f - fragment.weights.x - fragment.weights.y, fragment.weights.x, fragment.weights.y};
}

// Pixels are sampled at whole coordinates.
#define VIEW_MIDDLE (0.5f * (VIEW_SIZE - 1))

static inline Vec3 view_project(const View *view, Vec3 position) {
    const Vec3 offset = vec3_sub(position, view->center);
    return (Vec3){vec3_dot(offset, view->x_axis) + VIEW_MIDDLE, vec3_dot(offset, view->y_axis) + VIEW_MIDDLE,
                  vec3_dot(offset, view->to_eye)};
}

// The first pixel at or after a coordinate.
static inline uint32_t view_pixel_from(float coordinate) {
    return VIEW_SIZE - (uint32_t)float_clamp(VIEW_SIZE - coordinate, 0.0f, VIEW_SIZE);
}

typedef void FragmentSink(void *context, uint32_t pixel, Fragment fragment);

// Hands over each fragment of a projected triangle, which must have some area.
static inline void view_scan(const Vec3 corners[3], uint32_t triangle, FragmentSink *sink, void *context) {
    const Vec3 b = vec3_sub(corners[1], corners[0]);
    const Vec3 c = vec3_sub(corners[2], corners[0]);
    const float scale = 1.0f / (b.x * c.y - b.y * c.x);
    const sand_Box box = box_of_triangle(corners);
    const uint32_t x_end = view_pixel_from(box.max.x);
    const uint32_t y_end = view_pixel_from(box.max.y);
    for (uint32_t y = view_pixel_from(box.min.y); y < y_end; y++) {
        for (uint32_t x = view_pixel_from(box.min.x); x < x_end; x++) {
            const Vec2 offset = {(float)x - corners[0].x, (float)y - corners[0].y};
            const Vec2 weights = {(offset.x * c.y - offset.y * c.x) * scale,
                                  (b.x * offset.y - b.y * offset.x) * scale};
            if (float_min(float_min(weights.x, weights.y), 1.0f - weights.x - weights.y) >= 0.0f) {
                sink(context, y * VIEW_SIZE + x,
                     (Fragment){triangle, corners[0].z + weights.x * b.z + weights.y * c.z, weights});
            }
        }
    }
}
