#include "import/textures/fixes.h"

#include "base/half.h"
#include "base/memory.h"

#include <SDL3/SDL_stdinc.h>

static void swizzle(const char *order, size_t channel_size, uint8_t *texels, size_t count) {
    static const char names[] = "rgba01";
    size_t sources[4];
    for (size_t channel = 0; channel < 4; channel++) {
        sources[channel] = (size_t)(strchr(names, order[channel]) - names);
    }
    uint8_t choices[6 * sizeof(uint16_t)] = {0};
    memcpy(&choices[5 * channel_size], &(uint16_t){channel_size == 1 ? 0xFFFF : HALF_ONE}, channel_size);
    for (size_t i = 0; i < count; i++, texels += 4 * channel_size) {
        memcpy(choices, texels, 4 * channel_size);
        for (size_t channel = 0; channel < 4; channel++) {
            memcpy(&texels[channel * channel_size], &choices[sources[channel] * channel_size], channel_size);
        }
    }
}

static void divide_bytes_by_alpha(uint8_t *texel) {
    for (int channel = 0; channel < 3 && texel[3] > 0; channel++) {
        texel[channel] = (uint8_t)SDL_min((texel[channel] * 255 + texel[3] / 2) / texel[3], 255);
    }
}

static void divide_halves_by_alpha(uint8_t *texel) {
    uint16_t halves[4];
    memcpy(halves, texel, sizeof halves);
    for (int channel = 0; channel < 3 && halves[3] > 0; channel++) {
        halves[channel] = float_to_tame_half(tame_half_to_float(halves[channel]) / tame_half_to_float(halves[3]));
    }
    memcpy(texel, halves, sizeof halves);
}

static void flip(uint8_t *texels, size_t row_size, size_t height) {
    for (size_t y = 0; y < height / 2; y++) {
        for (size_t i = 0; i < row_size; i++) {
            SWAP(texels[y * row_size + i], texels[(height - 1 - y) * row_size + i]);
        }
    }
}

void sand_fix_mip(const TextureFile *file, uint32_t width, uint32_t height, uint8_t *texels) {
    const bool halves = file->format == SAND_TEXTURE_RGBA16F;
    const size_t texel_size = halves ? 8 : 4;
    const size_t count = (size_t)width * height;
    if (file->swizzle[0]) {
        swizzle(file->swizzle, texel_size / 4, texels, count);
    }
    for (size_t i = 0; i < count && file->premultiplied; i++) {
        (halves ? divide_halves_by_alpha : divide_bytes_by_alpha)(texels + i * texel_size);
    }
    if (file->upside_down) {
        flip(texels, width * texel_size, height);
    }
}
