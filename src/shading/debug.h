// Painting surfaces for sand_Debug.view.
#ifndef SANDTABLE_SHADING_DEBUG_H
#define SANDTABLE_SHADING_DEBUG_H

#include "shading/fog.h"
#include "shading/geometry.h"

// As sand_DebugView.
#define DEBUG_CASCADES 1
#define DEBUG_LEVELS 2
#define DEBUG_OVERDRAW 3

// Light to add for one fragment. The channels fill up in turn.
FN real4 overdraw_layer(Scene scene, real3 position) {
    real3 layer = apply_fog(scene, make3(1.0f / 8.0f, 1.0f / 32.0f, 1.0f / 96.0f), position);
    return make4(layer.x, layer.y, layer.z, 0.0f);
}

// They are mixed as sunlight() mixes them, and grey is beyond the last.
FN real3 cascade_color(Scene scene, real3 position) {
    real view_depth = dot3(xyz(FRAME(scene).forward), position);
    real3 color = all3(0.3f);
    for (int index = FRAME(scene).shadows.x - 1; index >= 0; index--) {
        float4 fade = FRAME(scene).cascades[index].fade;
        real3 own = make3(index % 3 == 0 ? 1.0f : 0.15f, index % 2 == 1 ? 0.8f : 0.2f, index == 2 ? 1.2f : 0.12f);
        color = mix3(color, own, saturate(view_depth * fade.x + fade.y));
    }
    return color;
}

// In pixels, from the edge along which a corner's weight is 0.
FN real edge_distance(real weight, real dx, real dy) {
    return weight * inversesqrt(max(dx * dx + dy * dy, 1e-20f));
}

FN real wire_coverage(Hit hit) {
    real gap = min(edge_distance(hit.weights.x, hit.weights_dx.x, hit.weights_dy.x),
                   edge_distance(hit.weights.y, hit.weights_dx.y, hit.weights_dy.y));
    gap = min(gap, edge_distance(1.0f - hit.weights.x - hit.weights.y, hit.weights_dx.x + hit.weights_dx.y,
                                 hit.weights_dy.x + hit.weights_dy.y));
    real coverage = saturate(1.0f - 1.2f * gap);
    return coverage * coverage;
}

// For levels, the front end has made each instance's tint its level's colour.
FN real3 debug_radiance(Scene scene, real3 radiance, Point point) {
    int view = FRAME(scene).debug.x;
    real unit = 1.0f / max(wide(FRAME(scene).tone.x), 1e-6f);
    if (view == DEBUG_CASCADES) {
        real brightness = min(dot3(radiance, all3(0.7f)), unit);
        return scale3(cascade_color(scene, point.hit.position), 0.03f * unit + brightness);
    }
    if (view == DEBUG_LEVELS) {
        real facing = dot3(point.hit.face_normal, point.hit.to_eye);
        real4 tint = unpack_color(point.look.x);
        return scale3(xyz(tint), (0.04f + 0.4f * facing * facing) * unit);
    }
    return mix3(scale3(radiance, 0.4f), scale3(make3(0.25f, 0.4f, 0.4f), unit), wire_coverage(point.hit));
}

#endif
