// A block is two indices: of an endpoint, which is four shades of one colour, and of a selector, which gives each
// texel its shade. A slice is a mip's blocks, and alpha has a second slice.
#include "import/textures/etc1s.h"

#include "base/maths.h"
#include "import/textures/huffman.h"

#include <SDL3/SDL_stdinc.h>

enum { HEADER_SIZE = 20, LISTING_SIZE = 20, LISTED_AS_P_FRAME = 2 };
enum { MAX_HISTORY = 1 << 13, MAX_COLUMNS = SAND_MAX_TEXTURE_SIZE / BLOCK_SIDE };
enum { REPEAT_SOURCES = 256, LONG_RUN = 63, LEAST_RUN = 3 };

// Where a block's endpoint comes from.
enum { FROM_LEFT, FROM_ABOVE, FROM_ABOVE_LEFT, FROM_STREAM };

// The tables of the slices. Those of the codebooks borrow the space first.
enum { CODE_SOURCES, CODE_ENDPOINT_STEPS, CODE_SELECTORS, CODE_RUNS, CODE_COUNT };

typedef struct Endpoint {
    uint8_t shades[4][4];
} Endpoint;

struct Etc1s {
    const TextureFile *file;
    uint32_t endpoint_count, selector_count, history_size;
    Endpoint *endpoints;
    uint32_t *selectors; // Two bits a texel.
    Huffman codes[CODE_COUNT];

    // For the slice at hand.
    uint16_t history[MAX_HISTORY];    // Recent selectors, with the most used near the front.
    uint16_t rows[2][MAX_COLUMNS];    // The endpoints of this row of blocks and the one above, in turns.
    uint8_t sources[MAX_COLUMNS / 2]; // Two bits for each block of a square of four.
};

typedef struct Slice {
    Etc1s *decoder;
    BitStream stream;
    uint32_t sources, source_repeats;
    uint32_t endpoint;
    uint32_t selector_repeats, history_end;
} Slice;

static Endpoint shade_endpoint(const uint32_t color[3], uint32_t intensity) {
    static const int steps[8][2] = {{2, 8}, {5, 17}, {9, 29}, {13, 42}, {18, 60}, {24, 80}, {33, 106}, {47, 183}};
    const int shifts[4] = {-steps[intensity][1], -steps[intensity][0], steps[intensity][0], steps[intensity][1]};
    Endpoint endpoint;
    for (int shade = 0; shade < 4; shade++) {
        for (int channel = 0; channel < 3; channel++) {
            const int value = (int)widen_to_byte(color[channel], 5) + shifts[shade];
            endpoint.shades[shade][channel] = (uint8_t)SDL_clamp(value, 0, 255);
        }
        endpoint.shades[shade][3] = 255;
    }
    return endpoint;
}

// Each is a step from the last. A channel's step has one code where it is dark, one between and one where bright.
static void read_endpoints(Etc1s *decoder, BitStream *stream) {
    for (int i = 0; i < 4; i++) {
        sand_read_huffman(stream, &decoder->codes[i]);
    }
    const bool grey = sand_read_bits(stream, 1);
    uint32_t color[3] = {16, 16, 16};
    uint32_t intensity = 0;
    for (uint32_t i = 0; i < decoder->endpoint_count && !stream_broke(stream); i++) {
        intensity = (intensity + sand_read_symbol(stream, &decoder->codes[3])) & 7;
        for (int channel = 0; channel < 3; channel++) {
            const Huffman *code = &decoder->codes[(color[channel] > 9) + (color[channel] > 21)];
            color[channel] =
                grey && channel > 0 ? color[0] : (color[channel] + sand_read_symbol(stream, code)) & 31;
        }
        decoder->endpoints[i] = shade_endpoint(color, intensity);
    }
}

static void read_selectors(Etc1s *decoder, BitStream *stream) {
    stream->invalid |= sand_read_bits(stream, 2) != 0;
    const bool raw = sand_read_bits(stream, 1);
    if (!raw) {
        sand_read_huffman(stream, &decoder->codes[0]);
    }
    for (uint32_t i = 0; i < decoder->selector_count && !stream_broke(stream); i++) {
        const bool coded = !raw && i > 0;
        decoder->selectors[i] = coded ? decoder->selectors[i - 1] : 0;
        for (uint32_t row = 0; row < BLOCK_SIDE; row++) {
            const uint32_t bits = coded ? sand_read_symbol(stream, &decoder->codes[0]) : sand_read_bits(stream, 8);
            decoder->selectors[i] ^= (bits & 255) << 8 * row;
        }
    }
}

static void read_slice_codes(Etc1s *decoder, BitStream *stream) {
    for (int i = 0; i < CODE_COUNT; i++) {
        sand_read_huffman(stream, &decoder->codes[i]);
    }
    decoder->history_size = sand_read_bits(stream, 13);
}

static sand_Status read_codebooks(Etc1s *decoder, Bytes data, uint64_t offset) {
    static const struct {
        const char *name;
        void (*read)(Etc1s *decoder, BitStream *stream);
    } parts[] = {
        {"endpoints", read_endpoints}, {"selectors", read_selectors}, {"Huffman tables", read_slice_codes}};
    for (size_t i = 0; i < SDL_arraysize(parts); i++) {
        const uint32_t size = read_little_u32(data.data + 4 + 4 * i);
        VALID(bytes_hold(data, offset, size), "its ETC1S %s are cut short", parts[i].name);
        BitStream stream = {.bytes = {data.data + offset, size}};
        parts[i].read(decoder, &stream);
        VALID(!stream_broke(&stream), "its ETC1S %s are broken", parts[i].name);
        offset += size;
    }
    return SAND_OK;
}

sand_Status sand_start_etc1s(const TextureFile *file, Arena *arena, Etc1s **result) {
    const Bytes data = file->codebooks;
    VALID(data.size >= HEADER_SIZE, "its ETC1S codebook is cut short");
    Etc1s *decoder;
    TRY(ARENA_NEW(arena, decoder, 1));
    decoder->file = file;
    decoder->endpoint_count = read_little_u16(data.data);
    decoder->selector_count = read_little_u16(data.data + 2);
    VALID(decoder->endpoint_count > 0 && decoder->selector_count > 0, "its ETC1S codebook is empty");
    TRY(ARENA_NEW(arena, decoder->endpoints, decoder->endpoint_count));
    TRY(ARENA_NEW(arena, decoder->selectors, decoder->selector_count));
    *result = decoder;
    return read_codebooks(decoder, data, HEADER_SIZE + (uint64_t)file->listed_count * LISTING_SIZE);
}

// In pieces, lowest first, each with a further bit that says whether another follows.
static uint32_t read_count(BitStream *stream, uint32_t piece_bits) {
    uint32_t count = 0;
    for (uint32_t shift = 0; shift < 32; shift += piece_bits) {
        count |= sand_read_bits(stream, piece_bits) << shift;
        if (!sand_read_bits(stream, 1)) {
            return count;
        }
    }
    stream->invalid = true;
    return 0;
}

static uint8_t read_sources(Slice *slice) {
    if (slice->source_repeats > 0) {
        slice->source_repeats--;
    } else {
        const uint32_t symbol = sand_read_symbol(&slice->stream, &slice->decoder->codes[CODE_SOURCES]);
        if (symbol == REPEAT_SOURCES) {
            slice->source_repeats = read_count(&slice->stream, 4) + LEAST_RUN - 1;
        } else {
            slice->sources = symbol;
        }
    }
    return (uint8_t)slice->sources;
}

static const Endpoint *read_endpoint(Slice *slice, uint32_t column, uint32_t row) {
    Etc1s *decoder = slice->decoder;
    if (column % 2 == 0 && row % 2 == 0) {
        decoder->sources[column / 2] = read_sources(slice);
    }
    const uint32_t source = decoder->sources[column / 2] >> (4 * (row % 2) + 2 * (column % 2)) & 3;
    if (source == FROM_STREAM) {
        slice->endpoint += sand_read_symbol(&slice->stream, &decoder->codes[CODE_ENDPOINT_STEPS]);
        slice->endpoint %= decoder->endpoint_count;
    } else if ((source != FROM_ABOVE && column == 0) || (source != FROM_LEFT && row == 0)) {
        slice->stream.invalid = true;
    } else if (source != FROM_LEFT) {
        slice->endpoint = decoder->rows[(row - 1) % 2][column - (source == FROM_ABOVE_LEFT)];
    }
    decoder->rows[row % 2][column] = (uint16_t)slice->endpoint;
    return &decoder->endpoints[slice->endpoint];
}

// The symbols are the selectors, then the places in the history, then a run of its first.
static uint32_t read_selector_symbol(Slice *slice) {
    const Etc1s *decoder = slice->decoder;
    if (slice->selector_repeats == 0) {
        const uint32_t symbol = sand_read_symbol(&slice->stream, &decoder->codes[CODE_SELECTORS]);
        if (symbol != decoder->selector_count + decoder->history_size) {
            return symbol;
        }
        const uint32_t run = sand_read_symbol(&slice->stream, &decoder->codes[CODE_RUNS]);
        slice->selector_repeats = LEAST_RUN + (run == LONG_RUN ? read_count(&slice->stream, 7) : run);
    }
    slice->selector_repeats--;
    return decoder->selector_count;
}

static uint32_t read_selector(Slice *slice) {
    Etc1s *decoder = slice->decoder;
    const uint32_t symbol = read_selector_symbol(slice);
    if (symbol < decoder->selector_count) {
        // New selectors take turns in the history's second half.
        decoder->history[slice->history_end++] = (uint16_t)symbol;
        slice->history_end =
            slice->history_end < decoder->history_size ? slice->history_end : decoder->history_size / 2;
        return decoder->selectors[symbol];
    }
    const uint32_t place = symbol - decoder->selector_count;
    if (place >= decoder->history_size) {
        slice->stream.invalid = true;
        return 0;
    }
    SWAP(decoder->history[place], decoder->history[place / 2]);
    return decoder->selectors[decoder->history[place / 2]];
}

// An alpha slice has its values in green.
static void paint_block(const Endpoint *endpoint, uint32_t selector, bool is_alpha, uint32_t columns, uint32_t rows,
                        uint8_t *corner, size_t pitch) {
    for (size_t y = 0; y < rows; y++) {
        for (size_t x = 0; x < columns; x++) {
            const uint8_t *shade = endpoint->shades[selector >> (8 * y + 2 * x) & 3];
            if (is_alpha) {
                corner[y * pitch + 4 * x + 3] = shade[1];
            } else {
                memcpy(&corner[y * pitch + 4 * x], shade, 4);
            }
        }
    }
}

// `place` is the slice's offset and size in the mip's bytes.
static sand_Status decode_slice(Etc1s *decoder, uint32_t level, const uint8_t *place, bool is_alpha,
                                uint8_t *texels) {
    const Bytes bytes = decoder->file->mips[level].bytes;
    const uint32_t offset = read_little_u32(place);
    const uint32_t size = read_little_u32(place + 4);
    VALID(bytes_hold(bytes, offset, size), "an ETC1S slice is cut short");
    Slice slice = {decoder, .stream.bytes = {bytes.data + offset, size}, .history_end = decoder->history_size / 2};
    memset(decoder->history, 0, decoder->history_size * sizeof *decoder->history);
    const uint32_t width = mip_side(decoder->file->width, level);
    const uint32_t height = mip_side(decoder->file->height, level);
    for (uint32_t y = 0; y < height; y += BLOCK_SIDE) {
        for (uint32_t x = 0; x < width; x += BLOCK_SIDE) {
            const Endpoint *endpoint = read_endpoint(&slice, x / BLOCK_SIDE, y / BLOCK_SIDE);
            paint_block(endpoint, read_selector(&slice), is_alpha, SDL_min(width - x, BLOCK_SIDE),
                        SDL_min(height - y, BLOCK_SIDE), texels + 4 * ((size_t)y * width + x), 4 * (size_t)width);
        }
        VALID(!stream_broke(&slice.stream), "an ETC1S slice is broken");
    }
    return SAND_OK;
}

sand_Status sand_decode_etc1s(Etc1s *decoder, uint32_t level, uint8_t *texels) {
    const TextureFile *file = decoder->file;
    const uint8_t *listing =
        file->codebooks.data + HEADER_SIZE + (size_t)level * file->picture_count * LISTING_SIZE;
    VALID(!(read_little_u32(listing) & LISTED_AS_P_FRAME), "its first picture depends on one before it");
    TRY(decode_slice(decoder, level, listing + 4, false, texels));
    return read_little_u32(listing + 16) > 0 ? decode_slice(decoder, level, listing + 12, true, texels) : SAND_OK;
}
