#include "api/renderer.h"

sand_Status sand_add_scenery(sand_Renderer *renderer, const sand_Object *object, sand_Scenery *scenery) {
    REQUIRE_POINTERS(renderer && object && scenery);
    return sand_world_add_scenery(&renderer->world, object, scenery);
}

sand_Status sand_update_scenery(sand_Renderer *renderer, sand_Scenery scenery, const sand_Object *object) {
    REQUIRE_POINTERS(renderer && object);
    return sand_world_update_scenery(&renderer->world, scenery, object);
}

sand_Status sand_remove_scenery(sand_Renderer *renderer, sand_Scenery scenery) {
    REQUIRE_POINTERS(renderer);
    return sand_world_remove_scenery(&renderer->world, scenery);
}

sand_Status sand_submit(sand_Renderer *renderer, const sand_Snapshot *snapshot) {
    REQUIRE_POINTERS(renderer && snapshot);
    return sand_world_submit(&renderer->world, snapshot);
}

sand_Status sand_set_lights(sand_Renderer *renderer, const sand_Light *lights, uint32_t count) {
    REQUIRE_POINTERS(renderer);
    return sand_world_set_lights(&renderer->world, lights, count);
}

sand_Status sand_set_wind(sand_Renderer *renderer, const sand_Wind *wind) {
    REQUIRE_POINTERS(renderer && wind);
    return sand_world_set_wind(&renderer->world, wind);
}

sand_Status sand_set_environment(sand_Renderer *renderer, const sand_Environment *environment) {
    REQUIRE_POINTERS(renderer && environment);
    return sand_world_set_environment(&renderer->world, environment);
}
