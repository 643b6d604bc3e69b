// A sprite's ink at a pixel. Edges are exact functions of the pixel, so they are sharp at any size.
//
// Beside what scene.h lists, the back end defines:
//
//   real4 sample_sprite_texture(Scene scene, Footprint footprint)   As sample_map(), for the packet's texture.
//   whole4 layer_texels(Scene scene, whole x, whole y)              As fog_texels(), for the packet's layer.
#ifndef SANDTABLE_SHADING_SPRITES_H
#define SANDTABLE_SHADING_SPRITES_H

#include "shading/composite.h"
#include "shading/draped.h"
#include "shading/fog.h"
#include "shading/zones.h"

FN real2 from_place(Sprite sprite, real2 pixel) {
    return make2(pixel.x - sprite.place.x, pixel.y - sprite.place.y);
}

FN real inside_box(Sprite box, real2 at) {
    return min(min(at.x, box.place.z - at.x), min(at.y, box.place.w - at.y));
}

FN real4 box_ink(Sprite box, real2 at) {
    mask border = inside_box(box, at) < box.detail.x;
    return make_ink(choose3(border, ink_color(box.look.z), ink_color(box.look.y)),
                    choose(border, ink_alpha(box.look.z), ink_alpha(box.look.y)));
}

FN real4 gauges_ink(Sprite gauges, real2 at) {
    float frame_width = to_float(gauges.look.w);
    float pitch = gauges.detail.z;
    real along = at.x - frame_width;
    mask second = at.y > gauges.detail.w;
    mask in_frame =
        either(inside_box(gauges, at) < frame_width, both(second, at.y < gauges.detail.w + frame_width));
    mask filled = along < choose(second, gauges.detail.y, gauges.detail.x);

    // The first gauge is lit from above, and the empty part of each keeps a hint of its colour.
    real3 color = choose3(second, ink_color(gauges.look.z), ink_color(gauges.look.y));
    real3 lit = choose3(at.y < 2.0f * frame_width, mix3(color, all3(1.0f), 0.3f), color);
    lit = scale3(lit, choose(abs(gauges.detail.w - 0.5f * frame_width - at.y) < 0.5f * frame_width, 0.78f, 1.0f));
    color = choose3(filled, lit, add_scaled3(all3(0.13f), color, 0.1f));
    if (pitch > 0.0f) {
        mask divider = both(negate(second), fract(along / pitch) * pitch > pitch - frame_width);
        color = scale3(color, choose(divider, 0.25f, 1.0f));
    }
    return make_ink(choose3(in_frame, all3(0.02f), color), ink_alpha(gauges.look.y) * choose(in_frame, 0.9f, 1.0f));
}

// White on a dark plate, which is a dot larger all round.
FN real4 glyphs_ink(Sprite text, real2 at) {
    float advance = to_float(GLYPH_WIDTH + 1);
    real2 cell = make2(floor(at.x / text.place.z) - 1.0f, floor(at.y / text.place.z) - 1.0f);
    real glyph = floor((cell.x + 0.5f) / advance);
    real column = cell.x - glyph * advance;
    mask within = both(both(glyph >= 0.0f, column < to_float(GLYPH_WIDTH)),
                       both(cell.y >= 0.0f, cell.y < to_float(GLYPH_HEIGHT)));
    whole bit = to_whole(choose(within, cell.y * to_float(GLYPH_WIDTH) + column, 0.0f));
    real lit = choose(glyph < 1.0f, to_real((text.look.y >> bit) & 1),
                      choose(glyph < 2.0f, to_real((text.look.z >> bit) & 1), to_real((text.look.w >> bit) & 1)));
    lit = choose(within, lit, 0.0f);
    return make_ink(all3(mix(0.02f, 1.0f, lit)), mix(0.9f, 1.0f, lit));
}

// How far outside a shape a point is. Level and upright edges fall between pixels.
FN real shape_distance(int shape, real2 at, float radius) {
    real x = abs(at.x);
    real y = abs(at.y);
    real longer = max(x, y);
    real shorter = min(x, y);
    real triangle = max(0.894f * x - 0.447f * (at.y + 1.15f * radius), at.y - radius + floor(0.2f * radius));
    if (shape == SHAPE_SQUARE) {
        return longer - radius + floor(0.15f * radius);
    }
    if (shape == SHAPE_DIAMOND) {
        return 0.707f * (x + y - radius - 0.5f);
    }
    if (shape == SHAPE_TRIANGLE) {
        return triangle;
    }
    if (shape == SHAPE_HEXAGON) {
        return max(0.5f * x + 0.866f * (y - radius), x - radius + floor(0.2f * radius));
    }
    if (shape == SHAPE_CROSS) {
        return max(longer - radius, shorter - radius + floor(0.55f * radius + 0.5f));
    }
    if (shape == SHAPE_STAR) {
        return 0.5f * (longer - 1.1f * radius) + 0.866f * shorter;
    }
    if (shape == SHAPE_CHEVRON) {
        return max(max(0.707f * (x - at.y - radius - 0.5f), x - radius), 0.707f * (at.y - x - 0.25f * radius));
    }
    return sqrt(x * x + y * y) - radius;
}

FN real4 shape_ink(Sprite icon, real2 at) {
    real distance = shape_distance(icon.look.w, at, icon.place.z);
    real3 color = mix3(ink_color(icon.look.z), ink_color(icon.look.y), coverage(distance + icon.place.w));
    return make_ink(color, coverage(distance) * ink_alpha(icon.look.y));
}

FN real4 textured_ink(Scene scene, Sprite icon, real2 at) {
    Footprint footprint;
    footprint.uv = make2(icon.detail.x + at.x * icon.detail.z, icon.detail.y + at.y * icon.detail.w);
    footprint.dx = make2(icon.detail.z, 0.0f);
    footprint.dy = make2(0.0f, icon.detail.w);
    real4 texel = sample_sprite_texture(scene, footprint);
    real3 color = make3(encode_gamma(texel.x), encode_gamma(texel.y), encode_gamma(texel.z));
    return make_ink(mul3(color, ink_color(icon.look.y)), texel.w * ink_alpha(icon.look.y));
}

FN real4 stroke_ink(Sprite stroke, real2 at) {
    float run = stroke.place.z - stroke.place.x;
    float rise = stroke.place.w - stroke.place.y;
    real share = saturate((at.x * run + at.y * rise) * (1.0f / (run * run + rise * rise + 1e-12f)));
    real2 gap = make2(at.x - share * run, at.y - share * rise);
    real distance = abs(sqrt(gap.x * gap.x + gap.y * gap.y) - stroke.detail.x) - stroke.detail.y;
    return make_ink(ink_color(stroke.look.y), coverage(distance) * ink_alpha(stroke.look.y));
}

FN real3 texel_color(whole texel) {
    return make3(unpack_byte(texel, 0), unpack_byte(texel, 1), unpack_byte(texel, 2));
}

FN real3 filter_layer(Scene scene, Sprite layer, real x, real y) {
    real2 at = make2(clamp(x * layer.place.x + layer.place.z - 0.5f, 0.0f, to_float(layer.look.y) - 1.001f),
                     clamp(y * layer.place.y + layer.place.w - 0.5f, 0.0f, to_float(layer.look.z) - 1.001f));
    whole4 texels = layer_texels(scene, to_whole(at.x), to_whole(at.y));
    return mix3(mix3(texel_color(texels.x), texel_color(texels.y), fract(at.x)),
                mix3(texel_color(texels.z), texel_color(texels.w), fract(at.x)), fract(at.y));
}

// Where the layer is shrunk, four reads cover the pixel. Squares stand in for radiance, as in sand_FogLook.
FN real4 layer_ink(Scene scene, Sprite layer, real2 pixel) {
    int reads = layer.place.x > 1.5f ? 4 : 1;
    float spread = reads > 1 ? 0.5f : 0.0f;
    real3 sum = all3(0.0f);
    for (int read = 0; read < reads; read++) {
        sum = add3(sum, filter_layer(scene, layer, pixel.x + spread * (to_float(read & 1) - 0.5f),
                                     pixel.y + spread * (to_float(read >> 1) - 0.5f)));
    }
    real3 color = scale3(sum, 1.0f / to_float(reads));
    // Far below any height at which fog thins.
    real3 ground =
        make3(pixel.x * layer.detail.x + layer.detail.z, -1e20f, pixel.y * layer.detail.y + layer.detail.w);
    Stain stain = find_stain(scene, ground.x, ground.z, wide(abs(layer.detail.x)), color.x >= 0.0f);
    real3 stained = add_scaled3(add_scaled3(stain.color, stain.glow, 0.25f), mul3(color, color), stain.kept);
    real3 fogged = apply_fog(scene, stained, ground);
    return make4(sqrt(fogged.x), sqrt(fogged.y), sqrt(fogged.z), 1.0f);
}

// `kind` is the sprite's, apart so that it can be a constant. A ring has yet to be tested with hides_ring().
// Draped sprites go to draped_ink() instead.
FN real4 sprite_ink(Scene scene, int kind, Sprite sprite, real2 pixel) {
    real2 at = from_place(sprite, pixel);
    switch (kind) {
    case SPRITE_BOX:
        return box_ink(sprite, at);
    case SPRITE_GAUGES:
        return gauges_ink(sprite, at);
    case SPRITE_GLYPHS:
        return glyphs_ink(sprite, at);
    case SPRITE_SHAPE:
        return shape_ink(sprite, at);
    case SPRITE_TEXTURED:
        return textured_ink(scene, sprite, at);
    case SPRITE_RING:
        return ring_ink(scene, sprite, pixel);
    case SPRITE_STROKE:
        return stroke_ink(sprite, at);
    default:
        return layer_ink(scene, sprite, pixel);
    }
}

#endif
