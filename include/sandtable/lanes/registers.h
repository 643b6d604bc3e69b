/* All that lanes.h needs of the instruction set, which the compiler's flags select. No other file has intrinsics.
 */
#ifndef SANDTABLE_LANES_REGISTERS_H
#define SANDTABLE_LANES_REGISTERS_H

#include <stdint.h>
#include <string.h>

#if defined(__AVX512F__) && defined(__AVX512DQ__)
#define LANES 16
#elif defined(__AVX2__) && defined(__FMA__) && defined(__F16C__)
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

typedef uint16_t half_bits __attribute__((vector_size(2 * LANES))); /* The bits of half floats. */

/* A register is LANES / 4 quads, and shuffles within a quad are cheap everywhere. */
typedef float quad __attribute__((vector_size(16)));

/* Each instruction set defines these:
 *   lanes_min, lanes_max   A NaN in `a` gives `b`.
 *   lanes_sqrt, lanes_floor, lanes_rsqrt_estimate, lanes_inverse_estimate
 *   lanes_round            To the nearest whole, ties to even.
 *   lanes_mul_add          a * b + c, rounded alike wherever it is used.
 *   lanes_from_halves      Of finite values.
 *   lanes_to_halves        Of values within their range, to the nearest.
 *   lanes_bits             Each lane's sign bit, lane 0 lowest.
 *   lanes_join             The register whose quad k is quads[k].
 *   lanes_quad             A register's quad k.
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
#define lanes_inverse_estimate _mm512_rcp14_ps
#define lanes_from_halves(bits) _mm512_cvtph_ps((__m256i)(bits))
#define lanes_to_halves(x) ((half_bits)_mm512_maskz_cvtps_ph(0xffff, x, _MM_FROUND_TO_NEAREST_INT))
#define lanes_bits(m) ((uint32_t)_mm512_movepi32_mask((__m512i)(m)))
#define QUAD_SHUFFLE(a, b, ...)                                                                                    \
    __builtin_shufflevector(a, b, QUAD_PICKS(0, __VA_ARGS__), QUAD_PICKS(1, __VA_ARGS__),                          \
                            QUAD_PICKS(2, __VA_ARGS__), QUAD_PICKS(3, __VA_ARGS__))

FN real lanes_join(const quad quads[4]) {
    real joined = _mm512_insertf32x4(_mm512_castps128_ps512(quads[0]), quads[1], 1);
    return _mm512_insertf32x4(_mm512_insertf32x4(joined, quads[2], 2), quads[3], 3);
}

FN quad lanes_quad(real values, int k) {
    if (k < 2) {
        return k == 0 ? _mm512_castps512_ps128(values) : _mm512_extractf32x4_ps(values, 1);
    }
    return k == 2 ? _mm512_extractf32x4_ps(values, 2) : _mm512_extractf32x4_ps(values, 3);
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
#define lanes_inverse_estimate _mm256_rcp_ps
#define lanes_from_halves(bits) _mm256_cvtph_ps((__m128i)(bits))
#define lanes_to_halves(x) ((half_bits)_mm256_cvtps_ph(x, _MM_FROUND_TO_NEAREST_INT))
#define lanes_bits(m) ((uint32_t)_mm256_movemask_ps((real)(m)))
#define lanes_join(quads) _mm256_set_m128((quads)[1], (quads)[0])
#define lanes_quad(values, k) ((k) == 0 ? _mm256_castps256_ps128(values) : _mm256_extractf128_ps(values, 1))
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
#define lanes_inverse_estimate _mm_rcp_ps
#define lanes_bits(m) ((uint32_t)_mm_movemask_ps((real)(m)))

FN real lanes_floor(real x) {
    const real nearest = _mm_cvtepi32_ps(_mm_cvtps_epi32(x));
    const real below = nearest - _mm_and_ps(_mm_cmpgt_ps(nearest, x), _mm_set1_ps(1.0f));
    const real fits = _mm_cmplt_ps(_mm_max_ps(x, -x), _mm_set1_ps(0x1p23f)); /* Larger floats are whole already. */
    return _mm_or_ps(_mm_and_ps(fits, below), _mm_andnot_ps(fits, x));
}

/* The exponents' biases differ by 112. Subnormal halves are counted out, as subnormal floats are slow. */
FN real lanes_from_halves(half_bits bits) {
    const whole words = __builtin_convertvector(bits, whole);
    const whole size = words & 0x7fff;
    const mask small = size < 0x400;
    const whole counted = (whole)(_mm_cvtepi32_ps((__m128i)size) * 0x1p-24f);
    return (real)((small & counted) | (~small & ((size << 13) + (112 << 23))) | (words ^ size) << 16);
}

FN half_bits lanes_to_halves(real x) {
    const whole size = (whole)x & INT32_MAX;
    const mask small = (real)size < 0x1p-14f;
    const whole rounded = (size - (112 << 23) + 0xfff + (size >> 13 & 1)) >> 13;
    const whole words = (small & lanes_round((real)size * 0x1p24f)) | (~small & rounded);
    return __builtin_convertvector(words | ((whole)x >> 16 & 0x8000), half_bits);
}

#elif defined(__aarch64__)
#include <arm_neon.h>

#define lanes_min vminnmq_f32
#define lanes_max vmaxnmq_f32
#define lanes_sqrt vsqrtq_f32
#define lanes_floor vrndmq_f32
#define lanes_round vcvtnq_s32_f32
#define lanes_mul_add(a, b, c) vfmaq_f32(c, a, b)
#define lanes_from_halves(bits) vcvt_f32_f16(vreinterpret_f16_u16((uint16x4_t)(bits)))
#define lanes_to_halves(x) ((half_bits)vreinterpret_u16_f16(vcvt_f16_f32(x)))

/* The instruction gives 8 bits, where the others give 12 or more. */
FN real lanes_rsqrt_estimate(real x) {
    const real estimate = vrsqrteq_f32(x);
    return estimate * vrsqrtsq_f32(x * estimate, estimate);
}

FN real lanes_inverse_estimate(real x) {
    const real estimate = vrecpeq_f32(x);
    return estimate * vrecpsq_f32(x, estimate);
}

FN uint32_t lanes_bits(mask m) {
    return (uint32_t)vaddvq_s32((m >> 31) & (whole){1, 2, 4, 8});
}

#else
#error "Sandtable's shading code needs x86-64 or AArch64"
#endif

#if LANES == 4
#define lanes_join(quads) ((quads)[0])
#define lanes_quad(values, k) (values)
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

/* The same, from two registers, with indices below 2 * LANES. */
FN real lanes_pick_from_two(real low, real high, whole indices) {
#if LANES == 16
    return _mm512_permutex2var_ps(low, (__m512i)indices, high);
#elif LANES == 8
    return _mm256_blendv_ps(_mm256_permutevar8x32_ps(low, (__m256i)indices),
                            _mm256_permutevar8x32_ps(high, (__m256i)indices), (real)(indices << 28));
#else
    const real pair[2] = {low, high};
    float values[2 * LANES];
    memcpy(values, pair, sizeof values);
    return lanes_pick(values, indices);
#endif
}

/* The same, from a table of 16. */
FN real lanes_look_up(const float table[16], whole indices) {
#if LANES == 8
    return lanes_pick_from_two(_mm256_loadu_ps(table), _mm256_loadu_ps(table + 8), indices);
#else
    return lanes_pick(table, indices);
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
