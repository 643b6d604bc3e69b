// Decoding high-dynamic-range image files to linear RGB with the primaries of sRGB.
#pragma once

#include "base/input.h"
#include "base/maths.h"
#include "import/arena.h"

typedef struct HdrImage {
    uint32_t width, height;
    Vec3 *pixels; // In the arena, top row first.
} HdrImage;

// CIE x and y of red, green, blue and white.
typedef struct Primaries {
    Vec2 red, green, blue, white;
} Primaries;

// Under these, an image's channels are X, Y and Z.
#define XYZ_PRIMARIES ((Primaries){{1, 0}, {0, 1}, {0, 0}, {1.0f / 3.0f, 1.0f / 3.0f}})

sand_Status sand_read_radiance(Bytes file, Arena *arena, HdrImage *image);
sand_Status sand_read_exr(Bytes file, Arena *arena, const sand_Jobs *jobs, HdrImage *image);

// For those two. The first checks the size against the limits, and leaves the pixels uninitialised.
sand_Status sand_allocate_hdr_image(Arena *arena, int64_t width, int64_t height, HdrImage *image);

// Primaries that span no colours, such as the zeros that Photoshop writes, leave the image as it is.
void sand_convert_primaries(const HdrImage *image, Primaries primaries);
