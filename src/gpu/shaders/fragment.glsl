// What the fragment shaders that read the scene share.
#define RESOURCE_SET 2
#define UNIFORM_SET 3
#define STORAGE_TEXTURES 0
#include "gpu/shaders/scene.glsl"

#include "shading/shade.h"

layout(location = 0) flat in ivec2 entry_triangle;

// `corner` is where the view begins in its target.
Fragment this_fragment(vec2 corner) {
    return Fragment(gl_FragCoord.xy - corner, entry_triangle.x & ENTRY_INSTANCE, entry_triangle.y);
}
