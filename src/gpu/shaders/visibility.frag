// Opaque surfaces, into the visibility buffer.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "gpu/shaders/ids.glsl"
#include "gpu/shaders/interface.h"

layout(location = 0) flat in ivec2 entry_triangle;
layout(location = 0) out uvec4 ids;

void main() {
    ids = pack_ids(entry_triangle.x & ENTRY_INSTANCE, entry_triangle.y);
}
