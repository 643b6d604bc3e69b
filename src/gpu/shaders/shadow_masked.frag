// Masked shadow casters.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "gpu/shaders/cutoff.glsl"

void main() {
    if (is_cut_away(this_fragment())) {
        discard;
    }
}
