// A sprite's ink. The first two slots of the page have the packet's sprite texture and its layer.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_samplerless_texture_functions : require
#define RESOURCE_SET 2
#define UNIFORM_SET 3
#define STORAGE_TEXTURES 1
#include "gpu/shaders/ids.glsl"
#include "gpu/shaders/scene.glsl"

vec4 sample_sprite_texture(Scene scene, Footprint footprint) {
    return filter_map(map_0, footprint);
}

int layer_texel(int x, int y) {
    return int(packUnorm4x8(texelFetch(map_1, ivec2(x, y), 0)));
}

ivec4 layer_texels(Scene scene, int x, int y) {
    return ivec4(layer_texel(x, y), layer_texel(x + 1, y), layer_texel(x, y + 1), layer_texel(x + 1, y + 1));
}

#include "shading/sprites.h"

layout(location = 0) flat in ivec4 look;
layout(location = 1) flat in vec4 place;
layout(location = 2) flat in vec4 detail;

layout(location = 0) out vec4 color;

layout(set = RESOURCE_SET, binding = SCENE_SAMPLERS) uniform utexture2D visibility;

layout(set = UNIFORM_SET, binding = 1, std140) uniform Composite {
    CompositeConstants pass;
};

// The scene may have fewer pixels than the target.
ivec2 ids_under(vec2 pixel) {
    ivec2 texel = ivec2(2.0 * pixel) * pass.switches_scene.zw / (2 * pass.rectangle.zw);
    return unpack_ids(texelFetch(visibility, texel, 0));
}

void main() {
    Sprite sprite = Sprite(ivec4(0), look, place, detail);
    vec2 pixel = gl_FragCoord.xy - vec2(pass.rectangle.xy);
    vec4 ink = vec4(0.0);
    if (look.x == SPRITE_DRAPED) {
        ivec2 ids = ids_under(pixel);
        ink = ids.y >= 0 ? draped_ink(sprite, find_draped_point(THE_SCENE, Fragment(pixel, ids.x, ids.y))) : ink;
    } else {
        ink = sprite_ink(THE_SCENE, look.x, sprite, pixel);
    }
    if (look.x == SPRITE_RING && ink.a > 0.0) {
        ivec2 ids = ids_under(pixel);
        if (ids.y >= 0 && hides_ring(THE_SCENE, sprite, Fragment(pixel, ids.x, ids.y))) {
            ink = vec4(0.0);
        }
    }
    color = pass.switches_scene.x != 0 ? ink.bgra : ink;
}
