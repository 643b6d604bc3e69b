// Haze whose density falls exponentially with height, integrated along the ray in closed form.
#ifndef SANDTABLE_SHADING_DISTANCE_FOG_H
#define SANDTABLE_SHADING_DISTANCE_FOG_H

#include "shading/scene.h"

// Veils light from `reach` along a ray that starts at `height` and climbs by `slope` a metre. `opacity` is 0 for
// light that adds to what lies behind it, which has the fog's own glow already.
FN real3 veil_ray(Scene scene, real3 radiance, real opacity, real height, real slope, real reach) {
    float4 color = FRAME(scene).environment.fog_color_density;
    float4 shape = FRAME(scene).environment.fog_start_height_falloff;
    if (color.w == 0.0f) {
        return radiance;
    }
    real path = max(reach - shape.x, 0.0f);
    real first = (height + slope * shape.x - shape.y) * shape.z;
    real halvings = slope * path * shape.z;
    real span = max(abs(halvings), 0.004f);
    real densest = color.w * exp2(clamp(-first - min(halvings, 0.0f), -60.0f, 40.0f));
    real through = exp2(-densest * path * (1.0f - exp2(-span)) / (span * (0.6931472f * 0.6931472f)));
    return mix3(scale3(xyz(color), opacity), radiance, through);
}

// For light from `position`, under either projection.
FN real3 apply_distance_fog(Scene scene, real3 radiance, real opacity, real3 position, real3 to_eye) {
    real reach = -dot3(position, to_eye);
    return veil_ray(scene, radiance, opacity, position.y + to_eye.y * reach, -to_eye.y, reach);
}

#endif
