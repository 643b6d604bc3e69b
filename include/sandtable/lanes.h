/* The vocabulary of shading code: source that compiles as GLSL, for one pixel, and as C (GCC or Clang), for a
 * SIMD register of pixels. Include it after any system header, as it takes over names such as sqrt.
 *
 * Types
 *   real, real2, real3, real4   A float in each lane, and vectors of those, with members x, y, z, w.
 *   whole, whole4               A 32-bit signed integer in each lane.
 *   mask                        What comparing reals or wholes gives.
 *   float, int, float4, word4   The same in every lane. Only these may steer `if`, `for` and array indices.
 *
 * Operators work on real and whole, and mix them with float and int. Write float literals with an f. On a
 * real or a float, these work as in GLSL:
 *   min max clamp mix smoothstep abs floor fract sqrt inversesqrt exp2 log2 pow, and saturate
 * exp2, log2, pow and inversesqrt are good to about 1e-5 in C. These are good to 1e-3, and faster:
 *   rough_inverse rough_sqrt rough_inversesqrt rough_log2 rough_normalize3, none of which takes 0 but the last
 *
 * C has no operators for vectors, so they are words:
 *   make2 make3 make4 all3 xyz         Build one, repeat one value, or take the first three of a real4 or float4.
 *   add3 sub3 mul3 scale3 add_scaled3  a + b, a - b, a * b, a * s, a + b * s
 *   dot3 cross3 normalize3 mix3 apply  apply(row, point) is dot(row, (point, 1)).
 *
 * Lanes cannot branch apart, so they choose:
 *   choose(m, a, b)                    a where m holds, and b elsewhere; also choose3 and choose_whole.
 *   both, either, negate               Masks combine with these, not with && || !.
 *   if (any_lane(m)) { ... }           Skips work that no lane needs. Lanes without m may still run it.
 *
 * Conversions
 *   wide(float) wide_whole(int) to_real(whole) to_whole(real) to_float(int) as_real(whole bits) lowest_bit(int)
 *
 * Tables
 *   LOCATE(Type, name, table, index);  Names the record that each lane's own index picks.
 *   reals(name, member), wholes(...)   Reads a float4 or a word4 member of it.
 *
 * UNROLLED before a `for` of up to 16 turns makes its counter a constant.
 *
 * Declare functions with FN and structs with STRUCT(Name) { ... };. There are no pointers and no initialisers:
 * return a struct, and assign its members one by one. */
#ifndef SANDTABLE_LANES_H
#define SANDTABLE_LANES_H

#ifdef GL_core_profile
#include <sandtable/lanes/glsl.h>
#else
#include <sandtable/lanes/c.h>
#endif

#define xyz(v) make3((v).x, (v).y, (v).z)
#define saturate(x) clamp(x, 0.0f, 1.0f)
#define apply(row, point) (dot3(xyz(row), point) + (row).w)

/* Zero stays zero. */
FN real3 normalize3(real3 v) {
    return scale3(v, inversesqrt(max(dot3(v, v), 1e-36f)));
}

FN real3 rough_normalize3(real3 v) {
    return scale3(v, rough_inversesqrt(max(dot3(v, v), 1e-36f)));
}

#endif
