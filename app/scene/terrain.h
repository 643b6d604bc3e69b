// A terrain centred on the origin, painted by its shape: grass, worn earth, sandy shores and rocky cliffs.
#pragma once

#include <sandtable/import.h>
#include <sandtable/sandtable.h>

typedef struct Landform {
    sand_Vec2 size; // Along X and Z. Zero for no terrain.
    uint32_t seed;
    bool has_water;
    float water_level;
} Landform;

// All that it takes to hand a terrain to a renderer again. Zeroed is none.
typedef struct Terrain {
    Landform form;
    sand_HeightMap map; // Holds the heights, if they came from a file.
    sand_Paint *paint;
    sand_TerrainDesc desc;
    sand_Box bounds;
} Terrain;

// Samples in rows from the least Z. The heights must last as long as the terrain may be shown.
typedef struct Relief {
    uint32_t columns, rows;
    const float *heights; // Null for flat ground, which chooses its own samples.
    const uint8_t *wear;  // How far the grass has given way to earth. Null for patches by chance.
} Relief;

// Completes a terrain whose form is set.
bool create_terrain(sand_Renderer *renderer, Terrain *terrain, Relief relief);
void destroy_terrain(sand_Renderer *renderer, Terrain *terrain);

// Replaces the renderer's terrain and water.
bool show_terrain(sand_Renderer *renderer, const Terrain *terrain);

// In terrain_art.c. Destroy the layers' textures even if this fails.
enum { LAYER_GRASS, LAYER_EARTH, LAYER_SAND, LAYER_ROCK };
bool create_terrain_layers(sand_Renderer *renderer, sand_TerrainLayer layers[SAND_TERRAIN_LAYERS]);
