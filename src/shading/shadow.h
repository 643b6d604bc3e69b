// The sun's shadow: choosing cascades and filtering them.
#ifndef SANDTABLE_SHADING_SHADOW_H
#define SANDTABLE_SHADING_SHADOW_H

#include "shading/scene.h"

// In texels. The receiver's plane does the work on flat surfaces; this covers creases and facets.
#define SHADOW_NORMAL_OFFSET 0.4f

// In depth steps: the atlas's rounding, and the rasteriser's.
#define SHADOW_DEPTH_BIAS 2.0f

// Rasterisers move corners by up to this share of a texel, which tilts a steep surface's depth.
#define SHADOW_SNAP_ERROR (1.0f / 128.0f)

// The depth steps by which a plane rises from one texel to the next. The cascade's rows are orthogonal, so they
// transform a normal too, but for the ratios of their squared lengths.
FN real2 receiver_slope(Cascade cascade, real3 face_normal, real facing) {
    real depth = dot3(xyz(cascade.row_depth), face_normal);
    // A face that is nearly edge-on to the light gets the slope of one that is tilted by this cosine.
    real steepness = -min(abs(facing) * (1.0f / 0.05f), 1.0f) / choose(abs(depth) < 1e-12f, 1e-12f, depth);
    return make2(dot3(xyz(cascade.row_x), face_normal) * cascade.slope_texel.x * steepness,
                 dot3(xyz(cascade.row_y), face_normal) * cascade.slope_texel.y * steepness);
}

// The weight of a texel in a box filter that is one texel narrower than `width` and starts `phase` into texel 0.
FN real tap_weight(int tap, int width, real phase) {
    return saturate(min(to_float(tap + 1) - phase, to_float(width - 1 - tap) + phase));
}

// Percentage-closer filtering. Each texel is compared with the receiver's own plane there (Isidoro, "Shadow
// Mapping: GPU-based Tips and Techniques", 2006), so there is no acne, and no large bias to detach a shadow.
FN real cascade_light(Scene scene, int index, real3 position, real3 face_normal, real facing) {
    Cascade cascade = FRAME(scene).cascades[index];
    int size = FRAME(scene).shadows.y;
    int width = FRAME(scene).shadows.z;
    float reach = 0.5f * to_float(width - 1);

    real3 point = add_scaled3(position, face_normal, SHADOW_NORMAL_OFFSET * cascade.slope_texel.z);
    real2 start = make2(clamp(apply(cascade.row_x, point) - reach, 0.0f, to_float(size - width)),
                        clamp(apply(cascade.row_y, point) - reach, 0.0f, to_float(size - width)));
    real2 phase = make2(fract(start.x), fract(start.y));
    ShadowWindow window = shadow_window(scene, to_whole(start.x), to_whole(start.y) + index * size);

    real2 slope = receiver_slope(cascade, face_normal, facing);
    real bias = SHADOW_DEPTH_BIAS + SHADOW_SNAP_ERROR * (abs(slope.x) + abs(slope.y));
    real depth = max(apply(cascade.row_depth, point), 0.0f) + bias;
    real first_rise = slope.x * (0.5f - reach - phase.x) + slope.y * (0.5f - reach - phase.y);

    real light = wide(0.0f);
    for (int column = 0; column < width; column += 4) {
        real4 weights = make4(tap_weight(column, width, phase.x), tap_weight(column + 1, width, phase.x),
                              tap_weight(column + 2, width, phase.x), tap_weight(column + 3, width, phase.x));
        for (int row = 0; row < width; row++) {
            real4 texels = shadow_texels(scene, window, column, row);
            // Where the plane falls away it is not followed, or a wall would be shadowed by the floor it meets.
            real rise = first_rise + slope.x * to_float(column) + slope.y * to_float(row);
            real lit = choose(texels.x <= depth + max(rise, 0.0f), weights.x, 0.0f);
            lit += choose(texels.y <= depth + max(rise + slope.x, 0.0f), weights.y, 0.0f);
            lit += choose(texels.z <= depth + max(rise + 2.0f * slope.x, 0.0f), weights.z, 0.0f);
            lit += choose(texels.w <= depth + max(rise + 3.0f * slope.x, 0.0f), weights.w, 0.0f);
            light += lit * tap_weight(row, width, phase.y);
        }
    }
    return light / (4.0f * reach * reach);
}

// The share of the sun that reaches a point. `facing` is the cosine between the face's normal and the sun.
// Each cascade fades into the next, and the last into full light.
FN real sunlight(Scene scene, real3 position, real3 face_normal, real facing, mask wanted) {
    real view_depth = dot3(xyz(FRAME(scene).forward), position);
    real light = wide(0.0f);
    real remaining = wide(1.0f);
    for (int index = 0; index < FRAME(scene).shadows.x; index++) {
        float4 fade = FRAME(scene).cascades[index].fade;
        real share = choose(wanted, remaining * saturate(view_depth * fade.x + fade.y), 0.0f);
        if (any_lane(share > 0.0f)) {
            light += share * cascade_light(scene, index, position, face_normal, facing);
            remaining -= share;
        }
    }
    return light + remaining;
}

#endif
