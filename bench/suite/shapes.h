// Generated meshes with the triangle counts of a typical game's: surfaces of revolution, whose rings may be square.
#pragma once

#include "stage.h"

enum { SHAPE_LEVELS = 3 };

typedef struct Shape {
    sand_Vec3 color, size;
    float squareness;                 // 2 is round.
    float eaves;                      // The share of its height from which it narrows to a point.
    uint32_t triangles[SHAPE_LEVELS]; // With only the first, the renderer generates the levels.
    const struct Shape *dish;         // A part that control 0 turns about the upright. May be null.
} Shape;

typedef struct Surface {
    LIST(sand_Vec3) positions;
    LIST(uint32_t) indices;
} Surface;

Surface make_surface(const Shape *shape, uint32_t triangles);
void free_surface(Surface *surface);

bool stage_shape(Stage *stage, const Shape *shape, sand_Mesh *mesh);

// On the terrain, or without one at a height of 0.
sand_Object placed(const Stage *stage, sand_Mesh mesh, float x, float z, float degrees);
