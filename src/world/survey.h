// A quadtree over the terrain as one viewer knows it. Every summary follows from the known samples alone, so
// whatever is decided from them is the same however the terrain differs out of sight.
#pragma once

#include "base/maths.h"
#include "base/memory.h"

typedef struct Terrain Terrain;
typedef struct SampleRect SampleRect;

typedef struct Knowledge {
    const Terrain *terrain;
    uint32_t player; // Its bit, or 0 for the truth.
} Knowledge;

// The cells from a column and a row on, 1 << order each way, as far as the terrain has them.
typedef struct Square {
    uint32_t column, row, order;
} Square;

// Squares from the order of a leaf to that of a root have summaries, and can be drawn as a chunk of CHUNK_CELLS
// cells each way. A root's cell is as large as a leaf, so the edges of any two chunks can be made to meet.
enum { LEAF_ORDER = 5, ROOT_ORDER = 2 * LEAF_ORDER, CHUNK_CELLS = 1 << LEAF_ORDER };

typedef struct Summary {
    uint64_t digest; // Of its samples, and those round them that its normals depend on.
    float low, high;
    float steepest; // The greatest rise over run.
    float error;    // Metres by which it seems to stray when it is drawn as one chunk.
    bool stale;
} Summary;

// Zeroed is empty.
typedef struct Survey {
    Knowledge known;
    ARRAY(Summary) summaries;
    uint32_t starts[ROOT_ORDER + 1]; // In `summaries`, by order.
    Summary whole;                   // Stale if any is.
} Survey;

// Brings a viewer's survey up to date. It is null if there is no terrain.
sand_Status sand_survey_terrain(Terrain *terrain, int32_t viewer, const Survey **survey);

// Notes that `players` now know these samples otherwise, and with `truth` that they are otherwise.
void sand_surveys_expire(Terrain *terrain, SampleRect rect, uint32_t players, bool truth);

// Below the count of summaries.
uint32_t sand_square_index(const Survey *survey, Square square);

static inline const Summary *sand_summary(const Survey *survey, Square square) {
    return &survey->summaries.items[sand_square_index(survey, square)];
}

// In the terrain's own space, whose origin is under its first sample.
sand_Box sand_square_box(const Survey *survey, Square square);

// Goes through the roots, and through the quarters of each square that it is told to enter, depth first.
typedef struct Walk {
    const Terrain *terrain;
    Square pending[16 + 4 * ROOT_ORDER];
    uint32_t count;
} Walk;

Walk sand_walk(const Terrain *terrain);
void sand_walk_enter(Walk *walk, Square square);

static inline bool sand_walk_next(Walk *walk, Square *square) {
    if (walk->count == 0) {
        return false;
    }
    *square = walk->pending[--walk->count];
    return true;
}
