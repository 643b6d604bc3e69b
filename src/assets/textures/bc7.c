#include "assets/textures/bptc.h"
#include "base/memory.h"

#include <string.h>

// Whether endpoints have one more bit, below those of all their channels.
enum { LOW_BITS_NONE, LOW_BIT_PER_ENDPOINT, LOW_BIT_PER_SUBSET };

typedef struct Mode {
    uint8_t subset_count;
    uint8_t partition_bits, rotation_bits, swap_bits;
    uint8_t color_bits, alpha_bits;
    uint8_t low_bits;
    uint8_t index_bits, second_index_bits;
} Mode;

static const Mode MODES[8] = {
    {3, 4, 0, 0, 4, 0, LOW_BIT_PER_ENDPOINT, 3, 0}, {2, 6, 0, 0, 6, 0, LOW_BIT_PER_SUBSET, 3, 0},
    {3, 6, 0, 0, 5, 0, LOW_BITS_NONE, 2, 0},        {2, 6, 0, 0, 7, 0, LOW_BIT_PER_ENDPOINT, 2, 0},
    {1, 0, 2, 1, 5, 6, LOW_BITS_NONE, 2, 3},        {1, 0, 2, 0, 7, 8, LOW_BITS_NONE, 2, 2},
    {1, 0, 0, 0, 7, 7, LOW_BIT_PER_ENDPOINT, 4, 0}, {2, 6, 0, 0, 5, 5, LOW_BIT_PER_ENDPOINT, 2, 0},
};

static void take_endpoints(BlockBits *bits, const Mode *mode, uint8_t endpoints[6][4]) {
    const uint32_t sizes[4] = {mode->color_bits, mode->color_bits, mode->color_bits, mode->alpha_bits};
    const int count = 2 * mode->subset_count;
    for (int channel = 0; channel < 4; channel++) {
        for (int i = 0; i < count; i++) {
            endpoints[i][channel] = (uint8_t)take_bits(bits, sizes[channel]);
        }
    }
    const uint32_t extra = mode->low_bits != LOW_BITS_NONE;
    uint32_t low_bit = 0;
    for (int i = 0; i < count; i++) {
        if (mode->low_bits != LOW_BIT_PER_SUBSET || i % 2 == 0) {
            low_bit = take_bits(bits, extra);
        }
        for (int channel = 0; channel < 4; channel++) {
            const uint32_t value = (uint32_t)endpoints[i][channel] << extra | low_bit;
            endpoints[i][channel] = sizes[channel] ? (uint8_t)widen_to_byte(value, sizes[channel] + extra) : 255;
        }
    }
}

void sand_decode_bc7(const uint8_t *block, ByteBlock texels) {
    if (block[0] == 0) {
        memset(texels, 0, sizeof(ByteBlock)); // The reserved mode.
        return;
    }
    const uint32_t number = (uint32_t)__builtin_ctz(block[0]);
    const Mode *mode = &MODES[number];
    BlockBits bits = block_bits(block);
    take_bits(&bits, number + 1);
    const Partition *partition = sand_bptc_partition(mode->subset_count, take_bits(&bits, mode->partition_bits));
    const uint32_t rotation = take_bits(&bits, mode->rotation_bits);
    const uint32_t swap = take_bits(&bits, mode->swap_bits);
    uint8_t endpoints[6][4];
    take_endpoints(&bits, mode, endpoints);

    uint8_t weights[2][BLOCK_TEXELS];
    take_bptc_weights(&bits, partition, mode->index_bits, weights[0]);
    if (mode->second_index_bits) {
        take_bptc_weights(&bits, partition, mode->second_index_bits, weights[1]);
    }
    const uint8_t *color_weights = weights[swap];
    const uint8_t *alpha_weights = weights[mode->second_index_bits && !swap];
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        const uint8_t *first = endpoints[2 * (partition->subsets[i] - '0')];
        const uint8_t *second = endpoints[2 * (partition->subsets[i] - '0') + 1];
        for (int channel = 0; channel < 3; channel++) {
            texels[i][channel] = (uint8_t)bptc_mix(first[channel], second[channel], color_weights[i]);
        }
        texels[i][3] = (uint8_t)bptc_mix(first[3], second[3], alpha_weights[i]);
        if (rotation) {
            SWAP(texels[i][rotation - 1], texels[i][3]);
        }
    }
}
