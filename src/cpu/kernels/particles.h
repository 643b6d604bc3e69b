// Blending a packet's particles into a tile's radiance.
#pragma once

#include "cpu/kernels/tile.h"

void KERNEL(draw_particles)(const Tile *tile);
