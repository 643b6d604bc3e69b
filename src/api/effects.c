#include "api/renderer.h"

sand_Status sand_create_effect(sand_Renderer *renderer, const sand_EffectDesc *desc, sand_Effect *effect) {
    REQUIRE_POINTERS(renderer && desc && effect);
    return sand_effects_create(&renderer->world.effects, &renderer->assets, desc, effect);
}

sand_Status sand_destroy_effect(sand_Renderer *renderer, sand_Effect effect) {
    REQUIRE_POINTERS(renderer);
    return sand_effects_destroy(&renderer->world.effects, &renderer->assets, effect);
}

sand_Status sand_play_effect(sand_Renderer *renderer, const sand_Cue *cue) {
    REQUIRE_POINTERS(renderer && cue);
    return sand_effects_play(&renderer->world.effects, &renderer->memory, cue);
}

sand_Status sand_cue_times(const sand_Renderer *renderer, const sand_Cue *cue, sand_CueTimes *times) {
    REQUIRE_POINTERS(renderer && cue && times);
    return sand_effects_time_cue(&renderer->world.effects, cue, times);
}
