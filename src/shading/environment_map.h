// Reading the frame's environment map. Directions are in the world, and results include the map's intensity.
#ifndef SANDTABLE_SHADING_ENVIRONMENT_MAP_H
#define SANDTABLE_SHADING_ENVIRONMENT_MAP_H

#include "shading/brdf.h"
#include "shading/panorama.h"
#include "shading/scene.h"

FN real3 turn_to_map(Scene scene, real3 direction) {
    float4 turn = FRAME(scene).environment.turn_gain_unit;
    return make3(turn.x * direction.x - turn.y * direction.z, direction.y,
                 turn.x * direction.z + turn.y * direction.x);
}

FN real3 read_environment(Scene scene, real2 at, real weight) {
    real3 texel = filter_radiance(environment_texels(scene, to_whole(at.x), to_whole(at.y)), at);
    return scale3(texel, weight * FRAME(scene).environment.turn_gain_unit.w);
}

// The radiance of white matte paint.
FN real3 map_diffuse(Scene scene, real3 normal) {
    real3 sum = diffuse_light_at(FRAME(scene).environment.diffuse, turn_to_map(scene, normal));
    return scale3(make3(max(sum.x, 0.0f), max(sum.y, 0.0f), max(sum.z, 0.0f)),
                  FRAME(scene).environment.turn_gain_unit.z);
}

// On a curved surface the lobe must span the pixel, or glints would flicker: Kaplanyan and others, "Filtering
// Distributions of Normals for Shading Antialiasing", 2016.
FN real reflection_level(real roughness, real normal_variance) {
    real spanning = min(sqrt(sqrt(roughness * roughness * roughness * roughness + normal_variance)), 1.0f);
    return (spanning - CUBE_MIRROR_ROUGHNESS) * (to_float(CUBE_ROUGHEST) / (1.0f - CUBE_MIRROR_ROUGHNESS));
}

// `direction` may have any length.
FN real3 read_cube(Scene scene, real3 direction, real level) {
    level = clamp(level, 0.0f, to_float(CUBE_LEVELS - 1));
    real finer = min(floor(level), to_float(CUBE_LEVELS - 2));
    CubePlace place = cube_place(turn_to_map(scene, direction));
    return add3(read_environment(scene, cube_in_sheet(place, finer), 1.0f - (level - finer)),
                read_environment(scene, cube_in_sheet(place, finer + 1.0f), level - finer));
}

// The mean radiance over the specular lobe. The cube has that for a view from head on. From the side, the lobe is a
// narrower core that leans from `mirror` towards the normal, and a tail that is much like the `diffuse` light. The
// constants are a fit to brute-force integrals over four panoramas; masking widens the roughest lobes.
FN real3 map_reflection(Scene scene, Brdf brdf, real3 mirror, real3 diffuse) {
    real alpha = brdf.roughness * brdf.roughness;
    real grazing = 1.0f - brdf.n_dot_v;
    real squeeze = grazing * (1.0f - alpha);
    real sine = sqrt(1.0f - brdf.n_dot_v * brdf.n_dot_v);
    real tail = alpha * (1.0f - brdf.alpha_squared) * (2.2f * alpha * sine + 0.45f * squeeze);
    real lean = brdf.alpha_squared + 0.85f * alpha * squeeze + 0.17f * tail;
    real level = reflection_level(brdf.roughness * (1.0f - 0.6f * squeeze) - 0.1f * tail, brdf.normal_variance);
    level += 1.1f * brdf.alpha_squared * grazing * grazing;
    return mix3(read_cube(scene, mix3(mirror, brdf.normal, lean), level), diffuse, tail);
}

// atan2(y, x) in turns, to 2e-6. Abramowitz and Stegun, 4.4.47.
FN real angle_in_turns(real y, real x) {
    real t = min(abs(x), abs(y)) / max(max(abs(x), abs(y)), 1e-30f);
    real s = t * t;
    real series = 0.9998660f + s * (-0.3302995f + s * (0.1801410f + s * (-0.0851330f + s * 0.0208351f)));
    real turns = t * series * 0.15915494f;
    turns = choose(abs(y) > abs(x), 0.25f - turns, turns);
    turns = choose(x < 0.0f, 0.5f - turns, turns);
    return choose(y < 0.0f, -turns, turns);
}

FN real3 map_radiance(Scene scene, real3 direction) {
    float4 size = FRAME(scene).environment.panorama_size;
    real3 d = turn_to_map(scene, direction);
    real2 uv = make2(0.5f + angle_in_turns(d.z, d.x), 2.0f * angle_in_turns(sqrt(d.x * d.x + d.z * d.z), d.y));
    return read_environment(scene, panorama_in_sheet(uv, size.x, size.y), wide(1.0f));
}

#endif
