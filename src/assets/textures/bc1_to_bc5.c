// The formats leave rounding to the decoder. Here every value is the byte nearest to the exact one.
#include "assets/textures/blocks.h"

#include <string.h>

static uint8_t nearest_byte(uint32_t value, uint32_t whole) {
    return (uint8_t)((value * 255 + whole / 2) / whole);
}

// `shares` parts in `parts` of the way from one 5:6:5 colour to another.
static inline void mix_colors(uint32_t first, uint32_t second, uint32_t shares, uint32_t parts, uint8_t color[4]) {
    const uint32_t rest = parts - shares;
    color[0] = nearest_byte((first >> 11) * rest + (second >> 11) * shares, 31 * parts);
    color[1] = nearest_byte((first >> 5 & 63) * rest + (second >> 5 & 63) * shares, 63 * parts);
    color[2] = nearest_byte((first & 31) * rest + (second & 31) * shares, 31 * parts);
    color[3] = 255;
}

static bool has_three_colors(uint64_t bits) {
    return (bits & 0xFFFF) <= (bits >> 16 & 0xFFFF);
}

static void decode_colors(uint64_t bits, bool three_colors, uint8_t fourth_alpha, ByteBlock texels) {
    const uint32_t first = bits & 0xFFFF;
    const uint32_t second = bits >> 16 & 0xFFFF;
    uint8_t palette[4][4] = {[3][3] = fourth_alpha};
    mix_colors(first, second, 0, 1, palette[0]);
    mix_colors(first, second, 1, 1, palette[1]);
    if (three_colors) {
        mix_colors(first, second, 1, 2, palette[2]);
    } else {
        mix_colors(first, second, 1, 3, palette[2]);
        mix_colors(first, second, 2, 3, palette[3]);
    }
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        memcpy(texels[i], palette[bits >> (32 + 2 * i) & 3], 4);
    }
}

static inline void decode_channel(const uint8_t *block, bool is_signed, int channel, ByteBlock texels) {
    // Flipping the sign bit keeps the order. Both -128 and -127 stand for -1.
    uint32_t first = is_signed ? block[0] ^ 128u : block[0];
    uint32_t second = is_signed ? block[1] ^ 128u : block[1];
    const bool eight_steps = first > second;
    const uint32_t whole = is_signed ? 254 : 255;
    first -= is_signed && first > 0;
    second -= is_signed && second > 0;
    uint8_t palette[8] = {nearest_byte(first, whole), nearest_byte(second, whole), [6] = 0, [7] = 255};
    for (uint32_t step = 1; step < (eight_steps ? 7 : 5); step++) {
        palette[step + 1] = eight_steps ? nearest_byte(first * (7 - step) + second * step, 7 * whole)
                                        : nearest_byte(first * (5 - step) + second * step, 5 * whole);
    }
    const uint64_t bits = read_little_u64(block);
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        texels[i][channel] = palette[bits >> (16 + 3 * i) & 7];
    }
}

bool sand_bc1_has_holes(const uint8_t *block) {
    const uint64_t bits = read_little_u64(block);
    return has_three_colors(bits) && (bits >> 32 & bits >> 33 & 0x55555555) != 0;
}

void sand_decode_bc1(const uint8_t *block, ByteBlock texels) {
    const uint64_t bits = read_little_u64(block);
    decode_colors(bits, has_three_colors(bits), 0, texels);
}

void sand_decode_bc1_opaque(const uint8_t *block, ByteBlock texels) {
    const uint64_t bits = read_little_u64(block);
    decode_colors(bits, has_three_colors(bits), 255, texels);
}

void sand_decode_bc2(const uint8_t *block, ByteBlock texels) {
    decode_colors(read_little_u64(block + 8), false, 255, texels);
    const uint64_t alphas = read_little_u64(block);
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        texels[i][3] = (uint8_t)widen_to_byte(alphas >> 4 * i & 15, 4);
    }
}

void sand_decode_bc3(const uint8_t *block, ByteBlock texels) {
    decode_colors(read_little_u64(block + 8), false, 255, texels);
    decode_channel(block, false, 3, texels);
}

static inline void decode_grey(const uint8_t *block, bool is_signed, ByteBlock texels) {
    decode_channel(block, is_signed, 0, texels);
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        texels[i][1] = texels[i][2] = texels[i][0];
        texels[i][3] = 255;
    }
}

void sand_decode_bc4(const uint8_t *block, ByteBlock texels) {
    decode_grey(block, false, texels);
}

void sand_decode_bc4_signed(const uint8_t *block, ByteBlock texels) {
    decode_grey(block, true, texels);
}

static inline void decode_red_green(const uint8_t *block, bool is_signed, ByteBlock texels) {
    decode_channel(block, is_signed, 0, texels);
    decode_channel(block + 8, is_signed, 1, texels);
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        texels[i][2] = is_signed ? 128 : 0;
        texels[i][3] = 255;
    }
}

void sand_decode_bc5(const uint8_t *block, ByteBlock texels) {
    decode_red_green(block, false, texels);
}

void sand_decode_bc5_signed(const uint8_t *block, ByteBlock texels) {
    decode_red_green(block, true, texels);
}
