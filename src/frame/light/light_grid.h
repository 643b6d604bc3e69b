// Choosing a frame's lights, and binning the point and spot lights into cells of the picture.
#pragma once

#include "frame/lens.h"
#include "world/sight_filter.h"

typedef struct LightGrid {
    ARRAY(LightRecord) records;
    ARRAY(uint32_t) bits;
    Sorter ranking;
} LightGrid;

// The light that drives the cascades, or null.
const sand_Light *sand_shadow_light(const Sighted *sighted);

sand_Status sand_light_grid_build(LightGrid *grid, Memory *memory, const Sighted *sighted, const Lens *lens,
                                  FramePacket *packet);
void sand_light_grid_free(LightGrid *grid, Memory *memory);
