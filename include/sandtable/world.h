/* What there is to draw: scenery that stays, a snapshot of all that moves, and light. */
#ifndef SANDTABLE_WORLD_H
#define SANDTABLE_WORLD_H

#include "assets.h"

#define SAND_MAX_OBJECTS (1u << 23) /* In a snapshot, and again as scenery. */
#define SAND_MAX_LIGHTS 65536
#define SAND_MAX_VISIBLE_LIGHTS 1024 /* In one frame; past this, the faintest on screen are left out. */
#define SAND_MAX_COORDINATE 1e9f     /* Bounds every position and scale, so that products stay finite. */

typedef struct sand_Object {
    uint64_t id; /* Unique in a snapshot and the same in the next. Scenery ignores it. Default: 0. */
    sand_Mesh mesh;
    sand_Vec3 position;   /* Default: the origin. */
    sand_Quat rotation;   /* Default: none. */
    sand_Vec3 scale;      /* Applied before the rotation; negative mirrors. Default: 1, 1, 1. */
    sand_Vec3 tint;       /* Multiplies the base colour, and is clamped to 0 to 1. Default: white. */
    bool casts_shadow;    /* Default: true. */
    bool receives_shadow; /* Default: true. */
} sand_Object;

SAND_API sand_Object sand_default_object(void);

typedef struct sand_Scenery {
    uint32_t index, generation;
} sand_Scenery;

/* Scenery is drawn in every frame until it is removed. */
SAND_API sand_Status sand_add_scenery(sand_Renderer *renderer, const sand_Object *object, sand_Scenery *scenery);
SAND_API sand_Status sand_update_scenery(sand_Renderer *renderer, sand_Scenery scenery, const sand_Object *object);
SAND_API sand_Status sand_remove_scenery(sand_Renderer *renderer, sand_Scenery scenery);

/* Everything that moves, at one tick of the simulation. */
typedef struct sand_Snapshot {
    const sand_Object *objects; /* In any order; rising ids are the fastest. Default: none. */
    uint32_t object_count;
} sand_Snapshot;

SAND_API sand_Snapshot sand_default_snapshot(void);

/* Replaces the snapshot before it. */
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
} sand_Light;

SAND_API sand_Light sand_default_light(void);

/* A warm directional light of intensity 3 that travels along (-0.5, -1, -0.3) and casts shadows. */
SAND_API sand_Light sand_default_sun(void);

/* Replaces all lights, the default sun included. */
SAND_API sand_Status sand_set_lights(sand_Renderer *renderer, const sand_Light *lights, uint32_t count);

/* The light that comes from all round, diffuse and reflected. All values are radiances, 0 or more. */
typedef struct sand_Environment {
    sand_Vec3 sky, horizon, ground; /* From straight up, level and straight down. Default: a clear day. */
    float intensity;                /* Multiplies those three. Default: 1. */
    sand_Vec3 background;           /* Shows where nothing is drawn. Default: a dark blue-grey. */
} sand_Environment;

SAND_API sand_Environment sand_default_environment(void);
SAND_API sand_Status sand_set_environment(sand_Renderer *renderer, const sand_Environment *environment);

#endif
