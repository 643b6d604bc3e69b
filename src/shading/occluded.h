// Reading the image of ambient occlusion, which has half the scene's size.
#ifndef SANDTABLE_SHADING_OCCLUDED_H
#define SANDTABLE_SHADING_OCCLUDED_H

#include "shading/facets.h"
#include "shading/geometry.h"

// The share of ambient light that reaches a hit, from those of the four texels round it that lie at its depth.
FN real ambient_visibility(Scene scene, Hit hit, real2 pixel) {
    FacetConstants facet = FRAME(scene).facet;
    real depth = apply(facet.depth_row, hit.position);
    real2 at = make2(max(0.5f * pixel.x - 0.25f, 0.0f), max(0.5f * pixel.y - 0.25f, 0.0f));
    real2 sum = make2(1e-12f, 1e-12f);
    for (int i = 0; i < 4; i++) {
        real4 texel = occlusion_texel(scene, to_whole(at.x) + i % 2, to_whole(at.y) + i / 2);
        real gap = facet_depth(texel) - depth;
        real share =
            (i % 2 == 0 ? 1.0f - fract(at.x) : fract(at.x)) * (i / 2 == 0 ? 1.0f - fract(at.y) : fract(at.y));
        real weight = (share + 0.01f) / (gap * gap + 1e-3f);
        sum = make2(sum.x + texel.z * weight, sum.y + weight);
    }
    return sum.x / sum.y;
}

#endif
