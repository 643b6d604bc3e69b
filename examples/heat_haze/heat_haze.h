// A custom effect: hot air, which ripples whatever is seen through a circle of the picture.
//
// Parameter 0: the circle's centre (x, y), its radius (z) and the largest ripple (w), all in pixels.
// Parameter 1: the time in seconds (x).
#ifndef HEAT_HAZE_H
#define HEAT_HAZE_H

#include <sandtable/pass.h>

// Like a sine with a period of 1, but made of parabolas.
FN real wave(real phase) {
    real x = 2.0f * fract(phase) - 1.0f;
    return 4.0f * x * (1.0f - abs(x));
}

FN real4 heat_haze(Pass pass) {
    float4 circle = pass_value(pass, 0);
    float seconds = pass_value(pass, 1).x;
    real2 pixel = pass_center(pass);
    real2 place = make2((pixel.x - circle.x) / circle.z, (pixel.y - circle.y) / circle.z);
    real heat = 1.0f - (place.x * place.x + place.y * place.y);
    if (!any_lane(heat > 0.0f)) {
        return read_near(pass, 0, 0, 0);
    }
    // Two waves rise at different speeds, so that the pattern does not seem to repeat.
    real broad = wave(3.0f * place.y + 1.1f * seconds + 0.4f * wave(1.3f * place.x));
    real fine = wave(7.3f * place.y + 2.3f * seconds + 0.6f * wave(2.9f * place.x + 0.3f * seconds));
    real reach = circle.w * smoothstep(0.0f, 1.0f, heat);
    return read_bilinear(pass, 0, make2(pixel.x + reach * mix(broad, fine, 0.35f), pixel.y + 0.4f * reach * fine));
}

#endif
