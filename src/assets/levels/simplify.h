// Ways to make fewer triangles.
#pragma once

#include "assets/levels/original.h"

// Triangles between the original's vertices, which may have moved. A triangle's corners can come from different
// charts and materials.
typedef struct Shape {
    ARRAY(uint32_t) indices;
    ARRAY(Vec3) positions;
    float error; // As the simplifier judges it, in the mesh's units.
} Shape;

// Each replaces what is in `shape`, and may miss the target either way.
typedef sand_Status Simplifier(const Original *original, uint32_t target_triangles, Shape *shape);

// Collapses edges and drops small pieces. It is the best wherever the pieces are large.
Simplifier sand_collapse_edges;

// The same, blind to normals. It is quicker where edges are hard, and can move the borders that they would lock.
Simplifier sand_collapse_smoothly;

// Merges the vertices in each cell of a grid, so that a wall of planks or a crown of leaves becomes one body.
Simplifier sand_cluster_vertices;

// Makes a box of about the original's bulk, whatever the target. At a pixel or two, that is all that shows.
Simplifier sand_reduce_to_box;
