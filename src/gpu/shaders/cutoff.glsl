// The alpha test of masked materials, in the camera's view or a cascade's.
#include "gpu/shaders/fragment.glsl"

bool is_cut_away(Fragment fragment) {
    return is_dithered_away() ||
           !passes_cutoff(THE_SCENE, view.rays, fragment, triangle_material(fragment.triangle));
}
