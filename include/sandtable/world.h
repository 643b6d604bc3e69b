/* What there is to draw: scenery that stays, a snapshot of all that moves, and light. */
#ifndef SANDTABLE_WORLD_H
#define SANDTABLE_WORLD_H

#include "animation.h"
#include "effects.h"
#include "sight.h"

#define SAND_MAX_OBJECTS (1u << 23) /* In a snapshot, and again as scenery. */
#define SAND_MAX_LIGHTS 65536
#define SAND_MAX_VISIBLE_LIGHTS 1024 /* In one frame; past this, the faintest on screen are left out. */
#define SAND_MAX_COORDINATE 1e9f     /* Bounds every position and scale, so that products stay finite. */

#define SAND_MAX_FOOTPRINT 256.0f
#define SAND_FROM_MESH (-1.0f)
#define SAND_NO_BAR (-1.0f)

typedef enum sand_Kind {
    SAND_KIND_UNIT, /* With an owner, it shows as a silhouette when covered. Retained, it is scenery. */
    SAND_KIND_BUILDING,
    SAND_KIND_SCENERY, /* Trees, rocks and resources. */
    SAND_KIND_GROUND,  /* What selection rings lie on, and where picking finds the ground. */
    SAND_KIND_EFFECT   /* Shots and blasts: never picked, and never on the minimap. */
} sand_Kind;

/* When a player is shown something. A spectator is shown all. */
typedef enum sand_Visibility {
    SAND_SHOW_BY_KIND, /* Units, effects and lights in sight; the rest remembered. */
    SAND_SHOW_IN_SIGHT,
    SAND_SHOW_REMEMBERED, /* Out of sight it stays as last seen, even if it is gone, until its place is seen. */
    SAND_SHOW_ALWAYS
} sand_Visibility;

/* Whether an object is used to cull what lies behind it. Only the box inside its mesh ever hides anything, and only
 * while the object is finished, undamaged and solid, so no choice changes the picture. */
typedef enum sand_OccluderUse {
    SAND_OCCLUDER_BY_SIZE,   /* When it is among the largest in the picture, and is not ground. */
    SAND_OCCLUDER_PREFERRED, /* Ahead of those, and down to a smaller size. */
    SAND_OCCLUDER_NEVER
} sand_OccluderUse;

typedef struct sand_Object {
    uint64_t id;          /* Unique in a snapshot and the same in the next. Picking gives it back. Default: 0. */
    sand_Mesh mesh;       /* It must be set. Keep it for the whole game: ghosts vanish with their mesh. */
    sand_Vec3 position;   /* Default: the origin. */
    sand_Quat rotation;   /* Default: none. */
    sand_Vec3 scale;      /* Applied before the rotation; negative mirrors. Default: 1, 1, 1. */
    bool teleported;      /* It jumps here, rather than moving from the snapshot before. Default: false. */
    bool casts_shadow;    /* Default: true. */
    bool receives_shadow; /* Default: true. */

    sand_OccluderUse occluder; /* Default: SAND_OCCLUDER_BY_SIZE. */

    sand_Kind kind; /* Default: SAND_KIND_UNIT. */
    int32_t player; /* The owner. Default: SAND_NO_PLAYER. */

    sand_Visibility visibility; /* Default: SAND_SHOW_BY_KIND. */
    /* It is in sight when any cell within this radius is; up to SAND_MAX_FOOTPRINT. Default: SAND_FROM_MESH, which
     * is 0 for units and effects, and otherwise half the mesh's narrower side, up to 16. */
    float footprint;
    uint32_t hidden_from; /* Players who never see it, as when it is cloaked. Default: none. */

    /* Looks. Each is clamped to 0 to 1, and none splits a batch. Frames move damage, burn, growth and depletion
     * between snapshots. */
    sand_Vec3 tint;  /* Multiplies the base colour. Default: white. */
    float damage;    /* Scorches it and, unless it is ground, dents it and makes it sag. Default: 0. */
    float burn;      /* Fire climbs it until 0.6, and leaves it charred and thin. Hides scaffolding. Default: 0. */
    float growth;    /* Of a resource: multiplies its size and its material's glow. Default: 1. */
    float depletion; /* Shrinks a resource to a stump, and puts out its glow. Default: 0. */
    float build_progress; /* Above this share of its height it is scaffolding. Default: 1. */
    float stealth;        /* The share of its pixels that is left out. Default: 0. */

    sand_Animation animation; /* Default: at rest. */

    /* The overlay. */
    float health, charge;    /* The first and second bar, clamped to 1; negative for none. Default: SAND_NO_BAR. */
    uint8_t health_segments; /* Default: 0, an undivided bar. */
    uint8_t group;           /* A number that only its owner sees. Default: 0, none. */
    uint8_t icon;            /* For strategic zoom and the minimap. Default: 0, which goes by kind. */

    /* Plants. */
    /* It is gone when its diameter is this many pixels, and shrinks into its origin from twice that, under
     * sand_Quality.lod and lod_bias. Grass suits 6. Default: 0, never. */
    uint8_t vanish_size;
    float sway; /* How far it leans from its origin in the wind, clamped to 0 to 1. Trees suit 0.4. Default: 0. */
} sand_Object;

SAND_API sand_Object sand_default_object(void);

typedef struct sand_Scenery {
    uint32_t index, generation;
} sand_Scenery;

/* Scenery is drawn in every frame until it is removed. What has no owner and is there before the first sight grid
 * is known to all. A player learns of any later change with the first snapshot in which it sees the place. Make a
 * tick's updates before its sand_submit(): frames then move the animation, damage, burn, growth and depletion of
 * what stays in its place, as for a snapshot's objects. A tick pays for the updated scenery, not for the rest. */
SAND_API sand_Status sand_add_scenery(sand_Renderer *renderer, const sand_Object *object, sand_Scenery *scenery);
SAND_API sand_Status sand_update_scenery(sand_Renderer *renderer, sand_Scenery scenery, const sand_Object *object);
SAND_API sand_Status sand_remove_scenery(sand_Renderer *renderer, sand_Scenery scenery);

/* Everything that moves, at one tick of the simulation. */
typedef struct sand_Snapshot {
    double time;                /* On the clock of sand_Frame.time. Default: 0. */
    const sand_Object *objects; /* In any order; rising ids are the fastest. Default: none. */
    uint32_t object_count;
    const sand_Sight *sight; /* A new sight grid. Default: null, which keeps the last. */
    /* Each plays as with sand_play_effect(), however many snapshots list it. An endless one stops at the first that
     * leaves it out. Default: none. */
    const sand_Cue *cues;
    uint32_t cue_count;
} sand_Snapshot;

SAND_API sand_Snapshot sand_default_snapshot(void);

/* The renderer keeps this snapshot and the one before, and frames move between them. One with the same time
 * replaces the last, as in a pause. One with an earlier time is a rewind: it stands alone, it needs a
 * sight grid if there has been one, and ghosts that were seen after it are forgotten. After one with a grid is
 * refused, the next needs a grid too. */
SAND_API sand_Status sand_submit(sand_Renderer *renderer, const sand_Snapshot *snapshot);

typedef enum sand_LightKind { SAND_LIGHT_DIRECTIONAL, SAND_LIGHT_POINT, SAND_LIGHT_SPOT } sand_LightKind;

/* A surface that faces a light receives color * intensity. For point and spot lights at distance d, that is
 * multiplied by saturate(1 - (d / range)^4)^2 / d^2. */
typedef struct sand_Light {
    sand_LightKind kind; /* Default: SAND_LIGHT_POINT. */
    sand_Vec3 position;  /* Default: the origin. */
    sand_Vec3 direction; /* The way the light travels, at any length but zero. Default: straight down. */
    sand_Vec3 color;     /* 0 or more. Default: white. */
    float intensity;     /* 0 or more. Default: 1. */
    float range;         /* Above 0. Default: 10. */
    float spot_angle;    /* The cone's outer half-angle, above 0 and up to 90. Default: 35. */
    float spot_softness; /* The share of that angle over which the edge fades, 0 to 1. Default: 0.15. */
    bool casts_shadow;   /* Only the first directional light that asks for them has shadows. Default: false. */
    sand_Visibility visibility; /* By its position and the last grid; a directional light always shows. */
    uint32_t hidden_from;       /* Players who never see it, as for a cloaked unit's lamp. Default: none. */
} sand_Light;

SAND_API sand_Light sand_default_light(void);

/* A warm directional light of intensity 3 that travels along (-0.5, -1, -0.3) and casts shadows. */
SAND_API sand_Light sand_default_sun(void);

/* Replaces all lights, the default sun included. Call it after the same tick's sand_submit(): players at once
 * remember the SAND_SHOW_REMEMBERED lights that the last grid shows them. */
SAND_API sand_Status sand_set_lights(sand_Renderer *renderer, const sand_Light *lights, uint32_t count);

#endif
