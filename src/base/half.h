// IEEE 754 half floats, on the host.
#pragma once

#include "base/maths.h"

enum { HALF_ONE = 0x3C00, HALF_LARGEST = 0x7BFF, HALF_INFINITY = 0x7C00, HALF_SIGN = 0x8000 };

// Negative values and NaN become 0, and infinity the largest half: what is left is safe to shade with.
static inline uint16_t tame_half(uint32_t half) {
    return half > HALF_INFINITY ? 0 : half == HALF_INFINITY ? HALF_LARGEST : (uint16_t)half;
}

static inline float tame_half_to_float(uint32_t half) {
    return half < 0x400 ? (float)half * 0x1p-24f : float_from_bits((half << 13) + (112u << 23));
}

static inline uint16_t float_to_tame_half(float x) {
    x = float_min(float_max(x, 0.0f), 65504.0f);
    return (uint16_t)(x < 0x1p-14f ? (uint32_t)(x * 0x1p24f + 0.5f)
                                   : (float_to_bits(x) - (112u << 23) + 0x1000) >> 13);
}
