#include "assets/textures/formats.h"

#include "base/color.h"
#include "base/half.h"

#include <SDL3/SDL_stdinc.h>

static const struct {
    uint8_t size; // Of a block or a texel.
    void (*decode_block)(const uint8_t *block, ByteBlock texels);
} FORMATS[SAND_TEXTURE_FORMAT_COUNT] = {
    [SAND_TEXTURE_RGBA8] = {4, NULL},
    [SAND_TEXTURE_RGBA16F] = {8, NULL},
    [SAND_TEXTURE_RGBA32F] = {16, NULL},
    [SAND_TEXTURE_BC1] = {8, sand_decode_bc1},
    [SAND_TEXTURE_BC1_OPAQUE] = {8, sand_decode_bc1_opaque},
    [SAND_TEXTURE_BC2] = {16, sand_decode_bc2},
    [SAND_TEXTURE_BC3] = {16, sand_decode_bc3},
    [SAND_TEXTURE_BC4] = {8, sand_decode_bc4},
    [SAND_TEXTURE_BC4_SIGNED] = {8, sand_decode_bc4_signed},
    [SAND_TEXTURE_BC5] = {16, sand_decode_bc5},
    [SAND_TEXTURE_BC5_SIGNED] = {16, sand_decode_bc5_signed},
    [SAND_TEXTURE_BC6H] = {16, NULL},
    [SAND_TEXTURE_BC6H_SIGNED] = {16, NULL},
    [SAND_TEXTURE_BC7] = {16, sand_decode_bc7},
};

size_t sand_mip_size(sand_TextureFormat format, uint32_t width, uint32_t height) {
    const uint32_t side = format_has_blocks(format) ? BLOCK_SIDE : 1;
    return (size_t)divide_up(width, side) * divide_up(height, side) * FORMATS[format].size;
}

MipView sand_next_mip(MipView mip) {
    return (MipView){mip.format, mip_side(mip.width, 1), mip_side(mip.height, 1),
                     mip.data + sand_mip_size(mip.format, mip.width, mip.height)};
}

void sand_place_block(const void *block, size_t texel_size, uint32_t x, uint32_t y, uint32_t width, uint32_t height,
                      uint8_t *picture) {
    const size_t size = SDL_min(BLOCK_SIDE, width - x) * texel_size;
    for (size_t row = 0; row < SDL_min(BLOCK_SIDE, height - y); row++) {
        uint8_t *to = picture + ((y + row) * width + x) * texel_size;
        const uint8_t *from = (const uint8_t *)block + row * BLOCK_SIDE * texel_size;
        if (size == 16) {
            memcpy(to, from, 16); // The common case, as one move.
        } else {
            memcpy(to, from, size);
        }
    }
}

static void store_halves(const uint16_t halves[4], sand_TextureFormat to, uint8_t *texel) {
    const uint16_t tame[4] = {tame_half(halves[0]), tame_half(halves[1]), tame_half(halves[2]),
                              (uint16_t)SDL_min(tame_half(halves[3]), HALF_ONE)};
    if (to == SAND_TEXTURE_RGBA16F) {
        memcpy(texel, tame, sizeof tame);
        return;
    }
    for (int channel = 0; channel < 4; channel++) {
        texel[channel] = (uint8_t)unit_to_byte(tame_half_to_float(tame[channel]));
    }
}

static void decode_floats(MipView mip, sand_TextureFormat to, uint8_t *texels) {
    for (size_t i = 0; i < (size_t)mip.width * mip.height; i++) {
        uint16_t halves[4];
        if (mip.format == SAND_TEXTURE_RGBA16F) {
            memcpy(halves, mip.data + i * sizeof halves, sizeof halves);
        } else {
            float floats[4];
            memcpy(floats, mip.data + i * sizeof floats, sizeof floats);
            for (int channel = 0; channel < 4; channel++) {
                halves[channel] = float_to_tame_half(floats[channel]);
            }
        }
        store_halves(halves, to, texels + i * FORMATS[to].size);
    }
}

static void decode_float_block(const uint8_t *block, bool is_signed, sand_TextureFormat to, uint8_t *texels) {
    HalfBlock halves;
    sand_decode_bc6h(block, is_signed, halves);
    for (size_t i = 0; i < BLOCK_TEXELS; i++) {
        store_halves(halves[i], to, texels + i * FORMATS[to].size);
    }
}

static void decode_blocks(MipView mip, sand_TextureFormat to, uint8_t *texels) {
    const uint8_t *block = mip.data;
    for (uint32_t y = 0; y < mip.height; y += BLOCK_SIDE) {
        for (uint32_t x = 0; x < mip.width; x += BLOCK_SIDE, block += FORMATS[mip.format].size) {
            union {
                ByteBlock bytes;
                uint8_t halves[sizeof(HalfBlock)];
            } decoded;
            if (format_has_floats(mip.format)) {
                decode_float_block(block, mip.format == SAND_TEXTURE_BC6H_SIGNED, to, decoded.halves);
            } else {
                FORMATS[mip.format].decode_block(block, decoded.bytes);
            }
            sand_place_block(&decoded, FORMATS[to].size, x, y, mip.width, mip.height, texels);
        }
    }
}

void sand_decode_mip(MipView mip, sand_TextureFormat to, uint8_t *texels) {
    if (format_has_blocks(mip.format)) {
        decode_blocks(mip, to, texels);
    } else if (format_has_floats(mip.format)) {
        decode_floats(mip, to, texels);
    } else {
        memcpy(texels, mip.data, sand_mip_size(mip.format, mip.width, mip.height));
    }
}
