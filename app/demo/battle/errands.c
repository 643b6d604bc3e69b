// Those who do not fight: harvesters, and each side's spy.
#include "demo/battle/rules.h"

enum { HARVESTERS = 2, REPLACE_TICKS = 20 * TICKS_PER_SECOND, LOAD_CREDITS = 50 };

#define LOADING_RATE 0.15f // Loads a second.
#define LOAD_SIZE 0.8f     // In crystals.

// Side by side before the refinery, towards the field.
static Vec2 dock_of(const Battle *battle, const Unit *harvester) {
    const Vec2 refinery = battle->teams[harvester->team].refinery;
    const Vec2 field = on_ground(battle->land->crystal_fields.items[harvester->team].center);
    const float way = bearing(refinery, field) + 0.6f * ((float)(index_of(battle, harvester) % HARVESTERS) - 0.5f);
    return nearest_open(battle, moved_by(refinery, direction_of(way), BREEDS[REFINERY].radius + 3));
}

static Vec2 crystal_place(const Battle *battle, int32_t crystal) {
    return on_ground(battle->land->props.items[battle->crystals.items[crystal].prop].position);
}

static void set_out(Unit *harvester, Duty duty, Vec2 goal) {
    harvester->duty = duty;
    harvester->goal = goal;
    harvester->stalled = 0;
}

// It stays at the edge of its own field, by one of the fullest crystals on the near side.
static void go_mining(const Battle *battle, Unit *harvester) {
    const Site *field = &battle->land->crystal_fields.items[harvester->team];
    const Vec2 center = on_ground(field->center);
    const uint32_t luck = luck_of(battle, index_of(battle, harvester));
    float most = -INFINITY;
    for (uint32_t i = 0; i < battle->crystals.count; i++) {
        const Vec2 place = crystal_place(battle, (int32_t)i);
        const float worth = battle->crystals.items[i].amount + random_between(luck, i, 0, 0.4f) -
                            distance_between(place, harvester->place) / 20;
        if (worth > most && is_within(place, center, field->radius)) {
            most = worth;
            harvester->target = (int32_t)i;
        }
    }
    const float approach = bearing(battle->teams[harvester->team].refinery, center);
    harvester->aim =
        turned_towards(approach, bearing(crystal_place(battle, harvester->target), center), 50 * DEGREE);
    set_out(harvester, DUTY_MINE,
            nearest_open(battle, moved_by(center, direction_of(harvester->aim), -field->radius - 1)));
}

// It has come near enough, or as near as it can.
static bool is_at_work(Unit *harvester) {
    if (harvester->stalled > 4 * TICKS_PER_SECOND) {
        harvester->goal = harvester->place;
    }
    return has_arrived(harvester);
}

static void mine(Battle *battle, Unit *harvester) {
    if (!is_at_work(harvester)) {
        return;
    }
    Crystal *crystal = &battle->crystals.items[harvester->target];
    crystal->amount = fmaxf(crystal->amount - LOAD_SIZE * LOADING_RATE * TICK_SECONDS, 0);
    harvester->cargo = fminf(harvester->cargo + LOADING_RATE * TICK_SECONDS, 1);
    if (harvester->cargo == 1) {
        set_out(harvester, DUTY_DELIVER, dock_of(battle, harvester));
    }
}

static void deliver(Battle *battle, Unit *harvester) {
    if (!is_at_work(harvester)) {
        return;
    }
    harvester->cargo = fmaxf(harvester->cargo - 3 * LOADING_RATE * TICK_SECONDS, 0);
    if (harvester->cargo == 0) {
        battle->teams[harvester->team].credits += LOAD_CREDITS;
        go_mining(battle, harvester);
    }
}

// Along the middle road, from the front to the enemy's base and back.
static void patrol(const Battle *battle, Unit *spy) {
    const Land *land = battle->land;
    const float far_end = fminf(land->bases[1 - spy->team].center.x * team_direction(spy->team), 150);
    const float advance = spy->place.x * team_direction(spy->team);
    spy->cargo = advance > far_end - 12 ? 1 : advance < -25 ? 0 : spy->cargo; // What it has seen.
    const float way = (spy->cargo > 0 ? -1.0f : 1.0f) * team_direction(spy->team);
    const float x = spy->place.x + 8 * way;
    spy->goal = (Vec2){x, land_road(land, land->road_count / 2, x) + LANE_WIDTH / 2 * way};
}

static void send_out(Battle *battle, Unit *unit) {
    if (unit->kind == SPY) {
        const float x = team_direction(unit->team) * 10;
        bring_to_life(battle, unit, (Vec2){x, land_road(battle->land, battle->land->road_count / 2, x)},
                      DUTY_PATROL);
    } else {
        bring_to_life(battle, unit, dock_of(battle, unit), DUTY_MINE);
        go_mining(battle, unit);
    }
}

void hire_workers(Battle *battle) {
    for (uint32_t team = 0; team < TEAM_COUNT; team++) {
        battle->teams[team].credits = 3 * TURRET_PRICE;
        battle->teams[team].spy = battle->units.count;
        send_out(battle, add_unit(battle, SPY, team));
        for (uint32_t i = 0; i < HARVESTERS; i++) {
            Unit *harvester = add_unit(battle, HARVESTER, team);
            send_out(battle, harvester);
            harvester->cargo = (float)i / HARVESTERS;
        }
    }
}

void run_errand(Battle *battle, Unit *unit) {
    if (!is_alive(unit)) {
        if (battle->tick - unit->died_at > REPLACE_TICKS) {
            send_out(battle, unit);
        }
    } else if (unit->duty == DUTY_MINE) {
        mine(battle, unit);
    } else if (unit->duty == DUTY_DELIVER) {
        deliver(battle, unit);
    } else if (unit->duty == DUTY_PATROL) {
        patrol(battle, unit);
    }
}
