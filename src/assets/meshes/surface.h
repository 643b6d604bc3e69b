// Asking where a draft's surface is: a tree of boxes over its triangles.
#pragma once

#include "assets/meshes/draft.h"
#include "assets/meshes/geometry.h"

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
    Vec3 position;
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

double sand_surface_area(const Surface *surface);

// A mean distance between two surfaces that is ruled by the larger distances, but not by a single whisker.
float sand_surface_deviation(const Surface *a, const Surface *b);

static inline sand_Box surface_bounds(const Surface *surface) {
    return surface->boxes.items[0];
}

static inline double face_area(const Face *face) {
    return 0.5 * vec3_dot(area_normal(face->corners), face->normal);
}
