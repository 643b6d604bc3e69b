// The terrain as it is, and the samples that players remember otherwise.
#pragma once

#include "assets/assets.h"
#include "world/sight_grid.h"
#include "world/survey.h"

#include <sandtable/memories.h>

typedef struct TerrainSample {
    float height;
    sand_Paint paint;
} TerrainSample;

// Samples from the first column and row to the last.
typedef struct SampleRect {
    uint32_t left, top, right, bottom;
} SampleRect;

// Memories are kept in square tiles of this many samples, so that finding or adding one stays local.
enum { MEMORY_TILE = 32 };

typedef struct MemoryTile {
    ARRAY(sand_TerrainMemory) memories; // By row, then column. No player is in two of one sample's.
    size_t incoming;                    // Working space for restoring.
} MemoryTile;

// Zeroed is no terrain.
typedef struct Terrain {
    Assets *assets;
    uint64_t serial;       // Never the same for two terrains.
    sand_TerrainDesc desc; // As it was given, less its arrays.
    uint32_t columns, rows;
    Vec2 min, max, spacing;
    TerrainSample *samples;

    sand_Material material; // Of its triangles. It stands for the layers.
    sand_Material layers[SAND_TERRAIN_LAYERS];
    TerrainConstants constants;

    ARRAY(MemoryTile) tiles;
    uint64_t observed_grid;               // The serial of the last sight grid, or 0 after an edit.
    ARRAY(sand_TerrainMemory) saved;      // What sand_save_memories() hands out.
    Survey surveys[SAND_MAX_PLAYERS + 1]; // The last is of the truth. Each is made when first needed.
} Terrain;

// The public functions of like names, less the check for null arguments.
sand_Status sand_terrain_set(Terrain *terrain, Assets *assets, const sand_TerrainDesc *desc);
sand_Status sand_terrain_edit(Terrain *terrain, const SightGrid *grid, const sand_TerrainEdit *edit);
sand_Status sand_terrain_dig(Terrain *terrain, const SightGrid *grid, const sand_Crater *crater);
sand_Status sand_terrain_find_place(const Terrain *terrain, int32_t viewer, Vec2 place, sand_TerrainPoint *point);
sand_Status sand_terrain_cast_ray(Terrain *terrain, int32_t viewer, sand_Ray ray, float reach,
                                  sand_TerrainPoint *point);
sand_Status sand_check_water(const sand_Water *water);
void sand_terrain_free(Terrain *terrain);

// `heights` may be null.
sand_Status sand_check_heights(const float *heights, uint32_t columns, uint32_t rows, const char *subject);

// In terrain_memory.c.

// After this, each sample of the rectangle can be remembered once without failing.
sand_Status sand_terrain_make_room(Terrain *terrain, SampleRect rect);

// Keeps a sample for those of `players` who have no older memory of it.
void sand_terrain_remember(Terrain *terrain, uint32_t column, uint32_t row, TerrainSample sample, uint32_t players);

// Lets players catch up with the samples that they see.
void sand_terrain_observe(Terrain *terrain, const SightGrid *grid);
void sand_terrain_forget(Terrain *terrain);
sand_Status sand_terrain_save_memories(Terrain *terrain, sand_Memories *memories);

// The first checks the memories and makes room for them, so that the second cannot fail.
sand_Status sand_terrain_admit_memories(Terrain *terrain, const SightGrid *grid, const sand_Memories *memories);
void sand_terrain_restore_memories(Terrain *terrain, const SightGrid *grid, const sand_Memories *memories);

// Null if `player`, a bit, knows the sample as it is.
const sand_TerrainMemory *sand_tile_recall(const MemoryTile *tile, uint32_t player, uint32_t column, uint32_t row);

static inline MemoryTile *sand_memory_tile(const Terrain *terrain, uint32_t column, uint32_t row) {
    return &terrain->tiles
                .items[row / MEMORY_TILE * divide_up(terrain->columns, MEMORY_TILE) + column / MEMORY_TILE];
}

static inline Knowledge sand_knowledge(const Terrain *terrain, int32_t viewer) {
    return (Knowledge){terrain, viewer >= 0 ? 1u << viewer : 0};
}

// Past the last column or row, it is the last.
static inline TerrainSample sand_known_sample(Knowledge known, uint32_t column, uint32_t row) {
    const Terrain *terrain = known.terrain;
    column = column < terrain->columns ? column : terrain->columns - 1;
    row = row < terrain->rows ? row : terrain->rows - 1;
    const MemoryTile *tile = sand_memory_tile(terrain, column, row);
    const sand_TerrainMemory *memory =
        known.player != 0 && tile->memories.count > 0 ? sand_tile_recall(tile, known.player, column, row) : NULL;
    return memory ? (TerrainSample){memory->height, memory->paint}
                  : terrain->samples[(size_t)row * terrain->columns + column];
}

// At the terrain's nearest place to a point.
float sand_known_height(Knowledge known, Vec3 point);

// From the samples on either side.
Vec3 sand_known_normal(Knowledge known, uint32_t column, uint32_t row);

// The layers' shares, which add up to 1.
static inline Vec4 sand_paint_shares(sand_Paint paint) {
    const Vec4 weights = {paint.weights[0], paint.weights[1], paint.weights[2], paint.weights[3]};
    const float sum = weights.x + weights.y + weights.z + weights.w;
    return sum > 0.0f ? vec4_scale(weights, 1.0f / sum) : (Vec4){1, 0, 0, 0};
}

static inline bool sand_within_reach(float x) {
    return fabsf(x) <= SAND_MAX_TERRAIN_REACH;
}

static inline bool sand_is_length(float x) {
    return float_within(x, 0.001f, SAND_MAX_TERRAIN_REACH);
}

static inline bool sand_is_layer_or_none(int32_t layer) {
    return layer >= SAND_NO_LAYER && layer < SAND_TERRAIN_LAYERS;
}
