// A texel of the image of facets: the depth and the normal of every other pixel, from which ambient occlusion is
// found. Lengths count in radii of occlusion, along the camera's right, down and forward axes.
#ifndef SANDTABLE_SHADING_FACETS_H
#define SANDTABLE_SHADING_FACETS_H

#include <sandtable/lanes.h>

// A half float holds every whole number up to this.
#define FARTHEST_FACET 2048.0f

// Depth takes two channels, as one half float is too coarse. The normal is projected from the pole that faces away.
FN real4 pack_facet(real depth, real3 normal) {
    real bounded = clamp(depth, -FARTHEST_FACET, FARTHEST_FACET);
    real spread = 1.0f / max(1.0f - normal.z, 1e-2f);
    return make4(floor(bounded), fract(bounded), normal.x * spread, normal.y * spread);
}

FN real facet_depth(real4 texel) {
    return texel.x + texel.y;
}

FN real3 facet_normal(real4 texel) {
    real scale = 2.0f / (1.0f + texel.z * texel.z + texel.w * texel.w);
    return make3(texel.z * scale, texel.w * scale, 1.0f - scale);
}

#endif
