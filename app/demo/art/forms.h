// From shapes to faces, at each level of detail.
#pragma once

#include "demo/art/blueprint.h"

enum { LEVEL_COUNT = 4 };

// One copy of a shape, set in the model's space.
typedef struct Solid {
    const Shape *shape;
    uint32_t joint, seed;
    Vec3 center, axes[3]; // The axes have unit length, and may be mirrored.
    bool closed;          // Otherwise it has no underside.
} Solid;

typedef struct Corner {
    Vec3 position, normal;
    float rise; // Where it lies between its paint's foot colour at 0 and its top colour at 1.
} Corner;

// Anticlockwise from the front. Two neighbouring corners may coincide.
typedef struct Face {
    Corner corners[4];
    float light; // Above 1 on an edge that catches the light.
} Face;

typedef LIST(Face) Faces;

void add_faces(Faces *faces, const Solid *solid, uint32_t level);

// Roughly, and negative inside.
float distance_to_solid(const Solid *solid, Vec3 point);
