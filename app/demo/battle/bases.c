// Buildings: a base for each side, outposts behind the front, and the turrets that the player adds.
#include "demo/battle/rules.h"

enum { RUIN_TICKS = 25 * TICKS_PER_SECOND, BUILD_SECONDS = 14, SITE_TRIES = 250, WALL_LENGTHS = 4 };

// Metres.
#define OUTPOST_SETBACK 21.0f // From the middle of the map,
#define OUTPOST_ASIDE 21.0f   // and from the road.
#define WALL_SETBACK 18.0f    // From the middle of a base.
#define WALL_SPACING 4.0f
#define FIELD_MARGIN 12.0f // From the middle of the crystals, left free for harvesters.
#define ROUGHEST_SITE 0.8f // How far the ground may rise or fall under one.

#define REPAIR_RATE 0.004f // Of its health, a second.

// From the middle of the site: towards the enemy, and to one side.
typedef struct Plot {
    Kind kind;
    Vec2 place;
} Plot;

static const Plot BASE_PLAN[] = {
    {HEADQUARTERS, {-8, 0}}, {REFINERY, {7, 18}}, {FACTORY, {6, -18}}, {POWER_PLANT, {-9, -15}},
    {POWER_PLANT, {-9, 15}}, {TURRET, {21, 13}},  {TURRET, {21, -13}},
};

static const Plot OUTPOST_PLAN[] = {{TURRET, {6, 0}}, {POWER_PLANT, {-2, 3}}};

// The ground under a building and its margin, as a square of samples round its middle.
typedef struct Footprint {
    Vec2 center;
    float radius;
    int32_t reach;
    int32_t next;
} Footprint;

static Footprint footprint_of(const Battle *battle, Kind kind, Vec2 place) {
    const float radius = BREEDS[kind].radius + BUILDING_MARGIN;
    return (Footprint){place, radius, (int32_t)(radius / battle->land->cell) + 1, 0};
}

static bool next_sample(const Land *land, Footprint *footprint, uint32_t *sample) {
    const int32_t side = 2 * footprint->reach + 1;
    while (footprint->next < side * side) {
        const int32_t row = footprint->next / side - footprint->reach;
        const int32_t column = footprint->next++ % side - footprint->reach;
        const Vec2 place = moved_by(footprint->center, (Vec2){(float)column, (float)row}, land->cell);
        *sample = land_sample(land, place.x, place.y);
        if (is_within(on_ground(sample_position(land, *sample)), footprint->center, footprint->radius)) {
            return true;
        }
    }
    return false;
}

static bool has_room(const Battle *battle, Kind kind, Vec2 place) {
    const Land *land = battle->land;
    const float height = land_height(land, place.x, place.y);
    Footprint footprint = footprint_of(battle, kind, place);
    for (uint32_t sample; next_sample(land, &footprint, &sample);) {
        if (!battle->open[sample] || fabsf(land->heights[sample] - height) > ROUGHEST_SITE) {
            return false;
        }
    }
    return is_open(battle, place);
}

static void occupy(Battle *battle, Unit *building, Vec2 place) {
    Footprint footprint = footprint_of(battle, building->kind, place);
    for (uint32_t sample; next_sample(battle->land, &footprint, &sample);) {
        battle->open[sample] = false;
    }
    bring_to_life(battle, building, place, DUTY_HOLD);
}

// On the nearest ground that has room, if there is any.
static void found(Battle *battle, uint32_t team, Kind kind, Vec2 wanted) {
    const Vec2 field = on_ground(battle->land->crystal_fields.items[team].center);
    for (uint32_t i = 0; i < SITE_TRIES; i++) {
        const Vec2 place = spiral_point(wanted, i);
        if (has_room(battle, kind, place) && !is_within(place, field, FIELD_MARGIN + BREEDS[kind].radius)) {
            occupy(battle, add_unit(battle, kind, team), place);
            return;
        }
    }
}

static void found_base(Battle *battle, uint32_t team) {
    const Vec2 center = on_ground(battle->land->bases[team].center);
    const float side = battle->land->crystal_fields.items[team].center.z > center.y ? 1 : -1;
    for (const Plot *plot = BASE_PLAN; plot < BASE_PLAN + SDL_arraysize(BASE_PLAN); plot++) {
        const Vec2 place = {center.x + team_direction(team) * plot->place.x, center.y + side * plot->place.y};
        found(battle, team, plot->kind, place);
        if (plot->kind == REFINERY) {
            battle->teams[team].refinery = place;
        }
    }
}

// Across the back of the base, with a gate for the road.
static void found_walls(Battle *battle, uint32_t team) {
    const float x = battle->land->bases[team].center.x - team_direction(team) * WALL_SETBACK;
    const float road = land_road(battle->land, battle->land->road_count / 2, x);
    for (int length = -WALL_LENGTHS; length <= WALL_LENGTHS; length++) {
        const Vec2 place = {x, road + (float)length * WALL_SPACING};
        if (SDL_abs(length) > 1 && land_is_walkable(battle->land, place.x, place.y)) {
            occupy(battle, add_unit(battle, WALL, team), place);
        }
    }
}

// On either side of each road.
static void found_outposts(Battle *battle, uint32_t team) {
    const Land *land = battle->land;
    for (uint32_t verge = 0; verge < 2 * land->road_count; verge++) {
        for (const Plot *plot = OUTPOST_PLAN; plot < OUTPOST_PLAN + SDL_arraysize(OUTPOST_PLAN); plot++) {
            const float x = team_direction(team) * (plot->place.x - OUTPOST_SETBACK);
            const float aside = (verge % 2 ? 1.0f : -1.0f) * (OUTPOST_ASIDE + plot->place.y);
            found(battle, team, plot->kind, (Vec2){x, land_road(land, verge / 2, x) + aside});
        }
    }
}

void found_bases(Battle *battle) {
    for (uint32_t team = 0; team < TEAM_COUNT; team++) {
        found_base(battle, team);
        found_walls(battle, team);
        found_outposts(battle, team);
        battle->teams[team].next_spare = battle->units.count;
        for (uint32_t i = 0; i < SPARE_PLOTS; i++) {
            add_unit(battle, TURRET, team);
        }
        battle->teams[team].spares_end = battle->units.count;
    }
}

static void begin_work(Unit *building) {
    building->built = 0;
    building->health = 0.3f;
}

void tend_building(Battle *battle, Unit *building) {
    if (is_alive(building)) {
        const float work = fminf(TICK_SECONDS / BUILD_SECONDS, 1 - building->built);
        building->built = fminf(building->built + TICK_SECONDS / BUILD_SECONDS, 1);
        building->health = fminf(building->health + 0.7f * work + REPAIR_RATE * TICK_SECONDS, 1);
    } else if (building->life > 0 && battle->tick - building->died_at > RUIN_TICKS) {
        bring_to_life(battle, building, building->place, DUTY_HOLD);
        begin_work(building);
    }
}

const char *turret_refusal(const Battle *battle, uint32_t team, Vec2 place) {
    if (battle->teams[team].next_spare == battle->teams[team].spares_end) {
        return "No more turrets can be built";
    }
    if (battle->teams[team].credits < TURRET_PRICE) {
        return "Not enough credits";
    }
    return has_room(battle, TURRET, place) ? NULL : "The ground is not clear and level";
}

// Whoever stands there is moved aside.
void build_turret(Battle *battle, uint32_t team, Vec2 place) {
    Unit *turret = &battle->units.items[battle->teams[team].next_spare++];
    battle->teams[team].credits -= TURRET_PRICE;
    occupy(battle, turret, place);
    begin_work(turret);
    for (uint32_t i = 0; i < battle->units.count; i++) {
        Unit *unit = &battle->units.items[i];
        if (is_alive(unit) && !is_building(unit->kind)) {
            unit->place = nearest_open(battle, unit->place);
        }
    }
}
