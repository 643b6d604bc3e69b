// The CPU's side of shading/scene.h: its tables, its texture sampler, and its reads of the shadow atlas.
#pragma once

#include "cpu/kernels/tile.h"
#include "shading/scene.h"

#include <sandtable/pass.h>

typedef const CpuFrame *Scene;

#define FRAME(scene) ((scene)->constants)
#define TABLE(scene, name) ((scene)->name)

// Into 0 to 1, even from NaN.
FN real wrap_coordinate(real coordinate, sand_Wrap wrap) {
    if (wrap == SAND_WRAP_REPEAT) {
        coordinate = fract(coordinate);
    } else if (wrap == SAND_WRAP_MIRROR) {
        coordinate = 1.0f - abs(2.0f * fract(0.5f * coordinate) - 1.0f);
    }
    return saturate(coordinate);
}

// Channels are left where they are in the word, and scaled once at the end.
FN real4 add_texel(real4 sum, whole texel, real weight, bool roots, bool has_alpha) {
    const real3 color = make3(to_real(texel & 0xff), to_real(texel & 0xff00), to_real(texel & 0xff0000));
    const real3 total = add_scaled3(xyz(sum), roots ? mul3(color, color) : color, weight);
    return make4(total.x, total.y, total.z, has_alpha ? sum.w + to_real(texel >> 24 & 0xff) * weight : sum.w);
}

FN real4 scale_texels(real4 sum, TexelCoding coding, bool has_alpha) {
    if (coding == CODING_FLOATS) {
        return sum;
    }
    const real3 unit = make3(1.0f / 0xff, 1.0f / 0xff00, 1.0f / 0xff0000);
    const real3 color = mul3(xyz(sum), coding == CODING_ROOTS ? mul3(unit, unit) : unit);
    return make4(color.x, color.y, color.z, has_alpha ? sum.w * unit.x : wide(1.0f));
}

FN real4 add_float_texel(real4 sum, const CpuTexture *texture, whole offset, real weight) {
    const Places places = lanes_places(2 * offset);
    const whole2 words = lanes_gather_pairs(texture->texels.items, &places);
    return make4(sum.x + as_real((words.x & 0xffff) << SHORT_FLOAT_SHIFT) * weight,
                 sum.y + as_real((words.x >> 16 & 0xffff) << SHORT_FLOAT_SHIFT) * weight,
                 sum.z + as_real((words.y & 0xffff) << SHORT_FLOAT_SHIFT) * weight,
                 sum.w + as_real((words.y >> 16 & 0xffff) << SHORT_FLOAT_SHIFT) * weight);
}

// `right` is the second texel's share of the weight.
FN real4 add_texel_pair(real4 sum, const CpuTexture *texture, whole offset, real right, real weight,
                        TexelCoding coding, bool has_alpha) {
    if (coding == CODING_FLOATS) {
        sum = add_float_texel(sum, texture, offset, weight - weight * right);
        return add_float_texel(sum, texture, offset + 4, weight * right);
    }
    const Places places = lanes_places(offset);
    const whole2 pair = lanes_gather_pairs(texture->texels.items, &places);
    sum = add_texel(sum, pair.x, weight - weight * right, coding == CODING_ROOTS, has_alpha);
    return add_texel(sum, pair.y, weight * right, coding == CODING_ROOTS, has_alpha);
}

// The four texels round a point.
typedef struct TexelSquare {
    whole offset, pitch; // Of the top left one, and from there to the one below.
    real2 phase;
} TexelSquare;

FN TexelSquare find_square(const CpuMips *mips, whole level, real2 uv) {
    const real width = lanes_look_up(mips->widths, level);
    // In the bordered mip, texel centres lie at whole numbers plus one.
    const real2 at = make2(uv.x * width + 0.5f, uv.y * lanes_look_up(mips->heights, level) + 0.5f);
    const whole pitch = to_whole(4.0f * width + 8.0f);
    const whole first = (whole)lanes_look_up((const float *)mips->offsets, level);
    return (TexelSquare){first + 4 * to_whole(at.x) + to_whole(at.y) * pitch, pitch, {fract(at.x), fract(at.y)}};
}

FN real4 add_bilinear(real4 sum, const CpuTexture *texture, whole level, real2 uv, real weight, TexelCoding coding,
                      bool has_alpha) {
    const TexelSquare square = find_square(&texture->mips, level, uv);
    const real lower_weight = square.phase.y * weight;
    sum = add_texel_pair(sum, texture, square.offset, square.phase.x, weight - lower_weight, coding, has_alpha);
    return add_texel_pair(sum, texture, square.offset + square.pitch, square.phase.x, lower_weight, coding,
                          has_alpha);
}

FN real nearest_center(real coordinate, float size) {
    return (min(floor(coordinate * size), size - 1.0f) + 0.5f) / size;
}

FN real4 sample_trilinear(const CpuTexture *texture, const Texture *source, Footprint footprint, TexelCoding coding,
                          bool has_alpha) {
    real2 uv =
        make2(wrap_coordinate(footprint.uv.x, source->wrap_u), wrap_coordinate(footprint.uv.y, source->wrap_v));
    const Vec2 size = {texture->mips.widths[0], texture->mips.heights[0]};
    const real level = clamp(mip_level(footprint, size.x, size.y), 0.0f, (float)(source->mip_count - 1));
    if (source->magnify == SAND_FILTER_NEAREST) {
        const mask magnified = mip_level(footprint, size.x, size.y) <= 0.0f;
        uv = make2(choose(magnified, nearest_center(uv.x, size.x), uv.x),
                   choose(magnified, nearest_center(uv.y, size.y), uv.y));
    }
    const whole finer = to_whole(level);
    const real blend = fract(level);

    real4 sum = add_bilinear(make4(0.0f, 0.0f, 0.0f, 0.0f), texture, finer, uv, 1.0f - blend, coding, has_alpha);
    if (any_lane(blend > 0.0f)) {
        sum = add_bilinear(sum, texture, to_whole(min(level + 1.0f, (float)(source->mip_count - 1))), uv, blend,
                           coding, has_alpha);
    }
    return scale_texels(sum, coding, has_alpha);
}

FN real4 sample_map(Scene scene, int material, int map, Footprint footprint) {
    const uint32_t index = scene->assets->materials.items[material].textures[map];
    const CpuTexture *texture = &scene->textures[index];
    const Texture *source = &scene->assets->textures.items[index];
    // The two common cases get code of their own, with no tests between the texels.
    const bool needs_alpha = texture->has_alpha && map != MAP_NORMAL && map != MAP_OCCLUSION && map != MAP_EMISSIVE;
    if (needs_alpha || texture->coding == CODING_FLOATS) {
        return sample_trilinear(texture, source, footprint, texture->coding, true);
    }
    return texture->coding == CODING_ROOTS ? sample_trilinear(texture, source, footprint, CODING_ROOTS, false)
                                           : sample_trilinear(texture, source, footprint, CODING_BYTES, false);
}

// Waiting for texels took longer than filtering them, so those of the block below are asked for now. Its lanes
// share out the two mips and the two rows of each, so that each of its rows and columns asks for all four.
FN void foresee_map(Scene scene, int material, int map, Footprint footprint, real2 down) {
    const uint32_t index = scene->assets->materials.items[material].textures[map];
    const CpuTexture *texture = &scene->textures[index];
    const whole coarser = (block_columns() ^ block_rows()) & 1;
    const mask lower = ((block_columns() ^ block_rows()) & 2) != 0;
    const real level = max(mip_level(footprint, texture->mips.widths[0], texture->mips.heights[0]), 0.0f);
    const float last = (float)(scene->assets->textures.items[index].mip_count - 1);
    const TexelSquare square = find_square(&texture->mips, to_whole(min(level + to_real(coarser), last)),
                                           make2(fract(footprint.uv.x + down.x * (float)BLOCK_HEIGHT),
                                                 fract(footprint.uv.y + down.y * (float)BLOCK_HEIGHT)));
    const Places places =
        lanes_places((square.offset + (square.pitch & lower)) << (texture->coding == CODING_FLOATS));
    lanes_prefetch(texture->texels.items, &places);
}

typedef Places ShadowWindow;

FN ShadowWindow shadow_window(Scene scene, whole x, whole y) {
    return lanes_places((y * (int32_t)scene->atlas->pitch + x) * (int32_t)sizeof(uint16_t));
}

FN real4 read_shadow_texels(const ShadowAtlas *atlas, const ShadowWindow *window, int column, int row) {
    const whole2 pairs = lanes_gather_pairs(atlas->texels.items + (size_t)row * atlas->pitch + column, window);
    return make4(to_real(pairs.x & 0xffff), to_real(pairs.x >> 16 & 0xffff), to_real(pairs.y & 0xffff),
                 to_real(pairs.y >> 16 & 0xffff));
}

// A macro, as passing the window by value would bring it back from memory into a register.
#define shadow_texels(scene, window, column, row) read_shadow_texels((scene)->atlas, &(window), column, row)

FN whole4 sheet_texels(const Sheet *sheet, whole x, whole y) {
    const Places places = lanes_places((y * (int32_t)sheet->width + x) * (int32_t)sizeof(uint32_t));
    const whole2 upper = lanes_gather_pairs(sheet->texels, &places);
    const whole2 lower = lanes_gather_pairs(sheet->texels + sheet->width, &places);
    return (whole4){upper.x, upper.y, lower.x, lower.y};
}

FN whole4 fog_texels(Scene scene, whole x, whole y) {
    return sheet_texels(&scene->fog, x, y);
}

FN whole4 environment_texels(Scene scene, whole x, whole y) {
    return sheet_texels(&scene->environment, x, y);
}

FN whole4 zone_texels(Scene scene, whole x, whole y) {
    return sheet_texels(&scene->zones, x, y);
}

FN whole4 picture_texels(Scene scene, whole first, whole pitch) {
    const Places upper_places = lanes_places(first * (int32_t)sizeof(uint32_t));
    const Places lower_places = lanes_places((first + pitch) * (int32_t)sizeof(uint32_t));
    const whole2 upper = lanes_gather_pairs(scene->pictures, &upper_places);
    const whole2 lower = lanes_gather_pairs(scene->pictures, &lower_places);
    return (whole4){upper.x, upper.y, lower.x, lower.y};
}

FN whole4 table_words(Scene scene, whole first) {
    const Places places = lanes_places(first * (int32_t)sizeof(int32_t));
    return lanes_gather_wholes(scene->light_bits, &places);
}

FN bool has_occlusion(Scene scene) {
    return scene->passes->occlusion.width > 0;
}

FN real4 occlusion_texel(Scene scene, whole x, whole y) {
    return pass_gather(&scene->occlusion, x, y);
}

FN real4 soft_sun_texel(Scene scene, whole x, whole y) {
    return pass_gather(&scene->soft_sun, x, y);
}
