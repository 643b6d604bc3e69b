// From the samples' planes of radiance to one.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#include "gpu/shaders/interface.h"
#include "shading/samples.h"

layout(local_size_x = GROUP_SIZE, local_size_y = GROUP_SIZE) in;

layout(set = 0, binding = 0) uniform texture2D planes;
layout(set = 1, binding = 0, rgba16f) writeonly uniform image2D radiance;

layout(set = 2, binding = 0, std140) uniform Frame {
    FrameConstants frame;
};

layout(set = 2, binding = 1, std140) uniform Shade {
    ShadeConstants pass;
};

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, pass.size_page_samples.xy))) {
        Resolve resolve = begin_resolve();
        for (int i = 0; i < pass.size_page_samples.w; i++) {
            ivec2 at = pixel + ivec2(0, i * PLANE_ROWS(pass.size_page_samples.y));
            resolve = add_sample(resolve, texelFetch(planes, at, 0), frame.tone.x);
        }
        imageStore(radiance, pixel, min(finish_resolve(resolve, pass.size_page_samples.w), MAX_RADIANCE));
    }
}
