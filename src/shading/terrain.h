// The terrain's material: four layers, each projected along three axes, each at two offsets. Every weight falls to
// exactly 0 soon after another takes the lead, so most pixels read just one of those 24.
#ifndef SANDTABLE_SHADING_TERRAIN_H
#define SANDTABLE_SHADING_TERRAIN_H

#include "shading/material.h"
#include "shading/noise.h"

// A layer or an axis with less than this share of the strongest one's weight is left out.
#define FAINTEST_LAYER 0.25f
#define FAINTEST_AXIS 0.8f

// The noise is cut into so many bands, each with an offset of its own, and this share of a band is blended.
#define PATCH_BANDS 5.0f
#define PATCH_BLEND 0.2f

// Weighted sums of what has been read.
STRUCT(Blend) {
    real3 color, bump;
    real metallic, roughness, weight;
};

// Quilez, "Texture Repetition", 2015: maps are shifted by a different offset in each band of a noise.
STRUCT(Patches) {
    whole band, other_band;
    real other_share;
};

FN Patches find_patches(real noise) {
    real place = noise * PATCH_BANDS;
    real within = fract(place) - 0.5f;
    Patches patches;
    patches.band = to_whole(place);
    patches.other_band = choose_whole(within < 0.0f, patches.band - 1, patches.band + 1);
    patches.other_share = max(0.5f - (0.5f - abs(within)) / PATCH_BLEND, 0.0f);
    return patches;
}

FN real4 layer_weights(Scene scene, Point point, real noise) {
    float4 rule = FRAME(scene).terrain.cliff_patches;
    real cliff = saturate((point.normal.y + 0.08f * (noise - 0.5f)) * rule.x + rule.y);
    real4 shares = make4(mix(point.color.x, FRAME(scene).terrain.layers[0].density_cliff.y, cliff),
                         mix(point.color.y, FRAME(scene).terrain.layers[1].density_cliff.y, cliff),
                         mix(point.color.z, FRAME(scene).terrain.layers[2].density_cliff.y, cliff),
                         mix(point.color.w, FRAME(scene).terrain.layers[3].density_cliff.y, cliff));
    real least = FAINTEST_LAYER * max(max(shares.x, shares.y), max(shares.z, shares.w));
    return make4(shares.x - least, shares.y - least, shares.z - least, shares.w - least);
}

// At the lip of a cliff the smooth normal still points up, so the triangle's own has a say too.
FN real3 axis_weights(Point point) {
    real3 normal = add3(point.normal, point.hit.face_normal);
    real3 facing = make3(abs(normal.x), abs(normal.y), abs(normal.z));
    return sub3(facing, all3(FAINTEST_AXIS * max(max(facing.x, facing.y), facing.z)));
}

// How far the height falls over a step along the ground.
FN real drop_over(real2 step_taken, real3 face_normal) {
    return (face_normal.x * step_taken.x + face_normal.z * step_taken.y) / max(face_normal.y, 1e-4f);
}

// A vertex's coordinates are its x and z.
FN Footprint project_along(Point point, int axis) {
    Footprint above = point.uv;
    if (axis == 1) {
        return above;
    }
    Footprint side;
    side.uv = make2(axis == 0 ? above.uv.y : above.uv.x, -point.mesh_position.y);
    side.dx = make2(axis == 0 ? above.dx.y : above.dx.x, drop_over(above.dx, point.hit.face_normal));
    side.dy = make2(axis == 0 ? above.dy.y : above.dy.x, drop_over(above.dy, point.hit.face_normal));
    return side;
}

// A tilt to the right of a map's image and up it, in the world.
FN real3 tilt_along(real right, real up, int axis) {
    if (axis == 1) {
        return make3(right, 0.0f, -up);
    }
    return axis == 0 ? make3(0.0f, up, right) : make3(right, up, 0.0f);
}

FN Footprint place_tile(Footprint metres, float density, whole band) {
    real shift = to_real(band);
    Footprint footprint;
    footprint.uv = make2(metres.uv.x * density + 0.7549f * shift, metres.uv.y * density + 0.5698f * shift);
    footprint.dx = make2(metres.dx.x * density, metres.dx.y * density);
    footprint.dy = make2(metres.dy.x * density, metres.dy.y * density);
    return footprint;
}

FN Blend add_reading(Scene scene, Blend blend, int material, Footprint footprint, int axis, real weight) {
    float4 factors = TABLE(scene, materials)[material].factors;
    real3 color = xyz(TABLE(scene, materials)[material].base_color);
    real metallic = wide(factors.x);
    real roughness = wide(factors.y);
    for (int maps = TABLE(scene, materials)[material].bits.y; maps != 0; maps &= maps - 1) {
        int map = lowest_bit(maps);
        real4 texel = filter_material_map(scene, material, map, footprint);
        if (map == MAP_BASE_COLOR) {
            real relief = (0.2f + 0.8f * texel.w) * (0.2f + 0.8f * texel.w);
            color = mul3(color, xyz(texel));
            weight *= relief * relief;
        } else if (map == MAP_METALLIC_ROUGHNESS) {
            roughness *= texel.y;
            metallic *= texel.z;
        } else {
            real3 tilt = tilt_along(2.0f * texel.x - 1.0f, 2.0f * texel.y - 1.0f, axis);
            blend.bump = add_scaled3(blend.bump, tilt, weight * factors.z);
        }
    }
    blend.color = add_scaled3(blend.color, color, weight);
    blend.metallic += metallic * weight;
    blend.roughness += roughness * weight;
    blend.weight += weight;
    return blend;
}

FN Blend add_layer(Scene scene, Blend blend, Point point, Patches patches, int layer, real layer_weight) {
    int material = FRAME(scene).terrain.layers[layer].material.x;
    float density = FRAME(scene).terrain.layers[layer].density_cliff.x;
    real3 axes = axis_weights(point);
    for (int axis = 0; axis < 3; axis++) {
        real weight = layer_weight * max(axis == 0 ? axes.x : (axis == 1 ? axes.y : axes.z), 0.0f);
        int readings = any_lane(weight * patches.other_share > 0.0f) ? 2 : (any_lane(weight > 0.0f) ? 1 : 0);
        for (int reading = 0; reading < readings; reading++) {
            Footprint footprint =
                place_tile(project_along(point, axis), density, reading == 0 ? patches.band : patches.other_band);
            real share = reading == 0 ? 1.0f - patches.other_share : patches.other_share;
            blend = add_reading(scene, blend, material, footprint, axis, weight * share);
        }
    }
    return blend;
}

// Lanes that are not `wanted` come out black.
FN Surface find_terrain_surface(Scene scene, Point point, mask wanted) {
    float4 rule = FRAME(scene).terrain.cliff_patches;
    // Turned, so that the noise does not line up with the tiles, and sheared, so that it changes up a cliff too.
    real3 place = scale3(point.mesh_position, rule.z);
    real noise =
        plane_noise(0.8f * place.x + 0.6f * place.z + 0.7f * place.y, 0.8f * place.z - 0.6f * place.x).value;
    Patches patches = find_patches(noise);
    real4 weights = layer_weights(scene, point, noise);

    Blend blend;
    blend.color = all3(0.0f);
    blend.bump = all3(0.0f);
    blend.metallic = wide(0.0f);
    blend.roughness = wide(0.0f);
    blend.weight = wide(1e-20f);
    for (int layer = 0; layer < TERRAIN_LAYERS; layer++) {
        real weight = layer < 2 ? (layer == 0 ? weights.x : weights.y) : (layer == 2 ? weights.z : weights.w);
        weight = choose(wanted, max(weight, 0.0f), 0.0f);
        if (any_lane(weight > 0.0f)) {
            blend = add_layer(scene, blend, point, patches, layer, weight);
        }
    }

    // Paler patches are warmer too, as where the ground is dry.
    real share = 1.0f / blend.weight;
    real pallor = rule.w * (noise - 0.5f);
    Surface surface;
    surface.base_color = mul3(scale3(blend.color, share), add_scaled3(all3(1.0f), make3(1.9f, 1.3f, 0.7f), pallor));
    surface.normal = normalize3(add_scaled3(point.normal, blend.bump, share));
    surface.relief = all3(0.0f);
    surface.metallic = blend.metallic * share;
    surface.roughness = max(blend.roughness * share, MIN_ROUGHNESS);
    surface.emissive = all3(0.0f);
    surface.alpha = wide(1.0f);
    surface.occlusion = wide(1.0f);
    surface.baked = make4(0.0f, 0.0f, 0.0f, 1.0f);
    surface.team_share = wide(0.0f);
    surface.flags = to_whole(wide(0.0f));
    return surface;
}

#endif
