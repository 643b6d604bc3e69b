#include "import/textures/compress.h"

#include "assets/textures/texture_data.h"
#include "base/error.h"

#include <SDL3/SDL_stdinc.h>

// Eight even steps from the greatest value to the least, whose indices are 0, then 2 to 7, then 1.
static void encode_channel(ByteBlock texels, int channel, uint8_t block[8]) {
    uint32_t least = 255;
    uint32_t greatest = 0;
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        least = SDL_min(least, texels[i][channel]);
        greatest = SDL_max(greatest, texels[i][channel]);
    }
    static const uint8_t indices[8] = {0, 2, 3, 4, 5, 6, 7, 1};
    const uint32_t range = greatest - least;
    uint64_t bits = greatest | least << 8;
    for (int i = 0; i < BLOCK_TEXELS && range > 0; i++) {
        bits |= (uint64_t)indices[((greatest - texels[i][channel]) * 7 + range / 2) / range] << (16 + 3 * i);
    }
    write_little_u64(block, bits);
}

void sand_compress_mip(MipView mip, sand_TextureFormat format, uint8_t *blocks) {
    for (uint32_t y = 0; y < mip.height; y += BLOCK_SIDE) {
        for (uint32_t x = 0; x < mip.width; x += BLOCK_SIDE, blocks += 16) {
            ByteBlock texels;
            for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
                const size_t row = SDL_min(y + i / BLOCK_SIDE, mip.height - 1);
                const size_t column = SDL_min(x + i % BLOCK_SIDE, mip.width - 1);
                memcpy(texels[i], &mip.data[4 * (row * mip.width + column)], 4);
            }
            if (format == SAND_TEXTURE_BC5) {
                encode_channel(texels, 0, blocks);
                encode_channel(texels, 1, blocks + 8);
            } else {
                sand_encode_bc7(texels, blocks);
            }
        }
    }
}

static sand_Status compress_mips(Arena *arena, const Texture *texture, sand_TextureDesc *desc) {
    uint8_t *blocks;
    TRY(ARENA_NEW(arena, blocks, sand_texture_desc_size(desc)));
    desc->pixels = blocks;
    for (uint32_t level = 0; level < texture->mip_count; level++) {
        const MipView mip = sand_texture_mip(texture, level);
        sand_compress_mip(mip, desc->format, blocks);
        blocks += sand_mip_size(desc->format, mip.width, mip.height);
    }
    return SAND_OK;
}

sand_Status sand_compress_texture(Arena *arena, sand_TextureFormat format, sand_TextureDesc *desc) {
    if (desc->format != SAND_TEXTURE_RGBA8 || desc->width % BLOCK_SIDE != 0 || desc->height % BLOCK_SIDE != 0) {
        return SAND_OK;
    }
    Texture texture = {0};
    TRY(sand_texture_store(&texture, arena->memory, desc));
    sand_TextureDesc compressed = *desc;
    compressed.format = format;
    compressed.given_mips = texture.mip_count - 1;
    const sand_Status status = compress_mips(arena, &texture, &compressed);
    sand_texture_free_data(&texture, arena->memory);
    *desc = status == SAND_OK ? compressed : *desc;
    return status;
}
