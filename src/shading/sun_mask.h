// Planar and stencil shadows. Between visibility and shading, each sample is marked if it lies in the prism that
// some triangle sweeps out along the sunlight. A mark is set, not counted, so nothing is darkened twice, meshes
// need not be closed, and it does not matter where the camera is.
//
// "Sun space" is the first cascade's: x and y across the light, and z rising towards it.
#ifndef SANDTABLE_SHADING_SUN_MASK_H
#define SANDTABLE_SHADING_SUN_MASK_H

#include "shading/geometry.h"
#include "shading/stealth.h"

// In pixels. Rasterisers snap corners, so a depth may lie just behind its own triangle. Moving towards the eye
// clears that at any angle to the sun, and needs no normal.
#define RECEIVER_LIFT 0.125f

FN real pixel_side(Scene scene, real view_depth) {
    return view_depth * FRAME(scene).sun_mask.pixel_fade.x + FRAME(scene).sun_mask.pixel_fade.y;
}

// A ray of the camera, which goes one metre deeper for each of its `direction`.
STRUCT(Sightline) {
    real3 origin, direction;
};

FN Sightline sightline(Scene scene, real2 pixel) {
    Rays rays = FRAME(scene).rays;
    Sightline line;
    line.origin = across_pixels(rays.origin, rays.origin_dx, rays.origin_dy, pixel);
    line.direction = across_pixels(rays.direction, rays.direction_dx, rays.direction_dy, pixel);
    return line;
}

// The view depth at which a surface takes its shadow: on the water, if that covers it.
FN real receiver_depth(Scene scene, Sightline line, real view_depth) {
    float4 water = FRAME(scene).water.level_clarity_shore_on;
    real depth = view_depth;
    if (water.w != 0.0f) {
        depth = choose(line.direction.y < 0.0f, min(depth, (water.x - line.origin.y) / line.direction.y), depth);
    }
    return FRAME(scene).sun_mask.kind_grids_size_soft.x == SUN_MASK_STENCIL
               ? depth - RECEIVER_LIFT * pixel_side(scene, depth)
               : depth;
}

FN real3 to_sun_space(Scene scene, real3 point) {
    Cascade first = FRAME(scene).cascades[0];
    return make3(apply(first.row_x, point), apply(first.row_y, point), apply(first.row_depth, point));
}

// The corners run clockwise. An edge is judged by comparing two products, which its other triangle has the other
// way round, so no point slips between them however they are rounded.
FN mask in_prism(real3 a, real3 b, real3 c, real3 point) {
    a = sub3(a, point);
    b = sub3(b, point);
    c = sub3(c, point);
    real3 ahead = make3(b.x * c.y, c.x * a.y, a.x * b.y);
    real3 behind = make3(b.y * c.x, c.y * a.x, a.y * b.x);
    mask inside = both(both(ahead.x >= behind.x, ahead.y >= behind.y), ahead.z >= behind.z);
    return both(inside, dot3(sub3(ahead, behind), make3(a.z, b.z, c.z)) > 0.0f);
}

// Positive if the corners run clockwise.
FN real twice_area(real3 a, real3 b, real3 c) {
    return (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
}

// `ground` is 1 for the ground, and 0 for other things.
FN mask lies_on_plane(CasterPlane plane, real3 point, real ground) {
    return apply(plane.height_row, point) <= plane.clearance_slack.x + plane.clearance_slack.y * ground;
}

FN real travel_to_plane(Sightline line, real4 height_row) {
    return -apply(height_row, line.origin) / dot3(xyz(height_row), line.direction);
}

// Twice as coarse as the caster's own pattern, so that its holes do not all show those of its shadow, and so that a
// mask of every other pixel still has all of it.
FN mask shadow_survives_stealth(whole x, whole y, int stealth) {
    return survives_stealth(x >> 1, y >> 1, stealth);
}

// The share of the samples with a bit in `covered` that have none in `shadowed`.
FN real lit_share(whole shadowed, whole covered) {
    real2 count = make2(0.0f, 0.0f);
    UNROLLED for (int i = 0; i < MAX_SAMPLES; i++) {
        count = make2(count.x + to_real(((covered & ~shadowed) >> i) & 1), count.y + to_real((covered >> i) & 1));
    }
    return count.x / count.y;
}

#endif
