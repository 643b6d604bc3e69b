// What the composite reads of post-processing, for C and GLSL. Zeroed is none.
#ifndef SANDTABLE_SHADING_POST_RECORDS_H
#define SANDTABLE_SHADING_POST_RECORDS_H

#include <sandtable/lanes/scalars.h>

STRUCT(PostConstants) {
    float4 glow;    // x: what the bloom image is multiplied by, or 0 if there is none.
    float4 lift_on; // w: 0 for no grading.
    float4 gain_saturation;
    float4 power_on;   // The inverse of gamma. w: 0 if that is 1 throughout.
    float4 vignette;   // x: its intensity. y, z: the distances at which it starts and is full.
    float4 pixel_size; // x, y: as shares of the picture's width and height.
};

#endif
