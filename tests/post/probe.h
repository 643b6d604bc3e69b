// A pass that does whatever a test asks of it. Its values are a gain and a bias, an offset and a scale for where it
// reads, and a pixel at which it gives NaN.
#ifndef SANDTABLE_TESTS_PROBE_H
#define SANDTABLE_TESTS_PROBE_H

#include <sandtable/pass.h>

FN real4 probe(Pass pass) {
    float4 levels = pass_value(pass, 0);
    float4 place = pass_value(pass, 1);
    float4 spoilt = pass_value(pass, 2);
    real2 center = pass_center(pass);
    real4 texel = read_bilinear(pass, 0, make2(center.x * place.z + place.x, center.y * place.w + place.y));
    real3 color = add3(add_scaled3(all3(levels.y), xyz(texel), levels.x), xyz(read_near(pass, 3, 0, 0)));
    mask chosen = both(center.x == spoilt.x, center.y == spoilt.y);
    color = choose3(chosen, all3(as_real(wide_whole(0x7fc00000))), color);
    return make4(color.x, color.y, color.z, texel.w);
}

#endif
