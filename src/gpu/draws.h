// Turns a packet's batches into indirect commands, and those into as few multi-draws as keep their order.
// Batches that the compute rasteriser draws faster go to that instead.
#pragma once

#include "gpu/fine.h"
#include "gpu/pages.h"
#include "gpu/pipelines.h"

typedef struct MultiDraw {
    Program program;
    Winding winding;
    uint32_t page;  // NONE if it reads no map.
    Range commands; // In Draws.commands.
} MultiDraw;

// Zeroed is empty.
typedef struct Draws {
    ARRAY(SDL_GPUIndexedIndirectDrawCommand) commands;
    ARRAY(MultiDraw) multi_draws;
    Range cascades[MAX_CASCADES], units, solid, blended; // In `multi_draws`.
    FineDraws fine;

    // The blended batches' entries, with their ENTRY_HIDES flags. On the device they follow the packet's.
    ARRAY(uint32_t) blended_entries;
} Draws;

sand_Status sand_draws_build(Draws *draws, Memory *memory, const Assets *assets, const Pages *pages,
                             const FramePacket *packet, bool depth_readable);
void sand_draws_free(Draws *draws, Memory *memory);
