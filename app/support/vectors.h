// The little vector maths that the programs need. A game has its own, so the library exports none.
#pragma once

#include <SDL3/SDL_stdinc.h>
#include <math.h>
#include <sandtable/base.h>

typedef sand_Vec2 Vec2;
typedef sand_Vec3 Vec3;

#define DEGREE (SDL_PI_F / 180.0f) // In radians.

static inline float mix(float a, float b, float t) {
    return a + (b - a) * t;
}

static inline float clamp(float x, float low, float high) {
    return SDL_clamp(x, low, high);
}

static inline float smoothstep(float from, float to, float x) {
    const float t = clamp((x - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

static inline Vec3 splat(float x) {
    return (Vec3){x, x, x};
}

static inline Vec3 add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 subtract(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 multiply(Vec3 a, Vec3 b) {
    return (Vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline Vec3 scale(Vec3 a, float factor) {
    return multiply(a, splat(factor));
}

static inline Vec3 blend(Vec3 a, Vec3 b, float t) {
    return add(a, scale(subtract(b, a), t));
}

static inline float dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float length(Vec3 a) {
    return sqrtf(dot(a, a));
}

static inline Vec3 normalize(Vec3 a) {
    return scale(a, 1 / length(a));
}

// `q` must have unit length.
static inline Vec3 rotate(sand_Quat q, Vec3 a) {
    const Vec3 axis = {q.x, q.y, q.z};
    return add(a, scale(cross(axis, add(cross(axis, a), scale(a, q.w))), 2));
}

// Right-handed turns about each axis, in radians.
static inline Vec3 turn_x(Vec3 a, float angle) {
    return (Vec3){a.x, a.y * cosf(angle) - a.z * sinf(angle), a.y * sinf(angle) + a.z * cosf(angle)};
}

static inline Vec3 turn_y(Vec3 a, float angle) {
    return (Vec3){a.x * cosf(angle) + a.z * sinf(angle), a.y, a.z * cosf(angle) - a.x * sinf(angle)};
}

static inline Vec3 turn_z(Vec3 a, float angle) {
    return (Vec3){a.x * cosf(angle) - a.y * sinf(angle), a.x * sinf(angle) + a.y * cosf(angle), a.z};
}

// Holds nothing, and grows with box_including().
#define EMPTY_BOX ((sand_Box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline sand_Box box_including(sand_Box box, Vec3 point) {
    return (sand_Box){{fminf(box.min.x, point.x), fminf(box.min.y, point.y), fminf(box.min.z, point.z)},
                      {fmaxf(box.max.x, point.x), fmaxf(box.max.y, point.y), fmaxf(box.max.z, point.z)}};
}

static inline bool box_is_empty(sand_Box box) {
    return box.min.x > box.max.x;
}

static inline sand_Box box_union(sand_Box a, sand_Box b) {
    return box_is_empty(b) ? a : box_including(box_including(a, b.min), b.max);
}

// `index` is 0 to 7.
static inline Vec3 box_corner(sand_Box box, int index) {
    return (Vec3){index & 1 ? box.max.x : box.min.x, index & 2 ? box.max.y : box.min.y,
                  index & 4 ? box.max.z : box.min.z};
}
