#include "assets/textures/bptc.h"
#include "base/half.h"

// The channels of the four endpoints.
enum { R0, G0, B0, R1, G1, B1, R2, G2, B2, R3, G3, B3, VALUE_COUNT };

enum { MAX_FIELDS = 24, PARTITION_BITS = 5 };

// A run of a block's bits, and where it belongs.
typedef struct Field {
    uint8_t value, first_bit, bit_count;
} Field;

typedef struct Mode {
    uint8_t subset_count; // 0 in a reserved mode.
    uint8_t endpoint_bits;
    uint8_t later_bits[3]; // Stored for each channel of the endpoints after the first.
    bool differences;      // Those are relative to the first.
    Field fields[MAX_FIELDS];
} Mode;

// clang-format off
static const Mode MODES[32] = {
    [0] = {2, 10, {5, 5, 5}, true, {
        {G2, 4, 1}, {B2, 4, 1}, {B3, 4, 1}, {R0, 0, 10}, {G0, 0, 10}, {B0, 0, 10}, {R1, 0, 5}, {G3, 4, 1},
        {G2, 0, 4}, {G1, 0, 5}, {B3, 0, 1}, {G3, 0, 4}, {B1, 0, 5}, {B3, 1, 1}, {B2, 0, 4}, {R2, 0, 5},
        {B3, 2, 1}, {R3, 0, 5}, {B3, 3, 1}}},
    [1] = {2, 7, {6, 6, 6}, true, {
        {G2, 5, 1}, {G3, 4, 2}, {R0, 0, 7}, {B3, 0, 2}, {B2, 4, 1}, {G0, 0, 7}, {B2, 5, 1}, {B3, 2, 1},
        {G2, 4, 1}, {B0, 0, 7}, {B3, 3, 1}, {B3, 5, 1}, {B3, 4, 1}, {R1, 0, 6}, {G2, 0, 4}, {G1, 0, 6},
        {G3, 0, 4}, {B1, 0, 6}, {B2, 0, 4}, {R2, 0, 6}, {R3, 0, 6}}},
    [2] = {2, 11, {5, 4, 4}, true, {
        {R0, 0, 10}, {G0, 0, 10}, {B0, 0, 10}, {R1, 0, 5}, {R0, 10, 1}, {G2, 0, 4}, {G1, 0, 4}, {G0, 10, 1},
        {B3, 0, 1}, {G3, 0, 4}, {B1, 0, 4}, {B0, 10, 1}, {B3, 1, 1}, {B2, 0, 4}, {R2, 0, 5}, {B3, 2, 1},
        {R3, 0, 5}, {B3, 3, 1}}},
    [6] = {2, 11, {4, 5, 4}, true, {
        {R0, 0, 10}, {G0, 0, 10}, {B0, 0, 10}, {R1, 0, 4}, {R0, 10, 1}, {G3, 4, 1}, {G2, 0, 4}, {G1, 0, 5},
        {G0, 10, 1}, {G3, 0, 4}, {B1, 0, 4}, {B0, 10, 1}, {B3, 1, 1}, {B2, 0, 4}, {R2, 0, 4}, {B3, 0, 1},
        {B3, 2, 1}, {R3, 0, 4}, {G2, 4, 1}, {B3, 3, 1}}},
    [10] = {2, 11, {4, 4, 5}, true, {
        {R0, 0, 10}, {G0, 0, 10}, {B0, 0, 10}, {R1, 0, 4}, {R0, 10, 1}, {B2, 4, 1}, {G2, 0, 4}, {G1, 0, 4},
        {G0, 10, 1}, {B3, 0, 1}, {G3, 0, 4}, {B1, 0, 5}, {B0, 10, 1}, {B2, 0, 4}, {R2, 0, 4}, {B3, 1, 2},
        {R3, 0, 4}, {B3, 4, 1}, {B3, 3, 1}}},
    [14] = {2, 9, {5, 5, 5}, true, {
        {R0, 0, 9}, {B2, 4, 1}, {G0, 0, 9}, {G2, 4, 1}, {B0, 0, 9}, {B3, 4, 1}, {R1, 0, 5}, {G3, 4, 1},
        {G2, 0, 4}, {G1, 0, 5}, {B3, 0, 1}, {G3, 0, 4}, {B1, 0, 5}, {B3, 1, 1}, {B2, 0, 4}, {R2, 0, 5},
        {B3, 2, 1}, {R3, 0, 5}, {B3, 3, 1}}},
    [18] = {2, 8, {6, 5, 5}, true, {
        {R0, 0, 8}, {G3, 4, 1}, {B2, 4, 1}, {G0, 0, 8}, {B3, 2, 1}, {G2, 4, 1}, {B0, 0, 8}, {B3, 3, 2},
        {R1, 0, 6}, {G2, 0, 4}, {G1, 0, 5}, {B3, 0, 1}, {G3, 0, 4}, {B1, 0, 5}, {B3, 1, 1}, {B2, 0, 4},
        {R2, 0, 6}, {R3, 0, 6}}},
    [22] = {2, 8, {5, 6, 5}, true, {
        {R0, 0, 8}, {B3, 0, 1}, {B2, 4, 1}, {G0, 0, 8}, {G2, 5, 1}, {G2, 4, 1}, {B0, 0, 8}, {G3, 5, 1},
        {B3, 4, 1}, {R1, 0, 5}, {G3, 4, 1}, {G2, 0, 4}, {G1, 0, 6}, {G3, 0, 4}, {B1, 0, 5}, {B3, 1, 1},
        {B2, 0, 4}, {R2, 0, 5}, {B3, 2, 1}, {R3, 0, 5}, {B3, 3, 1}}},
    [26] = {2, 8, {5, 5, 6}, true, {
        {R0, 0, 8}, {B3, 1, 1}, {B2, 4, 1}, {G0, 0, 8}, {B2, 5, 1}, {G2, 4, 1}, {B0, 0, 8}, {B3, 5, 1},
        {B3, 4, 1}, {R1, 0, 5}, {G3, 4, 1}, {G2, 0, 4}, {G1, 0, 5}, {B3, 0, 1}, {G3, 0, 4}, {B1, 0, 6},
        {B2, 0, 4}, {R2, 0, 5}, {B3, 2, 1}, {R3, 0, 5}, {B3, 3, 1}}},
    [30] = {2, 6, {6, 6, 6}, false, {
        {R0, 0, 6}, {G3, 4, 1}, {B3, 0, 2}, {B2, 4, 1}, {G0, 0, 6}, {G2, 5, 1}, {B2, 5, 1}, {B3, 2, 1},
        {G2, 4, 1}, {B0, 0, 6}, {G3, 5, 1}, {B3, 3, 1}, {B3, 5, 1}, {B3, 4, 1}, {R1, 0, 6}, {G2, 0, 4},
        {G1, 0, 6}, {G3, 0, 4}, {B1, 0, 6}, {B2, 0, 4}, {R2, 0, 6}, {R3, 0, 6}}},
    [3] = {1, 10, {10, 10, 10}, false, {
        {R0, 0, 10}, {G0, 0, 10}, {B0, 0, 10}, {R1, 0, 10}, {G1, 0, 10}, {B1, 0, 10}}},
    [7] = {1, 11, {9, 9, 9}, true, {
        {R0, 0, 10}, {G0, 0, 10}, {B0, 0, 10}, {R1, 0, 9}, {R0, 10, 1}, {G1, 0, 9}, {G0, 10, 1}, {B1, 0, 9},
        {B0, 10, 1}}},
    [11] = {1, 12, {8, 8, 8}, true, {
        {R0, 0, 10}, {G0, 0, 10}, {B0, 0, 10}, {R1, 0, 8}, {R0, 11, 1}, {R0, 10, 1}, {G1, 0, 8}, {G0, 11, 1},
        {G0, 10, 1}, {B1, 0, 8}, {B0, 11, 1}, {B0, 10, 1}}},
    [15] = {1, 16, {4, 4, 4}, true, {
        {R0, 0, 10}, {G0, 0, 10}, {B0, 0, 10}, {R1, 0, 4}, {R0, 15, 1}, {R0, 14, 1}, {R0, 13, 1}, {R0, 12, 1},
        {R0, 11, 1}, {R0, 10, 1}, {G1, 0, 4}, {G0, 15, 1}, {G0, 14, 1}, {G0, 13, 1}, {G0, 12, 1}, {G0, 11, 1},
        {G0, 10, 1}, {B1, 0, 4}, {B0, 15, 1}, {B0, 14, 1}, {B0, 13, 1}, {B0, 12, 1}, {B0, 11, 1}, {B0, 10, 1}}},
};
// clang-format on

static int32_t extend_sign(int32_t value, uint32_t bits) {
    const int32_t sign = 1 << (bits - 1);
    return (value ^ sign) - sign;
}

// To 16 bits, so that the extremes stay extreme.
static int32_t widen(int32_t value, uint32_t bits, bool is_signed) {
    if (bits == 16 || value == 0) {
        return value;
    }
    const int32_t size = value < 0 ? -value : value;
    const int32_t largest = (1 << (bits - is_signed)) - 1;
    const int32_t wide = size >= largest ? 0xFFFF >> is_signed : ((size << 15) + 0x4000) >> (bits - 1);
    return value < 0 ? -wide : wide;
}

static void take_endpoints(BlockBits *bits, const Mode *mode, bool is_signed, int32_t values[VALUE_COUNT]) {
    for (const Field *field = mode->fields; field < mode->fields + MAX_FIELDS; field++) {
        values[field->value] |= (int32_t)(take_bits(bits, field->bit_count) << field->first_bit);
    }
    const int count = 6 * mode->subset_count;
    for (int i = R1; i < count && mode->differences; i++) {
        const int32_t sum = values[i % 3] + extend_sign(values[i], mode->later_bits[i % 3]);
        values[i] = sum & ((1 << mode->endpoint_bits) - 1);
    }
    for (int i = 0; i < count; i++) {
        const int32_t value = is_signed ? extend_sign(values[i], mode->endpoint_bits) : values[i];
        values[i] = widen(value, mode->endpoint_bits, is_signed);
    }
}

// Scales 16 bits so that they end just short of infinity.
static uint16_t to_half(int32_t value, bool is_signed) {
    return (uint16_t)(value < 0 ? -value * 31 >> 5 | HALF_SIGN : value * 31 >> (is_signed ? 5 : 6));
}

void sand_decode_bc6h(const uint8_t *block, bool is_signed, HalfBlock texels) {
    BlockBits bits = block_bits(block);
    const Mode *mode = &MODES[take_bits(&bits, block[0] & 2 ? 5 : 2)];
    // A reserved mode has no fields, and so is black.
    int32_t values[VALUE_COUNT] = {0};
    take_endpoints(&bits, mode, is_signed, values);
    const bool split = mode->subset_count == 2;
    const Partition *partition = sand_bptc_partition(split ? 2 : 1, take_bits(&bits, split ? PARTITION_BITS : 0));
    uint8_t weights[BLOCK_TEXELS];
    take_bptc_weights(&bits, partition, split ? 3 : 4, weights);
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        const int32_t *ends = &values[6 * (partition->subsets[i] - '0')];
        for (int channel = 0; channel < 3; channel++) {
            texels[i][channel] = to_half(bptc_mix(ends[channel], ends[3 + channel], weights[i]), is_signed);
        }
        texels[i][3] = HALF_ONE;
    }
}
