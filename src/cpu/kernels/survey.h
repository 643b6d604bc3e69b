// What is made of a tile's ids besides its shading.
#pragma once

#include "cpu/kernels/tile.h"

// Each writes the tile's part of one of the frame's images.
void KERNEL(survey_facets)(const Tile *tile);
void KERNEL(survey_motion)(const Tile *tile);

void KERNEL(mark_silhouettes)(const Tile *tile);
