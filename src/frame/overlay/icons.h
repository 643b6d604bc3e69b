// Strategic zoom: how far an object has turned into its icon, and how large that is. Culling, the overlay and
// picking all go by this.
#pragma once

#include "frame/lens.h"
#include "world/object.h"

enum { FULL_ICON = 255 };

// sand_Icons, worked out for one picture. Zeroed has no icons.
typedef struct IconRule {
    float fade_start, fade_end; // In pixels to a metre.
    float size;                 // Of a unit's icon, in pixels.
} IconRule;

static inline IconRule sand_icon_rule(const sand_Overlay *overlay, const Lens *lens) {
    const sand_Icons *icons = &overlay->icons;
    const float point = (float)lens->height / float_max((float)lens->height / overlay->scale, icons->least_height);
    const float scale = icons->enabled ? point : 0.0f;
    return (IconRule){icons->fade_start * scale, icons->fade_end * scale, icons->size * overlay->scale};
}

static inline bool sand_has_icon(const Object *object) {
    return object->player != SAND_NO_PLAYER &&
           (object->kind == SAND_KIND_UNIT || object->kind == SAND_KIND_BUILDING);
}

// From 0, the mesh alone, to FULL_ICON, the icon alone. `center` is that of its bounds, and of its icon.
static inline uint8_t sand_icon_fade(const IconRule *rule, const Lens *lens, const Object *object, Vec3 center) {
    const float pixel = sand_lens_pixel_size(lens, vec3_dot(lens->forward, center));
    if (!sand_has_icon(object) || pixel * rule->fade_start <= 1.0f) {
        return 0;
    }
    const float share = (rule->fade_start - 1.0f / pixel) / float_max(rule->fade_start - rule->fade_end, 1e-9f);
    return (uint8_t)(float_clamp(share, 0.0f, 1.0f) * FULL_ICON + 0.5f);
}

// The side of its square, in whole pixels.
static inline float sand_icon_size(const IconRule *rule, const Object *object) {
    return roundf(rule->size * (object->kind == SAND_KIND_BUILDING ? 4.0f / 3.0f : 1.0f));
}

// The share of the mesh's pixels that is left out, of 255.
static inline uint32_t sand_faded_stealth(const Object *object, uint8_t fade) {
    return 255u - (255u - object->stealth) * (uint32_t)(FULL_ICON - fade) / FULL_ICON;
}
