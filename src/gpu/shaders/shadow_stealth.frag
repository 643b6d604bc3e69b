// Opaque shadow casters, in a frame with stealth.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "gpu/shaders/varyings.glsl"

void main() {
    if (is_dithered_away()) {
        discard;
    }
}
