// Anisotropic filtering: a long footprint is read as a row of round ones. It is shared, rather than left to the
// sampler, so that every device gives the same picture.
#ifndef SANDTABLE_SHADING_FILTERING_H
#define SANDTABLE_SHADING_FILTERING_H

#include "shading/scene.h"

FN real4 filter_material_map(Scene scene, int material, int map, Footprint footprint) {
    float4 filtering = FRAME(scene).filtering;
    float aspect = TABLE(scene, materials)[material].maps[map].v_row.w;
    real across = footprint.dx.x * footprint.dx.x + footprint.dx.y * footprint.dx.y * (aspect * aspect);
    real down = footprint.dy.x * footprint.dy.x + footprint.dy.y * footprint.dy.y * (aspect * aspect);
    real2 axis = make2(choose(across > down, footprint.dx.x, footprint.dy.x) * filtering.y,
                       choose(across > down, footprint.dx.y, footprint.dy.y) * filtering.y);
    real2 step_down = footprint.dy;
    real reads = wide(1.0f);
    real share = wide(1.0f);
    footprint.dx = axis;
    if (filtering.x > 1.0f) {
        real stretch = clamp(sqrt(max(across, down) / max(min(across, down), 1e-30f)), 1.0f, filtering.x);
        reads = floor(stretch + 0.5f);
        share = 1.0f / reads;
        footprint.dx = make2(axis.x / stretch, axis.y / stretch);
    }
    footprint.dy = footprint.dx;
    foresee_map(scene, material, map, footprint, step_down);

    real2 middle = footprint.uv;
    real4 sum = make4(0.0f, 0.0f, 0.0f, 0.0f);
    for (int read = 0; any_lane(reads > to_float(read)); read++) {
        real along = (to_float(read) + 0.5f) * share - 0.5f;
        real weight = choose(reads > to_float(read), share, 0.0f);
        footprint.uv = make2(middle.x + axis.x * along, middle.y + axis.y * along);
        real4 texel = sample_map(scene, material, map, footprint);
        real3 color = add_scaled3(xyz(sum), xyz(texel), weight);
        sum = make4(color.x, color.y, color.z, sum.w + texel.w * weight);
    }
    if ((TABLE(scene, materials)[material].bits.x & (MATERIAL_GREY_MAP << map)) != 0) {
        sum = make4(sum.x, sum.x, sum.x, sum.w);
    }
    return sum;
}

#endif
