// A square of the terrain as a mesh of CHUNK_CELLS cells each way.
//
// Where a neighbour is coarser, the vertices that it lacks collapse onto those that it has. All chunks are in the
// terrain's own space, so shared vertices have the same bits through every transform, and no crack can open.
#pragma once

#include "world/terrain.h"

typedef enum Side { SIDE_LEFT, SIDE_RIGHT, SIDE_TOP, SIDE_BOTTOM, SIDE_COUNT } Side;

enum { CHUNK_VERTICES = (CHUNK_CELLS + 1) * (CHUNK_CELLS + 1), CHUNK_TRIANGLES = 2 * CHUNK_CELLS * CHUNK_CELLS };

typedef struct Chunk {
    Square square;
    uint8_t edge_orders[SIDE_COUNT]; // The neighbour's, or its own if that is no less.
    uint64_t digest;                 // The square's.
    bool casts_shadow;
} Chunk;

// `mesh` came from sand_assets_reserve_mesh().
sand_Status sand_chunk_build(const Chunk *chunk, Knowledge known, uint32_t mesh);
