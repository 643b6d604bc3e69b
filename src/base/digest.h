// Running hashes, by which content is told to have changed.
#pragma once

#include "base/maths.h"

static inline uint64_t sand_digest(uint64_t digest, uint64_t word) {
    const uint64_t mixed = (digest ^ word) * 0x9e3779b97f4a7c15u;
    return (mixed ^ mixed >> 32) + 1;
}

static inline uint64_t sand_digest_floats(uint64_t digest, float a, float b) {
    return sand_digest(digest, (uint64_t)float_to_bits(a) << 32 | float_to_bits(b));
}
