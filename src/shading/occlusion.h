// The image passes of ambient occlusion (Jimenez and others, "Practical Real-Time Strategies for Accurate Indirect
// Occlusion", 2016). Each reads a facet's depth in its first two channels, and passes it on.
//
// Value 0: a texel's x and y times z, plus x and y, are the place that it looks at, at a spread of 1.
// Value 1: the spread is depth * x + y, where x is 1 under perspective and 0 without.
#ifndef SANDTABLE_SHADING_OCCLUSION_H
#define SANDTABLE_SHADING_OCCLUSION_H

#include "shading/facets.h"

#include <sandtable/pass.h>

#define OCCLUSION_SLICES 3
#define OCCLUSION_STEPS 5
#define HALF_TURN 3.14159265f

FN real facet_spread(Pass pass, real depth) {
    return depth * pass_value(pass, 1).x + pass_value(pass, 1).y;
}

FN real3 facet_point(Pass pass, whole x, whole y, real depth) {
    float4 grid = pass_value(pass, 0);
    real spread = facet_spread(pass, depth);
    return make3((to_real(x) * grid.z + grid.x) * spread, (to_real(y) * grid.z + grid.y) * spread, depth);
}

// Abramowitz and Stegun, 4.4.45: good to 1e-4.
FN real arc_cosine(real x) {
    real a = abs(x);
    real angle = sqrt(max(1.0f - a, 0.0f)) * (1.5707288f + a * (-0.2121144f + a * (0.0742610f - 0.0187293f * a)));
    return choose(x < 0.0f, HALF_TURN - angle, angle);
}

// The light that comes from between the eye's direction and a horizon. `normal` has the surface's normal along the
// eye's direction and towards that horizon.
FN real light_above(real cosine, real2 normal) {
    real squared_sine = max(1.0f - cosine * cosine, 0.0f);
    return squared_sine * normal.x + (arc_cosine(cosine) - sqrt(squared_sine) * cosine) * normal.y;
}

STRUCT(Spot) {
    real3 position, normal, to_eye;
    real reach, offset; // The radius in texels, and where between two steps the search starts.
};

// The cosine of the highest horizon along a direction on screen. What lies beyond the radius fades to `lowest`.
FN real find_horizon(Pass pass, Spot spot, real2 direction, real lowest) {
    real highest = lowest;
    for (int i = 0; i < OCCLUSION_STEPS; i++) {
        real share = (to_float(i) + spot.offset) * (1.0f / OCCLUSION_STEPS);
        real texels = 1.0f + share * share * spot.reach;
        whole x = pass.x + to_whole(floor(direction.x * texels + 0.5f));
        whole y = pass.y + to_whole(floor(direction.y * texels + 0.5f));
        real3 offset = sub3(facet_point(pass, x, y, facet_depth(read_texel(pass, 0, x, y))), spot.position);
        real squared = max(dot3(offset, offset), 1e-12f);
        real inverse = inversesqrt(squared);
        // Texels lie off the slice, so one in the surface's own plane could pass for a horizon.
        mask above = both(
            dot3(offset, spot.normal) * inverse > 0.03f,
            both(both(x >= 0, y >= 0), both(to_real(x) < output_size(pass).x, to_real(y) < output_size(pass).y)));
        real weight = choose(above, saturate(2.5f - 2.5f * squared * inverse), 0.0f);
        highest = max(highest, mix(lowest, dot3(offset, spot.to_eye) * inverse, weight));
    }
    return highest;
}

// x: the light that reaches the spot from one side of a slice. y: what would, in the open.
FN real2 light_of_side(Pass pass, Spot spot, real2 direction) {
    real3 on_screen = make3(direction.x, direction.y, 0.0f);
    real3 along = normalize3(add_scaled3(on_screen, spot.to_eye, -dot3(on_screen, spot.to_eye)));
    real2 normal = make2(max(dot3(spot.normal, spot.to_eye), 1e-3f), dot3(spot.normal, along));
    real lowest = -normal.y * inversesqrt(normal.x * normal.x + normal.y * normal.y);
    return make2(light_above(find_horizon(pass, spot, direction, lowest), normal), light_above(lowest, normal));
}

// The share of ambient light that arrives, in z. The texels of each 4x4 block search in different ways.
FN real4 occlusion_search(Pass pass) {
    real4 facet = read_near(pass, 0, 0, 0);
    real depth = facet_depth(facet);
    if (!any_lane(depth < FARTHEST_FACET)) {
        return make4(facet.x, facet.y, 1.0f, 0.0f);
    }
    Spot spot;
    spot.position = facet_point(pass, pass.x, pass.y, depth);
    spot.normal = facet_normal(facet);
    float perspective = pass_value(pass, 1).x;
    spot.to_eye = normalize3(
        make3(-spot.position.x * perspective, -spot.position.y * perspective, -facet_spread(pass, depth)));
    spot.reach = min(1.0f / max(pass_value(pass, 0).z * facet_spread(pass, depth), 1e-9f), output_size(pass).y);
    spot.offset = (to_real((pass.y - pass.x) & 3) + 0.5f) * 0.25f;

    // A sixteenth of the angle between slices for each texel, by the series of sine and cosine.
    real angle =
        (to_real(((pass.x + pass.y) & 3) * 4 + (pass.x & 3)) - 7.5f) * (HALF_TURN / (16 * OCCLUSION_SLICES));
    real2 direction = make2(1.0f - 0.5f * angle * angle, angle - angle * angle * angle * (1.0f / 6.0f));
    real2 light = make2(0.0f, 1e-9f);
    for (int side = 0; side < 2 * OCCLUSION_SLICES; side++) {
        real2 more = light_of_side(pass, spot, direction);
        light = make2(light.x + more.x, light.y + more.y);
        direction =
            make2(0.5f * direction.x - 0.8660254f * direction.y, 0.8660254f * direction.x + 0.5f * direction.y);
    }
    return make4(facet.x, facet.y, choose(depth < FARTHEST_FACET, saturate(light.x / light.y), 1.0f), 0.0f);
}

STRUCT(FacetPlane) {
    real3 position;
    real3 normal; // Over a texel's size there.
};

FN FacetPlane facet_plane(Pass pass, real4 facet) {
    FacetPlane plane;
    plane.position = facet_point(pass, pass.x, pass.y, facet_depth(facet));
    plane.normal = scale3(facet_normal(facet),
                          1.0f / max(pass_value(pass, 0).z * facet_spread(pass, plane.position.z), 1e-9f));
    return plane;
}

// How far from the plane the neighbour at (dx, dy) lies.
FN real texels_off_plane(Pass pass, FacetPlane plane, int dx, int dy, real4 neighbour) {
    real3 point = facet_point(pass, pass.x + dx, pass.y + dy, facet_depth(neighbour));
    return abs(dot3(sub3(point, plane.position), plane.normal));
}

// The mean of a 4x4 block's searches, of those that lie in the texel's plane. Input 1 has the facets.
FN real4 occlusion_smooth(Pass pass) {
    real4 facet = read_near(pass, 1, 0, 0);
    FacetPlane plane = facet_plane(pass, facet);
    real2 sum = make2(0.0f, 0.0f);
    for (int dy = -2; dy <= 2; dy++) {
        UNROLLED for (int dx = -2; dx <= 2; dx++) {
            real4 texel = read_near(pass, 0, dx, dy);
            real weight = saturate(1.5f - texels_off_plane(pass, plane, dx, dy, texel)) *
                          ((dx * dx == 4 ? 0.5f : 1.0f) * (dy * dy == 4 ? 0.5f : 1.0f));
            sum = make2(sum.x + texel.z * weight, sum.y + weight);
        }
    }
    return make4(facet.x, facet.y, sum.x / sum.y, 0.0f);
}

#endif
