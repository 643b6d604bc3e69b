// Opaque surfaces, in a frame with stealth. Discarding slows the depth test, so other frames do without it.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "gpu/shaders/ids.glsl"
#include "gpu/shaders/varyings.glsl"

layout(location = 0) out uvec4 ids;

void main() {
    if (is_dithered_away()) {
        discard;
    }
    ids = pack_ids(this_instance(), this_triangle());
}
