// What the shaders of the sun mask share: see gpu/sun_mask_passes.c. The including shader first defines
// RECEIVER_CONSTANTS, and GRID_BINDING, the number of images that it writes.
//
// A receiver is stored as a pair of ids: the bits of its view depth, and a link. A stencil shadow's link is the
// next receiver in its cell, or NO_LINK. A planar one's is 1 for the ground, 0 for other things, and NO_LINK for
// nothing.
#include "gpu/shaders/ids.glsl"
#include "shading/sun_mask.h"

#define NO_LINK (-1)

layout(local_size_x = GROUP_SIZE, local_size_y = GROUP_SIZE) in;

layout(set = 1, binding = 0, rgba16f) writeonly uniform image2D sun_mask;

layout(set = 1, binding = GRID_BINDING, std430) buffer Grids {
    int first_links[];
};

bool is_planar() {
    return frame.sun_mask.kind_grids_size_soft.x == SUN_MASK_PLANAR;
}

int plane_rows() {
    return PLANE_ROWS(RECEIVER_CONSTANTS.size_planes_step.y);
}

// `texel` counts rows through all planes.
Sightline texel_sightline(ivec2 texel) {
    int plane = texel.y / plane_rows();
    int samples = RECEIVER_CONSTANTS.samples.x;
    vec2 pixel = vec2(texel.x, texel.y - plane * plane_rows()) * RECEIVER_CONSTANTS.size_planes_step.w + 0.5;
    return sightline(THE_SCENE, pixel + vec2(SAMPLE_X(samples, plane), SAMPLE_Y(samples, plane)));
}

vec2 grid_place(int grid, vec3 point) {
    return vec2(apply(frame.cascades[grid].row_x, point), apply(frame.cascades[grid].row_y, point));
}

int cell_index(int grid, ivec2 cell) {
    int size = frame.sun_mask.kind_grids_size_soft.z;
    return (grid * size + cell.y) * size + cell.x;
}
