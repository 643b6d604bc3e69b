// What the fragment shaders that read the scene share.
#define RESOURCE_SET 2
#define UNIFORM_SET 3
#define STORAGE_TEXTURES 0
#include "gpu/shaders/scene.glsl"

#include "gpu/shaders/varyings.glsl"
#include "shading/shade.h"

// `corner` is where the view begins in its target.
Fragment this_fragment(vec2 corner) {
    return Fragment(gl_FragCoord.xy - corner, this_instance(), this_triangle());
}
