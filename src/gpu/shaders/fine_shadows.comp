// Makes one shadow atlas of both rasterisers' depths, in the steps of a 16-bit one.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "gpu/shaders/fine_merge.glsl"

layout(set = 1, binding = 0, r32f) writeonly uniform image2D atlas;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 in_atlas = texel + ivec2(0, pass.limits.y);
    float depth = min(max(depths[texel.y * pass.size_step.x + texel.x], drawn_depth(in_atlas)), 1.0);
    imageStore(atlas, in_atlas, vec4(roundEven(depth * SHADOW_DEPTH_STEPS) / SHADOW_DEPTH_STEPS));
}
