// Sorting a packet's sprites into the tiles that they touch.
#pragma once

#include "cpu/bins.h"

// Zeroed is empty.
typedef struct SpriteBins {
    ARRAY(uint32_t) indices; // By tile, and within one in the packet's order.
    ARRAY(uint32_t) starts;  // A tile's end where the next one's start. Empty when there are no sprites.
} SpriteBins;

sand_Status sand_sprite_bins_build(SpriteBins *bins, Memory *memory, const FramePacket *packet);
void sand_sprite_bins_free(SpriteBins *bins, Memory *memory);
