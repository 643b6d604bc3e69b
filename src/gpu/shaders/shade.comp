// Shades the pixels of the visibility buffer whose materials are on one page. Page 0 has the background too.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#define RESOURCE_SET 0
#define UNIFORM_SET 2
#define STORAGE_TEXTURES 1
#include "gpu/shaders/ids.glsl"
#include "gpu/shaders/scene.glsl"

#include "shading/shade.h"

layout(local_size_x = GROUP_SIZE, local_size_y = GROUP_SIZE) in;

layout(set = RESOURCE_SET, binding = SCENE_SAMPLERS) uniform utexture2D visibility;
layout(set = 1, binding = 0, rgba16f) writeonly uniform image2D radiance;

layout(set = UNIFORM_SET, binding = 1, std140) uniform Shade {
    ShadeConstants pass;
};

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, pass.size_page.xy))) {
        return;
    }
    ivec2 ids = unpack_ids(texelFetch(visibility, pixel, 0));
    if (ids.y < 0) {
        if (pass.size_page.z == 0) {
            imageStore(radiance, pixel, frame.background);
        }
        return;
    }
    int material = triangle_material(ids.y);
    if (material_placement(material).page == pass.size_page.z) {
        Fragment fragment = Fragment(vec2(pixel) + 0.5, ids.x, ids.y);
        ivec2 cell = pixel / LIGHT_CELL_SIZE;
        imageStore(radiance, pixel, shade(THE_SCENE, fragment, material, cell.x, cell.y));
    }
}
