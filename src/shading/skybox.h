// What shows where nothing is drawn.
#ifndef SANDTABLE_SHADING_SKYBOX_H
#define SANDTABLE_SHADING_SKYBOX_H

#include "shading/shade.h"

// The most distance fog that lies before the sky, in metres.
#define SKY_DISTANCE 5000.0f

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

// Below the horizon the sky stands in for ground, so both kinds of fog take it to be where its ray meets y = 0.
FN real sky_reach(Scene scene, real3 origin, real3 direction) {
    real drop = origin.y - FRAME(scene).environment.skybox.z;
    return choose(both(direction.y<0.0f, drop> 0.0f), drop / max(-direction.y, 1e-6f), 1e9f);
}

// The fog of war is black beyond the battlefield, and the sky above fades in from that.
FN real3 shroud_sky(Scene scene, real3 radiance, real3 place, real slope) {
    if (FRAME(scene).fog.last_cell_eased_on.w == 0.0f) {
        return radiance;
    }
    return choose3(slope < 0.0f, apply_fog(scene, radiance, place),
                   scale3(radiance, smoothstep(0.0f, 0.15f, slope)));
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
    if (has_environment_map(scene)) {
        sky = add3(sky, map_radiance(scene, direction));
    }
    real reach = sky_reach(scene, origin, direction);
    sky = veil_ray(scene, sky, wide(skybox.x), origin.y, direction.y, min(reach, SKY_DISTANCE));
    sky = make3(storable(sky.x), storable(sky.y), storable(sky.z));
    sky = shroud_sky(scene, sky, add_scaled3(origin, direction, reach), direction.y);
    sky = add_scaled3(sky, xyz(plain), 1.0f - skybox.x);
    return make4(storable(sky.x), storable(sky.y), storable(sky.z), 1.0f);
}

#endif
