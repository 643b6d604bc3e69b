#include "cpu/textures.h"

#include "base/color.h"
#include "base/error.h"

// The source texel for a place in a bordered row or column. Clamping and mirroring agree on the first texel out.
static uint32_t source_texel(uint32_t bordered, uint32_t size, sand_Wrap wrap) {
    const bool repeats = wrap == SAND_WRAP_REPEAT;
    if (bordered == 0) {
        return repeats ? size - 1 : 0;
    }
    if (bordered > size) {
        return repeats ? 0 : size - 1;
    }
    return bordered - 1;
}

static void copy_mip(CpuTexture *texture, const Texture *source, uint32_t index, const uint8_t recode[256]) {
    const Mip mip = source->mips[index];
    uint8_t *out = texture->texels.items + texture->mips[index].size_offset_pitch.z;
    uint8_t least_alpha = 255;
    for (uint32_t y = 0; y < mip.height + 2; y++) {
        const uint8_t *row =
            source->pixels + mip.offset + (size_t)source_texel(y, mip.height, source->wrap_v) * mip.width * 4;
        for (uint32_t x = 0; x < mip.width + 2; x++, out += 4) {
            const uint8_t *texel = row + 4 * source_texel(x, mip.width, source->wrap_u);
            out[0] = recode[texel[0]];
            out[1] = recode[texel[1]];
            out[2] = recode[texel[2]];
            out[3] = texel[3];
            least_alpha &= texel[3];
        }
    }
    texture->has_alpha |= least_alpha != 255;
}

sand_Status sand_cpu_texture_update(CpuTexture *texture, const Texture *source, Memory *memory) {
    if (texture->serial == source->serial) {
        return SAND_OK;
    }
    sand_cpu_texture_free(texture, memory);
    if (source->serial == 0) {
        return SAND_OK;
    }
    int32_t size = 0;
    for (uint32_t i = 0; i < source->mip_count; i++) {
        const int32_t width = (int32_t)source->mips[i].width;
        const int32_t height = (int32_t)source->mips[i].height;
        texture->mips[i].size_offset_pitch = (word4){width, height, size, 4 * (width + 2)};
        size += 4 * (width + 2) * (height + 2);
    }
    TRY(ARRAY_RESIZE(memory, &texture->texels, (size_t)size));

    texture->serial = source->serial;
    texture->roots = source->color_space == SAND_COLOR_SRGB;
    uint8_t recode[256];
    for (uint32_t byte = 0; byte < 256; byte++) {
        recode[byte] = (uint8_t)(texture->roots ? unit_to_root_byte(srgb_to_linear((float)byte / 255.0f)) : byte);
    }
    for (uint32_t i = 0; i < source->mip_count; i++) {
        copy_mip(texture, source, i, recode);
    }
    return SAND_OK;
}

void sand_cpu_texture_free(CpuTexture *texture, Memory *memory) {
    ARRAY_FREE(memory, &texture->texels);
    *texture = (CpuTexture){0};
}
