// Reading textures on the host, while assets are made.
#pragma once

#include "assets/assets.h"

// Into 0 to 1.
static inline float wrap_unit(float coordinate, sand_Wrap wrap) {
    if (wrap == SAND_WRAP_REPEAT) {
        coordinate -= floorf(coordinate);
    } else if (wrap == SAND_WRAP_MIRROR) {
        coordinate = fabsf(coordinate - 2.0f * roundf(0.5f * coordinate));
    }
    return float_clamp(coordinate, 0.0f, 1.0f);
}

// The two texels that a coordinate lies between.
typedef struct Straddle {
    uint32_t first, second;
    float share; // The second's.
} Straddle;

static inline Straddle straddle(float coordinate, sand_Wrap wrap, uint32_t size) {
    const float place = wrap_unit(coordinate, wrap) * (float)size + 0.5f;
    const uint32_t second = (uint32_t)place;
    const uint32_t before_start = wrap == SAND_WRAP_REPEAT ? size - 1 : 0;
    return (Straddle){second > 0 ? second - 1 : before_start, second < size ? second : size - 1 - before_start,
                      place - (float)second};
}

static inline Vec4 texel_at(const Texture *texture, const Mip *mip, uint32_t x, uint32_t y) {
    const uint8_t *bytes = &texture->pixels[mip->offset + ((size_t)y * mip->width + x) * 4];
    return (Vec4){bytes[0], bytes[1], bytes[2], bytes[3]};
}

// Bilinear, from 0 to 1, and still in the texture's colour space.
static inline Vec4 sample_mip(const Texture *texture, const Mip *mip, Vec2 uv) {
    const Straddle x = straddle(uv.x, texture->wrap_u, mip->width);
    const Straddle y = straddle(uv.y, texture->wrap_v, mip->height);
    Vec4 sum = vec4_scale(texel_at(texture, mip, x.first, y.first), (1.0f - x.share) * (1.0f - y.share));
    sum = vec4_add_scaled(sum, texel_at(texture, mip, x.second, y.first), x.share * (1.0f - y.share));
    sum = vec4_add_scaled(sum, texel_at(texture, mip, x.first, y.second), (1.0f - x.share) * y.share);
    sum = vec4_add_scaled(sum, texel_at(texture, mip, x.second, y.second), x.share * y.share);
    return vec4_scale(sum, 1.0f / 255.0f);
}
