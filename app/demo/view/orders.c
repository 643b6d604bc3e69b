// The player's part: turning clicks into orders, and showing them.
#include "demo/view/show.h"

void select_demo_group(const Demo *demo, Stage *stage, uint32_t group) {
    const Battle *battle = &demo->battle;
    stage->selected.count = 0;
    for (uint32_t i = 0; i < battle->soldier_count; i++) {
        const Unit *unit = &battle->units.items[i];
        if (is_alive(unit) && unit->group == group && (int32_t)unit->team == stage->viewer) {
            LIST_PUSH(&stage->selected, unit_id(battle, i));
        }
    }
}

uint32_t order_selection(Demo *demo, const Stage *stage, Vec2 ground, uint64_t target, bool *attacks) {
    Battle *battle = &demo->battle;
    const int32_t enemy = unit_with_id(battle, target);
    const uint32_t team = (uint32_t)stage->viewer;
    *attacks = enemy != NOBODY && battle->units.items[enemy].team != team &&
               sand_is_visible(stage->renderer, stage->viewer, ground_at(stage, battle->units.items[enemy].place));
    uint32_t *units = allocate(stage->selected.count + 1, sizeof *units);
    for (uint32_t i = 0; i < stage->selected.count; i++) {
        units[i] = (uint32_t)unit_with_id(battle, stage->selected.items[i]);
    }
    const uint32_t obeying = *attacks ? order_attack(battle, team, units, stage->selected.count, (uint32_t)enemy)
                                      : order_move(battle, team, units, stage->selected.count, ground);
    SDL_free(units);
    return obeying;
}

// What stands in the fog must not show as a refusal.
static const char *site_refusal(const Demo *demo, const Stage *stage, Vec2 ground) {
    if (!sand_is_visible(stage->renderer, stage->viewer, ground_at(stage, ground))) {
        return "That place is out of sight";
    }
    return turret_refusal(&demo->battle, (uint32_t)stage->viewer, ground);
}

const char *place_turret(Demo *demo, const Stage *stage, Vec2 ground) {
    const char *refusal = site_refusal(demo, stage, ground);
    if (!refusal) {
        build_turret(&demo->battle, (uint32_t)stage->viewer, ground);
    }
    return refusal;
}

uint32_t demo_credits(const Demo *demo, uint32_t player) {
    return demo->battle.teams[player].credits;
}
