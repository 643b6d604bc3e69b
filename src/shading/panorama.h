// How an environment map is stored, for the code that writes it and the code that reads it.
//
// At the top of its sheet is a cube for each level of roughness, with its six faces side by side. A face of size n
// has n + 1 texels each way, the outer ones on its very edges, so neighbouring faces share them and filtering
// leaves no seam. Below the cubes is the panorama itself, for the skybox.
#ifndef SANDTABLE_SHADING_PANORAMA_H
#define SANDTABLE_SHADING_PANORAMA_H

#include "shading/records.h"

#include <sandtable/lanes.h>

// Levels are evenly spaced in roughness, from a mirror to 1, and are for a surface that is seen head on. One more
// is for roughness 1 at a grazing angle. Each is half the size of the last, down to a least.
#define CUBE_ROUGHEST 8
#define CUBE_LEVELS (CUBE_ROUGHEST + 2)
#define CUBE_MIRROR_ROUGHNESS 0.04f
#define CUBE_SIZE 256
#define CUBE_HALVINGS 4
#define CUBE_LEAST_SIZE (CUBE_SIZE >> CUBE_HALVINGS)
#define PANORAMA_TOP (2 * CUBE_SIZE + (CUBE_LEVELS - CUBE_HALVINGS - 2) * CUBE_LEAST_SIZE + CUBE_LEVELS)

// Faces are +X, -X, +Y, -Y, +Z and -Z. Across each, u and v run from 0 to 1 along the next two axes in turn.
STRUCT(CubePlace) {
    real face, u, v;
};

FN CubePlace cube_place(real3 direction) {
    mask along_x = abs(direction.x) >= max(abs(direction.y), abs(direction.z));
    mask along_y = abs(direction.y) >= abs(direction.z);
    real3 turned = choose3(along_y, make3(direction.y, direction.z, direction.x),
                           make3(direction.z, direction.x, direction.y));
    turned = choose3(along_x, direction, turned);
    real to_face = 0.5f / max(abs(turned.x), 1e-30f);
    CubePlace place;
    place.face = choose(along_x, 0.0f, choose(along_y, 2.0f, 4.0f)) + choose(turned.x < 0.0f, 1.0f, 0.0f);
    place.u = saturate(0.5f + turned.y * to_face);
    place.v = saturate(0.5f + turned.z * to_face);
    return place;
}

// `level` is a whole number.
FN real cube_size(real level) {
    return as_real((127 - to_whole(min(level, to_float(CUBE_HALVINGS)))) << 23) * to_float(CUBE_SIZE);
}

// Places in the sheet count texels from the centre of the first.
FN real2 cube_in_sheet(CubePlace place, real level) {
    real size = cube_size(level);
    real least_above = max(level - to_float(CUBE_HALVINGS), 0.0f);
    real top = 2.0f * (to_float(CUBE_SIZE) - size) + to_float(CUBE_LEAST_SIZE) * least_above + level;
    return make2(place.face * (size + 1.0f) + place.u * size, top + place.v * size);
}

// The panorama's first column is repeated after its last.
FN real2 panorama_in_sheet(real2 uv, float width, float height) {
    return make2(saturate(fract(uv.x - 0.5f / width)) * width,
                 clamp(uv.y * height - 0.5f, 0.0f, height - 1.0f) + to_float(PANORAMA_TOP));
}

// A texel is red, green and blue in 9 bits each, lowest first, and an exponent e. It stands for those times
// 2^(e - 31) of the map's unit, so that any sun fits.
FN real3 add_radiance_texel(real3 sum, whole texel, real weight) {
    real3 color = make3(to_real(texel & 511), to_real((texel >> 9) & 511), to_real((texel >> 18) & 511));
    return add_scaled3(sum, color, weight * as_real((((texel >> 27) & 31) + (127 - 31)) << 23));
}

// `texels` are the block of four that starts at the place `at`, rounded down.
FN real3 filter_radiance(whole4 texels, real2 at) {
    real right = at.x - to_real(to_whole(at.x));
    real lower = at.y - to_real(to_whole(at.y));
    real3 sum = add_radiance_texel(all3(0.0f), texels.x, (1.0f - right) * (1.0f - lower));
    sum = add_radiance_texel(sum, texels.y, right * (1.0f - lower));
    sum = add_radiance_texel(sum, texels.z, (1.0f - right) * lower);
    return add_radiance_texel(sum, texels.w, right * lower);
}

FN real3 diffuse_light_at(DiffuseLight light, real3 n) {
    real3 sum = all3(0.0f);
    for (int index = 0; index < DIFFUSE_LOBES && light.lobes[index].color_bend.w > 0.0f; index++) {
        DiffuseLobe lobe = light.lobes[index];
        real cosine = dot3(n, xyz(lobe.axis_spread));
        real risen = clamp(cosine + lobe.axis_spread.w, 0.0f, 2.0f * lobe.axis_spread.w);
        sum = add_scaled3(sum, xyz(lobe.color_bend), max(cosine, risen * risen * lobe.color_bend.w));
    }
    for (int axis = 0; axis < 3; axis++) {
        sum = add_scaled3(sum, xyz(light.linear[axis]), n.x);
        sum = add_scaled3(sum, xyz(light.square[axis]), n.x * n.x);
        sum = add_scaled3(sum, xyz(light.product[axis]), n.x * n.y);
        n = make3(n.y, n.z, n.x);
    }
    return sum;
}

#endif
