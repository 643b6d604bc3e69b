#include "cpu/textures.h"

#include "assets/textures/texture_data.h"
#include "base/color.h"
#include "base/error.h"
#include "base/half.h"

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

static void copy_bytes(CpuTexture *texture, const Texture *source, MipView mip, size_t offset,
                       const uint8_t recode[256]) {
    uint8_t *out = texture->texels.items + offset;
    uint8_t least_alpha = 255;
    for (uint32_t y = 0; y < mip.height + 2; y++) {
        const uint8_t *row = mip.data + (size_t)source_texel(y, mip.height, source->wrap_v) * mip.width * 4;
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

static void copy_floats(CpuTexture *texture, const Texture *source, MipView mip, size_t offset) {
    const uint16_t *halves = (const void *)mip.data;
    uint16_t *out = (uint16_t *)(void *)texture->texels.items + offset;
    for (uint32_t y = 0; y < mip.height + 2; y++) {
        const uint16_t *row = halves + (size_t)source_texel(y, mip.height, source->wrap_v) * mip.width * 4;
        for (uint32_t x = 0; x < mip.width + 2; x++) {
            const uint16_t *texel = row + 4 * source_texel(x, mip.width, source->wrap_u);
            for (int channel = 0; channel < 4; channel++) {
                const uint32_t bits = float_to_bits(tame_half_to_float(texel[channel]));
                *out++ = (uint16_t)((bits + (1u << SHORT_FLOAT_SHIFT) / 2) >> SHORT_FLOAT_SHIFT);
            }
        }
    }
}

static sand_Status copy_mips(CpuTexture *texture, const Texture *source, Memory *memory, MipScratch *scratch) {
    const bool roots = texture->coding == CODING_ROOTS;
    uint8_t recode[256];
    for (uint32_t byte = 0; byte < 256; byte++) {
        recode[byte] = (uint8_t)(roots ? unit_to_root_byte(srgb_to_linear((float)byte / 255.0f)) : byte);
    }
    for (uint32_t i = 0; i < source->mip_count; i++) {
        const size_t offset = (size_t)texture->mips.offsets[i];
        MipView mip;
        TRY(sand_texture_decoded_mip(source, i, memory, scratch, &mip));
        if (texture->coding == CODING_FLOATS) {
            copy_floats(texture, source, mip, offset);
        } else {
            copy_bytes(texture, source, mip, offset, recode);
        }
    }
    return SAND_OK;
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
        texture->mips.widths[i] = (float)width;
        texture->mips.heights[i] = (float)height;
        texture->mips.offsets[i] = size;
        size += 4 * (width + 2) * (height + 2);
    }
    const bool floats = format_has_floats(source->format);
    TRY(ARRAY_RESIZE(memory, &texture->texels, (size_t)size * (floats ? 2 : 1)));
    texture->coding = floats ? CODING_FLOATS : source->color_space == SAND_COLOR_SRGB ? CODING_ROOTS : CODING_BYTES;

    MipScratch scratch = {0};
    const sand_Status status = copy_mips(texture, source, memory, &scratch);
    ARRAY_FREE(memory, &scratch);
    texture->serial = source->serial;
    if (status != SAND_OK) {
        sand_cpu_texture_free(texture, memory);
    }
    return status;
}

void sand_cpu_texture_free(CpuTexture *texture, Memory *memory) {
    ARRAY_FREE(memory, &texture->texels);
    *texture = (CpuTexture){0};
}
