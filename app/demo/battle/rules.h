// What the parts of the simulation offer each other.
#pragma once

#include "demo/battle/battle.h"
#include "support/noise.h"

#define TICK_SECONDS (1.0f / TICKS_PER_SECOND)

static inline uint32_t index_of(const Battle *battle, const Unit *unit) {
    return (uint32_t)(unit - battle->units.items);
}

// A seed that is new for each subject and tick.
static inline uint32_t luck_of(const Battle *battle, uint32_t subject) {
    return hash(hash(battle->land->seed, subject), (uint32_t)battle->tick);
}

// True once in `period` ticks, and on different ones for different subjects, which spreads their cost.
static inline bool is_turn_of(const Battle *battle, uint32_t subject, uint32_t period) {
    return ((uint32_t)(battle->tick - FIRST_TICK) + subject) % period == 0;
}

// Points ever further from `middle`, which cover the ground evenly, as a sunflower's seeds do.
static inline Vec2 spiral_point(Vec2 middle, uint32_t number) {
    return moved_by(middle, direction_of(2.39996f * (float)number), 0.7f * sqrtf((float)number));
}

// battle.c
Unit *add_unit(Battle *battle, Kind kind, uint32_t team); // It is not yet alive.
void bring_to_life(Battle *battle, Unit *unit, Vec2 place, Duty duty);
void announce(Battle *battle, EventKind kind, const Unit *unit);

// armies.c
void raise_armies(Battle *battle);
void command_armies(Battle *battle);

// bases.c
#define BUILDING_MARGIN 0.9f // Metres round a building, where no unit has its middle.
void found_bases(Battle *battle);
void tend_building(Battle *battle, Unit *building);

// combat.c
void fight(Battle *battle, Unit *unit);
void hurt(Battle *battle, Unit *unit, float damage);
bool is_in_range(const Unit *unit, const Unit *target, float share_of_range);

// errands.c
void hire_workers(Battle *battle);
void run_errand(Battle *battle, Unit *unit);

// lanes.c
#define LANE_WIDTH 8.5f
void lay_lanes(Battle *battle);
Vec2 lane_point(const Battle *battle, const Lane *lane, float x);

// movement.c
bool has_arrived(const Unit *unit);
void move_unit(Battle *battle, Unit *unit);

// nature.c
void plant_nature(Battle *battle);
void step_nature(Battle *battle);
void ignite_near(Battle *battle, Vec2 place, float reach);
void dig_crater(Battle *battle, const Unit *gunner);
void contaminate(Battle *battle, Vec2 center, float radius);

// orders.c
void obey(Battle *battle, Unit *unit);

// routes.c
Vec2 nearest_open(const Battle *battle, Vec2 place);
uint32_t plan_route(Battle *battle, uint32_t team, Vec2 goal); // Returns its number.
Vec2 next_waypoint(const Battle *battle, const Unit *unit);
