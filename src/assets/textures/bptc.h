// What BC6H and BC7 share. Each texel lies in one of up to three subsets, between that subset's two endpoints.
#pragma once

#include "assets/textures/blocks.h"

typedef struct Partition {
    char subsets[BLOCK_TEXELS + 1]; // Each texel's, as a digit.
    uint8_t anchors[2];             // With texel 0, the texels whose index leaves out its top bit.
} Partition;

// `number` is below 64.
const Partition *sand_bptc_partition(uint32_t subset_count, uint32_t number);

// The second endpoint's share, out of 64, for an index of 2 to 4 bits.
static inline uint32_t bptc_weight(uint32_t index, uint32_t bits) {
    static const uint8_t weights[3][16] = {{0, 21, 43, 64},
                                           {0, 9, 18, 27, 37, 46, 55, 64},
                                           {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64}};
    return weights[bits - 2][index];
}

static inline int32_t bptc_mix(int32_t first, int32_t second, int32_t weight) {
    return (first * (64 - weight) + second * weight + 32) >> 6;
}

static inline void take_bptc_weights(BlockBits *bits, const Partition *partition, uint32_t index_bits,
                                     uint8_t weights[BLOCK_TEXELS]) {
    const uint32_t anchors = 1u | 1u << partition->anchors[0] | 1u << partition->anchors[1];
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        weights[i] = (uint8_t)bptc_weight(take_bits(bits, index_bits - (anchors >> i & 1)), index_bits);
    }
}
