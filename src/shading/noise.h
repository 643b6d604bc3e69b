// Value noise over a plane, with its slope. It repeats every NOISE_PERIOD cells.
#ifndef SANDTABLE_SHADING_NOISE_H
#define SANDTABLE_SHADING_NOISE_H

#include "shading/packing.h"
#include "shading/records.h"

STRUCT(Noise) {
    real value; // From 0 to 1.
    real2 slope;
};

FN whole scramble(whole seed) {
    whole mixed = seed * 0x2c1b3c6d;
    return (mixed ^ (mixed >> 15)) * 0x297a2d39;
}

FN Noise plane_noise(real x, real y) {
    whole left = to_whole(floor(x)) & (NOISE_PERIOD - 1);
    whole right = (left + 1) & (NOISE_PERIOD - 1);
    whole top = (to_whole(floor(y)) & (NOISE_PERIOD - 1)) * NOISE_PERIOD;
    whole bottom = (top + NOISE_PERIOD) & (NOISE_PERIOD * NOISE_PERIOD - 1);
    real first = unpack_byte(scramble(top + left), 3);
    real across = unpack_byte(scramble(top + right), 3) - first;
    real down = unpack_byte(scramble(bottom + left), 3) - first;
    real twist = unpack_byte(scramble(bottom + right), 3) - first - across - down;

    real2 f = make2(fract(x), fract(y));
    real2 t = make2(f.x * f.x * (3.0f - 2.0f * f.x), f.y * f.y * (3.0f - 2.0f * f.y));
    Noise noise;
    noise.value = first + across * t.x + (down + twist * t.x) * t.y;
    noise.slope =
        make2(6.0f * f.x * (1.0f - f.x) * (across + twist * t.y), 6.0f * f.y * (1.0f - f.y) * (down + twist * t.x));
    return noise;
}

#endif
