// Clears the compute rasteriser's depths, and its numbers if it is to need them.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "gpu/shaders/interface.h"

layout(local_size_x = GROUP_SIZE, local_size_y = GROUP_SIZE) in;

layout(set = 1, binding = 0, std430) writeonly buffer Depths {
    int depths[];
};

layout(set = 1, binding = 1, std430) writeonly buffer Numbers {
    int numbers[];
};

layout(set = 2, binding = 0, std140) uniform Pass {
    FineConstants pass;
};

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, pass.size_step.xy))) {
        depths[pixel.y * pass.size_step.x + pixel.x] = 0;
        if (pass.size_step.z == FINE_NUMBERS) {
            numbers[pixel.y * pass.size_step.x + pixel.x] = 0;
        }
    }
}
