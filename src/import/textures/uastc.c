#include "import/textures/uastc.h"

#include "assets/textures/formats.h"

#include <SDL3/SDL_stdinc.h>

enum { MAX_VALUES = 18, SOLID_CODE = 0x17, SOLID_CODE_BITS = 5 };

// Each texel's subset, as a digit.
typedef char Pattern[BLOCK_TEXELS + 1];

static const Pattern WHOLE[] = {"0000000000000000"};

static const Pattern HALVES[] = {
    "0011001100110011", "0001000100010001", "1000100010001000", "0001001100110111", "1111111011101100",
    "0011011101111111", "1110110010000000", "1111111011001000", "0000000000010011", "1100100000000000",
    "0000000101111111", "1111111111101000", "1110100000000000", "1111111100000000", "0000111111111111",
    "1111111111110000", "1000111011111111", "1111111101110001", "0111001100010000", "0011000100000000",
    "0000100011001110", "1111111101110011", "1000110011001110", "0011000100010000", "1111011101110011",
    "0110011001100110", "1111000000001111", "1010101010101010", "1111000011110000", "1001001101101100"};

static const Pattern THIRDS[] = {"0000000011221122", "1111111100002222", "1111000000002222", "1111222200000000",
                                 "1120112011201120", "0112011201120112", "0211021102110211", "2000200021112111",
                                 "2012201220122012", "1111000022221111", "0022001100110022"};

// Two subsets, made by joining two of BC7's three.
static const Pattern JOINED[] = {"0000111100000000", "0010001000100010", "1100110010000000", "0000000100110011",
                                 "1111111100001111", "0100010001000100", "0001001111111111", "0111001100110011",
                                 "1100000000111100", "0111011100000000", "0000000011101110", "1100000000001100",
                                 "0111001100000000", "0000000111111111", "1111111111110110", "1100110011001000",
                                 "1111111110001000", "0011011011001000", "1111011100000000"};

typedef struct Mode {
    uint8_t code, code_bits;
    uint8_t hint_bits;                      // For transcoders.
    uint8_t channel_count, plane_count;     // Two channels are grey and alpha.
    uint8_t radix, value_bits, weight_bits; // An endpoint's value is a digit in this radix, and these bits.
    uint8_t subset_count, pattern_bits, pattern_count;
    const Pattern *patterns;
} Mode;

#define SUBSETS(count, bits, patterns) count, bits, SDL_arraysize(patterns), patterns

// In the specification's order, less the solid mode 8.
static const Mode MODES[] = {
    {0x01, 4, 15, 3, 1, 3, 6, 4, SUBSETS(1, 0, WHOLE)},  {0x35, 6, 15, 3, 1, 1, 8, 2, SUBSETS(1, 0, WHOLE)},
    {0x1D, 5, 15, 3, 1, 1, 4, 3, SUBSETS(2, 5, HALVES)}, {0x03, 5, 15, 3, 1, 3, 2, 2, SUBSETS(3, 4, THIRDS)},
    {0x13, 5, 15, 3, 1, 5, 3, 2, SUBSETS(2, 5, HALVES)}, {0x0B, 5, 15, 3, 1, 1, 8, 3, SUBSETS(1, 0, WHOLE)},
    {0x1B, 5, 15, 3, 2, 5, 5, 2, SUBSETS(1, 0, WHOLE)},  {0x07, 5, 15, 3, 1, 5, 3, 2, SUBSETS(2, 5, JOINED)},
    {0x0F, 5, 23, 4, 1, 1, 4, 2, SUBSETS(2, 5, HALVES)}, {0x02, 3, 17, 4, 1, 3, 4, 4, SUBSETS(1, 0, WHOLE)},
    {0x00, 2, 17, 4, 2, 3, 4, 2, SUBSETS(1, 0, WHOLE)},  {0x06, 3, 17, 4, 1, 3, 6, 3, SUBSETS(1, 0, WHOLE)},
    {0x1F, 5, 23, 4, 2, 1, 8, 1, SUBSETS(1, 0, WHOLE)},  {0x0D, 5, 23, 4, 1, 1, 8, 2, SUBSETS(1, 0, WHOLE)},
    {0x05, 7, 23, 2, 1, 1, 8, 4, SUBSETS(1, 0, WHOLE)},  {0x15, 6, 23, 2, 1, 1, 8, 2, SUBSETS(2, 5, HALVES)},
    {0x25, 6, 23, 2, 2, 1, 8, 2, SUBSETS(1, 0, WHOLE)},  {0x09, 4, 15, 3, 1, 1, 5, 5, SUBSETS(1, 0, WHOLE)},
};

static const Mode *find_mode(uint32_t first_byte) {
    for (const Mode *mode = MODES; mode < MODES + SDL_arraysize(MODES); mode++) {
        if ((first_byte & ((1u << mode->code_bits) - 1)) == mode->code) {
            return mode;
        }
    }
    return NULL;
}

// ASTC's endpoint unquantisation, for the five ranges that have a digit. The lowest bit mirrors the result.
static uint32_t widen_value(uint32_t digit, uint32_t bits, uint32_t bit_count) {
    static const uint8_t digit_steps[] = {[2] = 93, [3] = 26, [4] = 22, [5] = 6, [6] = 5};
    const uint32_t rest = bits >> 1;
    const uint32_t spread[] = {[2] = rest * 0x116,
                               [3] = rest << 7 | rest << 1 | rest >> 1,
                               [4] = rest << 6 | rest,
                               [5] = rest << 5 | rest >> 3,
                               [6] = rest << 4 | rest >> 4};
    const uint32_t mirror = bits & 1 ? 0x1FF : 0;
    return (mirror & 0x80) | ((digit * digit_steps[bit_count] + spread[bit_count]) ^ mirror) >> 2;
}

// All digits come first, five trits or three quints to a group.
static void take_values(BlockBits *bits, const Mode *mode, uint32_t values[MAX_VALUES]) {
    static const uint8_t trit_group_bits[] = {0, 2, 4, 5, 7, 8};
    const uint32_t count = 2u * mode->channel_count * mode->subset_count;
    const uint32_t group_size = mode->radix == 3 ? 5 : 3;
    uint32_t group = 0;
    for (uint32_t i = 0; i < count && mode->radix > 1; i++) {
        if (i % group_size == 0) {
            group = take_bits(bits, mode->radix == 3 ? trit_group_bits[SDL_min(count - i, 5)] : 7);
        }
        values[i] = group % mode->radix;
        group /= mode->radix;
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t low = take_bits(bits, mode->value_bits);
        values[i] =
            mode->radix > 1 ? widen_value(values[i], low, mode->value_bits) : widen_to_byte(low, mode->value_bits);
    }
}

// Out of 64. Multiplying repeats the index's bits until there are 6 or more.
static uint32_t widen_weight(uint32_t index, uint32_t bit_count) {
    static const uint8_t repeats[] = {[1] = 63, [2] = 21, [3] = 9, [4] = 17, [5] = 33};
    const uint32_t weight = index * repeats[bit_count] >> (bit_count > 3 ? 2 * bit_count - 6 : 0);
    return weight + (weight > 32);
}

static void fill(ByteBlock texels, uint32_t color) {
    for (int i = 0; i < 4 * BLOCK_TEXELS; i++) {
        texels[i / 4][i % 4] = (uint8_t)(color >> 8 * (i % 4));
    }
}

static bool decode_block(const uint8_t *block, ByteBlock texels) {
    BlockBits bits = block_bits(block);
    const Mode *mode = find_mode(block[0]);
    if (!mode) {
        const bool solid = take_bits(&bits, SOLID_CODE_BITS) == SOLID_CODE;
        fill(texels, take_bits(&bits, 32));
        return solid;
    }
    take_bits(&bits, (uint32_t)mode->code_bits + mode->hint_bits);
    const uint32_t pattern = take_bits(&bits, mode->pattern_bits);
    if (pattern >= mode->pattern_count) {
        return false;
    }
    const bool grey = mode->channel_count == 2;
    const uint32_t second_plane = mode->plane_count == 2 && !grey ? take_bits(&bits, 2) : 3;
    uint32_t values[MAX_VALUES] = {0};
    take_values(&bits, mode, values);

    uint32_t seen = 0;
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        // A subset's first texel leaves out the top bit of its weights.
        const uint32_t subset = (uint32_t)(mode->patterns[pattern][i] - '0');
        const uint32_t size = mode->weight_bits - (~seen >> subset & 1);
        seen |= 1u << subset;
        const uint32_t first = widen_weight(take_bits(&bits, size), mode->weight_bits);
        const uint32_t second =
            mode->plane_count == 2 ? widen_weight(take_bits(&bits, size), mode->weight_bits) : first;
        texels[i][3] = 255;
        for (uint32_t channel = 0; channel < (mode->channel_count == 3 ? 3 : 4); channel++) {
            const uint32_t *ends = &values[2 * (subset * mode->channel_count + (grey ? channel / 3 : channel))];
            const uint32_t weight = channel == second_plane ? second : first;
            texels[i][channel] = (uint8_t)(((ends[0] * (64 - weight) + ends[1] * weight) * 257 + 32) >> 14);
        }
    }
    return true;
}

void sand_decode_uastc(const uint8_t *blocks, uint32_t width, uint32_t height, uint8_t *texels) {
    for (uint32_t y = 0; y < height; y += BLOCK_SIDE) {
        for (uint32_t x = 0; x < width; x += BLOCK_SIDE, blocks += 16) {
            ByteBlock block;
            if (!decode_block(blocks, block)) {
                fill(block, 0xFFFF00FF);
            }
            sand_place_block(block, 4, x, y, width, height, texels);
        }
    }
}
