#include "assets/textures/texture_data.h"

#include "assets/textures/mips.h"
#include "base/error.h"

static size_t chain_size(sand_TextureFormat format, uint32_t width, uint32_t height, uint32_t mip_count) {
    size_t size = 0;
    for (uint32_t level = 0; level < mip_count; level++) {
        size += sand_mip_size(format, mip_side(width, level), mip_side(height, level));
    }
    return size;
}

size_t sand_texture_desc_size(const sand_TextureDesc *desc) {
    return chain_size(desc->format, desc->width, desc->height, 1 + desc->given_mips);
}

static void decode_chain(MipView mip, uint32_t mip_count, sand_TextureFormat to, uint8_t *texels) {
    for (uint32_t level = 0; level < mip_count; level++, mip = sand_next_mip(mip)) {
        sand_decode_mip(mip, to, texels);
        texels += sand_mip_size(to, mip.width, mip.height);
    }
}

static bool has_holes(const sand_TextureDesc *desc) {
    const size_t size = sand_texture_desc_size(desc);
    for (size_t offset = 0; offset < size; offset += 8) {
        if (sand_bc1_has_holes(desc->pixels + offset)) {
            return true;
        }
    }
    return false;
}

// Blocks stay as they are if some GPU could draw them so. SDL has no signed or sRGB BC4 and BC5, and no BC1 whose
// black is opaque; and negative light must not reach the shaders.
static sand_TextureFormat kept_format(const sand_TextureDesc *desc) {
    switch (desc->format) {
    case SAND_TEXTURE_BC1:
    case SAND_TEXTURE_BC2:
    case SAND_TEXTURE_BC3:
    case SAND_TEXTURE_BC6H:
    case SAND_TEXTURE_BC7:
        return desc->format;
    case SAND_TEXTURE_BC1_OPAQUE:
        return has_holes(desc) ? SAND_TEXTURE_RGBA8 : SAND_TEXTURE_BC1;
    case SAND_TEXTURE_BC4:
    case SAND_TEXTURE_BC5:
        return desc->color_space == SAND_COLOR_SRGB ? SAND_TEXTURE_RGBA8 : desc->format;
    default:
        return decoded_format(desc->format);
    }
}

sand_Status sand_texture_store(Texture *texture, Memory *memory, const sand_TextureDesc *desc) {
    const uint32_t given_count = desc->mips ? 1 + desc->given_mips : 1;
    const uint32_t count =
        desc->mips && given_count == 1 ? whole_mip_count(desc->width, desc->height) : given_count;
    texture->color_space = format_has_floats(desc->format) ? SAND_COLOR_LINEAR : desc->color_space;
    texture->format = count > given_count ? decoded_format(desc->format) : kept_format(desc);
    sand_mips_lay_out(texture, desc->width, desc->height, true);
    texture->mip_count = count;
    texture->size = chain_size(SAND_TEXTURE_RGBA8, desc->width, desc->height, count);

    const size_t size = chain_size(texture->format, desc->width, desc->height, count);
    uint8_t *data = sand_allocate(memory, size);
    if (!data) {
        return SAND_ERROR_OUT_OF_MEMORY;
    }
    if (texture->format == SAND_TEXTURE_RGBA8) {
        texture->pixels = data;
    } else {
        texture->packed = data;
        texture->packed_size = size;
    }
    if (format_has_blocks(texture->format)) {
        memcpy(data, desc->pixels, size);
    } else {
        const MipView first = {desc->format, desc->width, desc->height, desc->pixels};
        decode_chain(first, given_count, texture->format, data);
    }
    if (count > given_count) {
        sand_mips_generate(texture);
    }
    return SAND_OK;
}

void sand_texture_free_data(Texture *texture, Memory *memory) {
    sand_release(memory, texture->pixels, texture->size);
    sand_release(memory, texture->packed, texture->packed_size);
}

sand_Status sand_texture_unpack(Texture *texture, Memory *memory) {
    if (texture->pixels) {
        return SAND_OK;
    }
    texture->pixels = sand_allocate(memory, texture->size);
    if (!texture->pixels) {
        return SAND_ERROR_OUT_OF_MEMORY;
    }
    decode_chain(sand_texture_mip(texture, 0), texture->mip_count, SAND_TEXTURE_RGBA8, texture->pixels);
    return SAND_OK;
}

sand_Status sand_material_unpack(const Assets *assets, uint32_t material, uint32_t maps) {
    for (int kind = 0; kind < SAND_MAP_COUNT; kind++) {
        const uint32_t index = assets->materials.items[material].textures[kind];
        if (index != NONE && (maps >> kind & 1)) {
            TRY(sand_texture_unpack(&assets->textures.items[index], assets->memory));
        }
    }
    return SAND_OK;
}

MipView sand_texture_mip(const Texture *texture, uint32_t level) {
    const uint8_t *data = texture->packed ? texture->packed : texture->pixels;
    const size_t offset = chain_size(texture->format, texture->mips[0].width, texture->mips[0].height, level);
    return (MipView){texture->format, texture->mips[level].width, texture->mips[level].height, data + offset};
}

sand_TextureDesc sand_texture_describe(const Texture *texture) {
    return (sand_TextureDesc){.width = texture->mips[0].width,
                              .height = texture->mips[0].height,
                              .pixels = sand_texture_mip(texture, 0).data,
                              .format = texture->format,
                              .given_mips = texture->mip_count - 1,
                              .color_space = texture->color_space,
                              .wrap_u = texture->wrap_u,
                              .wrap_v = texture->wrap_v,
                              .magnify = texture->magnify,
                              .mips = texture->mip_count > 1};
}

sand_Status sand_texture_decoded_mip(const Texture *texture, uint32_t level, Memory *memory, MipScratch *scratch,
                                     MipView *mip) {
    *mip = sand_texture_mip(texture, level);
    if (!format_has_blocks(mip->format)) {
        return SAND_OK;
    }
    const sand_TextureFormat format = decoded_format(mip->format);
    TRY(ARRAY_RESIZE(memory, scratch, sand_mip_size(format, mip->width, mip->height)));
    sand_decode_mip(*mip, format, scratch->items);
    for (size_t i = 0; i < scratch->count && mip->format == SAND_TEXTURE_BC4; i += 4) {
        scratch->items[i + 1] = scratch->items[i + 2] = 0;
    }
    *mip = (MipView){format, mip->width, mip->height, scratch->items};
    return SAND_OK;
}
