// Choosing a frame's lights, and binning the point and spot lights into cells of the picture.
#pragma once

#include "frame/lens.h"
#include "world/world.h"

typedef struct LightGrid {
    ARRAY(LightRecord) records;
    ARRAY(uint32_t) bits;
    Sorter ranking;
} LightGrid;

// The light that drives the cascades, or null.
const sand_Light *sand_shadow_light(const World *world);

sand_Status sand_light_grid_build(LightGrid *grid, const World *world, const Lens *lens, FramePacket *packet);
void sand_light_grid_free(LightGrid *grid, Memory *memory);
