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

static inline uint64_t sand_digest_bytes(uint64_t digest, const void *data, size_t size) {
    const uint8_t *bytes = data;
    uint64_t word;
    size_t done = 0;
    for (; size - done >= sizeof word; done += sizeof word) {
        memcpy(&word, bytes + done, sizeof word);
        digest = sand_digest(digest, word);
    }
    for (; done < size; done++) {
        digest = sand_digest(digest, bytes[done]);
    }
    return sand_digest(digest, size);
}

enum { DIGEST_BLOCK_BYTES = 1 << 16 };

// Starting from 0, a file gives the same whole as in pieces of DIGEST_BLOCK_BYTES.
static inline uint64_t sand_digest_file(uint64_t digest, const uint8_t *data, size_t size) {
    for (size_t done = 0; done < size; done += DIGEST_BLOCK_BYTES) {
        digest = sand_digest_bytes(digest, data + done,
                                   size - done < DIGEST_BLOCK_BYTES ? size - done : DIGEST_BLOCK_BYTES);
    }
    return digest;
}

static inline uint64_t sand_digest_text(uint64_t digest, const char *text) {
    return sand_digest_bytes(digest, text, strlen(text));
}
