// A draft that is being simplified, with what has been worked out about it.
#pragma once

#include "assets/surface.h"

// What the simplifier keeps in place besides the shape.
typedef struct Look {
    Vec3 normal;
    Vec3 color; // Of the material, its maps and the vertex together, and roughly perceptual.
    Vec2 uv;    // Zero when no map reads it.
} Look;

typedef struct Original {
    const Assets *assets;
    const Draft *draft;
    Surface surface;
    ARRAY(Spot) samples;

    // For each vertex.
    ARRAY(Look) looks;
    ARRAY(Vec3) facings;      // The mean direction of its triangles, which its normal need not be.
    ARRAY(uint32_t) sections; // Its section's key.
    // A chart is a connected patch with no seam in material, UVs or colour. It is safe to interpolate between any
    // points of one, where points of two could have anything in an atlas between them.
    ARRAY(uint32_t) charts;
} Original;

// The draft must outlive the original. An original can be prepared again, for another draft.
sand_Status sand_original_prepare(Original *original, const Assets *assets, const Draft *draft);
void sand_original_free(Original *original, Memory *memory);

// As Look.color.
Vec3 sand_vertex_color(const Assets *assets, const DraftVertex *vertex);

// No level reaches beyond the full mesh's box, so that the mesh's bounds are the ones its author knows.
static inline Vec3 sand_original_confine(const Original *original, Vec3 point) {
    return box_nearest(surface_bounds(&original->surface), point);
}
