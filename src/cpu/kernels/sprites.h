// The last stage of a tile.
#pragma once

#include "cpu/kernels/tile.h"

// Blends the tile's sprites over its finished pixels in the target.
void KERNEL(draw_sprites)(const Tile *tile);
