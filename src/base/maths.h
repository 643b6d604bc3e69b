// Scalar vector maths for everything outside the shading code.
#pragma once

#include <sandtable/base.h>

#include <math.h>
#include <string.h>

#define PI 3.14159265358979f

typedef sand_Vec2 Vec2;
typedef sand_Vec3 Vec3;
typedef sand_Vec4 Vec4; // Also a plane or a matrix row, which vec4_apply() applies to a point.
typedef sand_Quat Quat;

// An affine transform.
typedef struct Affine {
    Vec4 rows[3];
} Affine;

// A projective transform.
typedef struct Matrix {
    Vec4 rows[4];
} Matrix;

static inline float radians(float degrees) {
    return degrees * (PI / 180.0f);
}

// Unlike fminf and fmaxf, these are one instruction. They return `b` when `a` is NaN.
static inline float float_min(float a, float b) {
    return a < b ? a : b;
}

static inline float float_max(float a, float b) {
    return a > b ? a : b;
}

static inline float float_clamp(float x, float low, float high) {
    return float_min(float_max(x, low), high);
}

static inline float float_mix(float a, float b, float t) {
    return a + (b - a) * t;
}

// False for NaN.
static inline bool float_within(float x, float low, float high) {
    return x >= low && x <= high;
}

static inline uint32_t float_to_bits(float x) {
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline float float_from_bits(uint32_t bits) {
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

static inline uint32_t divide_up(uint32_t value, uint32_t divisor) {
    return (value + divisor - 1) / divisor;
}

static inline Vec3 vec3_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec3_sub(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec3_mul(Vec3 a, Vec3 b) {
    return (Vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline Vec3 vec3_scale(Vec3 a, float factor) {
    return (Vec3){a.x * factor, a.y * factor, a.z * factor};
}

// a + b * factor
static inline Vec3 vec3_add_scaled(Vec3 a, Vec3 b, float factor) {
    return vec3_add(a, vec3_scale(b, factor));
}

static inline Vec3 vec3_mix(Vec3 a, Vec3 b, float t) {
    return vec3_add_scaled(a, vec3_sub(b, a), t);
}

static inline Vec3 vec3_min(Vec3 a, Vec3 b) {
    return (Vec3){float_min(a.x, b.x), float_min(a.y, b.y), float_min(a.z, b.z)};
}

static inline Vec3 vec3_max(Vec3 a, Vec3 b) {
    return (Vec3){float_max(a.x, b.x), float_max(a.y, b.y), float_max(a.z, b.z)};
}

static inline Vec3 vec3_abs(Vec3 a) {
    return (Vec3){fabsf(a.x), fabsf(a.y), fabsf(a.z)};
}

static inline float vec3_largest(Vec3 a) {
    return float_max(a.x, float_max(a.y, a.z));
}

static inline float vec3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float vec3_length(Vec3 a) {
    return sqrtf(vec3_dot(a, a));
}

// Zero stays zero.
static inline Vec3 vec3_normalize(Vec3 a) {
    const float length = vec3_length(a);
    return length > 0.0f ? vec3_scale(a, 1.0f / length) : (Vec3){0};
}

static inline bool vec3_within(Vec3 a, float low, float high) {
    return float_within(a.x, low, high) && float_within(a.y, low, high) && float_within(a.z, low, high);
}

static inline Vec4 vec4_from(Vec3 a, float w) {
    return (Vec4){a.x, a.y, a.z, w};
}

static inline Vec3 vec4_xyz(Vec4 a) {
    return (Vec3){a.x, a.y, a.z};
}

static inline Vec4 vec4_scale(Vec4 a, float factor) {
    return vec4_from(vec3_scale(vec4_xyz(a), factor), a.w * factor);
}

static inline Vec4 vec4_add_scaled(Vec4 a, Vec4 b, float factor) {
    return vec4_from(vec3_add_scaled(vec4_xyz(a), vec4_xyz(b), factor), a.w + b.w * factor);
}

static inline float vec4_dot(Vec4 a, Vec4 b) {
    return vec3_dot(vec4_xyz(a), vec4_xyz(b)) + a.w * b.w;
}

static inline float vec4_apply(Vec4 row, Vec3 point) {
    return vec3_dot(vec4_xyz(row), point) + row.w;
}

// Scales, rotates, then translates. `q` must have unit length.
static inline Affine affine_compose(Vec3 position, Quat q, Vec3 scale) {
    const Vec3 x = {1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y - q.w * q.z), 2 * (q.x * q.z + q.w * q.y)};
    const Vec3 y = {2 * (q.x * q.y + q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z - q.w * q.x)};
    const Vec3 z = {2 * (q.x * q.z - q.w * q.y), 2 * (q.y * q.z + q.w * q.x), 1 - 2 * (q.x * q.x + q.y * q.y)};
    return (Affine){{vec4_from(vec3_mul(x, scale), position.x), vec4_from(vec3_mul(y, scale), position.y),
                     vec4_from(vec3_mul(z, scale), position.z)}};
}

static inline Vec3 affine_apply(const Affine *transform, Vec3 point) {
    const Vec4 *rows = transform->rows;
    return (Vec3){vec4_apply(rows[0], point), vec4_apply(rows[1], point), vec4_apply(rows[2], point)};
}

// The row that gives, from a point before `transform`, what `row` gives from the point after it.
static inline Vec4 affine_pull_back(const Affine *transform, Vec4 row) {
    Vec4 result = {0, 0, 0, row.w};
    result = vec4_add_scaled(result, transform->rows[0], row.x);
    result = vec4_add_scaled(result, transform->rows[1], row.y);
    return vec4_add_scaled(result, transform->rows[2], row.z);
}

static inline Vec3 box_center(sand_Box box) {
    return vec3_mix(box.min, box.max, 0.5f);
}

static inline Vec3 box_half_size(sand_Box box) {
    return vec3_scale(vec3_sub(box.max, box.min), 0.5f);
}
