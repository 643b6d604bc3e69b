// Directions, triangles and boxes, for building meshes.
#pragma once

#include "base/maths.h"

#include <float.h>

// Set in a packed tangent whose handedness is -1.
#define TANGENT_MIRRORED (1u << 31)

static inline bool vec3_is_zero(Vec3 a) {
    return a.x == 0.0f && a.y == 0.0f && a.z == 0.0f;
}

// In doubles, where no float's square overflows or vanishes. Zero if there is no direction.
static inline Vec3 direction_of(double x, double y, double z) {
    const double length = sqrt(x * x + y * y + z * z);
    if (!(length > 0.0 && length <= DBL_MAX)) {
        return (Vec3){0};
    }
    const double scale = 1.0 / length;
    return (Vec3){(float)(x * scale), (float)(y * scale), (float)(z * scale)};
}

static inline Vec3 vec3_direction(Vec3 a) {
    return direction_of(a.x, a.y, a.z);
}

static inline Vec3 vec3_root(Vec3 a) {
    return (Vec3){sqrtf(a.x), sqrtf(a.y), sqrtf(a.z)};
}

// What is left of `a` in the plane of a unit normal.
static inline Vec3 vec3_flatten(Vec3 a, Vec3 normal) {
    return vec3_add_scaled(a, normal, -vec3_dot(a, normal));
}

static inline float vec3_distance_squared(Vec3 a, Vec3 b) {
    const Vec3 offset = vec3_sub(a, b);
    return vec3_dot(offset, offset);
}

static inline float longest_side_squared(const Vec3 corners[3]) {
    return float_max(
        vec3_distance_squared(corners[0], corners[1]),
        float_max(vec3_distance_squared(corners[1], corners[2]), vec3_distance_squared(corners[2], corners[0])));
}

static inline Vec3 vec3_blend(const Vec3 values[3], Vec3 weights) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(values[0], weights.x), values[1], weights.y), values[2],
                           weights.z);
}

// The point `index` of Roberts's R2 sequence, whose every stretch covers the unit square evenly.
static inline Vec2 spread_point(uint32_t index) {
    return (Vec2){(float)(0x55555555u + index * 0xc13fa9a9u) * 0x1p-32f,
                  (float)(0x55555555u + index * 0x91e10da5u) * 0x1p-32f};
}

// The same, folded along the diagonal into the weights of a triangle's corners. The first is near the middle.
static inline Vec3 spread_weights(uint32_t index) {
    const float u = spread_point(index).x;
    const float v = spread_point(index).y;
    return u + v <= 1.0f ? (Vec3){u, v, 1.0f - u - v} : (Vec3){1.0f - u, 1.0f - v, u + v - 1.0f};
}

// Its length is twice the triangle's area.
static inline Vec3 area_normal(const Vec3 corners[3]) {
    return vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
}

// Zero if the triangle has no area. The products are exact, so fused arithmetic cannot change that.
static inline Vec3 face_normal(Vec3 a, Vec3 b, Vec3 c) {
    const Vec3 u = vec3_sub(b, a);
    const Vec3 v = vec3_sub(c, a);
    return direction_of((double)u.y * v.z - (double)u.z * v.y, (double)u.z * v.x - (double)u.x * v.z,
                        (double)u.x * v.y - (double)u.y * v.x);
}

static inline sand_Box box_empty(void) {
    return (sand_Box){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
}

static inline sand_Box box_include(sand_Box box, Vec3 point) {
    return (sand_Box){vec3_min(box.min, point), vec3_max(box.max, point)};
}

static inline Vec3 box_nearest(sand_Box box, Vec3 point) {
    return vec3_min(vec3_max(point, box.min), box.max);
}

static inline sand_Box box_union(sand_Box a, sand_Box b) {
    return (sand_Box){vec3_min(a.min, b.min), vec3_max(a.max, b.max)};
}

static inline sand_Box box_of_triangle(const Vec3 corners[3]) {
    return box_include(box_include((sand_Box){corners[0], corners[0]}, corners[1]), corners[2]);
}

static inline uint32_t pack_component(float x) {
    return (uint32_t)((int32_t)(x * 511.0f + 512.5f) - 512) & 1023;
}

static inline float unpack_component(uint32_t bits) {
    return (float)((int32_t)((bits & 1023) ^ 512) - 512);
}

// As in Vertex.
static inline uint32_t pack_direction(Vec3 unit) {
    return pack_component(unit.x) | pack_component(unit.y) << 10 | pack_component(unit.z) << 20;
}

static inline Vec3 unpack_direction(uint32_t bits) {
    return vec3_normalize(
        (Vec3){unpack_component(bits), unpack_component(bits >> 10), unpack_component(bits >> 20)});
}
