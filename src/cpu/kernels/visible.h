// From a tile's ids to its radiance.
#pragma once

#include "cpu/kernels/tile.h"

// Shades each distinct triangle of each pixel once.
void KERNEL(shade_visible)(const Tile *tile);

// Leaves each pixel's mean in the first plane.
void KERNEL(resolve_samples)(const Tile *tile);
