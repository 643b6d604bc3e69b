// The look of the fog of war. It only shades: whether an object is drawn was settled by the sight filter.
#ifndef SANDTABLE_SHADING_FOG_H
#define SANDTABLE_SHADING_FOG_H

#include "shading/packing.h"
#include "shading/scene.h"

// A texel's bytes are visible and explored as they were when easing began, then the same as they will be. They
// move at a fixed rate, so a change takes the same time however often grids are committed.
FN real2 ease_sight(whole texel, float moved) {
    real2 start = make2(unpack_byte(texel, 0), unpack_byte(texel, 1));
    return make2(clamp(unpack_byte(texel, 2), start.x - moved, start.x + moved),
                 clamp(unpack_byte(texel, 3), start.y - moved, start.y + moved));
}

FN real2 mix_sight(real2 a, real2 b, real t) {
    return make2(mix(a.x, b.x, t), mix(a.y, b.y, t));
}

// How visible (x) and how explored (y) the ground is at a point. Beyond the grid it fades out within a cell.
FN real2 sight_at(Scene scene, real x, real z) {
    float4 to_cells = FRAME(scene).fog.to_cells;
    float4 state = FRAME(scene).fog.last_cell_eased_on;
    real2 cell = make2(x * to_cells.x + to_cells.z, z * to_cells.y + to_cells.w);
    real2 inside = make2(clamp(cell.x, 0.0f, state.x), clamp(cell.y, 0.0f, state.y));
    real within = saturate(1.5f - max(abs(cell.x - inside.x), abs(cell.y - inside.y)));
    whole4 texels = fog_texels(scene, to_whole(inside.x), to_whole(inside.y));

    real2 sight = ease_sight(texels.x, state.z);
    if (any_lane(((texels.x ^ texels.y) | (texels.x ^ texels.z) | (texels.x ^ texels.w)) != 0)) {
        real2 upper = mix_sight(sight, ease_sight(texels.y, state.z), fract(inside.x));
        real2 lower = mix_sight(ease_sight(texels.z, state.z), ease_sight(texels.w, state.z), fract(inside.x));
        sight = mix_sight(upper, lower, fract(inside.y));
    }
    return make2(sight.x * within, sight.y * within);
}

FN real3 apply_fog(Scene scene, real3 radiance, real3 position) {
    if (FRAME(scene).fog.last_cell_eased_on.w == 0.0f) {
        return radiance;
    }
    float4 look = FRAME(scene).fog.look;
    real2 sight = sight_at(scene, position.x, position.z);
    real clear = mix(sight.x, 1.0f, saturate(position.y * look.z + look.w));
    real brightness = mix(look.x * sight.y, 1.0f, clear);
    real grey = dot3(radiance, make3(0.2126f, 0.7152f, 0.0722f));
    real3 faded = scale3(mix3(all3(grey), radiance, mix(look.y, 1.0f, clear)), brightness * brightness);
    return choose3(clear > 0.9999f, radiance, faded);
}

#endif
