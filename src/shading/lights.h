// Direct light from the frame's directional, point and spot lights.
#ifndef SANDTABLE_SHADING_LIGHTS_H
#define SANDTABLE_SHADING_LIGHTS_H

#include "shading/brdf.h"
#include "shading/geometry.h"
#include "shading/shadow.h"

// A light is taken to be at least 1 cm away, so that a surface through it stays finite.
#define MIN_LIGHT_DISTANCE_SQUARED 1e-4f

// No more than `most_sun` of the first arrives. Two shadows of one sun are mostly one shadow, so the darker counts.
FN real3 reflect_directional_lights(Scene scene, Brdf brdf, Hit hit, mask receives_shadow, real most_sun) {
    real3 radiance = all3(0.0f);
    for (int index = 0; index < FRAME(scene).lights.x; index++) {
        LightRecord light = TABLE(scene, lights)[index];
        real3 to_light = xyz(light.axis_cone_offset);
        real share = wide(1.0f);
        if (index == 0) {
            mask wanted = both(receives_shadow, dot3(brdf.normal, to_light) > 0.0f);
            share = sunlight(scene, hit.position, hit.face_normal, dot3(hit.face_normal, to_light), wanted);
            share = min(share, most_sun);
        }
        radiance = add_scaled3(radiance, mul3(reflect_light(brdf, to_light), xyz(light.color_cone_scale)), share);
    }
    return radiance;
}

FN real3 add_local_light(real3 radiance, LightRecord light, Brdf brdf, real3 position) {
    real3 offset = sub3(xyz(light.position_falloff), position);
    real distance_squared = max(dot3(offset, offset), MIN_LIGHT_DISTANCE_SQUARED);
    real of_range = distance_squared * light.position_falloff.w;
    if (!any_lane(of_range < 1.0f)) {
        return radiance;
    }
    real inverse_distance = inversesqrt(distance_squared);
    real3 to_light = scale3(offset, inverse_distance);
    real cosine = dot3(xyz(light.axis_cone_offset), to_light);
    real cone = saturate(cosine * light.color_cone_scale.w + light.axis_cone_offset.w);
    real root = saturate(1.0f - of_range * of_range) * cone * inverse_distance;
    return add_scaled3(radiance, mul3(reflect_light(brdf, to_light), xyz(light.color_cone_scale)), root * root);
}

// All lanes must lie in the cell at (column, row).
FN real3 reflect_local_lights(Scene scene, Brdf brdf, real3 position, int column, int row) {
    word4 grid = FRAME(scene).lights;
    real3 radiance = all3(0.0f);
    for (int word = 0; word < grid.y; word++) {
        int bits = TABLE(scene, light_bits)[column * grid.y + word] &
                   TABLE(scene, light_bits)[(grid.z + row) * grid.y + word];
        for (; bits != 0; bits &= bits - 1) {
            LightRecord light = TABLE(scene, lights)[grid.x + 32 * word + lowest_bit(bits)];
            radiance = add_local_light(radiance, light, brdf, position);
        }
    }
    return radiance;
}

#endif
