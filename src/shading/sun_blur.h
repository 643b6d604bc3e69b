// The image pass that softens planar and stencil shadows. Its values are those of shading/occlusion.h.
#ifndef SANDTABLE_SHADING_SUN_BLUR_H
#define SANDTABLE_SHADING_SUN_BLUR_H

#include "shading/occlusion.h"

// A 3x3 tent over input 0's x, of the texels that lie in the middle one's plane. Input 1 has the facets. The result
// is in z, after the facet's depth.
FN real4 sun_blur(Pass pass) {
    real4 facet = read_near(pass, 1, 0, 0);
    FacetPlane plane = facet_plane(pass, facet);
    real2 sum = make2(0.0f, 0.0f);
    for (int dy = -1; dy <= 1; dy++) {
        UNROLLED for (int dx = -1; dx <= 1; dx++) {
            real gap = texels_off_plane(pass, plane, dx, dy, read_near(pass, 1, dx, dy));
            real weight = saturate(1.0f - gap) * to_float((2 - dx * dx) * (2 - dy * dy));
            sum = make2(sum.x + read_near(pass, 0, dx, dy).x * weight, sum.y + weight);
        }
    }
    return make4(facet.x, facet.y, sum.x / sum.y, 0.0f);
}

#endif
