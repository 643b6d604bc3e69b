// Reading the mask of planar and stencil shadows: see shading/sun_mask.h.
#ifndef SANDTABLE_SHADING_SUN_MASKED_H
#define SANDTABLE_SHADING_SUN_MASKED_H

#include "shading/facets.h"
#include "shading/sun_mask.h"

// From those of the four texels round a hit that lie in its plane.
FN real soft_sunlight(Scene scene, Hit hit, real2 pixel) {
    float4 depth_row = FRAME(scene).facet.depth_row;
    real radius = inversesqrt(dot3(xyz(depth_row), xyz(depth_row)));
    real per_texel = 0.5f / pixel_side(scene, dot3(xyz(FRAME(scene).forward), hit.position));
    real2 at = make2(max(0.5f * pixel.x - 0.25f, 0.0f), max(0.5f * pixel.y - 0.25f, 0.0f));
    real2 sum = make2(0.0f, 0.0f);
    for (int i = 0; i < 4; i++) {
        whole x = to_whole(at.x) + i % 2;
        whole y = to_whole(at.y) + i / 2;
        real4 texel = soft_sun_texel(scene, x, y);
        Sightline line = sightline(scene, make2(2.0f * to_real(x) + 0.5f, 2.0f * to_real(y) + 0.5f));
        real3 point = add_scaled3(line.origin, line.direction, (facet_depth(texel) - depth_row.w) * radius);
        real gap = dot3(sub3(point, hit.position), hit.face_normal) * per_texel;
        real share = (1.0f - abs(at.x - to_real(x))) * (1.0f - abs(at.y - to_real(y)));
        real weight = (share + 0.01f) / (min(gap * gap * gap * gap, 1e12f) + 0.01f);
        sum = make2(sum.x + texel.z * weight, sum.y + weight);
    }
    return sum.x / sum.y;
}

// The share of the sun that reaches a fragment. `lit` is the share of its samples that the sharp mask leaves lit.
FN real masked_sunlight(Scene scene, Hit hit, real2 pixel, mask blended, real lit) {
    SunMaskConstants sun = FRAME(scene).sun_mask;
    if (sun.kind_grids_size_soft.x == SUN_MASK_NONE) {
        return wide(1.0f);
    }
    if (sun.kind_grids_size_soft.w != 0) {
        lit = soft_sunlight(scene, hit, pixel);
    }
    real strength = saturate(dot3(xyz(FRAME(scene).forward), hit.position) * sun.pixel_fade.z + sun.pixel_fade.w);
    return choose(blended, 1.0f, mix(1.0f, lit, strength));
}

#endif
