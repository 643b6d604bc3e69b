// What is made of the visibility buffer besides its shading: one of the SURVEY_ images.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#define RESOURCE_SET 0
#define UNIFORM_SET 2
#define STORAGE_TEXTURES 3
#include "gpu/shaders/ids.glsl"
#include "gpu/shaders/scene.glsl"

BIND_TABLE(SCENE_TABLES, Instance, earlier);

#include "shading/silhouette.h"
#include "shading/survey.h"

layout(local_size_x = GROUP_SIZE, local_size_y = GROUP_SIZE) in;

layout(set = RESOURCE_SET, binding = SCENE_SAMPLERS) uniform utexture2D visibility;
layout(set = RESOURCE_SET, binding = SCENE_SAMPLERS + 1) uniform utexture2D units;
layout(set = RESOURCE_SET, binding = SCENE_SAMPLERS + 2) uniform texture2D radiance;
layout(set = 1, binding = 0, rgba16f) writeonly uniform image2D result;

layout(set = UNIFORM_SET, binding = 1, std140) uniform Survey {
    ivec4 size_kind;
};

vec4 marked_radiance(ivec2 pixel, Fragment cover) {
    vec4 color = min(texelFetch(radiance, pixel, 0), MAX_RADIANCE);
    ivec2 unit = unpack_ids(texelFetch(units, pixel, 0));
    return unit.y >= 0 && unit.x != cover.instance ? add_silhouette(THE_SCENE, color, cover, unit.x, true) : color;
}

vec4 survey(ivec2 pixel) {
    ivec2 ids = unpack_ids(texelFetch(visibility, pixel, 0));
    Fragment fragment = Fragment(vec2(pixel) + 0.5, ids.x, ids.y);
    if (size_kind.z == SURVEY_FACETS) {
        return ids.y < 0 ? background_facet() : survey_facet(THE_SCENE, fragment);
    }
    if (size_kind.z == SURVEY_MOTION) {
        return ids.y < 0 ? background_motion(THE_SCENE, fragment.pixel) : survey_motion(THE_SCENE, fragment);
    }
    return marked_radiance(pixel, fragment);
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(texel, size_kind.xy))) {
        imageStore(result, texel, survey(size_kind.z == SURVEY_FACETS ? 2 * texel : texel));
    }
}
