#include "api/renderer.h"

sand_Status sand_create_effect(sand_Renderer *renderer, const sand_EffectDesc *desc, sand_Effect *effect) {
    REQUIRE_POINTERS(renderer && desc && effect);
    TRY(sand_effects_create(&renderer->world.effects, &renderer->assets, desc, effect));
    return RECORD(renderer, CALL_CREATE_EFFECT, .handle = HANDLE_AS(Handle, *effect), .data = desc);
}

sand_Status sand_destroy_effect(sand_Renderer *renderer, sand_Effect effect) {
    REQUIRE_POINTERS(renderer);
    TRY(sand_effects_destroy(&renderer->world.effects, &renderer->assets, effect));
    return RECORD_DESTRUCTION(renderer, FIELD_EFFECT, effect);
}

sand_Status sand_play_effect(sand_Renderer *renderer, const sand_Cue *cue) {
    REQUIRE_POINTERS(renderer && cue);
    TRY(sand_effects_play(&renderer->world.effects, &renderer->memory, cue));
    return RECORD(renderer, CALL_PLAY_EFFECT, .data = cue);
}

sand_Status sand_cue_times(const sand_Renderer *renderer, const sand_Cue *cue, sand_CueTimes *times) {
    REQUIRE_POINTERS(renderer && cue && times);
    return sand_effects_time_cue(&renderer->world.effects, cue, times);
}
