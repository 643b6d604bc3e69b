// The Draco library, for C. Its memory comes from the C++ heap.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct DracoMesh DracoMesh;

typedef struct DracoCounts {
    uint32_t triangles;
    uint32_t points;        // At the least: seams add more.
    uint32_t seamed_layers; // Attributes that have connectivity of their own.
} DracoCounts;

typedef enum DracoResult { DRACO_DECODED, DRACO_DAMAGED, DRACO_TOO_LARGE, DRACO_OUT_OF_MEMORY } DracoResult;

// Reads only the header. False if it is not that of a mesh, in version 2 of the format.
bool sand_draco_peek(const uint8_t *data, size_t size, DracoCounts *counts);

// Takes the size of the attributes from `room`, and stops before it decodes them if they do not fit. Free the mesh
// even if this fails.
DracoResult sand_draco_decode(const uint8_t *data, size_t size, uint64_t *room, DracoMesh **mesh);
void sand_draco_free(DracoMesh *mesh);

uint32_t sand_draco_point_count(const DracoMesh *mesh);

// These are false if the mesh does not have what is asked for. The last two write `width` values for each point.
bool sand_draco_indices(const DracoMesh *mesh, uint32_t count, uint32_t *indices);
bool sand_draco_floats(DracoMesh *mesh, uint32_t id, uint32_t width, bool normalized, float *values);
bool sand_draco_wholes(DracoMesh *mesh, uint32_t id, uint32_t width, uint32_t *values);

#ifdef __cplusplus
}
#endif
