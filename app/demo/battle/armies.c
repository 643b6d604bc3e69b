// The generals: they form squads, march them up their lanes, and replace those that fall.
#include "demo/battle/rules.h"

enum { GROUPS = 9 };

// Metres.
#define SQUAD_GAP 2.0f
#define STAND_OFF 14.0f // Between the two leading squads of a lane.
#define FIRST_GAP 20.0f // The same, as the battle begins.
#define FURTHEST 6.0f   // Past the middle of the map, so that no side is ever overrun.
#define STRAGGLE 5.0f   // A squad slows down for one that is this far behind its place.
#define ELBOW_ROOM 0.45f

#define WEAK 0.4f // A share of a squad.

static const Kind MARCHING_ORDER[] = {TROOPER, TANK, ROCKETEER, WALKER, TROOPER, TANK, SIEGE_TANK, TROOPER, SCOUT};

static Unit *member(const Battle *battle, const Squad *squad, uint32_t i) {
    return &battle->units.items[squad->first_unit + i];
}

static bool is_marching(const Unit *unit) {
    return is_alive(unit) && unit->duty == DUTY_MARCH;
}

static float spacing_of(const Breed *breed) {
    return 2 * breed->radius + ELBOW_ROOM;
}

// Its front rank's advance, less this, is as far as the next may come.
static float depth_of(const Battle *battle, const Squad *squad) {
    const Breed *breed = &BREEDS[member(battle, squad, 0)->kind];
    const uint32_t ranks = (squad->unit_count + breed->files - 1) / breed->files;
    return (float)ranks * spacing_of(breed) + SQUAD_GAP;
}

// In a shallow wedge, and never quite in step.
static Vec2 place_in_formation(const Battle *battle, const Lane *lane, const Squad *squad, uint32_t i) {
    const Unit *unit = member(battle, squad, i);
    const Breed *breed = &BREEDS[unit->kind];
    const uint32_t seed = hash(battle->land->seed, squad->first_unit + i);
    const uint32_t rank = i / breed->files;
    const float spacing = spacing_of(breed);
    const float across = ((float)(i % breed->files) - (float)(breed->files - 1) / 2) * spacing;
    const float along = -((float)rank + 0.5f) * spacing - 0.25f * fabsf(across);
    const float advance = squad->advance + along + random_between(seed, 0, -0.25f, 0.25f);
    const Vec2 middle = lane_point(battle, lane, team_direction(unit->team) * advance);
    return nearest_open(battle, (Vec2){middle.x, middle.y + across + random_between(seed, 1, -0.2f, 0.2f)});
}

static void muster(Battle *battle, const Lane *lane, Squad *squad, float advance) {
    squad->advance = fmaxf(advance, depth_of(battle, squad) - battle->land->half_field.x);
    for (uint32_t i = 0; i < squad->unit_count; i++) {
        Unit *unit = member(battle, squad, i);
        if (!is_present(battle, unit)) {
            bring_to_life(battle, unit, place_in_formation(battle, lane, squad, i), DUTY_MARCH);
            unit->group = (uint8_t)squad->group;
        }
    }
}

static void raise_queue(Battle *battle, uint32_t lane_index, uint32_t team, uint32_t first_unit, uint32_t count) {
    Lane *lane = &battle->lanes.items[lane_index];
    uint32_t turn = hash(battle->land->seed, first_unit) % SDL_arraysize(MARCHING_ORDER);
    float advance = -FIRST_GAP / 2 - random_between(battle->land->seed, first_unit, 0, 5);
    for (uint32_t raised = 0; raised < count; turn++) {
        const Kind kind = MARCHING_ORDER[turn % SDL_arraysize(MARCHING_ORDER)];
        Squad squad = {.first_unit = first_unit + raised,
                       .unit_count = SDL_min(count - raised, BREEDS[kind].files * BREEDS[kind].ranks),
                       .group = 1 + lane_index * SDL_min(GROUPS, battle->lanes.count) / battle->lanes.count};
        for (uint32_t i = 0; i < squad.unit_count; i++) {
            member(battle, &squad, i)->kind = kind;
            member(battle, &squad, i)->team = team;
        }
        muster(battle, lane, &squad, advance);
        advance -= depth_of(battle, &squad);
        LIST_PUSH(&lane->queues[team], squad);
        raised += squad.unit_count;
    }
}

void raise_armies(Battle *battle) {
    const uint32_t queues = battle->lanes.count * TEAM_COUNT;
    for (uint32_t i = 0, raised = 0; i < queues; i++) {
        const uint32_t count = (battle->soldier_count + i) / queues;
        raise_queue(battle, i / TEAM_COUNT, i % TEAM_COUNT, raised, count);
        raised += count;
    }
}

// None of it is left in the line, even as a wreck.
static bool is_spent(const Battle *battle, const Squad *squad) {
    for (uint32_t i = 0; i < squad->unit_count; i++) {
        const Unit *unit = member(battle, squad, i);
        if (unit->duty == DUTY_MARCH && is_present(battle, unit)) {
            return false;
        }
    }
    return true;
}

// One squad is looked at in each tick. If it is spent, it forms again at the rear.
static void reinforce(Battle *battle, Lane *lane, uint32_t team) {
    Squad *squads = lane->queues[team].items;
    const uint32_t last = lane->queues[team].count - 1;
    const uint32_t place = (uint32_t)(battle->tick - FIRST_TICK) % (last + 1);
    const Site *base = &battle->land->bases[team];
    const float gate = team_direction(team) * base->center.x + base->radius / 2;
    if (is_spent(battle, &squads[place])) {
        const Squad spent = squads[place];
        SDL_memmove(&squads[place], &squads[place + 1], (last - place) * sizeof spent);
        squads[last] = spent;
        muster(battle, lane, &squads[last],
               last == 0 ? gate : fminf(gate, squads[last - 1].advance - depth_of(battle, &squads[last - 1])));
    }
}

// Returns the share of it that is marching.
static float march(Battle *battle, const Lane *lane, Squad *squad, float limit) {
    uint32_t marching = 0;
    bool straggles = false;
    for (uint32_t i = 0; i < squad->unit_count; i++) {
        const Unit *unit = member(battle, squad, i);
        marching += is_marching(unit);
        straggles |= is_marching(unit) && !is_within(unit->place, unit->goal, STRAGGLE);
    }
    const float speed = BREEDS[member(battle, squad, 0)->kind].speed * (straggles ? 0.3f : 0.8f);
    // It waits for a good stride's room, so that a queue moves up in waves rather than creeping.
    squad->moving = limit - squad->advance > (squad->moving ? 0.0f : 3.0f);
    if (marching > 0 && squad->moving) {
        squad->advance += speed * TICK_SECONDS;
        for (uint32_t i = 0; i < squad->unit_count; i++) {
            Unit *unit = member(battle, squad, i);
            if (is_marching(unit)) {
                unit->goal = place_in_formation(battle, lane, squad, i);
            }
        }
    }
    return (float)marching / (float)squad->unit_count;
}

static void command_queue(Battle *battle, Lane *lane, uint32_t team) {
    if (lane->queues[team].count == 0) {
        return;
    }
    reinforce(battle, lane, team);
    float limit = fminf(FURTHEST, -lane->fronts[1 - team] - STAND_OFF);
    lane->fronts[team] = -battle->land->half_field.x;
    for (uint32_t i = 0; i < lane->queues[team].count; i++) {
        Squad *squad = &lane->queues[team].items[i];
        const float strength = march(battle, lane, squad, limit);
        if (strength > 0) {
            lane->fronts[team] = fmaxf(lane->fronts[team], squad->advance);
        }
        // The next squad pushes on through the last few of this one.
        if (strength > WEAK) {
            limit = squad->advance - depth_of(battle, squad);
        }
    }
}

void command_armies(Battle *battle) {
    for (uint32_t i = 0; i < battle->lanes.count; i++) {
        for (uint32_t team = 0; team < TEAM_COUNT; team++) {
            command_queue(battle, &battle->lanes.items[i], team);
        }
    }
}
