/* What is under the cursor, or in a dragged box.
 *
 * Every answer comes at once from a view's last frame, whatever has been submitted since, and is the same on both
 * back ends. What that frame's viewer could not see is never found. Until a view has been drawn, and again after a
 * failed frame or a new battlefield, these calls fail with SAND_ERROR_INVALID_ARGUMENT. Any failure zeroes the
 * result, which then holds nothing.
 *
 * Pixels count from the top left corner of the frame's target, so the first one's centre is 0.5, 0.5. */
#ifndef SANDTABLE_PICKING_H
#define SANDTABLE_PICKING_H

#include "frame.h"
#include "world.h"

#define SAND_KIND_BIT(kind) (1u << (kind))
#define SAND_MAX_PICK_TOLERANCE 256.0f

/* Which objects are wanted. Effects never are. */
typedef struct sand_PickFilter {
    uint32_t kinds;   /* A SAND_KIND_BIT for each. */
    uint32_t players; /* The owners. Default: all. */
    bool unowned;     /* Default: true. */
    bool ghosts;      /* Default: true. */
} sand_PickFilter;

typedef struct sand_PickDesc {
    sand_View view;         /* Default: null. */
    sand_Vec2 pixel;        /* Outside the picture, no object is found. */
    sand_PickFilter filter; /* Default kinds: units, buildings and scenery. */
    uint32_t blockers;      /* Kinds that hide what is behind them even when unwanted. Default: the ground. */
    bool silhouettes;       /* A unit that has a silhouette wins over whatever covers it. Default: true. */
    float tolerance;        /* Where no unit is hit, the closest within so many pixels wins. Default: 3. */
    float ground_height;    /* Of a level plane that stands in where no ground mesh is hit. Default: 0. */
} sand_PickDesc;

SAND_API sand_PickDesc sand_default_pick(float x, float y);

typedef struct sand_Pick {
    bool found; /* An object, which the next eight describe. */
    uint64_t id;
    sand_Kind kind;
    int32_t player;
    bool ghost;    /* It is a memory: the object may have changed, or be gone. */
    bool retained; /* It came from sand_add_scenery(), not from a snapshot. */
    bool by_icon;
    sand_Vec3 position; /* The point that was hit; for an icon, the object's middle. */
    float distance;     /* To that point, from the origin of the pixel's ray. */

    bool found_ground; /* Whatever the filter says. False only where the ray misses the plane too. */
    sand_Vec3 ground;  /* Where there is water over it, the water's surface. */
} sand_Pick;

/* Finds the nearest wanted object, by the triangles that were drawn or by its icon, and the ground. */
SAND_API sand_Status sand_pick(const sand_Renderer *renderer, const sand_PickDesc *desc, sand_Pick *pick);

typedef struct sand_SelectionDesc {
    sand_View view;         /* Default: null. */
    sand_Vec2 from, to;     /* Any two opposite corners, in pixels. */
    sand_PickFilter filter; /* Default kinds: units. */
} sand_SelectionDesc;

SAND_API sand_SelectionDesc sand_default_selection(sand_Vec2 from, sand_Vec2 to);

/* Finds the wanted objects whose triangles or icons touch the box within the picture, covered or not. `count` is
 * how many there are, and may exceed `capacity`; `ids` gets the lowest that fit, in rising order. With a capacity
 * of 0, it may be null. Scenery that shares an id repeats it. */
SAND_API sand_Status sand_select(sand_Renderer *renderer, const sand_SelectionDesc *desc, uint64_t *ids,
                                 uint32_t capacity, uint32_t *count);

typedef struct sand_ScreenPoint {
    sand_Vec2 pixel; /* It may lie outside the picture. 0, 0 for a point that is not in front of the eye. */
    float depth;     /* In metres along the camera's axis. */
    bool in_view;    /* Within the picture and between its near and far planes. Sight plays no part. */
} sand_ScreenPoint;

/* Where a point of the world falls in the picture, for a host's own labels. */
SAND_API sand_Status sand_project(const sand_Renderer *renderer, sand_View view, sand_Vec3 position,
                                  sand_ScreenPoint *point);

typedef struct sand_Ray {
    sand_Vec3 origin;    /* The eye; without perspective, a point beside it. */
    sand_Vec3 direction; /* Of unit length. */
} sand_Ray;

SAND_API sand_Status sand_pixel_ray(const sand_Renderer *renderer, sand_View view, sand_Vec2 pixel, sand_Ray *ray);

#endif
