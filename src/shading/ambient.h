// Light from all round: a gradient from the ground through the horizon to the sky, linear in a direction's y.
#ifndef SANDTABLE_SHADING_AMBIENT_H
#define SANDTABLE_SHADING_AMBIENT_H

#include "shading/brdf.h"
#include "shading/scene.h"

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

FN real3 reflect_ambient(Scene scene, Brdf brdf) {
    // A rough lobe leans from the mirror direction towards the normal.
    real blur = brdf.roughness * brdf.roughness;
    real mirror_y = 2.0f * dot3(brdf.normal, brdf.to_eye) * brdf.normal.y - brdf.to_eye.y;
    real3 reflected = gradient_radiance(scene, mix(mirror_y, brdf.normal.y, blur), blur);
    real3 diffused = mul3(gradient_radiance(scene, brdf.normal.y, wide(1.0f)), brdf.diffuse);
    return add3(diffused, mul3(specular_albedo(brdf), sub3(reflected, diffused)));
}

#endif
