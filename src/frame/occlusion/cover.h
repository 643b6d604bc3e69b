// Occlusion culling. It comes last, and only takes entries out of a finished packet's lists. So instances, levels,
// cascades, lights, history, bars, picking and the order of what is drawn are all as they would be without it.
#pragma once

#include "frame/occlusion/verdicts.h"

// Zeroed is empty.
typedef struct Cover {
    bool active; // In the last frame. The buffer and the verdicts mean nothing without.
    Occluders occluders;
    CoverBuffer buffer;
    ARRAY(uint8_t) verdicts; // By instance.
    ARRAY(uint32_t) moved;   // By entry: whether it is kept, and then where the kept ones from it on begin.
    ARRAY(Batch) batches;
} Cover;

// `lens` is the scene's. It adds entries to the culling's, and corrects the counts in `stats`.
sand_Status sand_cover_apply(Cover *cover, Culling *culling, const Lens *lens, sand_CoverMode mode,
                             FramePacket *packet, sand_Stats *stats);
void sand_cover_free(Cover *cover, Memory *memory);
