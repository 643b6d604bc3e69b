// Bloom's image passes: a dual filter, which halves the picture several times and then doubles it back (Bjorge,
// "Bandwidth-Efficient Rendering", 2015). Its weights are binomial, so that a glow keeps its shape as it moves.
#ifndef SANDTABLE_SHADING_BLOOM_H
#define SANDTABLE_SHADING_BLOOM_H

#include <sandtable/pass.h>

FN real brightness_of(real4 texel) {
    return max(max(texel.x, texel.y), texel.z);
}

// The light that a pixel has to give. `curve` has the exposure, the threshold, the knee's half width and the limit.
FN real excess_light(real4 texel, float4 curve) {
    real above = brightness_of(texel) * curve.x - curve.y;
    real knee = clamp(above + curve.z, 0.0f, 2.0f * curve.z);
    return min(max(above, knee * knee * (0.25f / curve.z)), curve.w);
}

// From the picture to half its size. A glint is a lone pixel that comes and goes as things move, so a pixel gives
// no more than half of what its eight neighbours have: a line loses nothing. Unlike a weighted mean of each 2x2
// block, this does not depend on where the blocks fall.
FN real4 bloom_extract(Pass pass) {
    float4 curve = pass_value(pass, 0);
    real4 own[4];
    real excess[16];
    real total = wide(0.0f);
    UNROLLED for (int i = 0; i < 4; i++) {
        own[i] = read_finer(pass, 0, i % 2, i / 2);
        total = max(total, brightness_of(own[i]));
    }
    real3 sum = all3(0.0f);
    if (any_lane(total * curve.x > curve.y - curve.z)) {
        UNROLLED for (int i = 0; i < 16; i++) {
            excess[i] = excess_light(read_finer(pass, 0, i % 4 - 1, i / 4 - 1), curve);
        }
        UNROLLED for (int i = 0; i < 4; i++) {
            int at = 5 + i % 2 + i / 2 * 4;
            real around = excess[at - 5] + excess[at - 4] + excess[at - 3] + excess[at - 1] + excess[at + 1] +
                          excess[at + 3] + excess[at + 4] + excess[at + 5];
            real given = min(excess[at], 0.5f * around);
            sum = add_scaled3(sum, xyz(own[i]), 0.25f * given / max(brightness_of(own[i]), 1e-20f));
        }
    }
    return make4(sum.x, sum.y, sum.z, 0.0f);
}

// To half the size, with the weights 1, 3, 3, 1 each way.
FN real4 bloom_shrink(Pass pass) {
    real3 sum = all3(0.0f);
    UNROLLED for (int i = 0; i < 16; i++) {
        int dx = i % 4 - 1;
        int dy = i / 4 - 1;
        real4 texel = read_finer(pass, 0, dx, dy);
        sum = add_scaled3(sum, xyz(texel),
                          (dx == 0 || dx == 1 ? 0.375f : 0.125f) * (dy == 0 || dy == 1 ? 0.375f : 0.125f));
    }
    return make4(sum.x, sum.y, sum.z, 0.0f);
}

// The weights are 5, 10, 1 for an even texel, and 1, 10, 5 for an odd one.
FN real widening_weight(whole index, int tap) {
    return tap == 0 ? wide(0.625f) : 0.1875f + (to_real(index & 1) - 0.5f) * (0.25f * to_float(tap));
}

// Input 0, plus input 1 at twice its size and times the first value.
FN real4 bloom_widen(Pass pass) {
    real4 own = read_near(pass, 0, 0, 0);
    real3 sum = all3(0.0f);
    UNROLLED for (int i = 0; i < 9; i++) {
        int dx = i % 3 - 1;
        int dy = i / 3 - 1;
        real4 texel = read_coarser(pass, 1, 2 * dx, 2 * dy);
        sum = add_scaled3(sum, xyz(texel), widening_weight(pass.x, dx) * widening_weight(pass.y, dy));
    }
    sum = add_scaled3(xyz(own), sum, pass_value(pass, 0).x);
    return make4(sum.x, sum.y, sum.z, 0.0f);
}

#endif
