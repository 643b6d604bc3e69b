#include "shadows/stage.h"

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(stencil_shadows_match_traced_rays),
        ON_BOTH(the_camera_may_be_in_a_volume),
        ON_BOTH(planar_shadows_match_traced_rays),
        ON_BOTH(animated_models_match_traced_rays),
        ON_BOTH(every_kind_of_caster_matches_its_shadow_map),
        ON_BOTH(planar_shadows_follow_the_terrain_and_water),
        ON_BOTH(a_shadow_takes_away_only_the_sun),
        ON_BOTH(soft_shadows_keep_to_their_surface),
        ON_GPU(the_back_ends_agree_in_every_mode),
        ON_CPU(masks_survive_a_refusing_allocator),
        ON_BOTH(a_lightmap_replaces_ambient_light),
        ON_BOTH(baked_and_live_shadows_darken_once),
        ON_CPU(levels_of_detail_keep_a_lightmap),
    };
    return RUN_RIG_TESTS(tests);
}
