// What the fragment shaders that read the scene share.
#define RESOURCE_SET 2
#define UNIFORM_SET 3
#define STORAGE_TEXTURES 0
#include "gpu/shaders/scene.glsl"

// Blended surfaces have none.
#define has_occlusion(scene) false
#define occlusion_texel(scene, x, y) vec4(0.0)
#define soft_sun_texel(scene, x, y) vec4(0.0)

#include "gpu/shaders/varyings.glsl"
#include "shading/shade.h"

layout(set = UNIFORM_SET, binding = 1, std140) uniform View {
    ViewConstants view;
};

Fragment this_fragment() {
    return Fragment(gl_FragCoord.xy - view.corner.xy, this_instance(), this_triangle());
}
