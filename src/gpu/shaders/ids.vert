// For passes that need to know the instance and the triangle.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "gpu/shaders/place.glsl"

layout(location = 2) in int triangle; // Right for a triangle's first vertex, which is what `flat` takes.

layout(location = 0) flat out ivec2 entry_triangle;

void main() {
    place_vertex();
    entry_triangle = ivec2(entry, triangle);
}
