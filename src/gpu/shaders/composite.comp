// From radiance to a rectangle of an 8-bit target, with the silhouettes of covered units.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#define RESOURCE_SET 0
#define UNIFORM_SET 2
#define STORAGE_TEXTURES 5
#include "gpu/shaders/ids.glsl"
#include "gpu/shaders/scene.glsl"

#include "shading/ink.h"
#include "shading/post.h"
#include "shading/silhouette.h"

layout(local_size_x = GROUP_SIZE, local_size_y = GROUP_SIZE) in;

layout(set = RESOURCE_SET, binding = SCENE_SAMPLERS) uniform texture2D radiance;
layout(set = RESOURCE_SET, binding = SCENE_SAMPLERS + 1) uniform utexture2D visibility;
layout(set = RESOURCE_SET, binding = SCENE_SAMPLERS + 2) uniform utexture2D units;
layout(set = RESOURCE_SET, binding = SCENE_SAMPLERS + 3) uniform texture2D ink;
layout(set = RESOURCE_SET, binding = SCENE_SAMPLERS + 4) uniform texture2D bloom;
layout(set = 1, binding = 0, rgba8) writeonly uniform image2D target;

layout(set = UNIFORM_SET, binding = 1, std140) uniform Composite {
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
    if (pass.switches.y != 0) {
        ivec2 unit = unpack_ids(texelFetch(units, pixel, 0));
        ivec2 cover = unpack_ids(texelFetch(visibility, pixel, 0));
        if (unit.y >= 0 && unit.x != cover.x) {
            color = add_silhouette(THE_SCENE, color, Fragment(vec2(pixel) + 0.5, cover.x, cover.y), unit.x, true);
        }
    }
    if (pass.switches.z != 0) {
        color = add_ink(color, texelFetch(ink, pixel, 0));
    }
    imageStore(target, pass.rectangle.xy + pixel, pass.switches.x != 0 ? color.bgra : color);
}
