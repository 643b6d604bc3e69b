// Finds where each sample takes its shadow, and clears the sun mask. For stencil shadows, it links them into cells.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#define RESOURCE_SET 0
#define UNIFORM_SET 2
#define STORAGE_TEXTURES 1
#include "gpu/shaders/scene.glsl"

layout(set = RESOURCE_SET, binding = SCENE_SAMPLERS) uniform utexture2D visibility;
layout(set = 1, binding = 1, rgba16ui) writeonly uniform uimage2D receivers;

layout(set = UNIFORM_SET, binding = 1, std140) uniform Pass {
    ReceiverConstants pass;
};

#define RECEIVER_CONSTANTS pass
#define GRID_BINDING 2
#include "gpu/shaders/receivers.glsl"

// Puts a receiver first in its cell of the finest grid that has it, and returns the one that was there.
int link_into_cell(ivec2 texel, vec3 point) {
    for (int grid = 0; grid < frame.sun_mask.kind_grids_size_soft.y; grid++) {
        vec2 place = grid_place(grid, point);
        if (min(place.x, place.y) >= 0.0 && max(place.x, place.y) < frame.sun_mask.kind_grids_size_soft.z) {
            return atomicExchange(first_links[cell_index(grid, ivec2(place))], texel.y << 16 | texel.x);
        }
    }
    return NO_LINK;
}

uvec4 find_receiver(ivec2 texel, int plane) {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy) * pass.size_planes_step.w;
    ivec2 ids = unpack_ids(texelFetch(visibility, pixel + ivec2(0, plane * plane_rows()), 0));
    if (ids.y < 0) {
        return pack_ids(0, NO_LINK);
    }
    vec2 place = vec2(pixel) + 0.5 + vec2(SAMPLE_X(pass.samples.x, plane), SAMPLE_Y(pass.samples.x, plane));
    Point point = find_point(THE_SCENE, frame.rays, Fragment(place, ids.x, ids.y), 0);
    Sightline line = texel_sightline(texel);
    float depth = receiver_depth(THE_SCENE, line, dot(frame.forward.xyz, point.hit.position));
    return pack_ids(floatBitsToInt(depth), is_planar()
                                               ? int(has_flag(point.look.y, INSTANCE_GROUND))
                                               : link_into_cell(texel, line.origin + line.direction * depth));
}

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(at, pass.size_planes_step.xy))) {
        return;
    }
    if (pass.size_planes_step.z == 0) {
        first_links[cell_index(0, at)] = NO_LINK;
    }
    for (int plane = 0; plane < pass.size_planes_step.z; plane++) {
        ivec2 texel = at + ivec2(0, plane * plane_rows());
        imageStore(receivers, texel, find_receiver(texel, plane));
        imageStore(sun_mask, texel, vec4(1.0));
    }
}
