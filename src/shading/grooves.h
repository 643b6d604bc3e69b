// A normal map tilts a surface's slopes, but they still lie in the surface, which hides part of their sky. Each is
// taken for one side of a V-shaped groove (Torrance and Sparrow, "Theory for Off-Specular Reflection from Roughened
// Surfaces", 1967), so that a bumpy surface catches no more light than falls on it.
#ifndef SANDTABLE_SHADING_GROOVES_H
#define SANDTABLE_SHADING_GROOVES_H

#include "shading/brdf.h"

STRUCT(Groove) {
    real open, mirror_open; // The shares of the diffuse and the specular lobe that leave it,
    real3 skyward, mirror;  // and about which way they go.
};

FN Groove no_groove(Brdf brdf) {
    Groove groove;
    groove.open = wide(1.0f);
    groove.mirror_open = wide(1.0f);
    groove.skyward = brdf.normal;
    groove.mirror = sub3(scale3(brdf.normal, 2.0f * dot3(brdf.normal, brdf.to_eye)), brdf.to_eye);
    return groove;
}

FN mask has_relief(Brdf brdf) {
    return dot3(brdf.relief, brdf.relief) > 0.0f;
}

// The groove's mouth is to its sides as the cosine of their slope. A lobe that points into the surface escapes, if
// at all, along the horizon.
FN Groove find_groove(Brdf brdf) {
    Groove groove = no_groove(brdf);
    real3 level = sub3(brdf.normal, brdf.relief);
    real rise = choose(has_relief(brdf), dot3(groove.mirror, level), 1.0f);
    groove.open = max(1.0f - 0.5f * dot3(brdf.relief, brdf.relief), 0.01f);
    groove.mirror_open = mix(saturate(2.0f * groove.open * rise * rough_inverse(brdf.n_dot_v)), groove.open,
                             brdf.roughness * brdf.roughness);
    groove.skyward =
        choose3(has_relief(brdf), rough_normalize3(mix3(level, brdf.normal, groove.open)), brdf.normal);
    groove.mirror = add_scaled3(groove.mirror, level, max(-rise, 0.0f));
    return groove;
}

// The radiance of the groove's other side, which is lit alike, after any number of bounces between the two.
FN real3 groove_radiance(Groove groove, Brdf brdf, real3 diffuse_light, real3 specular_light) {
    real3 diffuse = sub3(brdf.diffuse, mul3(brdf.diffuse, brdf.reflectance));
    real3 once = scale3(add3(mul3(diffuse, diffuse_light), mul3(brdf.reflectance, specular_light)), groove.open);
    real3 lost = add_scaled3(all3(1.0f), add3(diffuse, brdf.reflectance), groove.open - 1.0f);
    return mul3(once, make3(rough_inverse(max(lost.x, 0.01f)), rough_inverse(max(lost.y, 0.01f)),
                            rough_inverse(max(lost.z, 0.01f))));
}

#endif
