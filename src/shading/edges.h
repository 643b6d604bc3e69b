// Setting a triangle up for rasterising by edge functions (Pineda, "A Parallel Algorithm for Polygon
// Rasterization", 1988), for the CPU and for compute shaders. The functions are exact integers and follow the
// GPU's top-left rule, so that a pixel on a shared edge belongs to exactly one triangle. It needs no Scene.
//
// A corner is x and y in pixels from a pixel's centre, on the subpixel grid, and its depth.
#ifndef SANDTABLE_SHADING_EDGES_H
#define SANDTABLE_SHADING_EDGES_H

#include "shading/records.h"

#include <sandtable/lanes.h>

// An edge function this far from 0 cannot change its sign within the area that is walked.
#define FAR_FROM_EDGE 1073741824.0f

// The pixel centres within `reach` of what corners span along one axis, of those from 0 to before `pixels`. `first`
// is whole.
STRUCT(Span) {
    real first, last;
};

FN Span pixel_span(real a, real b, real c, int pixels, float reach) {
    Span span;
    span.first = max(-floor(reach - min(min(a, b), c)), 0.0f);
    span.last = min(max(max(a, b), c) + reach, to_float(pixels - 1));
    return span;
}

// Moves a corner so that a sample takes the place of each pixel's centre. It stays on the subpixel grid.
FN real3 corner_for_sample(real3 corner, int samples, int i) {
    return make3(corner.x - SAMPLE_X(samples, i), corner.y - SAMPLE_Y(samples, i), corner.z);
}

// Most triangles fail this: they face away, or fall between pixel centres. `facing` is 1 to keep the clockwise
// ones, -1 for the others, and 0 for both.
FN mask may_cover(real3 a, real3 b, real3 c, Span across, Span down, float facing) {
    // Rounding may make these two equal, but never swaps them, so no triangle is culled wrongly.
    real clockwise = (b.x - a.x) * (c.y - a.y) * facing;
    real counter_clockwise = (c.x - a.x) * (b.y - a.y) * facing;
    return both(both(across.first <= across.last, down.first <= down.last), clockwise >= counter_clockwise);
}

// a * b + c * d: exact while it is near 0, where the overflows of 32 bits cancel, and in floats otherwise.
STRUCT(Products) {
    whole exact;
    real estimate;
    mask near_zero;
};

FN Products add_products(whole a, whole b, whole c, whole d) {
    Products products;
    products.exact = a * b + c * d;
    products.estimate = to_real(a) * to_real(b) + to_real(c) * to_real(d);
    products.near_zero = abs(products.estimate) < FAR_FROM_EDGE;
    return products;
}

// value + x * dx + y * dy, at x and y pixels from the origin, is not negative inside.
STRUCT(Edge) {
    whole value, dx, dy;
};

// Its ends are in subpixels from the origin. Pixel centres are whole multiples of SUBPIXELS apart, so the function
// can be divided by that, rounding down, without changing any sign.
FN Edge set_up_edge(whole x, whole y, whole end_x, whole end_y, mask flip) {
    Edge edge;
    edge.dx = choose_whole(flip, end_y - y, y - end_y);
    edge.dy = choose_whole(flip, x - end_x, end_x - x);
    whole column = (x + SUBPIXELS / 2) >> SUBPIXEL_BITS;
    whole row = (y + SUBPIXELS / 2) >> SUBPIXEL_BITS;
    whole rest = edge.dx * (column * SUBPIXELS - x) + edge.dy * (row * SUBPIXELS - y);
    rest = choose_whole(either(edge.dx > 0, both(edge.dx == 0, edge.dy > 0)), rest, rest - 1);
    Products coarse = add_products(edge.dx, -column, edge.dy, -row);
    edge.value = choose_whole(coarse.near_zero, coarse.exact + (rest >> SUBPIXEL_BITS),
                              to_whole(clamp(coarse.estimate, -FAR_FROM_EDGE, FAR_FROM_EDGE)));
    return edge;
}

STRUCT(Scan) {
    Edge ab, bc, ca;
    real depth, depth_dx, depth_dy; // Like an edge's.
    mask has_area;
};

FN whole to_subpixels(real coordinate, whole origin) {
    return to_whole(coordinate * to_float(SUBPIXELS)) - origin * SUBPIXELS;
}

FN Scan set_up_scan(real3 a, real3 b, real3 c, whole origin_x, whole origin_y) {
    whole ax = to_subpixels(a.x, origin_x);
    whole ay = to_subpixels(a.y, origin_y);
    whole bx = to_subpixels(b.x, origin_x);
    whole by = to_subpixels(b.y, origin_y);
    whole cx = to_subpixels(c.x, origin_x);
    whole cy = to_subpixels(c.y, origin_y);
    Products products = add_products(bx - ax, cy - ay, cx - ax, ay - by);
    real area = choose(products.near_zero, to_real(products.exact), products.estimate);

    Scan scan;
    scan.has_area = area != 0.0f;
    scan.ab = set_up_edge(ax, ay, bx, by, area < 0.0f);
    scan.bc = set_up_edge(bx, by, cx, cy, area < 0.0f);
    scan.ca = set_up_edge(cx, cy, ax, ay, area < 0.0f);

    real inverse_area = to_float(SUBPIXELS * SUBPIXELS) / area;
    scan.depth_dx = ((b.z - a.z) * (c.y - a.y) - (c.z - a.z) * (b.y - a.y)) * inverse_area;
    scan.depth_dy = ((c.z - a.z) * (b.x - a.x) - (b.z - a.z) * (c.x - a.x)) * inverse_area;
    // The plane is anchored at the farthest corner, since reversed depth needs its precision there.
    real3 anchor = choose3(b.z < a.z, b, a);
    anchor = choose3(c.z < anchor.z, c, anchor);
    scan.depth =
        anchor.z + scan.depth_dx * (to_real(origin_x) - anchor.x) + scan.depth_dy * (to_real(origin_y) - anchor.y);
    return scan;
}

#endif
