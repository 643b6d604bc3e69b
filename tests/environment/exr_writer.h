// Writes OpenEXR files with the library's own encoder.
#pragma once

#include <OpenEXR/openexr.h>
#include <stdbool.h>

typedef struct ExrChannel {
    const char *name; // Null after the last.
    int sampling;
    float (*value)(int x, int y);
} ExrChannel;

typedef struct ExrForm {
    ExrChannel channels[8];
    exr_compression_t compression;
    bool half, cube;
    uint32_t tile_size; // 0 for scanlines.
    exr_attr_box2i_t data, display;
    const exr_attr_chromaticities_t *chromaticities;
    const struct ExrForm *next_part; // Null, or the second and last.
} ExrForm;

void write_exr(const char *path, const ExrForm *form);
