/* The ground: a height field under four blended layers, and water.
 *
 * A terrain is a grid of samples. Each cell between four of them is two triangles, which meet along the diagonal
 * from its least x and z to its greatest. Positions on the ground are x and z. */
#ifndef SANDTABLE_TERRAIN_H
#define SANDTABLE_TERRAIN_H

#include "picking.h"

#define SAND_MAX_TERRAIN_SIZE 4097  /* Samples along a side. */
#define SAND_MAX_TERRAIN_REACH 1e6f /* Bounds its corners, heights and lengths. */
#define SAND_TERRAIN_LAYERS 4
#define SAND_NO_LAYER (-1)

/* How much of each layer covers a sample. Only the ratios matter, and all zeros stand for layer 0. A layer with
 * under a quarter of the strongest one's weight does not show. */
typedef struct sand_Paint {
    uint8_t weights[SAND_TERRAIN_LAYERS];
} sand_Paint;

/* As in sand_MaterialDesc, each map multiplies its factors and may be null. Maps should repeat. */
typedef struct sand_TerrainLayer {
    sand_Vec3 base_color;                    /* Default: see sand_TerrainDesc.layers. */
    float metallic, roughness, normal_scale; /* Default: 0, 1, 1. */
    sand_Texture base_color_map;             /* Alpha is relief: where layers meet, the higher one wins. */
    sand_Texture metallic_roughness_map, normal_map;
    float tile_size; /* Metres that the maps cover; 0.001 or more. Default: 8. */
} sand_TerrainLayer;

typedef struct sand_TerrainDesc {
    sand_Vec2 min, max;      /* Where the first and the last sample lie. Default: -64 to 64. */
    uint32_t columns, rows;  /* Samples along x and z, 2 to SAND_MAX_TERRAIN_SIZE. Default: 129, 129. */
    const float *heights;    /* In rows from the least z. Default: null, for 0 everywhere. */
    const sand_Paint *paint; /* Likewise. Default: null, for layer 0 everywhere. */
    sand_TerrainLayer layers[SAND_TERRAIN_LAYERS]; /* Default: the plain colours of grass, earth, sand and rock. */
    int32_t cliff_layer; /* It covers steep ground, whatever the paint; or SAND_NO_LAYER. Default: 3. */
    float cliff_angle;   /* The slope at which it has half taken over, 10 to 80. Default: 38. */
    float variation;     /* How far broad patches lighten and darken the ground, 0 to 1. Default: 0.3. */
} sand_TerrainDesc;

SAND_API sand_TerrainDesc sand_default_terrain(void);

/* Replaces the terrain, or with a null `desc` removes it. A new renderer has none. All players know the new one. */
SAND_API sand_Status sand_set_terrain(sand_Renderer *renderer, const sand_TerrainDesc *desc);

/* New values for a rectangle of samples, which must lie within the terrain. Every default is zero or null. */
typedef struct sand_TerrainEdit {
    uint32_t first_column, first_row;
    uint32_t columns, rows;
    const float *heights;    /* columns * rows of them. Null keeps the old. */
    const sand_Paint *paint; /* Likewise. */
} sand_TerrainEdit;

SAND_API sand_TerrainEdit sand_default_terrain_edit(void);

/* A bowl with a raised rim, added to the ground that is there. What lies outside the terrain is left out. */
typedef struct sand_Crater {
    sand_Vec2 center; /* Default: the origin. */
    float radius;     /* To the top of the rim; nothing changes beyond 1.5 times this. Default: 3. */
    float depth;      /* Default: 1. */
    float rim;        /* Its height. Default: 0.25. */
    int32_t layer;    /* To paint it with, or SAND_NO_LAYER. Default: 1. */
} sand_Crater;

SAND_API sand_Crater sand_default_crater(void);

/* Both take time in proportion to their area. What changes before the first sight grid is known to all. After it, a
 * player learns of each sample with the first snapshot in which it sees the cell that the sample lies in. */
SAND_API sand_Status sand_edit_terrain(sand_Renderer *renderer, const sand_TerrainEdit *edit);
SAND_API sand_Status sand_dig_crater(sand_Renderer *renderer, const sand_Crater *crater);

typedef struct sand_TerrainPoint {
    bool found;
    sand_Vec3 position;
    sand_Vec3 normal; /* Smoothed between samples, for tilting what stands there. */
} sand_TerrainPoint;

/* These two answer from the full-detail terrain as `viewer` knows it: a player, or SAND_SPECTATOR for the truth.
 * They ignore water. A failure zeroes the point. */

/* The ground at a place. Outside the terrain, `found` is false and the rest is of the nearest edge. */
SAND_API sand_Status sand_terrain_at(const sand_Renderer *renderer, int32_t viewer, sand_Vec2 place,
                                     sand_TerrainPoint *point);

/* The first point within `reach` metres at which a ray is on or under the ground. Its direction may have any
 * length but zero. */
SAND_API sand_Status sand_cast_terrain_ray(sand_Renderer *renderer, int32_t viewer, sand_Ray ray, float reach,
                                           sand_TerrainPoint *point);

/* A level surface that covers whatever is drawn below it, terrain or not. It is seen from above only. */
typedef struct sand_Water {
    float level;             /* Default: 0. */
    sand_Vec3 shallow_color; /* 0 to 1. Default: turquoise. */
    sand_Vec3 deep_color;    /* 0 to 1. Default: dark blue. */
    float clarity;           /* The depth at which nothing shows through; 0.001 or more. Default: 3. */
    float shore_depth;       /* The depth over which it fades in; 0.001 or more. Default: 0.25. */
    float foam;              /* Along the shore, 0 to 1. Default: 0.6. */
    float wave_length;       /* Of the longest waves; 0.001 or more. Default: 3. */
    float wave_speed;        /* Metres a second of sand_Frame.time; 0 or more. Default: 0.5. */
    float wave_slope;        /* 0 to 1. Default: 0.25. */
} sand_Water;

SAND_API sand_Water sand_default_water(void);

/* Null removes it, and a new renderer has none. All players know of it at once. */
SAND_API sand_Status sand_set_water(sand_Renderer *renderer, const sand_Water *water);

/* For the members of sand_TerrainDesc that have these names. */
typedef struct sand_HeightMap {
    uint32_t columns, rows;
    float *heights;
} sand_HeightMap;

/* Empties a map that was loaded with this renderer, or is empty already. */
SAND_API void sand_free_height_map(sand_Renderer *renderer, sand_HeightMap *map);

#endif
