// Sprites that lie on the ground, and how the visibility buffer hides them.
#ifndef SANDTABLE_SHADING_RINGS_H
#define SANDTABLE_SHADING_RINGS_H

#include "shading/geometry.h"
#include "shading/ink.h"
#include "shading/sprite_records.h"

// Where a pixel's ray meets a ring's plane.
STRUCT(RingPoint) {
    real3 position;
    real3 dx, dy; // How that changes from one pixel to the next.
    mask ahead;
};

FN real3 slide_onto_level(real3 offset, real3 slope) {
    return add_scaled3(offset, slope, -offset.y);
}

FN RingPoint find_ring_point(Rays rays, Sprite ring, real2 pixel) {
    real3 origin = across_pixels(rays.origin, rays.origin_dx, rays.origin_dy, pixel);
    real3 direction = across_pixels(rays.direction, rays.direction_dx, rays.direction_dy, pixel);
    real inverse_rise = 1.0f / choose(abs(direction.y) < 1e-6f, 1e-6f, direction.y);
    real travel = (ring.place.y - origin.y) * inverse_rise;
    real3 slope = scale3(direction, inverse_rise);

    RingPoint point;
    point.position = add_scaled3(origin, direction, travel);
    point.dx = slide_onto_level(add_scaled3(xyz(rays.origin_dx), xyz(rays.direction_dx), travel), slope);
    point.dy = slide_onto_level(add_scaled3(xyz(rays.origin_dy), xyz(rays.direction_dy), travel), slope);
    // Without perspective, a ray is a whole line.
    point.ahead = (travel * dot3(xyz(rays.direction_dx), xyz(rays.direction_dx))) >= 0.0f;
    return point;
}

// Pixels to a metre, across an edge with this unit normal. It keeps a line's width the same all the way round.
FN real pixels_across(RingPoint point, real3 normal) {
    real2 rate = make2(dot3(point.dx, normal), dot3(point.dy, normal));
    return inversesqrt(max(rate.x * rate.x + rate.y * rate.y, 1e-30f));
}

// Distances in pixels: x from the middle of the line, and y beyond its ends.
FN real2 circle_distances(Sprite ring, RingPoint point) {
    real3 offset = sub3(point.position, xyz(ring.place));
    real3 normal = normalize3(offset);
    return make2(abs(dot3(offset, normal) - ring.detail.z) * pixels_across(point, normal), -1e6f);
}

FN real2 corner_distances(Sprite ring, RingPoint point) {
    real3 offset = sub3(point.position, xyz(ring.place));
    real3 along = make3(ring.detail.x, 0.0f, ring.detail.y);
    real3 across = make3(-ring.detail.y, 0.0f, ring.detail.x);
    real2 density = make2(pixels_across(point, along), pixels_across(point, across));
    real2 outside = make2(abs(dot3(offset, along)) - ring.detail.z, abs(dot3(offset, across)) - ring.detail.w);
    real arm = 0.6f * min(ring.detail.z, ring.detail.w);
    return make2(abs(max(outside.x * density.x, outside.y * density.y)),
                 -min((outside.x + arm) * density.x, (outside.y + arm) * density.y));
}

// A soft dark edge keeps the line legible on ground of its own colour.
FN real4 outline_ink(Sprite ring, real2 distances, mask shown) {
    real outside = max(distances.x - 0.5f * ring.place.w, distances.y);
    real opacity = choose(shown, ink_alpha(ring.look.y), 0.0f);
    real4 line = make_ink(ink_color(ring.look.y), coverage(outside) * opacity);
    line.w = max(line.w, 0.45f * coverage(outside - 0.5f * ring.place.w) * opacity);
    return line;
}

FN real4 ring_ink(Scene scene, Sprite ring, real2 pixel) {
    RingPoint point = find_ring_point(FRAME(scene).rays, ring, pixel);
    real2 distances = ring.look.z != 0 ? corner_distances(ring, point) : circle_distances(ring, point);
    return outline_ink(ring, distances, point.ahead);
}

// Ground near the ring does not hide it, or every slope would cut it in half.
FN mask hides_ring(Scene scene, Sprite ring, Fragment cover) {
    Point point = find_point(scene, FRAME(scene).rays, cover, 0);
    real3 gap = sub3(find_ring_point(FRAME(scene).rays, ring, cover.pixel).position, point.hit.position);
    real radius = max(ring.detail.z, ring.detail.w);
    real allowed = radius * choose(has_flag(point.look.y, INSTANCE_GROUND), 1.5f, 0.03f);
    return -dot3(gap, point.hit.to_eye) > allowed;
}

#endif
