// Making the sprites of shading/sprite_records.h, for the overlay and the minimap alike.
#pragma once

#include "frame/objects/looks.h"
#include "frame/overlay/icons.h"

typedef ARRAY(Sprite) Sprites;

// Inks are a Sprite's colours.
#define INK(red, green, blue, alpha) ((int32_t)((uint32_t)(alpha) << 24 | (blue) << 16 | (green) << 8 | (red)))
#define WHITE_INK INK(255, 255, 255, 255)
#define BLACK_INK INK(0, 0, 0, 255)

// From a linear colour. It is opaque.
int32_t sand_ink(Vec3 color);

// `opacity` multiplies what it has.
int32_t sand_fade_ink(int32_t ink, float opacity);
int32_t sand_mix_ink(int32_t from, int32_t to, float share);

// What sprites are drawn with, and within.
typedef struct Pen {
    word4 clip;  // As Sprite.bounds.
    float scale; // Pixels to a point.
    float line;  // The same in whole pixels: the width of a hairline.
    int32_t team_inks[SAND_MAX_PLAYERS];
    uint32_t sheet_columns, sheet_rows; // 0 with no sheet of icons.
} Pen;

Pen sand_pen(const sand_Overlay *overlay, const Looks *looks, uint32_t width, uint32_t height);

// The pixels that a rectangle touches. The ranges are empty if it lies outside the clip.
word4 sand_sprite_bounds(const Pen *pen, Vec2 low, Vec2 high);

// The corner and the size are whole pixels. The border is a hairline.
Sprite sand_box_sprite(const Pen *pen, Vec2 corner, Vec2 size, int32_t fill, int32_t border);

// A box over the pixels between any two opposite corners.
Sprite sand_spanning_sprite(const Pen *pen, Vec2 from, Vec2 to, int32_t fill, int32_t border);

// Whether a host's place in the picture can be worked with.
static inline bool sand_is_place(Vec2 place) {
    return vec3_within((Vec3){place.x, place.y, 0.0f}, -SAND_MAX_COORDINATE, SAND_MAX_COORDINATE);
}

// The points that lie `radius` from a segment: a line, or with equal ends a circle.
Sprite sand_stroke_sprite(const Pen *pen, Vec2 from, Vec2 to, float radius, float width, int32_t ink);

// What an icon shows of its object.
typedef struct Emblem {
    uint8_t icon, player;
    bool building, ghost;
} Emblem;

static inline Emblem sand_emblem(const Object *object) {
    return (Emblem){object->icon, (uint8_t)object->player, object->kind == SAND_KIND_BUILDING,
                    object->flags & OBJECT_GHOST};
}

// `size` is whole pixels, and the centre is moved so that the icon's square is too.
Sprite sand_icon_sprite(const Pen *pen, Emblem emblem, Vec2 center, float size, float opacity, bool highlighted);
