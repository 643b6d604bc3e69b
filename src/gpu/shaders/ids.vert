// For passes that need to know the instance and the triangle.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "gpu/shaders/place.glsl"
#include "shading/stealth.h"

layout(location = 3) in int triangle; // Right for a triangle's first vertex, which is what `flat` takes.

layout(location = 0) flat out ivec3 entry_triangle_stealth;

void main() {
    place_vertex();
    entry_triangle_stealth = ivec3(entry, triangle, INSTANCE_STEALTH(instances[entry & ENTRY_INSTANCE].look.y));
}
