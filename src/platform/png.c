#include "platform/png.h"

#include <libdeflate.h>

enum { PIXEL_BYTES = 4, RGBA = 6, FILTER_UP = 2, COMPRESSION_LEVEL = 2 };

static bool write_chunk(SDL_IOStream *stream, const char type[4], const void *data, size_t size) {
    return SDL_WriteU32BE(stream, (Uint32)size) && SDL_WriteIO(stream, type, 4) == 4 &&
           SDL_WriteIO(stream, data, size) == size &&
           SDL_WriteU32BE(stream, libdeflate_crc32(libdeflate_crc32(0, type, 4), data, size));
}

static bool write_header(SDL_IOStream *stream, const SDL_Surface *surface) {
    static const uint8_t SIGNATURE[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
    const Uint32 size[] = {SDL_Swap32BE((Uint32)surface->w), SDL_Swap32BE((Uint32)surface->h)};
    uint8_t header[13] = {[8] = 8, [9] = RGBA};
    SDL_memcpy(header, size, sizeof size);
    return SDL_WriteIO(stream, SIGNATURE, sizeof SIGNATURE) == sizeof SIGNATURE &&
           write_chunk(stream, "IHDR", header, sizeof header);
}

// Each row is its filter's number, and then its difference from the row above.
static void filter_rows(const SDL_Surface *surface, uint8_t *rows) {
    static const uint8_t NOTHING[PIXEL_BYTES] = {0};
    const int red = surface->format == SDL_PIXELFORMAT_BGRA32 ? 2 : 0;
    for (int y = 0; y < surface->h; y++) {
        const uint8_t *pixel = (const uint8_t *)surface->pixels + (ptrdiff_t)y * surface->pitch;
        *rows++ = FILTER_UP;
        for (int x = surface->w; x > 0; x--, pixel += PIXEL_BYTES, rows += PIXEL_BYTES) {
            const uint8_t *above = y > 0 ? pixel - surface->pitch : NOTHING;
            rows[0] = (uint8_t)(pixel[red] - above[red]);
            rows[1] = (uint8_t)(pixel[1] - above[1]);
            rows[2] = (uint8_t)(pixel[2 - red] - above[2 - red]);
            rows[3] = (uint8_t)(pixel[3] - above[3]);
        }
    }
}

static bool write_data(SDL_IOStream *stream, const uint8_t *rows, size_t size) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(COMPRESSION_LEVEL);
    const size_t room = libdeflate_zlib_compress_bound(compressor, size);
    void *packed = SDL_malloc(room);
    const bool written =
        compressor && packed
            ? write_chunk(stream, "IDAT", packed, libdeflate_zlib_compress(compressor, rows, size, packed, room))
            : SDL_OutOfMemory();
    SDL_free(packed);
    libdeflate_free_compressor(compressor);
    return written;
}

bool sand_write_png(SDL_Surface *surface, SDL_IOStream *stream) {
    const size_t size = (1 + PIXEL_BYTES * (size_t)surface->w) * (size_t)surface->h;
    uint8_t *rows = SDL_malloc(size);
    if (!rows) {
        return false;
    }
    filter_rows(surface, rows);
    const bool written =
        write_header(stream, surface) && write_data(stream, rows, size) && write_chunk(stream, "IEND", "", 0);
    SDL_free(rows);
    return written;
}
