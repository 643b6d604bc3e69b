// Colours for sprites. Ink is premultiplied and gamma-encoded, as sprites are blended after tone mapping.
#ifndef SANDTABLE_SHADING_INK_H
#define SANDTABLE_SHADING_INK_H

#include <sandtable/lanes.h>

FN real4 make_ink(real3 color, real alpha) {
    return make4(color.x * alpha, color.y * alpha, color.z * alpha, alpha);
}

// These two read a Sprite's colours.
FN real3 ink_color(int bits) {
    return scale3(make3(to_float(bits & 255), to_float((bits >> 8) & 255), to_float((bits >> 16) & 255)),
                  1.0f / 255.0f);
}

FN float ink_alpha(int bits) {
    return to_float((bits >> 24) & 255) * (1.0f / 255.0f);
}

// The share of a pixel that lies inside an edge, from its centre's distance outside it, in pixels.
FN real coverage(real distance) {
    return saturate(0.5f - distance);
}

// Ink over a pixel whose alpha is straight, and stays so.
FN real4 add_ink(real4 pixel, real4 ink) {
    real kept = pixel.w * (1.0f - ink.w);
    real alpha = ink.w + kept;
    real3 sum = scale3(add_scaled3(xyz(ink), xyz(pixel), kept), 1.0f / max(alpha, 1e-6f));
    real3 color = choose3(ink.w > 0.0f, sum, xyz(pixel));
    return make4(saturate(color.x), saturate(color.y), saturate(color.z), alpha);
}

#endif
