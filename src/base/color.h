// Converting and packing colours on the host.
#pragma once

#include "base/maths.h"

static inline float srgb_to_linear(float encoded) {
    return encoded <= 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
}

static inline float linear_to_srgb(float linear) {
    return linear <= 0.0031308f ? linear * 12.92f : 1.055f * powf(linear, 1.0f / 2.4f) - 0.055f;
}

static inline uint32_t unit_to_byte(float x) {
    return (uint32_t)(float_clamp(x, 0.0f, 1.0f) * 255.0f + 0.5f);
}

// A channel's square root spends its 8 bits almost as well as sRGB does, and takes one multiply to undo.
static inline uint32_t unit_to_root_byte(float x) {
    return unit_to_byte(sqrtf(float_max(x, 0.0f)));
}

// For unpack_color() in shading/packing.h: root-encoded red, green and blue from the low byte up, then alpha.
static inline uint32_t pack_color(Vec4 color) {
    return unit_to_root_byte(color.x) | unit_to_root_byte(color.y) << 8 | unit_to_root_byte(color.z) << 16 |
           unit_to_byte(color.w) << 24;
}

// The red, green and blue that pack_color() was given.
static inline Vec3 color_from_roots(uint32_t bits) {
    const Vec3 roots =
        vec3_scale((Vec3){(float)(bits & 255), (float)(bits >> 8 & 255), (float)(bits >> 16 & 255)}, 1.0f / 255.0f);
    return vec3_mul(roots, roots);
}
