// Basis Universal's UASTC, as the Khronos Data Format Specification defines it: ASTC's 4x4 blocks, made simpler.
#pragma once

#include <stdint.h>

// From rows of 16-byte blocks to 8-bit RGBA. An invalid block is magenta.
void sand_decode_uastc(const uint8_t *blocks, uint32_t width, uint32_t height, uint8_t *texels);
