#include "api/renderer.h"

sand_Status sand_set_battlefield(sand_Renderer *renderer, const sand_Battlefield *battlefield) {
    REQUIRE_POINTERS(renderer && battlefield);
    TRY(sand_world_set_battlefield(&renderer->world, battlefield));
    return RECORD(renderer, CALL_SET_BATTLEFIELD, .data = battlefield);
}

sand_Status sand_set_alliances(sand_Renderer *renderer, const sand_Alliances *alliances) {
    REQUIRE_POINTERS(renderer && alliances);
    renderer->world.alliances = *alliances;
    return RECORD(renderer, CALL_SET_ALLIANCES, .data = alliances);
}

static bool is_among(int32_t viewer, uint32_t players) {
    return viewer == SAND_SPECTATOR || ((uint32_t)viewer < SAND_MAX_PLAYERS && (players >> viewer & 1));
}

bool sand_is_visible(const sand_Renderer *renderer, int32_t viewer, sand_Vec3 position) {
    return renderer && is_among(viewer, sand_players_seeing(&renderer->world.grid, position, 0.0f));
}

bool sand_is_explored(const sand_Renderer *renderer, int32_t viewer, sand_Vec3 position) {
    return renderer && is_among(viewer, sand_players_knowing(&renderer->world.grid, position));
}

sand_Status sand_save_memories(sand_Renderer *renderer, sand_Memories *memories) {
    REQUIRE_POINTERS(renderer && memories);
    return sand_world_save_memories(&renderer->world, memories);
}

sand_Status sand_restore_memories(sand_Renderer *renderer, const sand_Memories *memories) {
    REQUIRE_POINTERS(renderer && memories);
    TRY(sand_world_restore_memories(&renderer->world, memories));
    return RECORD(renderer, CALL_RESTORE_MEMORIES, .data = memories);
}
