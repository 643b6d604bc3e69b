// Writing texture files from their specifications, for tests and as the fuzzers' seeds. They lie in the pool.
#pragma once

#include "base/input.h"
#include "support/pool.h"
#include "support/random.h"

Bytes random_bytes(Random *random, size_t size);

// A copy with one 32-bit word changed.
Bytes with_word(Bytes file, size_t offset, uint32_t word);

typedef struct Dds {
    uint32_t width, height, mip_count;
    uint32_t dxgi; // Or else,
    const char *four_cc;
    uint32_t flags, bit_count, masks[4];
    Bytes data;
} Dds;

Bytes write_dds(Dds dds);

enum { KTX2_BASIS_LZ = 1, KTX2_ZSTD, KTX2_ZLIB };
enum { KTX2_ETC1S = 163, KTX2_UASTC = 166 };
enum { KTX2_LINEAR = 1, KTX2_SRGB };

typedef struct Ktx2 {
    uint32_t width, height, mip_count;
    uint32_t vulkan, scheme;
    uint8_t model, transfer, flags, channels[2];
    const char *key, *value;
    Bytes global_data, mips[15];
} Ktx2;

Bytes write_ktx2(Ktx2 ktx2);

// Endpoint i has 5-bit channels of 17 + i and intensity i + 1; each texel of selector i has shade i. Of the four
// of each, block n has endpoint n + 1 and selector n. Alpha is a copy of the colour.
Ktx2 plan_etc1s(uint32_t width, uint32_t height);

typedef struct Specimen {
    const char *parser; // "dds", "ktx2", "uastc" or "etc1s".
    Bytes file;
} Specimen;

enum { SPECIMEN_COUNT = 24 };

// Small valid files that between them reach every decoder.
void write_specimens(Specimen specimens[SPECIMEN_COUNT]);
