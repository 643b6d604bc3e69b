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

// The edge wanders and blurs between values of 0 and 1, never reaching either, so an empty layer changes no bit.
FN Stain add_zone(Stain stain, ZoneLook look, real value, real2 cell) {
    float softness = 0.02f + 0.22f * look.glow_softness_unrest_drift.y;
    float unrest = look.glow_softness_unrest_drift.z;
    float drift = look.glow_softness_unrest_drift.w;
    real broad = plane_noise(0.32f * cell.x + 0.24f * cell.y + drift, 0.32f * cell.y - 0.24f * cell.x).value;
    real fine = plane_noise(0.6f * cell.x - 0.8f * cell.y + broad, 0.8f * cell.x + 0.6f * cell.y - drift).value;
    real noise = 0.6f * broad + 0.4f * fine - 0.5f;
    real edge = 0.5f + 0.5f * unrest * noise;
    real inside = smoothstep(edge - softness, edge + softness, value);
    real rim = 1.0f - smoothstep(edge, 0.98f, value);
    real vein = saturate(1.0f - 11.0f * abs(noise));
    real bright = max(rim * rim, 0.45f * unrest * vein * vein);

    // Pools between the veins are darker, and the rim is denser, so that a faint zone still has a border.
    real alpha = inside * mix(look.color_opacity.w, sqrt(look.color_opacity.w), bright);
    real3 color = scale3(xyz(look.color_opacity), mix(1.0f - unrest * (0.85f - 0.3f * noise), 1.0f, bright));
    stain.color = mix3(stain.color, color, alpha);
    stain.glow = add_scaled3(scale3(stain.glow, 1.0f - alpha), xyz(look.color_opacity),
                             inside * bright * look.glow_softness_unrest_drift.x);
    stain.kept *= 1.0f - alpha;
    return stain;
}

// Beyond the grid, zones fade out within a cell.
FN Stain find_stain(Scene scene, real x, real z, mask wanted) {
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
                                 mix(upper, lower, fract(inside.y)) * within, cell);
            }
        }
    }
    return stain;
}

#endif
