// What shows where nothing is drawn.
#ifndef SANDTABLE_SHADING_SKYBOX_H
#define SANDTABLE_SHADING_SKYBOX_H

#include "shading/shade.h"

// How far away the sky is, for distance fog.
#define SKY_DISTANCE 1e5f

// A disc about two degrees wide, in a halo. The light itself reaches surfaces directly, so this is only for show.
FN real3 sun_glow(Scene scene, real3 direction) {
    if (FRAME(scene).lights.x == 0) {
        return all3(0.0f);
    }
    LightRecord sun = TABLE(scene, lights)[0];
    real3 offset = sub3(direction, xyz(sun.axis_cone_offset));
    real squared = dot3(offset, offset);
    real disc = 1.0f - smoothstep(2e-4f, 4e-4f, squared);
    real halo = 0.3f / (1.0f + 600.0f * squared) + 0.06f / (1.0f + 8.0f * squared);
    return scale3(xyz(sun.color_cone_scale), (8.0f * disc + halo) * smoothstep(-0.03f, 0.03f, direction.y));
}

// Below the horizon the sky stands in for ground, so it takes the fog of war of the place where its ray meets
// y = 0. That is black beyond the battlefield, from which the sky above fades in.
FN real3 shroud_sky(Scene scene, real3 radiance, real3 origin, real3 direction) {
    if (FRAME(scene).fog.last_cell_eased_on.w == 0.0f) {
        return radiance;
    }
    real drop = max(origin.y - FRAME(scene).environment.skybox.z, 0.0f);
    real3 ground = add_scaled3(origin, direction, drop / max(-direction.y, 1e-6f));
    return choose3(direction.y < 0.0f, apply_fog(scene, radiance, ground),
                   scale3(radiance, smoothstep(0.0f, 0.15f, direction.y)));
}

// Premultiplied radiance.
FN real4 shade_background(Scene scene, real2 pixel) {
    float4 plain = FRAME(scene).background;
    float4 skybox = FRAME(scene).environment.skybox;
    if (skybox.x == 0.0f) {
        return make4(plain.x, plain.y, plain.z, plain.w);
    }
    Rays rays = FRAME(scene).rays;
    real3 origin = across_pixels(rays.origin, rays.origin_dx, rays.origin_dy, pixel);
    real3 direction = normalize3(across_pixels(rays.direction, rays.direction_dx, rays.direction_dy, pixel));
    real3 sky = all3(0.0f);
    if (skybox.y > 0.0f) {
        sky = add_scaled3(gradient_radiance(scene, direction.y, wide(0.0f)), sun_glow(scene, direction), skybox.y);
    }
    if (FRAME(scene).environment.turn_gain_unit.z > 0.0f) {
        sky = add3(sky, map_radiance(scene, direction));
    }
    sky = veil_ray(scene, sky, wide(skybox.x), origin.y, direction.y, wide(SKY_DISTANCE));
    sky = shroud_sky(scene, make3(storable(sky.x), storable(sky.y), storable(sky.z)), origin, direction);
    sky = add_scaled3(sky, xyz(plain), 1.0f - skybox.x);
    return make4(storable(sky.x), storable(sky.y), storable(sky.z), 1.0f);
}

#endif
