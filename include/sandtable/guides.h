/* The interface's marks on the ground, which sand_Overlay lists for one frame. They follow the terrain,
 * SAND_KIND_GROUND meshes and the water, and whatever stands there hides them. Neither light nor fog changes them.
 *
 * Positions on the ground are x and z. Line widths are in the overlay's points, and so do not change with zoom. */
#ifndef SANDTABLE_GUIDES_H
#define SANDTABLE_GUIDES_H

#include "world.h"

#define SAND_MAX_GUIDES 65536 /* In a frame; and again, of all its placements' cells. */

typedef enum sand_GuideKind {
    SAND_GUIDE_CIRCLE, /* A range: `radius` round `position`. */
    SAND_GUIDE_LINE    /* An order: from `position` to `end`. */
} sand_GuideKind;

/* Start from sand_circle_guide() or sand_line_guide(). */
typedef struct sand_Guide {
    sand_GuideKind kind;
    sand_Vec2 position, end;
    sand_Vec4 color; /* 0 to 1; alpha is its opacity. Default: nearly opaque white. */
    float width;     /* 0 to 64. Default: 2. */
    float radius;    /* 0 or more. */
    float fill;      /* A circle's opacity inside, as a share of its line's. It costs its whole area. Default: 0. */
    float dash;      /* Metres from one of a line's dashes to the next. Default: 0, for an unbroken line. */
    float speed;     /* Metres that dashes move towards the end in a second of sand_Frame.time. Default: 2. */
} sand_Guide;

SAND_API sand_Guide sand_circle_guide(sand_Vec2 center, float radius);
SAND_API sand_Guide sand_line_guide(sand_Vec2 from, sand_Vec2 to);

/* A building that is about to be placed: a grid of cells under it, and a see-through preview of it. */
typedef struct sand_Placement {
    sand_Vec3 position;     /* Of the grid's middle and the mesh's origin. Default: the origin. */
    float yaw;              /* Of both, as for sand_yaw(). Default: 0. */
    uint32_t columns, rows; /* Cells along its own x and z. Default: 0, 0, for none. */
    float cell_size;        /* 0.001 or more. Default: 1. */
    const bool *blocked;    /* For each cell, in rows from its own least z. Default: null, for all free. */
    sand_Vec3 free_color, blocked_color; /* 0 to 1. Default: green and red. */

    /* The preview is tinted as blocked if any cell is. It is lit and fogged, casts no shadow, and is neither picked
     * nor on the minimap. Default: null, for none. */
    sand_Mesh mesh;
    sand_Vec3 scale; /* Default: 1, 1, 1. */
    int32_t player;  /* For its team colour. Default: SAND_NO_PLAYER. */
    float stealth;   /* As in sand_Object. Default: 0.25. */
} sand_Placement;

SAND_API sand_Placement sand_default_placement(void);

#endif
