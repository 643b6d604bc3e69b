/* lanes.h as GLSL, where there is one lane. */
#ifndef SANDTABLE_LANES_GLSL_H
#define SANDTABLE_LANES_GLSL_H

#include <sandtable/lanes/scalars.h>

#define FN
#define UNROLLED

#define real float
#define real2 vec2
#define real3 vec3
#define real4 vec4
#define whole int
#define whole4 ivec4
#define mask bool

#define make2 vec2
#define make3 vec3
#define make4 vec4
#define all3 vec3
#define add3(a, b) ((a) + (b))
#define sub3(a, b) ((a) - (b))
#define mul3(a, b) ((a) * (b))
#define scale3(a, s) ((a) * (s))
#define add_scaled3(a, b, s) ((a) + (b) * (s))
#define dot3 dot
#define cross3 cross
#define mix3 mix

#define choose(m, a, b) ((m) ? (a) : (b))
#define choose3 choose
#define choose_whole choose
#define both(a, b) ((a) && (b))
#define either(a, b) ((a) || (b))
#define negate(m) (!(m))
#define any_lane(m) (m)

#define rough_inverse(x) (1.0f / (x))
#define rough_sqrt sqrt
#define rough_inversesqrt inversesqrt
#define rough_log2 log2

#define wide float
#define wide_whole int
#define to_real float
#define to_whole int
#define as_real intBitsToFloat
#define lowest_bit findLSB

#define LOCATE(Type, name, table, index) Type name = table[index]
#define reals(name, member) name.member
#define wholes(name, member) name.member

#endif
