/* Short cuts for a game that has no art yet, and for tests: meshes from simple shapes, and things put in place. */
#ifndef SANDTABLE_SKETCH_H
#define SANDTABLE_SKETCH_H

#include "world.h"

#define SAND_MAX_SHAPES 4096 /* In one mesh. */

/* Each stands upright, and is flat shaded. Boxes and cylinders have a bevel round the top. */
typedef enum sand_ShapeKind {
    SAND_SHAPE_BOX,
    SAND_SHAPE_CYLINDER,
    SAND_SHAPE_CONE,
    SAND_SHAPE_BALL
} sand_ShapeKind;

typedef struct sand_Shape {
    sand_ShapeKind kind;
    sand_Vec3 center, size; /* Of the box that it fills, in the mesh's space. Each side is above 0. */
    sand_Vec3 color;        /* 0 to 1. */
    float team_share;       /* How far the colour turns into the owner's, 0 to 1. */
} sand_Shape;

/* One mesh of 1 to SAND_MAX_SHAPES shapes, with the default material in their colours. Let it face +Z, as
 * sand_yaw() expects. Destroy it as any other. */
SAND_API sand_Status sand_create_shapes(sand_Renderer *renderer, const sand_Shape *shapes, uint32_t count,
                                        sand_Mesh *mesh);

/* The default object with this mesh and position, turned as by sand_yaw(). */
SAND_API sand_Object sand_object_at(sand_Mesh mesh, sand_Vec3 position, float yaw);

/* The default cue of an effect that starts at `time` and `position`, and aims at `target`. Its seed follows from
 * the time and position, so that no two look alike. */
SAND_API sand_Cue sand_cue_at(sand_Effect effect, double time, sand_Vec3 position, sand_Vec3 target);

#endif
