// Sprites that are draped over the ground. A ring meets each ray with its own plane; these take the point from the
// visibility buffer instead, so they follow every slope and have no depth of their own to fight with.
#ifndef SANDTABLE_SHADING_DRAPED_H
#define SANDTABLE_SHADING_DRAPED_H

#include "shading/ground.h"
#include "shading/rings.h"
#include "shading/water.h"

// The point that a pixel shows, flattened to a height of 0. It is `ahead` where that is ground, or under water.
FN RingPoint find_draped_point(Scene scene, Fragment cover) {
    Rays rays = FRAME(scene).rays;
    Point covering = find_point(scene, rays, cover, 0);
    real depth = water_depth(scene, covering.hit);
    Hit hit = rise_to_water(covering.hit, depth);
    Footprint footprint = ground_footprint(scene, hit);
    // The scene may be jittered and smaller than the picture, so the ray may pass beside the triangle, and the hit
    // is then on its edge. Left there, it would make lines ragged.
    real3 on_ray = add_scaled3(across_pixels(rays.origin, rays.origin_dx, rays.origin_dy, cover.pixel),
                               across_pixels(rays.direction, rays.direction_dx, rays.direction_dy, cover.pixel),
                               dot3(xyz(FRAME(scene).forward), hit.position));
    real2 rest = step_over_ground(hit, sub3(on_ray, hit.position));
    RingPoint point;
    point.position = make3(footprint.uv.x + rest.x, 0.0f, footprint.uv.y + rest.y);
    point.dx = make3(footprint.dx.x, 0.0f, footprint.dx.y);
    point.dy = make3(footprint.dy.x, 0.0f, footprint.dy.y);
    point.ahead = either(has_flag(covering.look.y, INSTANCE_GROUND), depth > 0.0f);
    return point;
}

// In pixels: x from the middle of the outline, negative inside it, and y beyond its ends.
FN real2 draped_distances(Sprite sprite, RingPoint point) {
    real3 offset = sub3(point.position, make3(sprite.place.x, 0.0f, sprite.place.z));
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

FN real4 draped_ink(Sprite sprite, RingPoint point) {
    real2 distances = draped_distances(sprite, point);
    real4 line = outline_ink(sprite, make2(abs(distances.x), distances.y), point.ahead);
    float filled = to_float(sprite.look.w) * (1.0f / 255.0f) * ink_alpha(sprite.look.y);
    real fill = choose(point.ahead, coverage(distances.x) * filled, 0.0f) * (1.0f - line.w);
    real3 color = add_scaled3(xyz(line), ink_color(sprite.look.y), fill);
    return make4(color.x, color.y, color.z, line.w + fill);
}

#endif
