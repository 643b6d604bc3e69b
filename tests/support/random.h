// Seeded random values. C leaves the order of a call's arguments and of an initialiser's members open, so draw
// one value a statement.
#pragma once

#include "base/maths.h"

#include <SDL3/SDL_stdinc.h>

typedef struct Random {
    Uint64 state;
} Random;

// Small seeds would otherwise start alike.
static inline Random random_seeded(uint32_t seed) {
    return (Random){SDL_murmur3_32(&seed, sizeof seed, 0)};
}

static inline uint32_t random_below(Random *random, uint32_t limit) {
    return (uint32_t)SDL_rand_r(&random->state, (Sint32)limit);
}

static inline bool random_one_in(Random *random, uint32_t count) {
    return random_below(random, count) == 0;
}

static inline float random_float(Random *random, float low, float high) {
    return float_mix(low, high, SDL_randf_r(&random->state));
}

static inline Vec3 random_in_box(Random *random, Vec3 low, Vec3 high) {
    const float x = random_float(random, low.x, high.x);
    const float y = random_float(random, low.y, high.y);
    return (Vec3){x, y, random_float(random, low.z, high.z)};
}

static inline Vec3 random_vec3(Random *random, float low, float high) {
    return random_in_box(random, (Vec3){low, low, low}, (Vec3){high, high, high});
}

static inline Quat random_rotation(Random *random) {
    const Vec3 axis = random_vec3(random, -1, 1);
    const float w = random_float(random, 0.01f, 1);
    const float length = hypotf(vec3_length(axis), w);
    return (Quat){axis.x / length, axis.y / length, axis.z / length, w / length};
}

static inline void random_shuffle(Random *random, void *items, uint32_t count, size_t item_size) {
    for (uint32_t i = count; i > 1; i--) {
        uint8_t *last = (uint8_t *)items + (i - 1) * item_size;
        uint8_t *other = (uint8_t *)items + random_below(random, i) * item_size;
        for (size_t byte = 0; byte < item_size; byte++) {
            const uint8_t kept = last[byte];
            last[byte] = other[byte];
            other[byte] = kept;
        }
    }
}
