/* Lasting marks on the ground: tracks, scorch, rubble and the host's own decals. They are projected straight down
 * onto the terrain and onto SAND_KIND_GROUND meshes, and nothing else, and are lit, shadowed and fogged with them.
 *
 * Each player has the marks that it has seen, and its own count of them against the caps. A new battlefield
 * starts with no marks. Positions on the ground are x and z. */
#ifndef SANDTABLE_MARKS_H
#define SANDTABLE_MARKS_H

#include "assets.h"

#define SAND_MAX_MARKS (1u << 20)        /* Kept at once, for all viewers together. */
#define SAND_MAX_MARK_SIZE 512.0f        /* Along either side. */
#define SAND_MAX_DECAL_TEXELS (1u << 23) /* Of all textures that decals use, with their mips. */
#define SAND_FOREVER 1e30f
#define SAND_FROM_SIZE (-1.0f)

/* From the bottom up. Within a kind, later marks lie on top. */
typedef enum sand_MarkKind {
    SAND_MARK_DECAL,  /* A texture, such as a building's apron. Default cap: 16384. */
    SAND_MARK_TRACKS, /* Two treads, along the mark's z. Default cap: 4096. */
    SAND_MARK_SCORCH, /* A sooty blast. Default cap: 512. */
    SAND_MARK_RUBBLE, /* Broken slabs and stones in a bed of ash. Default cap: 256. */
    SAND_MARK_KINDS
} sand_MarkKind;

typedef struct sand_Mark {
    sand_MarkKind kind; /* As given to sand_default_mark(). */
    uint64_t id;        /* For sand_remove_marks(). Any number of marks may share one. Default: 0. */
    sand_Vec2 position; /* Of its middle. Default: the origin. */
    float yaw;          /* As for sand_yaw(). Default: 0. */
    sand_Vec2 size;     /* Along its own x and z, from 0.001 to SAND_MAX_MARK_SIZE. Default: 4, 4. */
    /* 0 to 1. It multiplies a decal's texture, and alpha is the mark's opacity. Default: white, or the colour of
     * earth, soot or concrete. */
    sand_Vec4 color;
    /* For a decal, with u along its x and v along its z. It is always clamped and filtered. Keep it for the whole
     * game: decals vanish with their texture. Default: null, for a plain rectangle. */
    sand_Texture texture;

    double time;    /* When it is made, on sand_Frame.time's clock. Default: SAND_LATEST, the last snapshot's. */
    float lifetime; /* 0 to SAND_FOREVER. Default: 20 for tracks, 120 for scorch, and otherwise SAND_FOREVER. */
    float fade;     /* How long it takes to vanish, in its last seconds or once over the cap. Default: 8. */

    /* It is in sight when any cell within this radius is; up to SAND_MAX_FOOTPRINT. Default: 0 for tracks and
     * scorch, as for units; otherwise SAND_FROM_SIZE, which is half the narrower side, up to 16. */
    float footprint;
    uint32_t hidden_from; /* Players who never see it, as for a cloaked unit's tracks. Default: none. */
} sand_Mark;

SAND_API sand_Mark sand_default_mark(sand_MarkKind kind);

/* The default tracks, stretched between two places of a vehicle whose treads are `width` apart on the outside. */
SAND_API sand_Mark sand_tracks_between(sand_Vec2 from, sand_Vec2 to, float width);

/* What is added or removed before the first sight grid is known to all. After it, a player learns of either with
 * the first snapshot in which it sees the place. Removing takes all marks that have the id, if there are any. */
SAND_API sand_Status sand_add_marks(sand_Renderer *renderer, const sand_Mark *marks, uint32_t count);
SAND_API sand_Status sand_remove_marks(sand_Renderer *renderer, uint64_t id);

/* With each snapshot, a viewer's oldest marks of a kind begin to fade, until it has no more than `cap` others. */
SAND_API sand_Status sand_set_mark_cap(sand_Renderer *renderer, sand_MarkKind kind, uint32_t cap);

#endif
