#include "demo/battle/rules.h"

Unit *add_unit(Battle *battle, Kind kind, uint32_t team) {
    LIST_PUSH(&battle->units, (Unit){.kind = kind, .team = team, .died_at = LONG_AGO, .lands_at = LONG_AGO});
    return &battle->units.items[battle->units.count - 1];
}

void announce(Battle *battle, EventKind kind, const Unit *unit) {
    LIST_PUSH(&battle->events, (Event){kind, index_of(battle, unit)});
}

void bring_to_life(Battle *battle, Unit *unit, Vec2 place, Duty duty) {
    const uint32_t luck = luck_of(battle, index_of(battle, unit));
    const float heading = team_direction(unit->team) * SDL_PI_F / 2;
    *unit = (Unit){.place = place,
                   .kind = unit->kind,
                   .team = unit->team,
                   .life = unit->life + 1,
                   .health = 1,
                   .built = 1,
                   .born_at = battle->tick,
                   .duty = duty,
                   .goal = place,
                   .heading = heading,
                   .target = NOBODY,
                   .aim = heading,
                   .fired_at = LONG_AGO,
                   .lands_at = LONG_AGO,
                   .ready_at = battle->tick + (int32_t)(luck % (2 * TICKS_PER_SECOND))};
    announce(battle, EVENT_ARRIVED, unit);
}

static void sort_units(Battle *battle) {
    for (uint32_t i = 0; i < battle->units.count; i++) {
        const Unit *unit = &battle->units.items[i];
        if (is_alive(unit) && unit->kind != SPY) {
            LIST_PUSH(&battle->grids[unit->team].added, (Spot){unit->place, i, BREEDS[unit->kind].radius});
        }
    }
    for (uint32_t team = 0; team < TEAM_COUNT; team++) {
        sort_grid(&battle->grids[team]);
    }
}

// A huge army has a shorter prelude, or the first frame would be long in coming.
static int32_t first_tick(uint32_t soldier_count) {
    if (soldier_count > 200000) {
        return -TICKS_PER_SECOND / 3;
    }
    return soldier_count > 20000 ? FIRST_TICK / 3 : FIRST_TICK;
}

Battle start_battle(const Land *land, uint32_t soldier_count) {
    const uint32_t samples = land->columns * land->rows;
    Battle battle = {.land = land, .tick = first_tick(soldier_count), .open = allocate(samples, sizeof(bool))};
    SDL_memcpy(battle.open, land->walkable, samples * sizeof(bool));
    for (uint32_t team = 0; team < TEAM_COUNT; team++) {
        battle.grids[team] = create_grid(land->half_size);
    }
    // Soldiers take the first indices, but can be placed only once the buildings stand.
    battle.soldier_count = soldier_count;
    while (battle.units.count < soldier_count) {
        add_unit(&battle, TROOPER, 0);
    }
    plant_nature(&battle);
    lay_lanes(&battle);
    found_bases(&battle);
    hire_workers(&battle);
    raise_armies(&battle);
    sort_units(&battle);
    return battle;
}

static void step_unit(Battle *battle, Unit *unit) {
    if (is_building(unit->kind)) {
        tend_building(battle, unit);
    } else if (unit->kind == HARVESTER || unit->kind == SPY) {
        run_errand(battle, unit);
    } else if (is_alive(unit)) {
        obey(battle, unit);
    }
    if (is_alive(unit) && !is_building(unit->kind)) {
        move_unit(battle, unit);
    }
    fight(battle, unit);
}

void step_battle(Battle *battle) {
    battle->tick++;
    battle->events.count = 0;
    command_armies(battle);
    for (uint32_t i = 0; i < battle->units.count; i++) {
        step_unit(battle, &battle->units.items[i]);
    }
    step_nature(battle);
    sort_units(battle);
}

void free_battle(Battle *battle) {
    for (uint32_t team = 0; team < TEAM_COUNT; team++) {
        free_grid(&battle->grids[team]);
        for (uint32_t i = 0; i < ROUTES_PER_TEAM; i++) {
            SDL_free(battle->teams[team].routes[i].steps);
        }
        for (uint32_t i = 0; i < battle->lanes.count; i++) {
            SDL_free(battle->lanes.items[i].queues[team].items);
        }
    }
    free_grid(&battle->trees);
    SDL_free(battle->events.items);
    SDL_free(battle->units.items);
    SDL_free(battle->open);
    SDL_free(battle->lanes.items);
    SDL_free(battle->lane_points.items);
    SDL_free(battle->burning);
    SDL_free(battle->fires.items);
    SDL_free(battle->crystals.items);
    SDL_free(battle->craters.items);
}
