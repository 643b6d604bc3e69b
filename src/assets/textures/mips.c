// A texture cannot know whether its materials heed alpha, so colour is not weighted by it. The exception is the
// blank texel, transparent black, which tools write where there is nothing: next to visible texels it counts as
// having their colour, or cut-outs would grow dark fringes with distance.
#include "assets/textures/mips.h"

#include "base/color.h"
#include "base/half.h"

#include <SDL3/SDL_stdinc.h>

// Enough that the darkest sRGB steps, 1 / 3295 apart, all survive a round trip.
enum { LINEAR_STEPS = 8192 };

typedef struct Texel {
    uint8_t red, green, blue, alpha;
} Texel;

typedef struct Codec {
    float to_linear[256];
    uint8_t from_linear[LINEAR_STEPS + 1];
    bool has_blanks; // Only colour maps have; in a data map, zero is a value like any other.
} Codec;

typedef struct Image {
    Texel *texels;
    uint32_t width, height;
} Image;

// The texels along one axis that a texel of the next mip covers.
typedef struct Taps {
    uint32_t first, count;
    float weights[3];
} Taps;

// Weighted sums of linear colour.
typedef struct Sum {
    Vec3 color;
    float weight;
} Sum;

void sand_mips_lay_out(Texture *texture, uint32_t width, uint32_t height, bool whole_chain) {
    texture->mip_count = 0;
    texture->size = 0;
    for (;;) {
        texture->mips[texture->mip_count++] = (Mip){width, height, texture->size};
        texture->size += (size_t)width * height * sizeof(Texel);
        if (!whole_chain || (width == 1 && height == 1)) {
            return;
        }
        width = SDL_max(width / 2, 1);
        height = SDL_max(height / 2, 1);
    }
}

static float decode(sand_ColorSpace space, float byte) {
    return space == SAND_COLOR_SRGB ? srgb_to_linear(byte / 255.0f) : byte / 255.0f;
}

static void build_codec(Codec *codec, sand_ColorSpace space) {
    uint32_t step = 0;
    for (uint32_t byte = 0; byte < 256; byte++) {
        codec->to_linear[byte] = decode(space, (float)byte);
        const float end = decode(space, (float)byte + 0.5f) * LINEAR_STEPS;
        for (; step <= LINEAR_STEPS && (float)step < end; step++) {
            codec->from_linear[step] = (uint8_t)byte;
        }
    }
}

static bool is_blank(Texel texel) {
    return (texel.red | texel.green | texel.blue | texel.alpha) == 0;
}

static bool any_blank(Image image) {
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
        if (is_blank(image.texels[i])) {
            return true;
        }
    }
    return false;
}

static inline void add_texel(Sum *sum, const Codec *codec, Texel texel, float weight) {
    const Vec3 color = {codec->to_linear[texel.red], codec->to_linear[texel.green], codec->to_linear[texel.blue]};
    sum->color = vec3_add_scaled(sum->color, color, weight);
    sum->weight += weight;
}

static inline Texel encode_mean(const Codec *codec, Sum sum, uint8_t alpha) {
    const Vec3 steps = vec3_add_scaled((Vec3){0.5f, 0.5f, 0.5f}, sum.color, LINEAR_STEPS / sum.weight);
    const uint8_t *bytes = codec->from_linear;
    return (Texel){bytes[(int)steps.x], bytes[(int)steps.y], bytes[(int)steps.z], alpha};
}

// An exact box filter. Halving an odd size, a texel covers a little more than two, so it touches three.
static inline Taps find_taps(uint32_t index, uint32_t source_size) {
    if (source_size == 1) {
        return (Taps){0, 1, {1.0f}};
    }
    if (source_size % 2 == 0) {
        return (Taps){index * 2, 2, {0.5f, 0.5f}};
    }
    const uint32_t size = source_size / 2;
    const float unit = 1.0f / (float)source_size;
    return (Taps){index * 2, 3, {(float)(size - index) * unit, (float)size * unit, (float)(index + 1) * unit}};
}

static inline Texel filter(const Codec *codec, Image source, Taps columns, Taps rows) {
    Sum sum = {0};
    float alpha = 0.0f;
    for (uint32_t y = 0; y < rows.count; y++) {
        const Texel *row = &source.texels[(size_t)(rows.first + y) * source.width + columns.first];
        for (uint32_t x = 0; x < columns.count; x++) {
            const float weight = rows.weights[y] * columns.weights[x];
            if (!codec->has_blanks || !is_blank(row[x])) {
                add_texel(&sum, codec, row[x], weight);
                alpha += (float)row[x].alpha * weight;
            }
        }
    }
    if (alpha == 0.0f) {
        sum.weight = 1.0f; // With nothing visible here, black is a colour like any other.
    }
    return encode_mean(codec, sum, (uint8_t)(alpha + 0.5f));
}

static void halve(const Codec *codec, Image source, Image target) {
    for (uint32_t y = 0; y < target.height; y++) {
        const Taps rows = find_taps(y, source.height);
        for (uint32_t x = 0; x < target.width; x++) {
            target.texels[(size_t)y * target.width + x] = filter(codec, source, find_taps(x, source.width), rows);
        }
    }
}

static Sum sum_visible_neighbors(const Codec *codec, Image image, uint32_t x, uint32_t y) {
    Sum sum = {0};
    for (uint32_t row = SDL_max(y, 1) - 1; row < SDL_min(y + 2, image.height); row++) {
        for (uint32_t column = SDL_max(x, 1) - 1; column < SDL_min(x + 2, image.width); column++) {
            const Texel texel = image.texels[(size_t)row * image.width + column];
            if (texel.alpha > 0) {
                add_texel(&sum, codec, texel, (float)texel.alpha);
            }
        }
    }
    return sum;
}

// Colours the blanks that bilinear filtering will mix with visible texels.
static void bleed(const Codec *codec, Image image) {
    for (uint32_t y = 0; y < image.height; y++) {
        for (uint32_t x = 0; x < image.width; x++) {
            Texel *texel = &image.texels[(size_t)y * image.width + x];
            const Sum sum = is_blank(*texel) ? sum_visible_neighbors(codec, image, x, y) : (Sum){0};
            if (sum.weight > 0.0f) {
                *texel = encode_mean(codec, sum, 0);
            }
        }
    }
}

static Image mip_image(const Texture *texture, uint32_t index) {
    const Mip mip = texture->mips[index];
    return (Image){(Texel *)(texture->pixels + mip.offset), mip.width, mip.height};
}

static void filter_halves(const uint16_t *source, uint32_t width, Taps columns, Taps rows, uint16_t *texel) {
    for (uint32_t channel = 0; channel < 4; channel++) {
        float sum = 0.0f;
        for (size_t y = 0; y < rows.count; y++) {
            for (size_t x = 0; x < columns.count; x++) {
                const uint16_t half = source[4 * ((rows.first + y) * width + columns.first + x) + channel];
                sum += tame_half_to_float(half) * rows.weights[y] * columns.weights[x];
            }
        }
        texel[channel] = float_to_tame_half(sum);
    }
}

// A half takes the place of each byte, so the mips' offsets count halves.
static void generate_halves(const Texture *texture) {
    uint16_t *halves = (uint16_t *)(void *)texture->packed;
    for (uint32_t i = 1; i < texture->mip_count; i++) {
        const Mip source = texture->mips[i - 1];
        const Mip target = texture->mips[i];
        for (uint32_t y = 0; y < target.height; y++) {
            for (uint32_t x = 0; x < target.width; x++) {
                filter_halves(halves + source.offset, source.width, find_taps(x, source.width),
                              find_taps(y, source.height), halves + target.offset + 4 * (y * target.width + x));
            }
        }
    }
}

void sand_mips_generate(Texture *texture) {
    if (texture->format == SAND_TEXTURE_RGBA16F) {
        generate_halves(texture);
        return;
    }
    Codec codec;
    build_codec(&codec, texture->color_space);
    codec.has_blanks = texture->color_space == SAND_COLOR_SRGB && any_blank(mip_image(texture, 0));
    for (uint32_t i = 1; i < texture->mip_count; i++) {
        halve(&codec, mip_image(texture, i - 1), mip_image(texture, i));
        if (codec.has_blanks) {
            bleed(&codec, mip_image(texture, i));
        }
    }
}
