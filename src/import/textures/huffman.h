// BasisLZ's streams of bits, and their canonical Huffman codes, which are much like Deflate's.
#pragma once

#include "base/input.h"

// Read from each byte's lowest bit up. Past the end come zeros, so loops need only ask afterwards whether it broke.
typedef struct BitStream {
    Bytes bytes;
    uint64_t position;
    bool invalid;
} BitStream;

static inline bool stream_broke(const BitStream *stream) {
    return stream->invalid || stream->position > 8 * (uint64_t)stream->bytes.size;
}

// Up to 16.
uint32_t sand_read_bits(BitStream *stream, uint32_t count);

enum { MAX_SYMBOLS = 1 << 14, MAX_CODE_BITS = 16, SHORT_CODE_BITS = 10 };

typedef struct Huffman {
    uint16_t counts[MAX_CODE_BITS + 1]; // Of the codes of each length.
    uint16_t symbols[MAX_SYMBOLS];      // In the order of their codes.
    struct {
        uint16_t symbol, length; // 0 if these bits start with no short code.
    } short_codes[1 << SHORT_CODE_BITS];
} Huffman;

// After a bad table the stream is broken, and the table safe to use.
void sand_read_huffman(BitStream *stream, Huffman *table);
uint32_t sand_read_symbol(BitStream *stream, const Huffman *table);
