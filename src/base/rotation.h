// Composing, blending and taking apart rotations and affine transforms.
#pragma once

#include "base/maths.h"

#define AFFINE_IDENTITY ((Affine){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})

static inline Vec4 quat_vector(Quat q) {
    return (Vec4){q.x, q.y, q.z, q.w};
}

// What has no direction gives no rotation.
static inline Quat quat_normalize(Vec4 v) {
    const float length = sqrtf(vec4_dot(v, v));
    const Vec4 unit = isnormal(length) ? vec4_scale(v, 1.0f / length) : (Vec4){0, 0, 0, 1};
    return (Quat){unit.x, unit.y, unit.z, unit.w};
}

// `inner` applies first.
static inline Quat quat_multiply(Quat outer, Quat inner) {
    const Vec3 a = vec4_xyz(quat_vector(outer));
    const Vec3 b = vec4_xyz(quat_vector(inner));
    const Vec3 axis = vec3_add_scaled(vec3_add_scaled(vec3_cross(a, b), b, outer.w), a, inner.w);
    return (Quat){axis.x, axis.y, axis.z, outer.w * inner.w - vec3_dot(a, b)};
}

// At a steady speed, the short way round. Over small angles a straight blend is within 1e-4 radians of that.
static inline Quat quat_slerp(Vec4 a, Vec4 b, float t) {
    const float cosine = vec4_dot(a, b);
    Vec2 weights = {1.0f - t, t};
    if (fabsf(cosine) < 0.995f) {
        const float angle = acosf(fabsf(cosine));
        weights = (Vec2){sinf(weights.x * angle), sinf(weights.y * angle)};
    }
    return quat_normalize(vec4_add_scaled(vec4_scale(a, weights.x), b, cosine < 0.0f ? -weights.y : weights.y));
}

// The rotation that points +Z along `forward`, with +Y towards `up`.
static inline Quat quat_facing(Vec3 forward, Vec3 up) {
    const Vec3 z = vec3_normalize(forward);
    const Vec3 x = vec3_normalize(vec3_cross(up, z));
    const Vec3 y = vec3_cross(z, x);
    // Each is the result times one of its own components; the largest of those rounds best (Shepperd, 1978).
    const Vec4 multiples[4] = {{1 + x.x - y.y - z.z, y.x + x.y, z.x + x.z, y.z - z.y},
                               {y.x + x.y, 1 - x.x + y.y - z.z, z.y + y.z, z.x - x.z},
                               {z.x + x.z, z.y + y.z, 1 - x.x - y.y + z.z, x.y - y.x},
                               {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    Vec4 best = multiples[3];
    for (int i = 0; i < 3; i++) {
        best = vec4_dot(multiples[i], multiples[i]) > vec4_dot(best, best) ? multiples[i] : best;
    }
    return quat_normalize(best);
}

// `inner` applies first.
static inline Affine affine_multiply(const Affine *outer, const Affine *inner) {
    return (Affine){{affine_pull_back(inner, outer->rows[0]), affine_pull_back(inner, outer->rows[1]),
                     affine_pull_back(inner, outer->rows[2])}};
}

static inline Vec3 affine_vector(const Affine *transform, Vec3 v) {
    const Vec4 *rows = transform->rows;
    return (Vec3){vec3_dot(vec4_xyz(rows[0]), v), vec3_dot(vec4_xyz(rows[1]), v), vec3_dot(vec4_xyz(rows[2]), v)};
}

// Where X, Y or Z points.
static inline Vec3 affine_axis(const Affine *transform, int axis) {
    return affine_vector(transform, (Vec3){(float)(axis == 0), (float)(axis == 1), (float)(axis == 2)});
}

static inline float affine_determinant(const Affine *transform) {
    const Vec4 *rows = transform->rows;
    return vec3_dot(vec4_xyz(rows[0]), vec3_cross(vec4_xyz(rows[1]), vec4_xyz(rows[2])));
}

// All zero if there is none.
static inline Affine affine_inverse(const Affine *transform) {
    const float determinant = affine_determinant(transform);
    const Vec3 translation = affine_apply(transform, (Vec3){0});
    Affine inverse = {0};
    for (int i = 0; i < 3 && isnormal(determinant); i++) {
        const Vec3 across = vec3_cross(affine_axis(transform, (i + 1) % 3), affine_axis(transform, (i + 2) % 3));
        const Vec3 row = vec3_scale(across, 1.0f / determinant);
        inverse.rows[i] = vec4_from(row, -vec3_dot(row, translation));
    }
    return inverse;
}
