// Tone mapping and gamma: from exposed light to the values of an 8-bit target.
#ifndef SANDTABLE_SHADING_COMPOSITE_H
#define SANDTABLE_SHADING_COMPOSITE_H

#include <sandtable/lanes.h>

// As sand_ToneMapper.
#define TONE_ACES 0.0f
#define TONE_ACES_HILL 1.0f
#define TONE_NEUTRAL 2.0f

// Narkowicz, "ACES Filmic Tone Mapping Curve", 2016.
FN real aces_curve(real x) {
    return x * (2.51f * x + 0.03f) / (x * (2.43f * x + 0.59f) + 0.14f);
}

FN real hill_curve(real x) {
    return (x * (x + 0.0245786f) - 0.000090537f) / (x * (0.983729f * x + 0.4329510f) + 0.238081f);
}

// Stephen Hill's fit of the ACES reference rendering and output transforms.
FN real3 tone_aces_hill(real3 color) {
    real3 boosted = scale3(color, 1.0f / 0.6f);
    real3 fitted = make3(hill_curve(dot3(make3(0.59719f, 0.35458f, 0.04823f), boosted)),
                         hill_curve(dot3(make3(0.07600f, 0.90834f, 0.01566f), boosted)),
                         hill_curve(dot3(make3(0.02840f, 0.13383f, 0.83777f), boosted)));
    return make3(dot3(make3(1.60475f, -0.53108f, -0.07367f), fitted),
                 dot3(make3(-0.10208f, 1.10813f, -0.00605f), fitted),
                 dot3(make3(-0.00327f, -0.07276f, 1.07602f), fitted));
}

// Khronos PBR Neutral: takes off the Fresnel reflection, then compresses and desaturates above a knee.
FN real3 tone_neutral(real3 color) {
    float knee = 0.76f;
    float headroom = 1.0f - knee;
    real least = min(color.x, min(color.y, color.z));
    real3 toed = sub3(color, all3(choose(least < 0.08f, least - 6.25f * least * least, 0.04f)));
    real peak = max(max(toed.x, toed.y), max(toed.z, knee));
    real compressed = 1.0f - headroom * headroom / (peak + headroom - knee);
    real whitening = 1.0f - 1.0f / (0.15f * (peak - compressed) + 1.0f);
    return mix3(scale3(toed, compressed / peak), all3(compressed), whitening);
}

FN real3 tone_map(real3 color, float tone_mapper) {
    if (tone_mapper == TONE_ACES) {
        return make3(aces_curve(color.x), aces_curve(color.y), aces_curve(color.z));
    }
    if (tone_mapper == TONE_ACES_HILL) {
        return tone_aces_hill(color);
    }
    if (tone_mapper == TONE_NEUTRAL) {
        return tone_neutral(color);
    }
    return color;
}

FN real encode_gamma(real x) {
    return pow(clamp(x, 1e-10f, 1.0f), 1.0f / 2.2f);
}

#endif
