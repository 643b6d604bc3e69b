// Asking where a draft's surface is: a tree of boxes over its triangles.
#pragma once

#include "assets/draft.h"
#include "assets/geometry.h"

typedef struct Face {
    Vec3 corners[3];
    Vec3 normal;
    uint32_t triangle; // In the draft.
} Face;

typedef struct Surface {
    const Draft *draft;
    ARRAY(Face) faces;     // In the order of the tree's leaves.
    ARRAY(sand_Box) boxes; // Depth first.
} Surface;

// A point of a surface.
typedef struct Spot {
    uint32_t triangle; // NONE if there is no such point.
    Vec3 weights;      // Of the triangle's corners.
    Vec3 position, normal;
} Spot;

typedef struct Search {
    Vec3 point;
    // A face that is turned 90 degrees from `facing` counts as if it were `facing_cost` further to one side.
    Vec3 facing;
    float facing_cost;
    // Unless this is null, only faces whose vertices have `label` in it count.
    const uint32_t *labels;
    uint32_t label;
    float reach; // Nothing further off counts.
} Search;

// The draft must have triangles, and must outlive the surface. A surface can be built again, for another draft.
sand_Status sand_surface_build(Surface *surface, Memory *memory, const Draft *draft);
void sand_surface_free(Surface *surface, Memory *memory);

Spot sand_surface_nearest(const Surface *surface, const Search *search);

// Whether someone far off, in one of a spread of directions, can see the front of a spot.
bool sand_surface_exposes(const Surface *surface, Spot spot);

// Spreads `count` spots evenly over the surface, keeps the exposed ones, and returns how many those are.
uint32_t sand_surface_sample(const Surface *surface, Spot *spots, uint32_t count);

// A vertex with the material, UVs and colour of a spot.
DraftVertex sand_spot_paint(const Draft *draft, Spot spot);

static inline sand_Box surface_bounds(const Surface *surface) {
    return surface->boxes.items[0];
}

static inline float face_area(const Face *face) {
    return 0.5f * vec3_dot(area_normal(face->corners), face->normal);
}

// See spread_weights().
static inline Spot face_spot(const Face *face, uint32_t index) {
    const Vec3 weights = spread_weights(index);
    return (Spot){face->triangle, weights, vec3_blend(face->corners, weights), face->normal};
}
