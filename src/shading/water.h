// Water has no triangles. A fragment below its level is shaded where its ray crosses that level, in the colour that
// comes up through the depth between. So shores are exact to the pixel, hulls and waders sink into it, and nothing
// is lit twice.
#ifndef SANDTABLE_SHADING_WATER_H
#define SANDTABLE_SHADING_WATER_H

#include "shading/fog.h"
#include "shading/material.h"
#include "shading/noise.h"

#define WATER_ROUGHNESS 0.16f

// 0 where the water does not cover the hit.
FN real water_depth(Scene scene, Hit hit) {
    float4 water = FRAME(scene).water.level_clarity_shore_on;
    return choose(hit.to_eye.y > 0.0f, max(water.x - hit.position.y, 0.0f) * water.w, 0.0f);
}

// Refraction bends every ray steeply down, so the depth stands for the length of its path.
FN real water_clearness(Scene scene, real depth) {
    return saturate(1.0f - depth * FRAME(scene).water.level_clarity_shore_on.y);
}

// Fog is read where the ray meets the water, which may be in sight when the bed is not. Over an unexplored bed the
// water is therefore as deep as makes no difference.
FN real known_depth(Scene scene, Hit hit, real depth) {
    if (FRAME(scene).fog.last_cell_eased_on.w == 0.0f) {
        return depth;
    }
    float4 water = FRAME(scene).water.level_clarity_shore_on;
    real bottomless = max(depth, 4.0f / max(min(water.y, water.z), 1e-6f));
    real explored = sight_at(scene, hit.position.x, hit.position.z).y;
    return choose(depth > 0.0f, mix(bottomless, depth, explored), depth);
}

FN Hit rise_to_water(Hit hit, real depth) {
    hit.position = add_scaled3(hit.position, hit.to_eye, depth / max(hit.to_eye.y, 1e-6f));
    hit.face_normal = choose3(depth > 0.0f, make3(0.0f, 1.0f, 0.0f), hit.face_normal);
    return hit;
}

// Adds noise that is turned and shrunk by the complex number (a, b), and drifts along its own x. Both are whole,
// so that it keeps the period. It fades out before it is as fine as a pixel.
FN Noise add_ripples(Noise sum, real2 place, float a, float b, float drift, float strength, real pixel) {
    Noise noise = plane_noise(a * place.x + b * place.y + drift, a * place.y - b * place.x);
    real fineness = sqrt(a * a + b * b);
    real share = strength * saturate(1.5f - 3.0f * pixel * fineness);
    sum.value += share * (noise.value - 0.5f);
    sum.slope.x += share / fineness * (a * noise.slope.x - b * noise.slope.y);
    sum.slope.y += share / fineness * (a * noise.slope.y + b * noise.slope.x);
    return sum;
}

// Its value lies about 0.
FN Noise find_waves(Scene scene, Hit hit) {
    float4 waves = FRAME(scene).water.waves;
    real pixel = level_pixel_size(scene, hit) * waves.z;
    real2 place = make2(hit.position.x * waves.z + waves.x, hit.position.z * waves.z + waves.y);
    Noise sum;
    sum.value = wide(0.0f);
    sum.slope = make2(0.0f, 0.0f);
    sum = add_ripples(sum, place, 1.0f, 1.0f, waves.w, 0.4f, pixel);
    // Longer waves bend the shorter ones, which hides the noise's lattice.
    place = make2(place.x + 0.3f * sum.value, place.y - 0.2f * sum.value);
    sum = add_ripples(sum, place, -3.0f, 1.0f, 2.0f * waves.w, 0.4f, pixel);
    return add_ripples(sum, place, 2.0f, -7.0f, 3.0f * waves.w, 0.35f, pixel);
}

// The water over an unlit surface is lit all the same, so the surface's colour comes up through it as a glow.
FN Surface light_if_wet(Surface surface, mask wet) {
    mask changes = both(wet, (surface.flags & (MATERIAL_UNLIT | MATERIAL_ADDITIVE)) == MATERIAL_UNLIT);
    surface.emissive = choose3(changes, surface.base_color, surface.emissive);
    surface.base_color = choose3(changes, all3(0.0f), surface.base_color);
    surface.flags = choose_whole(changes, surface.flags - MATERIAL_UNLIT, surface.flags);
    return surface;
}

// `hit` has risen to the water.
FN Surface submerge(Scene scene, Surface surface, Hit hit, real depth) {
    WaterConstants water = FRAME(scene).water;
    Noise waves = find_waves(scene, hit);
    real offshore = depth * water.level_clarity_shore_on.z;
    real cover = smoothstep(0.0f, 1.0f, offshore);
    real clear = water_clearness(scene, depth);

    // What lies beneath is wet, and so darker, and the waves gather the light on it into bright lines.
    real caustic = saturate(1.0f - 9.0f * abs(waves.value));
    real through = clear * clear * clear * mix(1.0f, 0.55f + water.deep_slope.w * caustic * caustic, cover);
    real3 body = mix3(xyz(water.deep_slope), xyz(water.shallow_foam), clear * clear);
    // Crests are paler, and their backs mirror the low sky. Both are overdone, or deep water would look flat.
    real back = smoothstep(0.0f, 0.6f, waves.slope.x * hit.to_eye.x + waves.slope.y * hit.to_eye.z);
    body = add_scaled3(body, add3(xyz(water.shallow_foam), all3(0.25f)), 0.5f * water.deep_slope.w * back * back);
    body = scale3(body, 1.0f + 1.5f * water.deep_slope.w * waves.value * (1.0f - clear));
    real scattered = choose(has_flag(surface.flags, MATERIAL_ADDITIVE), 0.0f, 1.0f - clear * clear * clear);
    real3 color = add_scaled3(scale3(surface.base_color, through), body, scattered);

    // Foam lies along the shore, and frays into lace further out.
    real edge = saturate(4.0f * (0.5f - offshore + waves.value));
    real lace = caustic * caustic * saturate(1.0f - 0.4f * offshore);
    real foam = water.shallow_foam.w * saturate(5.0f * offshore) * max(0.7f * edge, lace);
    real3 normal = make3(-water.deep_slope.w * waves.slope.x, 1.0f, -water.deep_slope.w * waves.slope.y);
    mask wet = depth > 0.0f;
    surface.base_color = choose3(wet, mix3(color, all3(0.8f), foam), surface.base_color);
    surface.normal = choose3(wet, normalize3(mix3(surface.normal, normal, cover)), surface.normal);
    surface.emissive = choose3(wet, scale3(surface.emissive, through), surface.emissive);
    surface.roughness = mix(surface.roughness, mix(WATER_ROUGHNESS, 1.0f, foam), cover);
    surface.relief = scale3(surface.relief, 1.0f - cover);
    surface.metallic *= 1.0f - cover;
    surface.occlusion = mix(surface.occlusion, 1.0f, cover);
    return surface;
}

#endif
