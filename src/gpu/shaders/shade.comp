// Shades the pixels of the visibility buffer whose materials are on one page. Page 0 has the background too.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#define RESOURCE_SET 0
#define UNIFORM_SET 2
#define STORAGE_TEXTURES 3
#include "gpu/shaders/ids.glsl"
#include "gpu/shaders/scene.glsl"

layout(local_size_x = GROUP_SIZE, local_size_y = GROUP_SIZE) in;

layout(set = RESOURCE_SET, binding = SCENE_SAMPLERS) uniform utexture2D visibility;
layout(set = RESOURCE_SET, binding = SCENE_SAMPLERS + 1) uniform texture2D occlusion;
layout(set = RESOURCE_SET, binding = SCENE_SAMPLERS + 2) uniform texture2D sun_mask; // Sharp or soft.
layout(set = 1, binding = 0, rgba16f) writeonly uniform image2D radiance;

layout(set = UNIFORM_SET, binding = 1, std140) uniform Shade {
    ShadeConstants pass;
};

bool has_occlusion(Scene scene) {
    return pass.occlusion.x != 0;
}

vec4 occlusion_texel(Scene scene, int x, int y) {
    return texelFetch(occlusion, min(ivec2(x, y), pass.occlusion.xy - 1), 0);
}

vec4 soft_sun_texel(Scene scene, int x, int y) {
    return texelFetch(sun_mask, min(ivec2(x, y), (pass.size_page_samples.xy - 1) / 2), 0);
}

#include "shading/samples.h"
#include "shading/shade.h"
#include "shading/skybox.h"

ivec2 in_plane(ivec2 pixel, int plane) {
    return pixel + ivec2(0, plane * PLANE_ROWS(pass.size_page_samples.y));
}

ivec2 sample_ids(ivec2 pixel, int plane) {
    return unpack_ids(texelFetch(visibility, in_plane(pixel, plane), 0));
}

// A bit for each of the `unshaded` samples that has these ids. The first of them is known to.
int samples_with(ivec2 ids, ivec2 pixel, int unshaded) {
    int covered = unshaded & -unshaded;
    for (int rest = unshaded - covered; rest != 0; rest &= rest - 1) {
        ivec2 other = sample_ids(pixel, lowest_bit(rest));
        covered |= same_surface(ids.x, ids.y, other.x, other.y) ? rest & -rest : 0;
    }
    return covered;
}

float lit_samples(ivec2 pixel, int covered) {
    ivec4 kind = frame.sun_mask.kind_grids_size_soft;
    int shadowed = 0;
    for (int rest = kind.x != SUN_MASK_NONE && kind.w == 0 ? covered : 0; rest != 0; rest &= rest - 1) {
        shadowed |= texelFetch(sun_mask, in_plane(pixel, lowest_bit(rest)), 0).x == 0.0 ? rest & -rest : 0;
    }
    return lit_share(shadowed, covered);
}

void shade_samples(ivec2 ids, ivec2 pixel, int covered) {
    int material = ids.y < 0 ? 0 : triangle_material(ids.y);
    if ((ids.y < 0 ? 0 : material_placement(material).page) != pass.size_page_samples.z) {
        return;
    }
    Fragment fragment =
        Fragment(vec2(pixel) + 0.5 + sample_centroid(covered, pass.size_page_samples.w), ids.x, ids.y);
    ivec2 cell = pixel / LIGHT_CELL_SIZE;
    vec4 color = ids.y < 0 ? shade_background(THE_SCENE, fragment.pixel)
                           : shade(THE_SCENE, fragment, material, cell.x, cell.y, lit_samples(pixel, covered));
    for (; covered != 0; covered &= covered - 1) {
        imageStore(radiance, in_plane(pixel, lowest_bit(covered)), color);
    }
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, pass.size_page_samples.xy))) {
        return;
    }
    for (int unshaded = (1 << pass.size_page_samples.w) - 1; unshaded != 0;) {
        ivec2 ids = sample_ids(pixel, lowest_bit(unshaded));
        int covered = samples_with(ids, pixel, unshaded);
        shade_samples(ids, pixel, covered);
        unshaded -= covered;
    }
}
