// From radiance to a rectangle of an 8-bit target.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#include "gpu/shaders/interface.h"
#include "shading/ink.h"
#include "shading/post.h"

layout(local_size_x = GROUP_SIZE, local_size_y = GROUP_SIZE) in;

layout(set = 0, binding = 0) uniform texture2D radiance;
layout(set = 0, binding = 1) uniform texture2D bloom;
layout(set = 0, binding = 2) uniform texture2D ink;
layout(set = 1, binding = 0, rgba8) writeonly uniform image2D target;

layout(set = 2, binding = 0, std140) uniform Frame {
    FrameConstants frame;
};

layout(set = 2, binding = 1, std140) uniform Composite {
    CompositeConstants pass;
};

vec4 read_texel(Pass at, int image, int x, int y) {
    return texelFetch(bloom, clamp(ivec2(x, y), ivec2(0), (pass.rectangle.zw - 1) / 2), 0);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, pass.rectangle.zw))) {
        return;
    }
    vec4 color =
        composite(Pass(pixel.x, pixel.y), min(texelFetch(radiance, pixel, 0), MAX_RADIANCE), pass.post, frame.tone);
    if (pass.switches_scene.y != 0) {
        color = add_ink(color, texelFetch(ink, pixel, 0));
    }
    imageStore(target, pass.rectangle.xy + pixel, pass.switches_scene.x != 0 ? color.bgra : color);
}
