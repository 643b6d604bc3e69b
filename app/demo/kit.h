// Building flat-shaded, vertex-coloured meshes from a table of simple shapes.
#pragma once

#include "stage.h"

// Each stands along its own Y, and fills a box of its size.
typedef enum Form {
    SLAB,  // A plain box.
    BLOCK, // A box with bevelled edges.
    ROD,   // A six-sided prism.
    DRUM,  // A twelve-sided prism with a bevelled top.
    BALL,
    LUMP,  // An uneven ball: a rock or a crown of leaves.
    SHARD, // A six-sided crystal.
    HALO,  // A flat disc that fades to nothing at its edge.
} Form;

// LIVERY and BEACON take the owner's colour.
typedef enum Finish { MATT, GLOSS, LIVERY, METAL, CRYSTAL, LAMP, BEACON, FLARE, STAIN, FINISH_COUNT } Finish;

typedef struct Paint {
    sand_Vec3 color;
    Finish finish;
} Paint;

typedef enum Copies { ONE, PAIR, FOUR } Copies; // Mirrored in X; and then in Z as well.

typedef struct Shape {
    Form form;
    uint32_t paint; // In the palette.
    Copies copies;
    sand_Vec3 center, size;
    float taper;    // The top's width over the bottom's.
    sand_Vec3 turn; // Degrees about X, then Z, then Y.
} Shape;

typedef struct Kit {
    Stage *stage;
    sand_Material materials[FINISH_COUNT];
} Kit;

// Close the kit even if this fails. Its meshes belong to the stage, and outlive it.
bool open_kit(Kit *kit, Stage *stage);
void close_kit(Kit *kit);

bool build_mesh(const Kit *kit, const Shape *shapes, size_t shape_count, const Paint *palette, sand_Mesh *mesh);
