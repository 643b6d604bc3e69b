// A shape that has been given its place, and the faces that it turns into.
#pragma once

#include "demo/art/blueprint.h"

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

static inline Vec3 along_axes(const Solid *solid, Vec3 local) {
    return add(add(scale(solid->axes[0], local.x), scale(solid->axes[1], local.y)), scale(solid->axes[2], local.z));
}

// Takes a face in the solid's own space.
static inline void add_face(Faces *faces, const Solid *solid, Face face) {
    const bool mirrored = dot(cross(solid->axes[0], solid->axes[1]), solid->axes[2]) < 0;
    Face placed = face;
    for (int i = 0; i < 4; i++) {
        const Corner corner = face.corners[mirrored ? (4 - i) % 4 : i];
        placed.corners[i] = (Corner){add(solid->center, along_axes(solid, corner.position)),
                                     normalize(along_axes(solid, corner.normal)), corner.rise};
    }
    LIST_PUSH(faces, placed);
}
