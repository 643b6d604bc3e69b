// Puts the compute rasteriser's triangles into a visibility buffer, where they are the nearest.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "gpu/shaders/fine_merge.glsl"
#include "gpu/shaders/ids.glsl"

layout(set = 1, binding = 0, rgba16ui) writeonly uniform uimage2D visibility;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, pass.size_step.xy))) {
        return;
    }
    int index = pixel.y * pass.size_step.x + pixel.x;
    if (numbers[index] != 0 && depths[index] >= drawn_depth(pixel)) {
        Numbered found = find_numbered(numbers[index]);
        imageStore(visibility, pixel, pack_ids(found.instance, found.triangle));
    } else if (!was_drawn_to()) {
        imageStore(visibility, pixel, uvec4(0));
    }
}
