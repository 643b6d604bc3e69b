// Lasting marks and zones.
#include "api/renderer.h"

sand_Status sand_add_marks(sand_Renderer *renderer, const sand_Mark *marks, uint32_t count) {
    REQUIRE_POINTERS(renderer && (marks || count == 0));
    World *world = &renderer->world;
    TRY(sand_marks_add(&world->marks, &world->grid, world->later.time, marks, count));
    return RECORD(renderer, CALL_ADD_MARKS, .data = marks, .count = count);
}

sand_Status sand_remove_marks(sand_Renderer *renderer, uint64_t id) {
    REQUIRE_POINTERS(renderer);
    sand_marks_remove(&renderer->world.marks, &renderer->world.grid, id);
    return RECORD(renderer, CALL_REMOVE_MARKS, .id = id);
}

sand_Status sand_set_mark_cap(sand_Renderer *renderer, sand_MarkKind kind, uint32_t cap) {
    REQUIRE_POINTERS(renderer);
    TRY(sand_marks_set_cap(&renderer->world.marks, kind, cap));
    return RECORD(renderer, CALL_SET_MARK_CAP, .number = kind, .count = cap);
}

sand_Status sand_set_zone_look(sand_Renderer *renderer, uint32_t layer, const sand_ZoneLook *look) {
    REQUIRE_POINTERS(renderer && look);
    TRY(sand_zones_set_look(&renderer->world.zones, layer, look));
    return RECORD(renderer, CALL_SET_ZONE_LOOK, .number = layer, .data = look);
}

sand_Status sand_edit_zone(sand_Renderer *renderer, const sand_ZoneEdit *edit) {
    REQUIRE_POINTERS(renderer && edit);
    TRY(sand_zones_edit(&renderer->world.zones, edit));
    return RECORD(renderer, CALL_EDIT_ZONE, .data = edit);
}

sand_Status sand_stamp_zone(sand_Renderer *renderer, const sand_ZoneCircle *circle) {
    REQUIRE_POINTERS(renderer && circle);
    TRY(sand_zones_stamp(&renderer->world.zones, circle));
    return RECORD(renderer, CALL_STAMP_ZONE, .data = circle);
}
