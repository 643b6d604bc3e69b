// Sprites that are draped over the ground. A ring meets each ray with its own plane; these take the point from the
// visibility buffer instead, so they follow every slope and have no depth of their own to fight with.
#ifndef SANDTABLE_SHADING_DRAPED_H
#define SANDTABLE_SHADING_DRAPED_H

#include "shading/ground.h"
#include "shading/rings.h"
#include "shading/water.h"

// Flattened into the sprite's plane. It is `ahead` where the cover is ground, or lies under water.
FN RingPoint find_draped_point(Scene scene, Sprite sprite, Fragment cover) {
    Point covering = find_point(scene, FRAME(scene).rays, cover, 0);
    real depth = water_depth(scene, covering.hit);
    Footprint footprint = ground_footprint(scene, rise_to_water(covering.hit, depth));
    RingPoint point;
    point.position = make3(footprint.uv.x, sprite.place.y, footprint.uv.y);
    point.dx = make3(footprint.dx.x, 0.0f, footprint.dx.y);
    point.dy = make3(footprint.dy.x, 0.0f, footprint.dy.y);
    point.ahead = either(has_flag(covering.look.y, INSTANCE_GROUND), depth > 0.0f);
    return point;
}

// In pixels: x from the middle of the outline, negative inside it, and y beyond its ends.
FN real2 draped_distances(Sprite sprite, RingPoint point) {
    real3 offset = sub3(point.position, xyz(sprite.place));
    if (sprite.look.z == DRAPED_CIRCLE) {
        real distance = circle_distances(sprite, point).x;
        return make2(choose(dot3(offset, offset) < sprite.detail.z * sprite.detail.z, -distance, distance), -1e6f);
    }
    real3 along = make3(sprite.detail.x, 0.0f, sprite.detail.y);
    real3 across = make3(-sprite.detail.y, 0.0f, sprite.detail.x);
    real2 density = make2(pixels_across(point, along), pixels_across(point, across));
    real beyond = (abs(dot3(offset, along)) - sprite.detail.z) * density.x;
    if (sprite.look.z == DRAPED_SQUARE) {
        return make2(max(beyond, (abs(dot3(offset, across)) - sprite.detail.z) * density.y), -1e6f);
    }
    if (sprite.detail.w > 0.0f) {
        real phase = fract((dot3(offset, along) - sprite.place.y) / sprite.detail.w);
        beyond = max(beyond, (abs(phase - 0.5f) - 0.32f) * sprite.detail.w * density.x);
    }
    return make2(abs(dot3(offset, across)) * density.y, beyond);
}

FN real4 draped_ink(Scene scene, Sprite sprite, Fragment cover) {
    RingPoint point = find_draped_point(scene, sprite, cover);
    real2 distances = draped_distances(sprite, point);
    real4 line = outline_ink(sprite, make2(abs(distances.x), distances.y), point.ahead);
    float filled = to_float(sprite.look.w) * (1.0f / 255.0f) * ink_alpha(sprite.look.y);
    real fill = choose(point.ahead, coverage(distances.x) * filled, 0.0f) * (1.0f - line.w);
    real3 color = add_scaled3(xyz(line), ink_color(sprite.look.y), fill);
    return make4(color.x, color.y, color.z, line.w + fill);
}

#endif
