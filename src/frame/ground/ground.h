// A view's share of the terrain: which chunks it draws, and a pool of meshes for them. A mesh is rewritten only
// when its chunk is new, gets a coarser or finer neighbour, or is known to have changed.
#pragma once

#include "frame/ground/chunk.h"
#include "frame/light/cascades.h"
#include "world/sight_filter.h"

typedef struct ChunkSlot {
    sand_Mesh mesh;
    Chunk chunk;        // What the mesh holds.
    uint64_t last_used; // A count of frames.
} ChunkSlot;

// Zeroed is empty.
typedef struct Ground {
    Assets *assets;
    ARRAY(bool) splits; // By summary: whether the square was last drawn as its quarters.
    ARRAY(ChunkSlot) slots;
    uint64_t frames;

    // The last frame's, in an order that the pool's history has no part in.
    ARRAY(Chunk) chunks;
    ARRAY(Object) objects;
    ARRAY(Sighting) sightings;
    uint32_t built;
    bool has_water;
    float water_level;
} Ground;

// Lists the chunks that are in view, or can cast a shadow into it.
sand_Status sand_ground_follow(Ground *ground, const Sighted *sighted, const Lens *lens,
                               const sand_Quality *quality);

// Sets the constants of the terrain and the water, and widens `heights` to hold both.
void sand_ground_describe(Ground *ground, const World *world, const Sighted *sighted, const sand_Frame *frame,
                          FramePacket *packet, Interval *heights);

// Of all that a picture of the terrain and the water depends on, but for time.
uint64_t sand_ground_digest(const World *world, const Sighted *sighted);

// Those of the terrain and the water.
Interval sand_ground_heights(const World *world, const Sighted *sighted);

void sand_ground_free(Ground *ground);

static inline void sand_ground_forget(Ground *ground) {
    ground->splits.count = 0;
}

// In chunk_choice.c. Fills `ground->chunks`. `sun` may be null.
sand_Status sand_choose_chunks(Ground *ground, const Survey *survey, const Lens *lens, const sand_Quality *quality,
                               const sand_Light *sun);
