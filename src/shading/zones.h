// The look of the zone layers, on the ground and on the minimap.
#ifndef SANDTABLE_SHADING_ZONES_H
#define SANDTABLE_SHADING_ZONES_H

#include "shading/noise.h"
#include "shading/scene.h"

// All layers together: colour and glow to add, after what lies beneath is multiplied by `kept`.
STRUCT(Stain) {
    real3 color, glow;
    real kept;
};

// What one layer does at a point.
STRUCT(Blemish) {
    real alpha;
    real shade; // Of its colour.
    real glow;
};

// x: how far a point is from the border between the two nearest of some scattered points, roughly. y: a number from
// 0 to 1 that belongs to the nearest (Worley, "A cellular texture basis function", 1996).
FN real2 find_plate(real x, real y) {
    real nearest = wide(8.0f);
    real second = wide(8.0f);
    real own = wide(0.0f);
    whole corner = to_whole(floor(x)) * 7919 + to_whole(floor(y)) * 104729;
    UNROLLED for (int i = 0; i < 9; i++) {
        int row = i / 3 - 1;
        whole bits = scramble(corner + (i % 3 - 1) * 7919 + row * 104729);
        real2 gap = make2(to_float(i % 3 - 1) + unpack_byte(bits, 3) - fract(x),
                          to_float(row) + unpack_byte(bits, 2) - fract(y));
        real square = gap.x * gap.x + gap.y * gap.y;
        own = choose(square < nearest, unpack_byte(bits, 1), own);
        second = min(second, max(nearest, square));
        nearest = min(nearest, square);
    }
    return make2(sqrt(second) - sqrt(nearest), own);
}

// Even, with a bright rim. That is also denser, so that a faint zone still has a border.
FN Blemish calm_blemish(ZoneLook look, real value, float softness) {
    real inside = smoothstep(0.5f - softness, 0.5f + softness, value);
    real rim = 1.0f - smoothstep(0.5f, 0.98f, value);
    Blemish blemish;
    blemish.alpha = inside * mix(look.color_opacity.w, sqrt(look.color_opacity.w), rim * rim);
    blemish.shade = wide(1.0f);
    blemish.glow = inside * rim * rim;
    return blemish;
}

// A dark, cracked crust with glowing pools in it. The cracks glow too, and reach out past its ragged edge, through
// a fringe of withered ground. `at` and `pixel` are in metres. Details fade out before they are as fine as a pixel.
FN Blemish festering_blemish(ZoneLook look, real value, float softness, real2 at, real pixel) {
    float drift = look.glow_softness_unrest_drift.w;
    real broad = plane_noise(0.28f * at.x + 0.21f * at.y, 0.28f * at.y - 0.21f * at.x).value;
    Noise lumps = plane_noise(0.54f * at.x - 0.72f * at.y, 0.72f * at.x + 0.54f * at.y);
    Noise churn = plane_noise(0.3f * at.x + 0.4f * at.y + drift, 0.3f * at.y - 0.4f * at.x);
    real grain = plane_noise(2.4f * at.x + 1.8f * at.y + drift, 2.4f * at.y - 1.8f * at.x).value;
    grain = (grain - 0.5f) * saturate(1.5f - 5.0f * pixel);
    real2 plate = find_plate(0.62f * at.x + 0.13f * lumps.slope.x + 0.14f * grain,
                             0.62f * at.y + 0.13f * lumps.slope.y - 0.14f * grain);

    // Whatever the noise, a value of 0 stays outside and 1 inside.
    real noise = 0.95f * broad + 0.5f * lumps.value + 0.2f * churn.value + 0.2f * grain - 0.825f;
    real depth = value + noise * saturate(4.0f * value) * saturate(4.0f - 3.6f * value);
    real crust =
        smoothstep(0.5f - 0.5f * softness, 0.5f + 0.5f * softness, depth + 0.3f * value * (plate.y - 0.5f));
    real fringe = smoothstep(0.0f, 0.45f, depth);

    real level = 0.42f * broad + 0.5f * lumps.value + 0.08f * churn.value + 0.05f * grain - 0.16f * plate.x -
                 0.5f * saturate(0.95f - value);
    real pool = smoothstep(0.56f, 0.58f + 0.15f * pixel, level);
    real bank = smoothstep(0.36f, 0.58f, level);
    real width = (0.015f + 0.07f * lumps.value + 0.09f * bank) * saturate(2.5f * depth);
    real crack =
        saturate((width - plate.x) / (0.02f + 0.8f * pixel) + 0.5f) * min(width / (0.01f + 0.8f * pixel), 1.0f);
    real halo = saturate(1.0f - 3.0f * plate.x) * crust;
    real pulse = (0.2f + churn.value * churn.value) * smoothstep(0.1f, 1.0f, 0.7f * lumps.value + 0.6f * bank) *
                 (0.3f + 0.7f * crust);
    real deep = smoothstep(0.56f, 0.76f, level);
    real liquid = (0.3f + 1.9f * deep * deep) * (1.0f + 0.7f * grain) * (0.6f + 0.8f * churn.value);

    Blemish blemish;
    blemish.alpha = max(max(0.62f * fringe, crust * (0.93f + 0.07f * bank)), max(pool, crack));
    blemish.alpha *= look.color_opacity.w;
    blemish.shade = mix((0.008f + 0.06f * plate.y) * (1.0f + 1.6f * grain), 0.12f, pool);
    blemish.glow = mix((1.5f * crack + 0.07f * halo * halo) * pulse + 0.07f * bank * bank * bank, liquid, pool);
    return blemish;
}

// A value of 0 changes no bit.
FN Stain add_zone(Stain stain, ZoneLook look, real value, real2 at, real pixel) {
    float softness = 0.02f + 0.22f * look.glow_softness_unrest_drift.y;
    float unrest = look.glow_softness_unrest_drift.z;
    Blemish blemish = calm_blemish(look, value, softness);
    if (unrest > 0.0f) {
        Blemish sore = festering_blemish(look, value, softness, at, pixel);
        blemish.alpha = mix(blemish.alpha, sore.alpha, unrest);
        blemish.shade = mix(blemish.shade, sore.shade, unrest);
        blemish.glow = mix(blemish.glow, sore.glow, unrest);
    }
    real alpha = choose(value > 0.0f, blemish.alpha, 0.0f);
    real glow = choose(value > 0.0f, blemish.glow * look.glow_softness_unrest_drift.x, 0.0f);
    stain.color = add_scaled3(scale3(stain.color, 1.0f - alpha), xyz(look.color_opacity), blemish.shade * alpha);
    stain.glow = add_scaled3(scale3(stain.glow, 1.0f - alpha), xyz(look.color_opacity), glow);
    stain.kept *= 1.0f - alpha;
    return stain;
}

// Beyond the grid, zones fade out within a cell. `pixel` is its size there, in metres.
FN Stain find_stain(Scene scene, real x, real z, real pixel, mask wanted) {
    float4 to_cells = FRAME(scene).decals.to_zone_cells;
    word4 grid = FRAME(scene).decals.zone_grid;
    real2 cell = make2(x * to_cells.x + to_cells.z, z * to_cells.y + to_cells.w);
    real2 inside = make2(clamp(cell.x, 0.0f, to_float(grid.x - 1)), clamp(cell.y, 0.0f, to_float(grid.y - 1)));
    real within = choose(wanted, saturate(1.5f - max(abs(cell.x - inside.x), abs(cell.y - inside.y))), 0.0f);

    Stain stain;
    stain.color = all3(0.0f);
    stain.glow = all3(0.0f);
    stain.kept = wide(1.0f);
    for (int plane = 0; plane * ZONES_TO_A_TEXEL < grid.z; plane++) {
        whole4 texels = zone_texels(scene, to_whole(inside.x) + plane * (grid.x + 1), to_whole(inside.y));
        whole present = texels.x | texels.y | texels.z | texels.w;
        for (int part = 0; part < ZONES_TO_A_TEXEL; part++) {
            if (any_lane(((present >> (8 * part)) & 255) != 0)) {
                real upper = mix(unpack_byte(texels.x, part), unpack_byte(texels.y, part), fract(inside.x));
                real lower = mix(unpack_byte(texels.z, part), unpack_byte(texels.w, part), fract(inside.x));
                stain = add_zone(stain, FRAME(scene).decals.zones[plane * ZONES_TO_A_TEXEL + part],
                                 mix(upper, lower, fract(inside.y)) * within,
                                 make2(cell.x / to_cells.x, cell.y / to_cells.y), pixel);
            }
        }
    }
    return stain;
}

#endif
