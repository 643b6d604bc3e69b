#include "import/textures/huffman.h"

#include <SDL3/SDL_stdinc.h>

// A table's lengths have a code of their own. Its symbols after the lengths stand for runs.
enum { FIRST_RUN = MAX_CODE_BITS + 1, LENGTH_SYMBOLS = FIRST_RUN + 4 };

// 17 or more.
static uint32_t peek_bits(const BitStream *stream) {
    uint32_t bits = 0;
    for (uint64_t i = 0, first = stream->position / 8; i < 3 && first + i < stream->bytes.size; i++) {
        bits |= (uint32_t)stream->bytes.data[first + i] << 8 * i;
    }
    return bits >> stream->position % 8;
}

uint32_t sand_read_bits(BitStream *stream, uint32_t count) {
    const uint32_t bits = peek_bits(stream) & ((1u << count) - 1);
    stream->position += count;
    return bits;
}

uint32_t sand_read_symbol(BitStream *stream, const Huffman *table) {
    const uint32_t bits = peek_bits(stream);
    const uint32_t start = bits & ((1u << SHORT_CODE_BITS) - 1);
    if (table->short_codes[start].length > 0) {
        stream->position += table->short_codes[start].length;
        return table->short_codes[start].symbol;
    }
    uint32_t rank = 0; // Among the codes of one length.
    uint32_t shorter = 0;
    for (uint32_t length = 1; length <= MAX_CODE_BITS; length++) {
        rank = rank << 1 | (bits >> (length - 1) & 1);
        if (rank < table->counts[length]) {
            stream->position += length;
            return table->symbols[shorter + rank];
        }
        rank -= table->counts[length];
        shorter += table->counts[length];
    }
    stream->invalid = true;
    return 0;
}

// A code is stored from its highest bit down.
static void add_short_code(Huffman *table, uint32_t code, uint32_t length, uint32_t symbol) {
    uint32_t start = 0;
    for (uint32_t bit = 0; bit < length; bit++) {
        start = start << 1 | (code >> bit & 1);
    }
    for (; start < 1u << SHORT_CODE_BITS; start += 1u << length) {
        table->short_codes[start].symbol = (uint16_t)symbol;
        table->short_codes[start].length = (uint16_t)length;
    }
}

// False if there are more codes than bits to tell them apart.
static bool build(Huffman *table, const uint8_t *lengths, uint32_t count) {
    memset(table->short_codes, 0, sizeof table->short_codes);
    memset(table->counts, 0, sizeof table->counts);
    for (uint32_t symbol = 0; symbol < count; symbol++) {
        table->counts[lengths[symbol]]++;
    }
    uint32_t codes[MAX_CODE_BITS + 2] = {0}; // The next of each length, and its place among the symbols.
    uint32_t places[MAX_CODE_BITS + 2] = {0};
    for (uint32_t length = 1; length <= MAX_CODE_BITS; length++) {
        codes[length + 1] = 2 * (codes[length] + table->counts[length]);
        places[length + 1] = places[length] + table->counts[length];
    }
    for (uint32_t symbol = 0; symbol < count; symbol++) {
        const uint32_t length = lengths[symbol];
        if (length > 0) {
            table->symbols[places[length]++] = (uint16_t)symbol;
        }
        if (length > 0 && length <= SHORT_CODE_BITS) {
            add_short_code(table, codes[length]++, length, symbol);
        }
    }
    return codes[MAX_CODE_BITS + 1] <= 2u << MAX_CODE_BITS;
}

static void read_length_code(BitStream *stream, Huffman *table) {
    static const uint8_t order[LENGTH_SYMBOLS] = {17, 18, 19, 20, 0,  8, 7,  9, 6,  10, 5,
                                                  11, 4,  12, 3,  13, 2, 14, 1, 15, 16};
    const uint32_t count = sand_read_bits(stream, 5);
    uint8_t lengths[LENGTH_SYMBOLS] = {0};
    for (uint32_t i = 0; i < SDL_min(count, LENGTH_SYMBOLS); i++) {
        lengths[order[i]] = (uint8_t)sand_read_bits(stream, 3);
    }
    stream->invalid |= !build(table, lengths, LENGTH_SYMBOLS) || count > LENGTH_SYMBOLS;
}

// Returns how many it read, which is `count` unless the stream broke.
static uint32_t read_lengths(BitStream *stream, const Huffman *code, uint8_t *lengths, uint32_t count) {
    static const struct {
        uint8_t bits, least;
        bool repeats; // The length before. The others are runs of unused symbols.
    } runs[] = {{3, 3, false}, {7, 11, false}, {2, 3, true}, {7, 7, true}};
    uint32_t filled = 0;
    while (filled < count && !stream_broke(stream)) {
        const uint32_t symbol = sand_read_symbol(stream, code);
        if (symbol < FIRST_RUN) {
            lengths[filled++] = (uint8_t)symbol;
            continue;
        }
        const uint32_t size =
            runs[symbol - FIRST_RUN].least + sand_read_bits(stream, runs[symbol - FIRST_RUN].bits);
        const bool repeats = runs[symbol - FIRST_RUN].repeats;
        if (size > count - filled || (repeats && filled == 0)) {
            stream->invalid = true;
            break;
        }
        memset(&lengths[filled], repeats ? lengths[filled - 1] : 0, size);
        filled += size;
    }
    return filled;
}

void sand_read_huffman(BitStream *stream, Huffman *table) {
    uint8_t lengths[MAX_SYMBOLS];
    uint32_t count = sand_read_bits(stream, 14);
    if (count > 0) {
        read_length_code(stream, table);
        count = read_lengths(stream, table, lengths, count);
    }
    stream->invalid |= !build(table, lengths, count);
}
