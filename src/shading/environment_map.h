// Reading the frame's environment map. Directions are in the world, and results include the map's intensity.
#ifndef SANDTABLE_SHADING_ENVIRONMENT_MAP_H
#define SANDTABLE_SHADING_ENVIRONMENT_MAP_H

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

// The mean radiance over a GGX lobe round `direction`, which may have any length.
FN real3 map_reflection(Scene scene, real3 direction, real roughness) {
    float last = to_float(CUBE_LEVELS - 1);
    real level = clamp((roughness - CUBE_MIRROR_ROUGHNESS) * (last / (1.0f - CUBE_MIRROR_ROUGHNESS)), 0.0f, last);
    real finer = min(floor(level), last - 1.0f);
    CubePlace place = cube_place(turn_to_map(scene, direction));
    return add3(read_environment(scene, cube_in_sheet(place, finer), 1.0f - (level - finer)),
                read_environment(scene, cube_in_sheet(place, finer + 1.0f), level - finer));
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
