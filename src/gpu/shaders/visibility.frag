// Opaque surfaces, into the visibility buffer.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "gpu/shaders/ids.glsl"
#include "gpu/shaders/varyings.glsl"

layout(location = 0) out uvec4 ids;

void main() {
    ids = pack_ids(this_instance(), this_triangle());
}
