// What a view keeps of its last frame for the temporal upscaler: where the camera and each instance were.
#pragma once

#include "frame/objects/culling.h"

// A sighted object, as it was drawn.
typedef struct PastInstance {
    uint64_t key;          // As sand_sighting_key().
    uint64_t mesh : 63;    // Its serial, as another mesh's palette would not fit.
    uint64_t impostor : 1; // Nor does a mesh's fit its cards.
    Affine transform;
    word4 palette;
} PastInstance;

typedef ARRAY(Bone) Bones;

typedef struct PastFrame {
    Lens lens;
    double time;
    ARRAY(PastInstance) instances;
    uint32_t scenery_count;
    Bones bones; // Its own, and then those of the frame before it.
    uint32_t own_bones;
} PastFrame;

// Zeroed is empty.
typedef struct History {
    uint32_t frames; // In a row that have been drawn, since it was last forgotten.
    uint32_t phase;  // The same, but skipped ones count.
    PastFrame last;
    Bones spare_bones;
    ARRAY(Instance) earlier;
} History;

static inline void sand_history_forget(History *history) {
    history->frames = history->phase = 0;
}

// The next frame has no picture to build on, but its jitter carries on from this one's.
static inline void sand_history_skip(History *history, const Lens *lens, double time) {
    history->frames = 0;
    history->phase++;
    history->last.lens = *lens;
    history->last.time = time;
}

// Gives the packet each instance's last place, and keeps the present ones for the next frame.
sand_Status sand_history_follow(History *history, const Culling *culling, double time, FramePacket *packet);
void sand_history_free(History *history, Memory *memory);
