// Random numbers and noise as pure functions, so that the same seed always gives the same art and the same battle.
#pragma once

#include "support/vectors.h"

// Chris Wellons's lowbias32 mixer.
static inline uint32_t hash(uint32_t seed, uint32_t index) {
    uint32_t x = seed * 0x9E3779B9u + index;
    x = (x ^ x >> 16) * 0x7FEB352Du;
    x = (x ^ x >> 15) * 0x846CA68Bu;
    return x ^ x >> 16;
}

static inline float random_between(uint32_t seed, uint32_t index, float low, float high) {
    return mix(low, high, (float)(hash(seed, index) >> 8) * 0x1p-24f);
}

// Smooth value noise from 0 to 1, with one bump a unit. It repeats every `period`, a power of two; 0 is never.
static inline float tiled_noise(uint32_t seed, float x, float y, uint32_t period) {
    const uint32_t column = (uint32_t)(int32_t)floorf(x);
    const uint32_t row = (uint32_t)(int32_t)floorf(y);
    const float across = smoothstep(0, 1, x - floorf(x));
    float rows[2];
    for (uint32_t i = 0; i < 2; i++) {
        const uint32_t row_seed = hash(seed, (row + i) & (period - 1));
        rows[i] = mix(random_between(row_seed, column & (period - 1), 0, 1),
                      random_between(row_seed, (column + 1) & (period - 1), 0, 1), across);
    }
    return mix(rows[0], rows[1], smoothstep(0, 1, y - floorf(y)));
}

// Three octaves, each turned against the last to hide their grids. `size` is that of the largest features.
static inline float patches(uint32_t seed, float x, float z, float size) {
    const float weights[] = {0.56f, 0.29f, 0.15f};
    Vec2 at = {x / size, z / size};
    float sum = 0;
    for (uint32_t octave = 0; octave < SDL_arraysize(weights); octave++) {
        sum += weights[octave] * tiled_noise(hash(seed, octave), at.x, at.y, 0);
        at = (Vec2){1.8f * at.x - 1.35f * at.y, 1.35f * at.x + 1.8f * at.y};
    }
    return sum;
}

// Octaves from `coarsest` bumps across a repeating map to `finest`, stretched to about 0 to 1.
static inline float mottle(uint32_t seed, Vec2 uv, uint32_t coarsest, uint32_t finest) {
    float sum = 0;
    float squares = 0;
    float weight = 1;
    for (uint32_t bumps = coarsest; bumps <= finest; bumps *= 2) {
        const float shift = 0.37f * (float)bumps / (float)coarsest;
        sum += weight *
               (tiled_noise(seed + bumps, uv.x * (float)bumps + shift, uv.y * (float)bumps + shift, bumps) - 0.5f);
        squares += weight * weight;
        weight *= 0.75f;
    }
    return clamp(0.5f + sum / sqrtf(squares), 0, 1);
}
