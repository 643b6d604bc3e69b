// How a surface reflects light: the BRDF of the glTF 2.0 specification, appendix B.
#ifndef SANDTABLE_SHADING_BRDF_H
#define SANDTABLE_SHADING_BRDF_H

#include <sandtable/lanes.h>

#define INVERSE_PI 0.31830989f
#define DIELECTRIC_REFLECTANCE 0.04f

// The terms that are the same for every light.
STRUCT(Brdf) {
    real3 normal, to_eye;
    real3 diffuse, reflectance;
    real roughness, alpha_squared;
    real n_dot_v, view_masking;
    real normal_variance; // Over the pixel. It blurs an environment map's reflection.
    real3 relief;         // What a normal map has added to the normal.
    float bands;          // Steps of direct light, or 0 for none.
};

FN real smith_term(real cosine, real alpha_squared) {
    return rough_sqrt(alpha_squared + (1.0f - alpha_squared) * cosine * cosine);
}

// `style` is FrameConstants.style.
FN Brdf make_brdf(real3 normal, real3 to_eye, real3 base_color, real metallic, real roughness, float4 style) {
    Brdf brdf;
    roughness = mix(roughness, 1.0f, style.x);
    brdf.bands = style.y;
    brdf.normal = normal;
    brdf.to_eye = to_eye;
    brdf.diffuse = scale3(base_color, 1.0f - metallic);
    brdf.reflectance = mix3(all3(DIELECTRIC_REFLECTANCE), base_color, metallic);
    brdf.roughness = roughness;
    brdf.alpha_squared = roughness * roughness * roughness * roughness;
    brdf.n_dot_v = clamp(abs(dot3(normal, to_eye)), 1e-3f, 1.0f);
    brdf.view_masking = smith_term(brdf.n_dot_v, brdf.alpha_squared);
    brdf.normal_variance = wide(0.0f);
    brdf.relief = all3(0.0f);
    return brdf;
}

// Rounds up to a band, with a soft edge that keeps it from crawling.
FN real band(real cosine, float bands) {
    if (bands == 0.0f) {
        return cosine;
    }
    return (floor(cosine * bands) + smoothstep(0.0f, 0.08f, fract(cosine * bands))) / bands;
}

// The radiance towards the eye for each unit of irradiance from `to_light`.
FN real3 reflect_light(Brdf brdf, real3 to_light) {
    real3 halfway = normalize3(add3(brdf.to_eye, to_light));
    real n_dot_l = saturate(dot3(brdf.normal, to_light));
    real n_dot_h = saturate(dot3(brdf.normal, halfway));

    // GGX's distribution, times Heitz's height-correlated visibility.
    real spread = (1.0f - n_dot_h * n_dot_h) + n_dot_h * n_dot_h * brdf.alpha_squared;
    real masking = n_dot_l * brdf.view_masking + brdf.n_dot_v * smith_term(n_dot_l, brdf.alpha_squared);
    real specular = 0.5f * brdf.alpha_squared * rough_inverse(spread * spread * masking);

    // Schlick's Fresnel term shares the light out between the two lobes.
    real grazing = 1.0f - saturate(dot3(brdf.to_eye, halfway));
    real3 fresnel = mix3(brdf.reflectance, all3(1.0f), grazing * grazing * grazing * grazing * grazing);
    real3 lobes = add3(brdf.diffuse, mul3(fresnel, sub3(all3(specular), brdf.diffuse)));
    return scale3(lobes, band(n_dot_l, brdf.bands) * INVERSE_PI);
}

// The share of an even environment that the specular lobe reflects. Its three ratios are least-squares fits to the
// integral of reflect_light(): the light that runs into another facet, from this angle and from all, and the mean
// of Schlick's weight over the rest. What is blocked bounces on until it escapes: Kulla and Conty, "Revisiting
// Physically Based Shading at Imageworks", 2017.
FN real3 specular_albedo(Brdf brdf) {
    real r = brdf.roughness;
    real alpha = r * r;
    real v = max(brdf.n_dot_v, 0.02f);
    real blocked = alpha * (0.0203f + alpha * v * (0.8944f - 0.4601f * v));
    real sent = v * v * (1.0f - 1.5448f * r) + alpha * r * (0.8713f + 0.8424f * v - 0.5161f * r);

    real square = (1.0f - v) * (1.0f - v);
    real fifth = square * square * (1.0f - v);
    real grazing = (fifth + alpha * (1.5517f * fifth + 0.1554f * square)) *
                   rough_inverse(1.0f + alpha * (9.2504f * fifth + alpha * (1.7852f + 57.343f * square)));

    // Over all angles, Schlick's weight has a mean of 1 / 21, and alpha^2 / all_sent is blocked.
    real3 absorbed = scale3(sub3(all3(1.0f), brdf.reflectance), 20.0f / 21.0f);
    real all_sent = 0.45f + 1.27f * alpha * alpha;
    real3 bounces = add_scaled3(all3(all_sent - alpha * alpha), absorbed, alpha * alpha);
    real3 lost =
        mul3(absorbed, make3(rough_inverse(bounces.x), rough_inverse(bounces.y), rough_inverse(bounces.z)));
    return mul3(mix3(brdf.reflectance, all3(1.0f), grazing),
                add_scaled3(all3(1.0f), lost, -all_sent * blocked * rough_inverse(sent)));
}

#endif
