#include "api/renderer.h"

sand_Status sand_add_scenery(sand_Renderer *renderer, const sand_Object *object, sand_Scenery *scenery) {
    REQUIRE_POINTERS(renderer && object && scenery);
    TRY(sand_world_add_scenery(&renderer->world, object, scenery));
    return RECORD(renderer, CALL_ADD_SCENERY, .handle = HANDLE_AS(Handle, *scenery), .data = object);
}

sand_Status sand_update_scenery(sand_Renderer *renderer, sand_Scenery scenery, const sand_Object *object) {
    REQUIRE_POINTERS(renderer && object);
    TRY(sand_world_update_scenery(&renderer->world, scenery, object));
    return RECORD(renderer, CALL_UPDATE_SCENERY, .scenery = scenery, .data = object);
}

sand_Status sand_remove_scenery(sand_Renderer *renderer, sand_Scenery scenery) {
    REQUIRE_POINTERS(renderer);
    TRY(sand_world_remove_scenery(&renderer->world, scenery));
    return RECORD_DESTRUCTION(renderer, FIELD_SCENERY, scenery);
}

sand_Status sand_submit(sand_Renderer *renderer, const sand_Snapshot *snapshot) {
    REQUIRE_POINTERS(renderer && snapshot);
    TRY(sand_world_submit(&renderer->world, snapshot));
    return RECORD(renderer, CALL_SUBMIT, .data = snapshot);
}

sand_Status sand_set_lights(sand_Renderer *renderer, const sand_Light *lights, uint32_t count) {
    REQUIRE_POINTERS(renderer);
    TRY(sand_world_set_lights(&renderer->world, lights, count));
    return RECORD(renderer, CALL_SET_LIGHTS, .data = lights, .count = count);
}

sand_Status sand_set_wind(sand_Renderer *renderer, const sand_Wind *wind) {
    REQUIRE_POINTERS(renderer && wind);
    TRY(sand_world_set_wind(&renderer->world, wind));
    return RECORD(renderer, CALL_SET_WIND, .data = wind);
}

sand_Status sand_set_environment(sand_Renderer *renderer, const sand_Environment *environment) {
    REQUIRE_POINTERS(renderer && environment);
    TRY(sand_world_set_environment(&renderer->world, environment));
    return RECORD(renderer, CALL_SET_ENVIRONMENT, .data = environment);
}
