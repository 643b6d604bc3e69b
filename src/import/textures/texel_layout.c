#include "import/textures/texel_layout.h"

#include "base/half.h"

// The texels of a piece stay in the cache from one channel to the next.
enum { PIECE_TEXELS = 1024 };

static uint32_t read_field(const uint8_t *texel, uint32_t first_bit, uint32_t bit_count) {
    uint64_t bits = 0;
    for (uint32_t byte = (first_bit + bit_count + 7) / 8; byte > first_bit / 8; byte--) {
        bits = bits << 8 | texel[byte - 1];
    }
    return (uint32_t)(bits >> first_bit % 8 & ((1ull << bit_count) - 1));
}

static uint8_t to_byte(Number number, uint64_t value, uint32_t bit_count) {
    uint64_t whole = (1ull << bit_count) - 1;
    if (number == NUMBER_SIGNED && bit_count > 1) {
        // Flipping the sign bit keeps the order. The two lowest values both stand for -1.
        value ^= 1ull << (bit_count - 1);
        value -= value > 0;
        whole--;
    }
    return (uint8_t)((value * 255 + whole / 2) / whole);
}

static void read_bytes(const TexelLayout *layout, int channel, const uint8_t *stored, size_t count,
                       uint8_t *bytes) {
    const uint32_t first_bit = layout->first_bits[channel];
    const uint32_t bit_count = layout->bit_counts[channel];
    const bool is_byte = layout->number == NUMBER_UNSIGNED && bit_count == 8 && first_bit % 8 == 0;
    const uint8_t missing = channel == 3 ? 255 : layout->number == NUMBER_SIGNED ? 128 : 0;
    for (size_t i = 0; i < count; i++, stored += layout->size) {
        bytes[4 * i] = is_byte ? stored[first_bit / 8]
                       : bit_count == 0
                           ? missing
                           : to_byte(layout->number, read_field(stored, first_bit, bit_count), bit_count);
    }
}

static uint16_t read_half(const TexelLayout *layout, int channel, const uint8_t *texel) {
    const uint32_t bit_count = layout->bit_counts[channel];
    const uint32_t value = read_field(texel, layout->first_bits[channel], bit_count);
    if (bit_count == 0) {
        return channel == 3 ? HALF_ONE : 0;
    }
    if (layout->number == NUMBER_SHARED_EXPONENT) {
        return float_to_tame_half(ldexpf((float)value, (texel[3] >> 3) - 24));
    }
    if (bit_count == 32) {
        return float_to_tame_half(float_from_bits(value));
    }
    return tame_half(bit_count == 16 ? value : value << (15 - bit_count));
}

static void read_halves(const TexelLayout *layout, int channel, const uint8_t *stored, size_t count,
                        uint8_t *halves) {
    for (size_t i = 0; i < count; i++, stored += layout->size) {
        const uint16_t half = read_half(layout, channel, stored);
        memcpy(halves + 8 * i, &half, sizeof half);
    }
}

void sand_read_texels(const TexelLayout *layout, const uint8_t *stored, size_t count, uint8_t *texels) {
    const bool grey = layout->bit_counts[1] == 0 && layout->bit_counts[2] == 0;
    for (size_t first = 0; first < count; first += PIECE_TEXELS) {
        const size_t piece = count - first < PIECE_TEXELS ? count - first : PIECE_TEXELS;
        for (size_t channel = 0; channel < 4; channel++) {
            const int source = grey && channel < 3 ? 0 : (int)channel;
            if (layout->number >= NUMBER_FLOAT) {
                read_halves(layout, source, stored + first * layout->size, piece, texels + 8 * first + 2 * channel);
            } else {
                read_bytes(layout, source, stored + first * layout->size, piece, texels + 4 * first + channel);
            }
        }
    }
}
