// The size and place of what marks one object in the picture: its ring, its bars and its group number.
#pragma once

#include "frame/overlay/sprites.h"
#include "world/sight_filter.h"

// An object that is being marked.
typedef struct Subject {
    const Pen *pen;
    const Lens *lens;
    const Object *object;
    const Mesh *mesh;
    Stance stance;
    Vec3 center;     // Of its bounds, relative to the eye.
    float fade;      // Into its icon, 0 to 1.
    float icon_size; // In pixels.
} Subject;

// In pixels. A point that is not in front of the near plane counts as on it.
static inline Vec2 sand_picture_place(const Lens *lens, Vec3 point) {
    const float density =
        1.0f / sand_lens_pixel_size(lens, float_max(vec3_dot(lens->forward, point), lens->near_plane));
    return (Vec2){0.5f * (float)lens->width + density * vec3_dot(lens->right, point),
                  0.5f * (float)lens->height - density * vec3_dot(lens->up, point)};
}

// A circle for a unit, and the corners of a frame for a building.
Sprite sand_ring_sprite(const Subject *subject, int32_t ink);

// The object has at least one bar.
Sprite sand_bars_sprite(const Subject *subject, int32_t ink);

// It stands to the left of the bars, or else in their place.
Sprite sand_number_sprite(const Subject *subject, bool beside_bars);
