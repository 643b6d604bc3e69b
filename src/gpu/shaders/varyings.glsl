// What ids.vert hands to the fragment shaders.
#include "gpu/shaders/interface.h"
#include "shading/stealth.h"

layout(location = 0) flat in ivec3 entry_triangle_stealth;

int this_instance() {
    return entry_triangle_stealth.x & ENTRY_INSTANCE;
}

int this_triangle() {
    return entry_triangle_stealth.y;
}

// Every view begins at a multiple of the pattern's size.
bool is_dithered_away() {
    return !survives_stealth(int(gl_FragCoord.x), int(gl_FragCoord.y), entry_triangle_stealth.z);
}
