// shading/skin.h, for host code that needs a few posed positions.
#pragma once

#include "assets/assets.h"

typedef struct Deformer {
    const Vertex *vertices;
    const Bone *bones;
    word4 palette; // As in Instance.
} Deformer;

// How many of a section's first meshlets a palette leaves as they are stored.
static inline uint32_t sand_unmoved_meshlets(const Section *section, word4 palette) {
    return palette.z & PALETTE_DENTED ? 0 : section->fixed_meshlets;
}

// The positions of the first three of the vertices that `corners` names.
void sand_deform_triangle(const Deformer *deformer, word4 corners, Vec3 positions[3]);

// Directions have unit length.
typedef struct PosedCorners {
    Vec3 positions[3], normals[3], tangents[3];
} PosedCorners;

PosedCorners sand_deform_corners(const Deformer *deformer, word4 corners);

static inline Vec3 sand_deform_vertex(const Deformer *deformer, int32_t vertex) {
    Vec3 positions[3];
    sand_deform_triangle(deformer, (word4){vertex, vertex, vertex, 0}, positions);
    return positions[0];
}

// In bounds.c. Sets a mesh's bounds, radius and tips, in a pose; with no palette, as its vertices are stored.
void sand_bounds_find(Mesh *mesh, const Deformer *pose, size_t vertex_count);
