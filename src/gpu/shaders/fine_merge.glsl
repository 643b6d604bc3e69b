// What the shaders that merge the compute rasteriser's results with the graphics pipeline's share.
#define FIRST_TABLE 1
#include "gpu/shaders/fine.glsl"

layout(local_size_x = GROUP_SIZE, local_size_y = GROUP_SIZE) in;

layout(set = 0, binding = 0) uniform sampler2D drawn_depths;

layout(set = 0, binding = 3, std430) readonly buffer Depths {
    float depths[];
};

layout(set = 0, binding = 4, std430) readonly buffer Numbers {
    int numbers[];
};

bool was_drawn_to() {
    return pass.size_step.w != 0;
}

float drawn_depth(ivec2 pixel) {
    return was_drawn_to() ? texelFetch(drawn_depths, pixel, 0).x : 0.0;
}
