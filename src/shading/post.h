// The composite with post-processing: exposure, bloom, grading, the vignette, and then tone mapping.
#ifndef SANDTABLE_SHADING_POST_H
#define SANDTABLE_SHADING_POST_H

#include "shading/composite.h"
#include "shading/post_records.h"

#include <sandtable/pass.h>

// Exposed light that every tone mapper shows close to its top.
#define NEARLY_WHITE 4.0f

// Bilinear, from input 0, which is bloom at half the size.
FN real3 read_glow(Pass pass) {
    real right = 0.75f - 0.5f * to_real(pass.x & 1);
    real4 upper = mix4(read_coarser(pass, 0, -1, -1), read_coarser(pass, 0, 1, -1), right);
    real4 lower = mix4(read_coarser(pass, 0, -1, 1), read_coarser(pass, 0, 1, 1), right);
    return mix3(xyz(upper), xyz(lower), 0.75f - 0.5f * to_real(pass.y & 1));
}

// Added light can overflow a half-float target, and a custom effect can take away too much.
FN real3 bounded_light(real3 light) {
    return make3(clamp(light.x, 0.0f, 1e6f), clamp(light.y, 0.0f, 1e6f), clamp(light.z, 0.0f, 1e6f));
}

FN real raise(real x, float power) {
    return choose(x > 0.0f, exp2(min(log2(max(x, 1e-30f)) * power, 20.0f)), 0.0f);
}

FN real3 grade(real3 light, real3 lift, PostConstants post) {
    real3 color = bounded_light(add3(mul3(light, xyz(post.gain_saturation)), lift));
    if (post.power_on.w != 0.0f) {
        color = make3(raise(color.x, post.power_on.x), raise(color.y, post.power_on.y),
                      raise(color.z, post.power_on.z));
    }
    real grey = dot3(color, make3(0.2126f, 0.7152f, 0.0722f));
    return bounded_light(mix3(all3(grey), color, post.gain_saturation.w));
}

FN real vignette(real2 pixel, PostConstants post) {
    real2 offset = make2(pixel.x * post.pixel_size.x - 0.5f, pixel.y * post.pixel_size.y - 0.5f);
    real reach = sqrt(offset.x * offset.x + offset.y * offset.y);
    return 1.0f - post.vignette.x * smoothstep(post.vignette.y, post.vignette.z, reach);
}

// From exposed light to the target's values.
FN real3 develop(Pass pass, real3 light, real3 lift, PostConstants post, float tone_mapper) {
    real3 color = bounded_light(light);
    if (post.lift_on.w != 0.0f) {
        color = grade(color, lift, post);
    }
    if (post.vignette.x != 0.0f) {
        color = scale3(color, vignette(pass_center(pass), post));
    }
    color = tone_map(color, tone_mapper);
    return make3(encode_gamma(color.x), encode_gamma(color.y), encode_gamma(color.z));
}

// Where no surface covers a pixel, glow has to bring its own alpha: the least that shows it in full over black.
FN real4 add_halo(real3 color, real alpha, real3 halo) {
    real3 sum = mix3(halo, color, alpha);
    real total = mix(max(max(halo.x, halo.y), halo.z), 1.0f, alpha);
    real3 straight = choose3(both(alpha < 1.0f, 0.5f / 255.0f < total), scale3(sum, 1.0f / total), color);
    return make4(straight.x, straight.y, straight.z, total);
}

// Takes premultiplied radiance and FrameConstants.tone, and gives straight alpha.
FN real4 composite(Pass pass, real4 radiance, PostConstants post, float4 tone) {
    real alpha = saturate(radiance.w);
    real3 light = scale3(xyz(radiance), tone.x / max(radiance.w, 1e-4f));
    real3 glow = all3(0.0f);
    if (post.glow.x != 0.0f) {
        glow = scale3(read_glow(pass), post.glow.x);
        light = add3(light, glow);
    }
    real3 color = develop(pass, light, xyz(post.lift_on), post, tone.y);
    if (any_lane(alpha < 1.0f)) {
        // Additive surfaces have more light than their alpha can carry, like glow. Lift would veil the background.
        real3 loose = add3(glow, bounded_light(add_scaled3(all3(-NEARLY_WHITE * alpha), xyz(radiance), tone.x)));
        return add_halo(color, alpha, develop(pass, loose, all3(0.0f), post, tone.y));
    }
    return make4(color.x, color.y, color.z, alpha);
}

#endif
