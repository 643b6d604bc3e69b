// Compressing textures for a cooker: BC7 for colour and masks, BC5 for normal maps. The same texels give the same
// blocks on every machine. Any thread may call these.
#pragma once

#include "assets/textures/formats.h"
#include "import/arena.h"

// Turns an RGBA8 texture into SAND_TEXTURE_BC7 or SAND_TEXTURE_BC5, with its given mips, or else with those that a
// renderer would generate. Its new pixels lie in the arena. One in another format is left as it is, and so is one
// whose sides are not multiples of 4, since every back end would decode that again.
sand_Status sand_compress_texture(Arena *arena, sand_TextureFormat format, sand_TextureDesc *desc);

// One RGBA8 mip of any size, into sand_mip_size() bytes.
void sand_compress_mip(MipView mip, sand_TextureFormat format, uint8_t *blocks);

// For those two.
void sand_encode_bc7(ByteBlock texels, uint8_t block[16]);

static inline void write_little_u64(uint8_t *data, uint64_t value) {
    for (int i = 0; i < 8; i++) {
        data[i] = (uint8_t)(value >> 8 * i);
    }
}
