// Decoding image files to 8-bit RGBA. Gamma and colour profiles are ignored, as glTF requires.
#pragma once

#include "base/input.h"

typedef struct Image {
    uint32_t width, height;
    uint8_t *pixels; // The caller's: 4 * width * height bytes, top row first.
    bool grey_16;    // For a PNG only: grey and alpha of two bytes each, the higher first, in place of RGBA.
} Image;

bool sand_is_image(Bytes file);

// Tells the format by content, and reads a width and height within SAND_MAX_TEXTURE_SIZE.
sand_Status sand_measure_image(Bytes file, Image *image);

// Fills the pixels of an image that was measured from the same bytes. Any thread may call it.
sand_Status sand_decode_image(Bytes file, Image *image);

// One for each format. They stop after the size when image->pixels is null.
sand_Status sand_read_png(Bytes file, Image *image);
sand_Status sand_read_jpeg(Bytes file, Image *image);
sand_Status sand_read_webp(Bytes file, Image *image);
sand_Status sand_read_tga(Bytes file, Image *image);
bool sand_is_tga(Bytes file);
