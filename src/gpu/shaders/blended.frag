// Blended surfaces, shaded as they are drawn.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "gpu/shaders/fragment.glsl"

layout(early_fragment_tests) in;

layout(location = 0) out vec4 radiance;

void main() {
    if ((entry_triangle_stealth.x & (gl_FrontFacing ? ENTRY_HIDES_COUNTER_CLOCKWISE : ENTRY_HIDES_CLOCKWISE)) !=
        0) {
        discard;
    }
    Fragment fragment = this_fragment(vec2(0.0));
    ivec2 cell = ivec2(fragment.pixel) / LIGHT_CELL_SIZE;
    radiance = shade(THE_SCENE, fragment, triangle_material(fragment.triangle), cell.x, cell.y);
}
