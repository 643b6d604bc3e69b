// Compresses triangles with Draco's own encoder.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { MAX_DRACO_BYTES = 4096 };

// Each corner has a position, which becomes attribute 0, and a UV, which becomes attribute 1. Returns the size.
size_t write_draco(const float (*corners)[5], uint32_t triangle_count, bool sequential,
                   uint8_t stream[MAX_DRACO_BYTES]);

#ifdef __cplusplus
}
#endif
