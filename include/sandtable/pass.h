/* The vocabulary of image passes, on top of lanes.h. A pass is one function that gives a texel of its output:
 *
 *   FN real4 darken(Pass pass) { ... }
 *
 * CMake's sand_add_pass() compiles it for both back ends. `image` is an input's number, and rows run downwards.
 *
 *   pass.x, pass.y                       The output texel's column and row, as wholes.
 *   pass_center(pass)                    Its centre, as a real2: each of those plus a half.
 *   pass_value(pass, index)              One of the pass's constants, as a float4.
 *   output_size(pass)                    A float4: the width, the height, and their inverses.
 *   input_size(pass, image)
 *
 * Reads give a real4, and repeat the edge beyond it. The first three take ints, and are plain loads on the CPU.
 *
 *   read_near(pass, image, dx, dy)       The texel at (x + dx, y + dy).
 *   read_finer(pass, image, dx, dy)      At (2 x + dx, 2 y + dy), for an image of twice the size.
 *   read_coarser(pass, image, dx, dy)    At (x + dx, y + dy) / 2, rounded down, for one of half the size.
 *   read_texel(pass, image, x, y)        At any two wholes.
 *   read_run(pass, image, x, y)          A TexelRun: that texel and the next three, for about the cost of one.
 *   read_bilinear(pass, image, point)    At any real2, in texels from the image's top left corner.
 *
 * Both back ends keep texels as half floats. They bound what they store to that range, and store NaN as 0. */
#ifndef SANDTABLE_PASS_H
#define SANDTABLE_PASS_H

#include <sandtable/lanes.h>
#include <sandtable/pass/records.h>

FN real bounded_channel(real x) {
    return choose(abs(x) > 0.0f, clamp(x, -65504.0f, 65504.0f), 0.0f);
}

FN real4 bounded_texel(real4 texel) {
    return make4(bounded_channel(texel.x), bounded_channel(texel.y), bounded_channel(texel.z),
                 bounded_channel(texel.w));
}

FN real4 mix4(real4 a, real4 b, real t) {
    return make4(mix(a.x, b.x, t), mix(a.y, b.y, t), mix(a.z, b.z, t), mix(a.w, b.w, t));
}

STRUCT(TexelRun) {
    real4 texels[4];
};

#ifdef GL_core_profile
#include <sandtable/pass/glsl.h>
#else
#include <sandtable/pass/c.h>
#endif

FN real2 pass_center(Pass pass) {
    return make2(to_real(pass.x) + 0.5f, to_real(pass.y) + 0.5f);
}

/* Not left to a sampler, whose weights have only eight bits. */
FN real4 read_bilinear(Pass pass, int image, real2 point) {
    float4 size = input_size(pass, image);
    real2 at = make2(clamp(point.x - 0.5f, 0.0f, size.x), clamp(point.y - 0.5f, 0.0f, size.y));
    whole x = to_whole(at.x);
    whole y = to_whole(at.y);
    TexelRun upper = read_run(pass, image, x, y);
    TexelRun lower = read_run(pass, image, x, y + 1);
    return mix4(mix4(upper.texels[0], upper.texels[1], fract(at.x)),
                mix4(lower.texels[0], lower.texels[1], fract(at.x)), fract(at.y));
}

#endif
