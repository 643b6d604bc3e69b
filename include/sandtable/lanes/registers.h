/* All that lanes.h needs of the instruction set, which the compiler's flags select. No other file has intrinsics.
 */
#ifndef SANDTABLE_LANES_REGISTERS_H
#define SANDTABLE_LANES_REGISTERS_H

#include <stdint.h>
#include <string.h>

#if defined(__AVX512F__) && defined(__AVX512DQ__)
#define LANES 16
#elif defined(__AVX2__) && defined(__FMA__)
#define LANES 8
#else
#define LANES 4
#endif

/* Sanitisers take minutes over a shader that is all one function, so their builds define FN themselves. */
#ifndef FN
#define FN static inline __attribute__((always_inline, unused))
#endif

typedef float real __attribute__((vector_size(4 * LANES)));
typedef int32_t whole __attribute__((vector_size(4 * LANES)));
typedef whole mask;

/* A register is LANES / 4 quads, and shuffles within a quad are cheap everywhere. */
typedef float quad __attribute__((vector_size(16)));

/* Each instruction set defines these:
 *   lanes_min, lanes_max   A NaN in `a` gives `b`.
 *   lanes_sqrt, lanes_rsqrt, lanes_floor
 *   lanes_round            To the nearest whole, ties to even.
 *   lanes_mul_add          a * b + c, rounded alike wherever it is used.
 *   lanes_bits             Each lane's sign bit, lane 0 lowest.
 *   lanes_join             The register whose quad k is quads[k].
 *   QUAD_SHUFFLE           The same shuffle in every quad: 0 to 3 pick from a's, 4 to 7 from b's. */
#define QUAD_PICK(k, i) (4 * (k) + (i) % 4 + (i) / 4 * LANES)
#define QUAD_PICKS(k, x, y, z, w) QUAD_PICK(k, x), QUAD_PICK(k, y), QUAD_PICK(k, z), QUAD_PICK(k, w)

#if LANES == 16
#include <immintrin.h>

#define lanes_min _mm512_min_ps
#define lanes_max _mm512_max_ps
#define lanes_sqrt _mm512_sqrt_ps
#define lanes_floor _mm512_floor_ps
#define lanes_round(x) ((whole)_mm512_cvtps_epi32(x))
#define lanes_mul_add _mm512_fmadd_ps
#define lanes_rsqrt_estimate _mm512_rsqrt14_ps
#define lanes_bits(m) ((uint32_t)_mm512_movepi32_mask((__m512i)(m)))
#define QUAD_SHUFFLE(a, b, ...)                                                                                    \
    __builtin_shufflevector(a, b, QUAD_PICKS(0, __VA_ARGS__), QUAD_PICKS(1, __VA_ARGS__),                          \
                            QUAD_PICKS(2, __VA_ARGS__), QUAD_PICKS(3, __VA_ARGS__))

FN real lanes_join(const quad quads[4]) {
    real joined = _mm512_insertf32x4(_mm512_castps128_ps512(quads[0]), quads[1], 1);
    return _mm512_insertf32x4(_mm512_insertf32x4(joined, quads[2], 2), quads[3], 3);
}

#elif LANES == 8
#include <immintrin.h>

#define lanes_min _mm256_min_ps
#define lanes_max _mm256_max_ps
#define lanes_sqrt _mm256_sqrt_ps
#define lanes_floor(x) _mm256_floor_ps(x)
#define lanes_round(x) ((whole)_mm256_cvtps_epi32(x))
#define lanes_mul_add _mm256_fmadd_ps
#define lanes_rsqrt_estimate _mm256_rsqrt_ps
#define lanes_bits(m) ((uint32_t)_mm256_movemask_ps((real)(m)))
#define lanes_join(quads) _mm256_set_m128((quads)[1], (quads)[0])
#define QUAD_SHUFFLE(a, b, ...)                                                                                    \
    __builtin_shufflevector(a, b, QUAD_PICKS(0, __VA_ARGS__), QUAD_PICKS(1, __VA_ARGS__))

#elif defined(__SSE2__)
#include <emmintrin.h>

#define lanes_min _mm_min_ps
#define lanes_max _mm_max_ps
#define lanes_sqrt _mm_sqrt_ps
#define lanes_round(x) ((whole)_mm_cvtps_epi32(x))
#define lanes_mul_add(a, b, c) ((a) * (b) + (c))
#define lanes_rsqrt_estimate _mm_rsqrt_ps
#define lanes_bits(m) ((uint32_t)_mm_movemask_ps((real)(m)))

FN real lanes_floor(real x) {
    const real nearest = _mm_cvtepi32_ps(_mm_cvtps_epi32(x));
    const real below = nearest - _mm_and_ps(_mm_cmpgt_ps(nearest, x), _mm_set1_ps(1.0f));
    const real fits = _mm_cmplt_ps(_mm_max_ps(x, -x), _mm_set1_ps(0x1p23f)); /* Larger floats are whole already. */
    return _mm_or_ps(_mm_and_ps(fits, below), _mm_andnot_ps(fits, x));
}

#elif defined(__aarch64__)
#include <arm_neon.h>

#define lanes_min vminnmq_f32
#define lanes_max vmaxnmq_f32
#define lanes_sqrt vsqrtq_f32
#define lanes_floor vrndmq_f32
#define lanes_round vcvtnq_s32_f32
#define lanes_mul_add(a, b, c) vfmaq_f32(c, a, b)

/* The instruction gives 8 bits, where the others give 12 or more. */
FN real lanes_rsqrt_estimate(real x) {
    const real estimate = vrsqrteq_f32(x);
    return estimate * vrsqrtsq_f32(x * estimate, estimate);
}

FN uint32_t lanes_bits(mask m) {
    return (uint32_t)vaddvq_s32((m >> 31) & (whole){1, 2, 4, 8});
}

#else
#error "Sandtable's shading code needs x86-64 or AArch64"
#endif

#if LANES == 4
#define lanes_join(quads) ((quads)[0])
#define QUAD_SHUFFLE __builtin_shufflevector
#endif

FN real lanes_rsqrt(real x) {
    const real estimate = lanes_rsqrt_estimate(x);
    return estimate * (1.5f - 0.5f * x * estimate * estimate);
}

/* Lane i gets values[indices[i]]. Indices are below LANES, and all LANES values can be read. */
FN real lanes_pick(const float *values, whole indices) {
#if LANES == 16
    return _mm512_permutexvar_ps((__m512i)indices, _mm512_loadu_ps(values));
#elif LANES == 8
    return _mm256_permutevar8x32_ps(_mm256_loadu_ps(values), (__m256i)indices);
#else
    return (real){values[indices[0]], values[indices[1]], values[indices[2]], values[indices[3]]};
#endif
}

/* Writes the lanes whose bit is set next to each other. It may write anything to the rest of LANES places. */
FN void lanes_compress(int32_t *out, whole values, uint32_t bits) {
#if LANES == 16
    _mm512_storeu_si512(out, _mm512_maskz_compress_epi32((__mmask16)bits, (__m512i)values));
#else
    /* The set lanes' numbers, one a nibble, for each pattern of four bits. */
    static const uint16_t orders[16] = {0x0, 0x0,  0x1,  0x10,  0x2,  0x20,  0x21,  0x210,
                                        0x3, 0x30, 0x31, 0x310, 0x32, 0x320, 0x321, 0x3210};
    uint32_t order = orders[bits & 15];
#if LANES == 8
    order |= (orders[bits >> 4] + 0x4444u) << (4 * __builtin_popcount(bits & 15));
    const whole lanes = (int32_t)order >> (whole){0, 4, 8, 12, 16, 20, 24, 28};
    const whole packed = (whole)_mm256_permutevar8x32_epi32((__m256i)values, (__m256i)lanes);
#else
    const whole packed = {values[order & 3], values[order >> 4 & 3], values[order >> 8 & 3], values[order >> 12]};
#endif
    memcpy(out, &packed, sizeof packed);
#endif
}

#endif
