// Writing pictures to PNG and TGA files.
#include "base/replacement.h"
#include "platform/png.h"

#include <SDL3/SDL.h>
#include <sandtable/platform.h>
#include <sandtable/renderer.h>

typedef bool Encoder(SDL_Surface *surface, SDL_IOStream *stream);

// Uncompressed true colour, as in the Truevision TGA 2.0 specification.
static bool write_tga(SDL_Surface *surface, SDL_IOStream *stream) {
    enum { TRUE_COLOR = 2, PIXEL_BITS = 32, ALPHA_BITS = 8, TOP_ROW_FIRST = 0x20 };
    const uint8_t start[12] = {[2] = TRUE_COLOR};
    SDL_Surface *bgra = SDL_ConvertSurface(surface, SDL_PIXELFORMAT_BGRA32);
    bool written = bgra && SDL_WriteIO(stream, start, sizeof start) == sizeof start &&
                   SDL_WriteU16LE(stream, (Uint16)bgra->w) && SDL_WriteU16LE(stream, (Uint16)bgra->h) &&
                   SDL_WriteU8(stream, PIXEL_BITS) && SDL_WriteU8(stream, ALPHA_BITS | TOP_ROW_FIRST);
    for (int y = 0; written && y < bgra->h; y++) {
        const size_t size = (size_t)bgra->w * 4;
        written = SDL_WriteIO(stream, (const uint8_t *)bgra->pixels + (ptrdiff_t)y * bgra->pitch, size) == size;
    }
    SDL_DestroySurface(bgra);
    return written;
}

static sand_Status choose_encoder(const char *path, Encoder **encoder) {
    REQUIRE(path, "image: the path is null");
    const char *extension = SDL_strrchr(path, '.');
    if (extension && SDL_strcasecmp(extension, ".png") == 0) {
        *encoder = sand_write_png;
    } else if (extension && SDL_strcasecmp(extension, ".tga") == 0) {
        *encoder = write_tga;
    } else {
        return FAIL(SAND_ERROR_UNSUPPORTED, "%s: an image's name must end in .png or .tga", path);
    }
    return SAND_OK;
}

static sand_Status check_size(const char *path, uint32_t width, uint32_t height, uint32_t limit) {
    REQUIRE(width >= 1 && width <= limit && height >= 1 && height <= limit,
            "%s: the size is %ux%u, but each side must be 1 to %u", path, width, height, limit);
    return SAND_OK;
}

static sand_Status write_pixels(const Replacement *file, Encoder *encode, const sand_Pixels *pixels) {
    const SDL_PixelFormat format =
        pixels->order == SAND_PIXELS_BGRA ? SDL_PIXELFORMAT_BGRA32 : SDL_PIXELFORMAT_RGBA32;
    SDL_Surface *surface =
        SDL_CreateSurfaceFrom((int)pixels->width, (int)pixels->height, format, pixels->data, (int)pixels->pitch);
    const sand_Status status = surface && encode(surface, file->stream) ? SAND_OK : sand_blame_write(file);
    SDL_DestroySurface(surface);
    return status;
}

sand_Status sand_save_image(const char *path, const sand_Pixels *pixels) {
    Encoder *encode;
    TRY(choose_encoder(path, &encode));
    REQUIRE(pixels && pixels->data, "%s: the pixels are null", path);
    TRY(check_size(path, pixels->width, pixels->height, SAND_MAX_TEXTURE_SIZE));
    REQUIRE(pixels->pitch >= 4 * pixels->width && pixels->pitch <= SDL_MAX_SINT32,
            "%s: a pitch of %zu does not suit a width of %u", path, pixels->pitch, pixels->width);
    REQUIRE(pixels->order == SAND_PIXELS_RGBA || pixels->order == SAND_PIXELS_BGRA, "%s: unknown pixel order",
            path);

    Replacement file;
    TRY(sand_begin_replacement(path, &file));
    return sand_end_replacement(&file, write_pixels(&file, encode, pixels));
}

sand_Status sand_render_file(sand_Renderer *renderer, const sand_Frame *frame, uint32_t width, uint32_t height,
                             const char *path) {
    Encoder *encode;
    TRY(choose_encoder(path, &encode));
    REQUIRE(renderer, "%s: the renderer is null", path);
    TRY(check_size(path, width, height, SAND_MAX_TARGET_SIZE));
    const sand_Allocator allocator = sand_renderer_info(renderer).allocator;
    const size_t size = (size_t)width * height * 4;
    const sand_Pixels pixels = sand_default_pixels(allocator.allocate(allocator.user, size), width, height);
    if (!pixels.data) {
        return FAIL(SAND_ERROR_OUT_OF_MEMORY, "%s: out of memory for %ux%u pixels", path, width, height);
    }
    sand_Status status = sand_render_pixels(renderer, frame, &pixels);
    if (status == SAND_OK) {
        status = sand_save_image(path, &pixels);
    }
    allocator.release(allocator.user, pixels.data, size);
    return status;
}
