#include "api/renderer.h"

sand_Status sand_set_post_volumes(sand_Renderer *renderer, const sand_PostVolume *volumes, uint32_t count) {
    REQUIRE_POINTERS(renderer && (volumes || count == 0));
    TRY(sand_post_set_volumes(&renderer->front.post, &renderer->memory, volumes, count));
    return RECORD(renderer, CALL_SET_POST_VOLUMES, .data = volumes, .count = count);
}

sand_Status sand_register_post_effect(sand_Renderer *renderer, const sand_PassCode *code, uint32_t *index) {
    REQUIRE_POINTERS(renderer && code && index);
    Post *post = &renderer->front.post;
    if (post->effect_count == SAND_MAX_POST_EFFECTS) {
        return FAIL(SAND_ERROR_LIMIT, "post effect: a renderer can have only %d", SAND_MAX_POST_EFFECTS);
    }
    TRY(renderer->gpu ? sand_gpu_load_pass(renderer->gpu, code) : SAND_OK);
    *index = post->effect_count++;
    post->effects[*index] = code;
    return SAND_OK;
}
