// Binds what shading/scene.h asks of a back end. The including shader first defines RESOURCE_SET and UNIFORM_SET,
// which SDL fixes for each stage, and STORAGE_TEXTURES, the number that it binds between samplers and tables.
#include "gpu/shaders/interface.h"
#include "shading/scene.h"

#define Scene int
#define THE_SCENE 0
#define FRAME(scene) frame
#define TABLE(scene, name) name

layout(set = UNIFORM_SET, binding = 0, std140) uniform Frame {
    FrameConstants frame;
};

// SDL has no arrays of samplers.
#define FOR_EACH_SLOT(DO) DO(0) DO(1) DO(2) DO(3) DO(4) DO(5) DO(6) DO(7) DO(8) DO(9) DO(10) DO(11)
#define BIND_MAP(slot) layout(set = RESOURCE_SET, binding = slot) uniform sampler2D map_##slot;
FOR_EACH_SLOT(BIND_MAP)
layout(set = RESOURCE_SET, binding = PAGE_SLOTS) uniform sampler2D shadow_atlas;
layout(set = RESOURCE_SET, binding = PAGE_SLOTS + 1) uniform sampler2D fog_sheet;
layout(set = RESOURCE_SET, binding = PAGE_SLOTS + 2) uniform sampler2D environment_sheet;

#define BIND_TABLE(index, Type, name)                                                                              \
    layout(set = RESOURCE_SET, binding = SCENE_SAMPLERS + STORAGE_TEXTURES + index, std430)                        \
        readonly buffer Table_##name {                                                                             \
        Type name[];                                                                                               \
    }
BIND_TABLE(0, Vertex, vertices);
BIND_TABLE(1, Triangle, triangles);
BIND_TABLE(2, MaterialRecord, materials);
BIND_TABLE(3, Instance, instances);
BIND_TABLE(4, LightRecord, lights);
BIND_TABLE(5, int, light_bits);
BIND_TABLE(6, Bone, bones);

// A stage can bind no more tables, so these follow the light bits.
Placement material_placement(int material) {
    int first = frame.lights.w + 2 * material;
    return Placement(light_bits[first], light_bits[first + 1]);
}

int triangle_material(int triangle) {
    return triangles[triangle].corners_material.w;
}

vec4 filter_map(sampler2D map, Footprint footprint) {
    vec2 size = vec2(textureSize(map, 0));
    return textureLod(map, footprint.uv, mip_level(footprint, size.x, size.y));
}

#define FILTER_MAP(slot)                                                                                           \
    case slot:                                                                                                     \
        texel = filter_map(map_##slot, footprint);                                                                 \
        break;

vec4 sample_map(Scene scene, int material, int map, Footprint footprint) {
    vec4 texel = vec4(0.0);
    switch (bitfieldExtract(uint(material_placement(material).slots), SLOT_BITS * map, SLOT_BITS)) {
        FOR_EACH_SLOT(FILTER_MAP)
    }
    return texel;
}

#define ShadowWindow ivec2

ShadowWindow shadow_window(Scene scene, int x, int y) {
    return ivec2(x, y);
}

// Clamped, also because one blank texel stands in for the atlas when nothing casts a shadow.
float shadow_texel(ivec2 at) {
    return texelFetch(shadow_atlas, min(at, textureSize(shadow_atlas, 0) - 1), 0).x * SHADOW_DEPTH_STEPS;
}

vec4 shadow_texels(Scene scene, ShadowWindow window, int column, int row) {
    ivec2 first = window + ivec2(column, row);
    return vec4(shadow_texel(first), shadow_texel(first + ivec2(1, 0)), shadow_texel(first + ivec2(2, 0)),
                shadow_texel(first + ivec2(3, 0)));
}

int sheet_texel(sampler2D sheet, int x, int y) {
    return int(packUnorm4x8(texelFetch(sheet, ivec2(x, y), 0)));
}

ivec4 sheet_texels(sampler2D sheet, int x, int y) {
    return ivec4(sheet_texel(sheet, x, y), sheet_texel(sheet, x + 1, y), sheet_texel(sheet, x, y + 1),
                 sheet_texel(sheet, x + 1, y + 1));
}

ivec4 fog_texels(Scene scene, int x, int y) {
    return sheet_texels(fog_sheet, x, y);
}

ivec4 environment_texels(Scene scene, int x, int y) {
    return sheet_texels(environment_sheet, x, y);
}

ivec4 zone_texels(Scene scene, int x, int y) {
    return fog_texels(scene, x, y + frame.decals.sheet_rows.x);
}

int picture_texel(int index) {
    return sheet_texel(fog_sheet, index % PICTURE_SHEET_WIDTH,
                       index / PICTURE_SHEET_WIDTH + frame.decals.sheet_rows.y);
}

ivec4 picture_texels(Scene scene, int first, int pitch) {
    return ivec4(picture_texel(first), picture_texel(first + 1), picture_texel(first + pitch),
                 picture_texel(first + pitch + 1));
}

ivec4 table_words(Scene scene, int first) {
    return ivec4(light_bits[first], light_bits[first + 1], light_bits[first + 2], light_bits[first + 3]);
}
