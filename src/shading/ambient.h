// Light from all round: an environment map, or a gradient from the ground through the horizon to the sky, linear in
// a direction's y. While one fades into the other, there are both.
#ifndef SANDTABLE_SHADING_AMBIENT_H
#define SANDTABLE_SHADING_AMBIENT_H

#include "shading/environment_map.h"
#include "shading/grooves.h"

// The gradient is horizon + y * odd + |y| * even. `blur` runs from the gradient itself, at 0, to its convolution
// with the cosine lobe, at 1, which takes y to 2y/3 and, to second order in spherical harmonics, |y| to
// (27 + 15 y^2) / 64.
FN real3 gradient_radiance(Scene scene, real y, real blur) {
    real odd = y * mix(1.0f, 2.0f / 3.0f, blur);
    real even = mix(abs(y), (27.0f + 15.0f * y * y) / 64.0f, blur);
    real3 radiance = scale3(xyz(FRAME(scene).horizon), 1.0f - even);
    radiance = add_scaled3(radiance, xyz(FRAME(scene).sky), 0.5f * (even + odd));
    return add_scaled3(radiance, xyz(FRAME(scene).ground), 0.5f * (even - odd));
}

// The radiance of white matte paint.
FN real3 ambient_diffuse(Scene scene, real3 normal) {
    real3 radiance = gradient_radiance(scene, normal.y, wide(1.0f));
    return has_environment_map(scene) ? add3(radiance, map_diffuse(scene, normal)) : radiance;
}

// The mean radiances over a surface's two lobes.
STRUCT(Ambient) {
    real3 diffuse, specular;
};

FN Ambient find_ambient(Scene scene, Brdf brdf) {
    bool grooved = any_lane(has_relief(brdf));
    Groove groove = grooved ? find_groove(brdf) : no_groove(brdf);
    // A rough lobe leans from the mirror direction towards the normal.
    real blur = brdf.roughness * brdf.roughness;
    Ambient ambient;
    ambient.diffuse = gradient_radiance(scene, groove.skyward.y, wide(1.0f));
    ambient.specular = gradient_radiance(scene, mix(groove.mirror.y, brdf.normal.y, blur), blur);
    if (has_environment_map(scene)) {
        real3 diffuse = map_diffuse(scene, groove.skyward);
        ambient.diffuse = add3(ambient.diffuse, diffuse);
        ambient.specular = add3(ambient.specular, map_reflection(scene, brdf, groove.mirror, diffuse));
    }
    if (grooved) {
        real3 opposite = groove_radiance(groove, brdf, ambient.diffuse, ambient.specular);
        ambient.diffuse = mix3(ambient.diffuse, opposite, 1.0f - groove.open);
        ambient.specular = mix3(ambient.specular, opposite, 1.0f - groove.mirror_open);
    }
    return ambient;
}

// A lightmap has no directions, so reflections are only dimmed, by as much as it is darker than the open sky.
FN Ambient bake_ambient(Ambient ambient, real3 baked) {
    real open = max(dot3(ambient.diffuse, all3(1.0f)), 1e-9f);
    ambient.specular = scale3(ambient.specular, min(dot3(baked, all3(1.0f)) / open, 1.0f));
    ambient.diffuse = baked;
    return ambient;
}

// What hides the sky also bounces its light back, in about the surface's own colour. Jimenez and others, "Practical
// Real-Time Strategies for Accurate Indirect Occlusion", 2016.
FN real3 add_bounces(real open, real3 albedo) {
    real gain = open * (2.7552f + open * (2.0404f * open - 4.7951f));
    real3 fit = add_scaled3(all3(open * (0.6903f + open * (0.6417f - 0.3324f * open))), albedo, gain);
    return make3(clamp(fit.x, open, 1.0f), clamp(fit.y, open, 1.0f), clamp(fit.z, open, 1.0f));
}

// A narrow lobe escapes along the normal, and is blocked at a grazing angle. Lagarde and de Rousiers, "Moving
// Frostbite to Physically Based Rendering", 2014.
FN real specular_occlusion(Brdf brdf, real open) {
    return saturate(pow(brdf.n_dot_v + open, exp2(-16.0f * brdf.roughness * brdf.roughness - 1.0f)) - 1.0f + open);
}

// `open` is the cosine-weighted share of the hemisphere that nothing hides.
FN real3 reflect_ambient(Ambient ambient, Brdf brdf, real open) {
    real3 specular = specular_albedo(brdf);
    real3 diffuse = sub3(brdf.diffuse, mul3(brdf.diffuse, specular));
    if (any_lane(open < 1.0f)) {
        diffuse = mul3(diffuse, add_bounces(open, brdf.diffuse));
        specular = mul3(specular, add_bounces(specular_occlusion(brdf, open), brdf.reflectance));
    }
    return add3(mul3(diffuse, ambient.diffuse), mul3(specular, ambient.specular));
}

#endif
