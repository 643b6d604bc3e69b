// From a tile's radiance to the target's pixels.
#pragma once

#include "cpu/kernels/tile.h"

// Composites the tile and draws its sprites. If the frame has image passes, it keeps what they and
// KERNEL(composite_tile) need instead.
void KERNEL(finish_tile)(const Tile *tile);
