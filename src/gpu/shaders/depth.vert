// For passes that need only depth.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "gpu/shaders/place.glsl"

void main() {
    place_vertex();
}
