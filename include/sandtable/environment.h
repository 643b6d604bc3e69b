/* The light that comes from all round, the sky behind the scene, distance fog, and fading between times of day. */
#ifndef SANDTABLE_ENVIRONMENT_H
#define SANDTABLE_ENVIRONMENT_H

#include "world.h"

#define SAND_MAX_ENVIRONMENT_PIXELS (1u << 27) /* 16384 by 8192. */

typedef struct sand_EnvironmentMap {
    uint32_t index, generation;
} sand_EnvironmentMap;

/* An equirectangular panorama: the direction (x, y, z) is at u = 0.5 + atan2(z, x) / 2 pi, v = acos(y) / pi. */
typedef struct sand_EnvironmentMapDesc {
    const char *name;       /* For error messages. Default: null. */
    uint32_t width, height; /* 1 to SAND_MAX_TEXTURE_SIZE, and up to SAND_MAX_ENVIRONMENT_PIXELS in all. */
    /* Radiances with no padding, top row first. NaN and negative values count as 0. Infinity, and whatever else is
     * over 2^32, counts as the brightest of the other values. */
    const sand_Vec3 *pixels;
} sand_EnvironmentMapDesc;

SAND_API sand_EnvironmentMapDesc sand_default_environment_map(void);

/* Works out the map's diffuse light and reflections, on the renderer's jobs. It lives until it is destroyed. */
SAND_API sand_Status sand_create_environment_map(sand_Renderer *renderer, const sand_EnvironmentMapDesc *desc,
                                                 sand_EnvironmentMap *map);

/* An environment that still uses the map falls back to its gradient. */
SAND_API sand_Status sand_destroy_environment_map(sand_Renderer *renderer, sand_EnvironmentMap map);

/* What shows where nothing is drawn. The light is the same with each. */
typedef enum sand_Skybox {
    SAND_SKYBOX_AUTO, /* The map, or without one the background colour. */
    SAND_SKYBOX_ON,   /* The map, or without one the gradient and the sun. */
    SAND_SKYBOX_OFF   /* The background colour. */
} sand_Skybox;

/* Haze that thins with height. It veils surfaces and the skybox, but not the background colour or the minimap. */
typedef struct sand_DistanceFog {
    float density;   /* At `height`, d metres of it let exp(-density * d) through; 0 to 1000. Default: 0, none. */
    sand_Vec3 color; /* A radiance, 0 to 65504. Default: a pale blue. */
    float start;     /* It begins this far from the eye; 0 or more. Default: 0. */
    float height;    /* Default: 0. */
    float falloff;   /* Its density halves this many times in each metre upwards; 0 to 1000. Default: 0.025. */
} sand_DistanceFog;

/* Colours are radiances, 0 or more. */
typedef struct sand_Environment {
    /* A gradient: from straight up, level and straight down. Default: a clear day. */
    sand_Vec3 sky, horizon, ground;
    float intensity;         /* Multiplies the gradient and the map. Default: 1. */
    sand_EnvironmentMap map; /* Takes the gradient's place. Default: null. */
    float map_fade;          /* How far the map gives way to the gradient, 0 to 1. Default: 0. */
    float rotation;          /* Turns the map as sand_yaw() turns an object. Default: 0. */
    sand_Skybox skybox;      /* Default: SAND_SKYBOX_AUTO. */
    sand_Vec3 background;    /* Up to 65504. Default: a dark blue-grey. */
    sand_DistanceFog distance_fog;
} sand_Environment;

SAND_API sand_Environment sand_default_environment(void);

/* Takes effect with the next frame, and is cheap enough to call for each. */
SAND_API sand_Status sand_set_environment(sand_Renderer *renderer, const sand_Environment *environment);

/* A time of day or a kind of weather. Give its parts to sand_set_lights() and sand_set_environment(). */
typedef struct sand_Lighting {
    sand_Light sun;
    sand_Environment environment;
} sand_Lighting;

typedef enum sand_LightingPreset {
    SAND_LIGHTING_DAY, /* The default sun and environment. */
    SAND_LIGHTING_DUSK,
    SAND_LIGHTING_NIGHT,
    SAND_LIGHTING_OVERCAST
} sand_LightingPreset;

SAND_API sand_Lighting sand_preset_lighting(sand_LightingPreset preset);

/* Cross-fades, as `share` runs from 0 to 1; it is clamped. The sun and the map turn the short way round. Two
 * different maps fade through the gradient. What cannot blend, such as `skybox`, changes half way.
 * Null stands for SAND_LIGHTING_DAY. */
SAND_API sand_Lighting sand_mix_lighting(const sand_Lighting *from, const sand_Lighting *to, float share);

#endif
