// Choosing among kernels that are compiled once for each register width: see cmake/Kernels.cmake.
#pragma once

#include <sandtable/renderer.h>

#define PASTE(name, bits) name##_##bits
#define WITH_BITS(name, bits) PASTE(name, bits)

// A kernel's name in its own file, which has SIMD_BITS.
#define FOR_THIS_WIDTH(name) WITH_BITS(name, SIMD_BITS)

#if defined(__x86_64__) && !defined(SAND_NARROW_KERNELS)
#define FOR_WIDTH(name, simd)                                                                                      \
    ((simd) == SAND_SIMD_512 ? name##_512 : (simd) == SAND_SIMD_256 ? name##_256 : name##_128)
#else
#define FOR_WIDTH(name, simd) ((void)(simd), name##_128)
#endif

// The widest that the processor has, up to a limit.
static inline sand_Simd sand_usable_simd(sand_Simd widest) {
#if defined(__x86_64__) && !defined(SAND_NARROW_KERNELS)
    // SDL reports neither FMA nor the AVX-512 extensions that the kernels use.
    if (widest >= SAND_SIMD_512 && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512vl")) {
        return SAND_SIMD_512;
    }
    // Every processor with these two has F16C.
    if (widest >= SAND_SIMD_256 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        return SAND_SIMD_256;
    }
#else
    (void)widest;
#endif
    return SAND_SIMD_128;
}
