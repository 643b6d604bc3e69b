// Masked surfaces, into the visibility buffer.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "gpu/shaders/cutoff.glsl"
#include "gpu/shaders/ids.glsl"

layout(location = 0) out uvec4 ids;

void main() {
    Fragment fragment = this_fragment();
    if (is_cut_away(fragment)) {
        discard;
    }
    ids = pack_ids(fragment.instance, fragment.triangle);
}
