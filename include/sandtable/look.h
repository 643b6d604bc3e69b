/* The game's style: team colours, the look of fog and ghosts, and stylised shading. */
#ifndef SANDTABLE_LOOK_H
#define SANDTABLE_LOOK_H

#include "sight.h"

/* All colours are linear, from 0 to 1. */
typedef struct sand_Palette {
    sand_Vec3 players[SAND_MAX_PLAYERS];
    sand_Vec3 own, ally, enemy; /* By how the owner stands to the viewer. Health bars always use these. */
    bool by_relation;           /* Team colours use those three too. Spectators still see `players`. */
} sand_Palette;

typedef enum sand_PalettePreset {
    SAND_PALETTE_PLAYERS,
    SAND_PALETTE_FRIEND_OR_FOE,
    SAND_PALETTE_COLOR_BLIND, /* The first eight players, and the relations, differ for every kind of vision. */
    SAND_PALETTE_COLOR_BLIND_FRIEND_OR_FOE
} sand_PalettePreset;

SAND_API sand_Palette sand_preset_palette(sand_PalettePreset preset);

/* Unexplored ground is black, and visible ground is untouched. None of this changes which objects are shown. */
typedef struct sand_FogLook {
    /* 0 to 1; radiance is scaled by its square. Default: 0.52, which the default tone mapper shows at about 40%. */
    float explored_brightness;
    float explored_saturation; /* 0 to 1. Default: 0.35. */
    float ease_seconds;        /* For a cell to change fully; 0 or more. Default: 0.3. */
    bool blur;                 /* Over 3x3 cells. Default: true. */
    /* Fog thins to nothing over `fade_distance` above `fade_height`, so that peaks stand out of it. Default: 0
     * and 0, which is no fade. */
    float fade_height, fade_distance;
} sand_FogLook;

typedef struct sand_Look {
    sand_Palette palette; /* Default: SAND_PALETTE_PLAYERS. */
    sand_FogLook fog;
    sand_Vec3 ghost_tint;     /* Multiplies a ghost's paled colour; 0 to 1. Default: a pale blue-grey. */
    float silhouette_opacity; /* Of players' units that something covers, 0 (off) to 1. Default: 0.5. */
    float specular_softness;  /* Moves every roughness this share of the way to 1. Default: 0. */
    uint32_t diffuse_bands;   /* Steps of direct light, up to 16. Default: 0, which is smooth, as in glTF. */
    float occlusion_radius;   /* How far ambient occlusion reaches, above 0. Default: 3. */
} sand_Look;

SAND_API sand_Look sand_default_look(void);

/* Takes effect with the next frame. A new renderer has the default. */
SAND_API sand_Status sand_set_look(sand_Renderer *renderer, const sand_Look *look);

#endif
