#include "environment/exr_writer.h"
#include "import/fixture.h"
#include "parsers/parsers.h"

#include <webp/encode.h>

enum { SIDE = 12 };

// A string literal, which may hold zeros.
#define BYTES(text) ((Bytes){(const uint8_t *)(text), sizeof(text) - 1})

typedef struct Picture {
    uint8_t rgba[4 * SIDE * SIDE];
} Picture;

static Picture stripes(void) {
    Picture picture;
    for (size_t i = 0; i < sizeof picture.rgba; i++) {
        picture.rgba[i] = (uint8_t)(i % 4 * 60 + i / 20 * 9);
    }
    return picture;
}

void write_png_seeds(Seeds *seeds) {
    void *fixture;
    start_fixture(&fixture);
    const Picture picture = stripes();
    add_seed(seeds, encode_png(fixture, SIDE, SIDE, picture.rgba));
    end_fixture(&fixture);
}

void write_jpeg_seeds(Seeds *seeds) {
    void *fixture;
    start_fixture(&fixture);
    const Picture picture = stripes();
    for (JpegForm form = JPEG_BASELINE; form <= JPEG_CMYK; form++) {
        add_seed(seeds, encode_jpeg(fixture, SIDE, SIDE, picture.rgba, form));
    }
    end_fixture(&fixture);
}

void write_webp_seeds(Seeds *seeds) {
    const Picture picture = stripes();
    for (int lossy = 0; lossy < 2; lossy++) {
        uint8_t *data;
        const size_t size = lossy ? WebPEncodeRGBA(picture.rgba, SIDE, SIDE, 4 * SIDE, 80, &data)
                                  : WebPEncodeLosslessRGBA(picture.rgba, SIDE, SIDE, 4 * SIDE, &data);
        add_seed(seeds, (Bytes){data, size});
        WebPFree(data);
    }
}

// Each is 2x2: true colour, runs, a palette, and grey with alpha.
void write_tga_seeds(Seeds *seeds) {
    add_seed(seeds, BYTES("\0\0\2\0\0\0\0\0\0\0\0\0\2\0\2\0\x18\x20redgrnblublk"));
    add_seed(seeds, BYTES("\2\0\x0A\0\0\0\0\0\0\0\0\0\2\0\2\0\x20\x18id\x82rgba\0last"));
    add_seed(seeds, BYTES("\0\1\1\1\0\2\0\x10\0\0\0\0\2\0\2\0\x08\0pqrs\1\2\2\1"));
    add_seed(seeds, BYTES("\0\0\x0B\0\0\0\0\0\0\0\0\0\2\0\2\0\x10\x08\x83ga"));
}

void write_radiance_seeds(Seeds *seeds) {
    add_seed(seeds, BYTES("#?RGBE\n\n+X 2 -Y 4\n\x80\x40\x20\x81\1\1\1\3wxyz\1\1\1\3"));
    add_seed(seeds, BYTES("#?RADIANCE\r\nFORMAT=32-bit_rle_xyze\r\n\r\n-Y 1 +X 2\r\n\xbe\xc8\xda\x88wxyz"));
    add_seed(seeds, BYTES("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\nEXPOSURE=2\nCOLORCORR=1 2 3\n"
                          "PRIMARIES=0.7 0.3 0.2 0.8 0.1 0.05 0.32 0.34\n\n-Y 1 +X 8\n"
                          "\2\2\0\x08\x88\x80\x03\x40\x40\x40\x85\x40\x88\x20\x88\x81"));
}

static float ramp(int x, int y) {
    return 0.25f * (float)(x + (y >> 1));
}

static void add_exr(Seeds *seeds, ExrForm form) {
    const Path path = scratch_path("seed.exr");
    write_exr(path.text, &form);
    size_t size;
    void *data = SDL_LoadFile(path.text, &size);
    assert_non_null(data);
    add_seed(seeds, (Bytes){data, size});
    SDL_free(data);
}

void write_exr_seeds(Seeds *seeds) {
    const exr_attr_box2i_t window = {.max = {.x = SIDE - 1, .y = SIDE - 1}};
    ExrForm color = {
        .channels = {{"R", 1, ramp}, {"G", 1, ramp}, {"B", 1, ramp}}, .data = window, .display = window};
    for (uint32_t i = 0; i < EXR_COMPRESSION_LAST_TYPE; i++) {
        color.compression = (exr_compression_t)i;
        color.half = i != EXR_COMPRESSION_ZIP && i != EXR_COMPRESSION_PXR24;
        color.tile_size = i % 2 * 8;
        add_exr(seeds, color);
    }
    color.compression = EXR_COMPRESSION_RLE;
    color.data.min.x = 2;
    color.chromaticities = &(exr_attr_chromaticities_t){0.7f, 0.3f, 0.2f, 0.8f, 0.1f, 0.05f, 0.32f, 0.34f};
    add_exr(seeds, color);
    color.data = window;
    color.chromaticities = NULL;
    add_exr(seeds, (ExrForm){.channels = {{"Z", 1, ramp}}, .data = window, .display = window, .next_part = &color});
    add_exr(seeds, (ExrForm){.channels = {{"Y", 1, ramp}, {"RY", 2, ramp}, {"BY", 2, ramp}},
                             .half = true,
                             .data = window,
                             .display = window});
}
