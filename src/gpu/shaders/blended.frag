// Blended surfaces, shaded as they are drawn.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "gpu/shaders/fragment.glsl"

layout(early_fragment_tests) in;

layout(location = 0) out vec4 radiance;

layout(set = RESOURCE_SET, binding = SCENE_SAMPLERS + SCENE_TABLES, std430) readonly buffer FineDepths {
    float fine_depths[];
};

bool is_behind_fine_surface() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    return view.fine_pitch.x != 0 && gl_FragCoord.z < fine_depths[pixel.y * view.fine_pitch.x + pixel.x];
}

void main() {
    if (is_behind_fine_surface() || (entry_triangle_stealth.x & (gl_FrontFacing ? ENTRY_HIDES_COUNTER_CLOCKWISE
                                                                                : ENTRY_HIDES_CLOCKWISE)) != 0) {
        discard;
    }
    Fragment fragment = this_fragment();
    ivec2 cell = ivec2(fragment.pixel) / LIGHT_CELL_SIZE;
    radiance = shade(THE_SCENE, fragment, triangle_material(fragment.triangle), cell.x, cell.y, 1.0);
}
