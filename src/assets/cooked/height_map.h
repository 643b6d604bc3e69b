// A cooked height map is a picture's shades of grey. Whoever loads it says what heights they stand for.
#pragma once

#include "assets/cooked/cooked.h"

#include <sandtable/terrain.h>

#define HEIGHTS_SUFFIX "#heights" // After the picture's name.

enum { WHITE_SHADE = UINT16_MAX };

static inline float sand_shade_height(uint32_t shade, float black, float white) {
    return black + (white - black) * ((float)shade / WHITE_SHADE);
}

// For the arguments of the public function `caller`.
sand_Status sand_check_height_range(const char *caller, float black, float white);

// `shades` are heights from 0 to 1.
sand_Status sand_write_height_map(Memory *memory, const sand_HeightMap *shades, Blob *blob);

// The heights come from `allocator`.
sand_Status sand_read_height_map(sand_Allocator allocator, const Cooked *cooked, float black, float white,
                                 sand_HeightMap *map);
