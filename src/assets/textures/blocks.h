// Decoding blocks of 4x4 texels, as the Khronos Data Format Specification defines them. Any bits are a valid block.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { BLOCK_SIDE = 4, BLOCK_TEXELS = 16 };

// RGBA, in rows from the top.
typedef uint8_t ByteBlock[BLOCK_TEXELS][4];
typedef uint16_t HalfBlock[BLOCK_TEXELS][4];

// Each signed channel is mapped from -1 to 1 onto its byte. BC4 is grey, and BC5's blue stands for 0.
void sand_decode_bc1(const uint8_t *block, ByteBlock texels);
void sand_decode_bc1_opaque(const uint8_t *block, ByteBlock texels);
void sand_decode_bc2(const uint8_t *block, ByteBlock texels);
void sand_decode_bc3(const uint8_t *block, ByteBlock texels);
void sand_decode_bc4(const uint8_t *block, ByteBlock texels);
void sand_decode_bc4_signed(const uint8_t *block, ByteBlock texels);
void sand_decode_bc5(const uint8_t *block, ByteBlock texels);
void sand_decode_bc5_signed(const uint8_t *block, ByteBlock texels);
void sand_decode_bc7(const uint8_t *block, ByteBlock texels);
void sand_decode_bc6h(const uint8_t *block, bool is_signed, HalfBlock texels);

bool sand_bc1_has_holes(const uint8_t *block);

static inline uint64_t read_little_u64(const uint8_t *data) {
    return data[0] | (uint64_t)data[1] << 8 | (uint64_t)data[2] << 16 | (uint64_t)data[3] << 24 |
           (uint64_t)data[4] << 32 | (uint64_t)data[5] << 40 | (uint64_t)data[6] << 48 | (uint64_t)data[7] << 56;
}

// What is left of a 16-byte block.
typedef struct BlockBits {
    uint64_t low, high;
} BlockBits;

static inline BlockBits block_bits(const uint8_t *block) {
    return (BlockBits){read_little_u64(block), read_little_u64(block + 8)};
}

// Up to 32 of the lowest.
static inline uint32_t take_bits(BlockBits *bits, uint32_t count) {
    const uint32_t value = (uint32_t)(bits->low & ((1ull << count) - 1));
    bits->low = bits->low >> count | bits->high << 1 << (63 - count);
    bits->high >>= count;
    return value;
}

// Repeats 4 to 8 bits to fill a byte.
static inline uint32_t widen_to_byte(uint32_t value, uint32_t bits) {
    return value << (8 - bits) | value >> (2 * bits - 8);
}
