// The formats of sand_TextureFormat: their sizes, and decoding them.
#pragma once

#include "assets/textures/blocks.h"

#include <sandtable/assets.h>

// One mip, in someone else's memory, which need not be aligned.
typedef struct MipView {
    sand_TextureFormat format;
    uint32_t width, height;
    const uint8_t *data;
} MipView;

static inline bool format_has_blocks(sand_TextureFormat format) {
    return format >= SAND_TEXTURE_BC1;
}

static inline bool format_has_floats(sand_TextureFormat format) {
    return format == SAND_TEXTURE_RGBA16F || format == SAND_TEXTURE_RGBA32F || format == SAND_TEXTURE_BC6H ||
           format == SAND_TEXTURE_BC6H_SIGNED;
}

// What sand_decode_mip() makes of a format without loss.
static inline sand_TextureFormat decoded_format(sand_TextureFormat format) {
    return format_has_floats(format) ? SAND_TEXTURE_RGBA16F : SAND_TEXTURE_RGBA8;
}

static inline uint32_t mip_side(uint32_t side, uint32_t level) {
    return side >> level ? side >> level : 1;
}

// Of a whole chain, the full size included.
static inline uint32_t whole_mip_count(uint32_t width, uint32_t height) {
    return 32 - (uint32_t)__builtin_clz(width | height | 1);
}

size_t sand_mip_size(sand_TextureFormat format, uint32_t width, uint32_t height);

// The mip after this one, in a chain with no padding.
MipView sand_next_mip(MipView mip);

// Writes SAND_TEXTURE_RGBA8, to which floats are clamped, or SAND_TEXTURE_RGBA16F, for which the mip must have
// floats. Those come out tame: see tame_half().
void sand_decode_mip(MipView mip, sand_TextureFormat to, uint8_t *texels);

// Copies as much of a block, at texel (x, y), as lies in the picture.
void sand_place_block(const void *block, size_t texel_size, uint32_t x, uint32_t y, uint32_t width, uint32_t height,
                      uint8_t *picture);
