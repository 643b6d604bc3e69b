/* lanes.h as C, on the vector extensions of GCC and Clang. */
#ifndef SANDTABLE_LANES_C_H
#define SANDTABLE_LANES_C_H

#include <sandtable/lanes/registers.h>
#include <sandtable/lanes/scalars.h>

#include <math.h>
#include <stdlib.h>

typedef struct real2 {
    real x, y;
} real2;

typedef struct real3 {
    real x, y, z;
} real3;

typedef struct real4 {
    real x, y, z, w;
} real4;

typedef struct whole4 {
    whole x, y, z, w;
} whole4;

/* Subtracting zero changes no value, and spreads a scalar over the lanes. */
#define wide(x) ((x) - (real){0})
#define wide_whole(x) ((x) - (whole){0})
#define wide_words(v) ((whole4){wide_whole((v).x), wide_whole((v).y), wide_whole((v).z), wide_whole((v).w)})
#define to_real(x) __builtin_convertvector(x, real)
#define to_whole(x) __builtin_convertvector(x, whole)
#define as_real(bits) ((real)(bits))
#define lowest_bit(bits) __builtin_ctz((unsigned)(bits))

#define both(a, b) ((a) & (b))
#define either(a, b) ((a) | (b))
#define negate(m) (~(m))
#define any_lane(m) (lanes_bits(m) != 0)

FN whole choose_whole(mask m, whole a, whole b) {
    return (m & a) | (~m & b);
}

#define choose(m, a, b) as_real(choose_whole(m, (whole)wide(a), (whole)wide(b)))

FN real lanes_mix(real a, real b, real t) {
    return a + (b - a) * t;
}

FN real lanes_fract(real x) {
    return x - lanes_floor(x);
}

FN real lanes_smoothstep(real low, real high, real x) {
    const real t = lanes_min(lanes_max((x - low) / (high - low), wide(0.0f)), wide(1.0f));
    return t * t * (3.0f - 2.0f * t);
}

/* The exponent is taken from the bits, about sqrt(1/2), and the rest from the series of atanh. */
FN real lanes_log2(real x) {
    const whole exponent = ((whole)x - 0x3f3504f3) >> 23;
    const real mantissa = as_real((whole)x - (exponent << 23));
    const real s = (mantissa - 1.0f) / (mantissa + 1.0f);
    return to_real(exponent) + s * (2.8853901f + s * s * (0.9617967f + s * s * 0.5770780f));
}

/* The bits, read as a number, are the logarithm with a straight line between powers of 2. A cubic bends the line.
 */
FN real lanes_rough_log2(real x) {
    const real f = as_real(((whole)x & 0x7fffff) | 0x3f800000) - 1.0f;
    return to_real((whole)x - 0x3f800000) * 0x1p-23f + (f - f * f) * (0.42286f - 0.15639f * f);
}

FN real lanes_rough_sqrt(real x) {
    return x * lanes_rsqrt_estimate(x);
}

/* The nearest whole power goes into the bits, and the rest comes from the Taylor series. */
FN real lanes_exp2(real x) {
    const real bounded = lanes_min(lanes_max(x, wide(-125.0f)), wide(127.0f));
    const whole power = lanes_round(bounded);
    const real f = bounded - to_real(power);
    const real tail = 0.0555041f + f * (0.0096181f + f * 0.0013334f);
    return as_real((whole)(1.0f + f * (0.6931472f + f * (0.2402265f + f * tail))) + (power << 23));
}

#undef min
#undef max
#define min(a, b) lanes_min(wide(a), wide(b))
#define max(a, b) lanes_max(wide(a), wide(b))
#define clamp(x, low, high) min(max(x, low), high)
#define mix(a, b, t) lanes_mix(wide(a), wide(b), wide(t))
#define smoothstep(low, high, x) lanes_smoothstep(wide(low), wide(high), wide(x))
#define abs(x) as_real((whole)wide(x) & INT32_MAX)
#define floor(x) lanes_floor(wide(x))
#define fract(x) lanes_fract(wide(x))
#define sqrt(x) lanes_sqrt(wide(x))
#define inversesqrt(x) lanes_rsqrt(wide(x))
#define exp2(x) lanes_exp2(wide(x))
#define log2(x) lanes_log2(wide(x))
#define pow(x, y) exp2(log2(x) * (y))
#define rough_inverse(x) lanes_inverse_estimate(wide(x))
#define rough_sqrt(x) lanes_rough_sqrt(wide(x))
#define rough_inversesqrt(x) lanes_rsqrt_estimate(wide(x))
#define rough_log2(x) lanes_rough_log2(wide(x))

#define make2(x, y) ((real2){wide(x), wide(y)})
#define make3(x, y, z) ((real3){wide(x), wide(y), wide(z)})
#define make4(x, y, z, w) ((real4){wide(x), wide(y), wide(z), wide(w)})
#define all3(x) lanes_all3(wide(x))
#define scale3(a, s) mul3(a, all3(s))
#define add_scaled3(a, b, s) add3(a, scale3(b, s))
#define mix3(a, b, t) lanes_mix3(a, b, wide(t))

FN real3 lanes_all3(real x) {
    return make3(x, x, x);
}

FN real3 add3(real3 a, real3 b) {
    return make3(a.x + b.x, a.y + b.y, a.z + b.z);
}

FN real3 sub3(real3 a, real3 b) {
    return make3(a.x - b.x, a.y - b.y, a.z - b.z);
}

FN real3 mul3(real3 a, real3 b) {
    return make3(a.x * b.x, a.y * b.y, a.z * b.z);
}

FN real dot3(real3 a, real3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

FN real3 cross3(real3 a, real3 b) {
    return make3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

FN real3 lanes_mix3(real3 a, real3 b, real t) {
    return add_scaled3(a, sub3(b, a), t);
}

FN real3 choose3(mask m, real3 a, real3 b) {
    return make3(choose(m, a.x, b.x), choose(m, a.y, b.y), choose(m, a.z, b.z));
}

#include <sandtable/lanes/gather.h>

#endif
