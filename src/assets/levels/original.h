// A draft that is being simplified, with what has been worked out about it.
#pragma once

#include "assets/levels/look.h"
#include "assets/meshes/surface.h"

// Vertices that differ only in normal and tangent, as at a hard edge, form a list.
typedef struct Twins {
    uint32_t first, next; // The last has NONE next.
} Twins;

typedef struct Original {
    const Assets *assets;
    const Draft *draft;
    Surface surface;

    // For each vertex.
    ARRAY(Look) looks;
    ARRAY(Vec3) facings;      // The mean direction of its triangles, which its normal need not be.
    ARRAY(uint32_t) sections; // Its section's key.
    ARRAY(Twins) twins;
    // A chart is a connected patch with no seam in material, UVs or colour. It is safe to interpolate between any
    // points of one, where points of two could have anything in an atlas between them.
    ARRAY(uint32_t) charts;
} Original;

// The draft must outlive the original. An original can be prepared again, for another draft.
sand_Status sand_original_prepare(Original *original, const Assets *assets, const Draft *draft);
void sand_original_free(Original *original, Memory *memory);
