// From radiance to a rectangle of an 8-bit target.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#include "gpu/shaders/interface.h"
#include "shading/composite.h"

layout(local_size_x = GROUP_SIZE, local_size_y = GROUP_SIZE) in;

layout(set = 0, binding = 0) uniform texture2D radiance;
layout(set = 1, binding = 0, rgba8) writeonly uniform image2D target;

layout(set = 2, binding = 0, std140) uniform Composite {
    CompositeConstants pass;
};

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, pass.rectangle.zw))) {
        vec4 color = composite(texelFetch(radiance, pixel, 0), pass.tone);
        imageStore(target, pass.rectangle.xy + pixel, pass.order.x != 0 ? color.bgra : color);
    }
}
