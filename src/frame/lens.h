// A camera and a picture size, worked out. Points are relative to the eye, as everywhere in a frame.
#pragma once

#include "frame/packet.h"

#include <sandtable/frame.h>

typedef struct Lens {
    Vec3 eye; // In the host's world.
    Vec3 right, up, forward;
    bool perspective;
    float near_plane, far_plane;
    Vec2 half_size; // Of the picture, in metres; under perspective, at a depth of 1.
    uint32_t width, height;
    Vec2 jitter;   // The matrix and the rays look this far from each pixel's centre.
    Vec4 sides[4]; // The frustum's side planes, with unit normals that point inwards.
} Lens;

sand_Status sand_lens_init(Lens *lens, const sand_Camera *camera, uint32_t width, uint32_t height);
Matrix sand_lens_matrix(const Lens *lens);
Rays sand_lens_rays(const Lens *lens);

// The point at a depth and a place in the picture, whose x and y run from -1 to 1, rightwards and upwards.
Vec3 sand_lens_point(const Lens *lens, Vec2 place, float depth);

// The length of a pixel's side at a depth.
static inline float sand_lens_pixel_size(const Lens *lens, float depth) {
    return 2.0f * lens->half_size.y / (float)lens->height * (lens->perspective ? depth : 1.0f);
}

// How far a point is inside the nearest of the frustum's planes.
static inline float sand_lens_inside(const Lens *lens, Vec3 center) {
    const float depth = vec3_dot(lens->forward, center);
    float inside = float_min(depth - lens->near_plane, lens->far_plane - depth);
    for (int i = 0; i < 4; i++) {
        inside = float_min(inside, vec4_apply(lens->sides[i], center));
    }
    return inside;
}

static inline bool sand_lens_sees(const Lens *lens, Vec3 center, float radius) {
    return sand_lens_inside(lens, center) >= -radius;
}
