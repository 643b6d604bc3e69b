// Generated panoramas, in the pool's memory.
#pragma once

#include "render/optics.h"

typedef struct Panorama {
    uint32_t width, height;
    Vec3 *pixels;
} Panorama;

typedef Triple Sky(Triple direction);

// It is twice as wide as it is high.
Panorama panorama_of(Sky *sky, uint32_t width);

// Of the middle of a pixel, which is counted along the rows.
Triple panorama_direction(Panorama panorama, uint32_t pixel);
double panorama_solid_angle(Panorama panorama, uint32_t pixel);

// Makes the panorama the rig's only light, with no tone mapping.
sand_Environment light_with(Rig *rig, Panorama panorama);

// A different colour in every direction.
Sky rainbow_sky;
