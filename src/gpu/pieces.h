// What is left of a batch once the meshlets behind occluders are dropped, as pieces for one multi-draw or dispatch.
// Neighbouring instances that lose nothing stay together, and all triangles keep their order.
#pragma once

#include "frame/packet.h"

// Some of a section's triangles, for some of a batch's entries.
typedef struct Piece {
    Range triangles; // In the section.
    Range entries;
} Piece;

// Start with all but the first four zeroed.
typedef struct Pieces {
    const Assets *assets;
    const FramePacket *packet;
    const CoverBuffer *cover; // May be null.
    const Batch *batch;

    uint32_t entries_taken;
    uint64_t boxes_left;    // A bit for each of the last entry's boxes that may show, and has not been given out.
    uint32_t box_triangles; // In each of those.
} Pieces;

// False after the last.
bool sand_next_piece(Pieces *pieces, Piece *piece);
