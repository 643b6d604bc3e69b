#include "frame/overlay/sprites.h"

#include "base/color.h"

static uint32_t encode(float linear) {
    return unit_to_byte(powf(linear, 1.0f / 2.2f));
}

int32_t sand_ink(Vec3 color) {
    return INK(encode(color.x), encode(color.y), encode(color.z), 255);
}

int32_t sand_fade_ink(int32_t ink, float opacity) {
    const uint32_t alpha = (uint32_t)((float)((uint32_t)ink >> 24) * opacity + 0.5f);
    return (int32_t)(alpha << 24 | ((uint32_t)ink & 0xffffff));
}

int32_t sand_mix_ink(int32_t from, int32_t to, float share) {
    uint32_t mixed = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        const float byte = float_mix((float)(from >> shift & 255), (float)(to >> shift & 255), share);
        mixed |= (uint32_t)(byte + 0.5f) << shift;
    }
    return (int32_t)mixed;
}

Pen sand_pen(const sand_Overlay *overlay, const Looks *looks, uint32_t width, uint32_t height) {
    const bool has_sheet = !HANDLE_NULL(overlay->icons.sheet);
    Pen pen = {
        .clip = {0, 0, (int32_t)width, (int32_t)height},
        .scale = overlay->scale,
        .line = float_max(floorf(overlay->scale + 0.25f), 1.0f),
        .sheet_columns = has_sheet ? overlay->icons.sheet_columns : 0,
        .sheet_rows = has_sheet ? overlay->icons.sheet_rows : 0,
    };
    for (int player = 0; player < SAND_MAX_PLAYERS; player++) {
        pen.team_inks[player] = sand_ink(color_from_roots(looks->team_colors[player]));
    }
    return pen;
}

// Places are not negative once they are clamped, so converting them rounds down.
word4 sand_sprite_bounds(const Pen *pen, Vec2 low, Vec2 high) {
    const Vec4 clip = {(float)pen->clip.x, (float)pen->clip.y, (float)pen->clip.z, (float)pen->clip.w};
    const word4 bounds = {
        (int32_t)float_clamp(low.x, clip.x, clip.z),
        (int32_t)float_clamp(low.y, clip.y, clip.w),
        (int32_t)float_clamp(high.x + 0.99f, clip.x, clip.z),
        (int32_t)float_clamp(high.y + 0.99f, clip.y, clip.w),
    };
    return bounds.x < bounds.z && bounds.y < bounds.w ? bounds : (word4){0};
}

Sprite sand_box_sprite(const Pen *pen, Vec2 corner, Vec2 size, int32_t fill, int32_t border) {
    return (Sprite){
        .bounds = sand_sprite_bounds(pen, corner, (Vec2){corner.x + size.x, corner.y + size.y}),
        .look = {SPRITE_BOX, fill, border, 0},
        .place = {corner.x, corner.y, size.x, size.y},
        .detail = {.x = pen->line},
    };
}

// Farther outside the picture, a corner would only cost precision.
static Vec2 near_picture(Vec2 place) {
    return (Vec2){float_clamp(place.x, -SAND_MAX_TARGET_SIZE, 2 * SAND_MAX_TARGET_SIZE),
                  float_clamp(place.y, -SAND_MAX_TARGET_SIZE, 2 * SAND_MAX_TARGET_SIZE)};
}

Sprite sand_spanning_sprite(const Pen *pen, Vec2 from, Vec2 to, int32_t fill, int32_t border) {
    const Vec2 low = near_picture((Vec2){floorf(float_min(from.x, to.x)), floorf(float_min(from.y, to.y))});
    const Vec2 high = near_picture((Vec2){ceilf(float_max(from.x, to.x)), ceilf(float_max(from.y, to.y))});
    return sand_box_sprite(pen, low, (Vec2){high.x - low.x, high.y - low.y}, fill, border);
}

Sprite sand_stroke_sprite(const Pen *pen, Vec2 from, Vec2 to, float radius, float width, int32_t ink) {
    const float reach = radius + 0.5f * width + 0.5f;
    const Vec2 low = {float_min(from.x, to.x) - reach, float_min(from.y, to.y) - reach};
    const Vec2 high = {float_max(from.x, to.x) + reach, float_max(from.y, to.y) + reach};
    return (Sprite){
        .bounds = sand_sprite_bounds(pen, low, high),
        .look = {SPRITE_STROKE, ink, 0, 0},
        .place = {from.x, from.y, to.x, to.y},
        .detail = {.x = radius, .y = 0.5f * width},
    };
}

static int32_t built_in_shape(Emblem emblem) {
    if (emblem.icon >= SHAPE_CIRCLE && emblem.icon <= SHAPE_CHEVRON) {
        return emblem.icon;
    }
    return emblem.building ? SHAPE_SQUARE : SHAPE_CIRCLE;
}

static Vec4 sheet_cell(const Pen *pen, uint32_t cell, float size) {
    const uint32_t row = cell / pen->sheet_columns;
    const Vec2 share = {1.0f / (float)pen->sheet_columns, 1.0f / (float)pen->sheet_rows};
    return (Vec4){((float)(cell % pen->sheet_columns) + 0.5f) * share.x, ((float)row + 0.5f) * share.y,
                  share.x / size, share.y / size};
}

Sprite sand_icon_sprite(const Pen *pen, Emblem emblem, Vec2 center, float size, float opacity, bool highlighted) {
    const float half = 0.5f * size;
    const Vec2 corner = {floorf(center.x - half + 0.5f), floorf(center.y - half + 0.5f)};
    const int32_t team = pen->team_inks[emblem.player];
    const int32_t fill =
        sand_fade_ink(emblem.ghost ? sand_mix_ink(team, INK(56, 60, 68, 255), 0.55f) : team, opacity);
    Sprite sprite = {
        .bounds = sand_sprite_bounds(pen, corner, (Vec2){corner.x + size, corner.y + size}),
        .look = {SPRITE_SHAPE, fill, highlighted ? WHITE_INK : INK(8, 8, 10, 255), built_in_shape(emblem)},
        .place = {corner.x + half, corner.y + half, half, float_min(pen->line, 0.12f * size)},
    };
    const uint32_t cell = (uint32_t)emblem.icon - SAND_ICON_SHEET;
    if (cell < pen->sheet_columns * pen->sheet_rows) {
        sprite.look.x = SPRITE_TEXTURED;
        sprite.look.y = highlighted ? sand_mix_ink(fill, sand_fade_ink(WHITE_INK, opacity), 0.6f) : fill;
        sprite.detail = sheet_cell(pen, cell, size);
    }
    return sprite;
}
