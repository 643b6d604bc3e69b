// A toy simulation, which knows nothing of drawing. The same count and seed give the same battle.
//
// Two armies march along X in parallel lanes. A lane holds a queue of squads from each side. The leading squads
// take all the fire, and one that falls comes back at the rear, so the battle never ends. Each side's scout circles
// above it all.
#pragma once

#include "support/list.h"
#include "support/vectors.h"

enum { TEAM_COUNT = 2, TICKS_PER_SECOND = 15 };
enum { FLIGHT_TICKS = 4, WRECK_TICKS = 38 }; // From firing to the hit, and from falling to vanishing.

enum { FIRST_TICK = -20 * TICKS_PER_SECOND }; // So that at tick 0 the fighting is well under way.

typedef enum UnitKind { TROOPER, SKIMMER, TANK, SIEGE_TANK, SCOUT, UNIT_KIND_COUNT } UnitKind;

// All but scouts are on the ground, with y = 0. Angles are radians of yaw, from +Z towards +X.
typedef struct Unit {
    uint32_t id; // New with each life.
    UnitKind kind;
    uint32_t team, road;
    Vec3 slot; // Its place in the squad.
    Vec3 position;
    float heading, aim;
    float health; // It has fallen at 0 or less.
    uint32_t target;
    Vec3 impact; // Where its last shot lands.
    int32_t born_at, ready_at, fired_at, died_at;
} Unit;

typedef struct Squad {
    uint32_t first_unit, unit_count;
    float advance; // Along X, towards the enemy.
    float drift;   // From the middle of the lane.
} Squad;

// One side's squads in one lane: a ring, led by the one at `head`.
typedef struct Queue {
    uint32_t team, lane;
    uint32_t first_squad, squad_count, head;
    float limit; // The furthest that it advances.
} Queue;

typedef struct Battle {
    uint32_t seed, next_id;
    int32_t tick;
    uint32_t road_count; // A road is a few lanes side by side, with rough ground between it and the next.
    Vec2 half_size;      // Of the field, along X and Z.
    LIST(Unit) units;
    Unit scouts[TEAM_COUNT];
    LIST(Squad) squads;
    LIST(Queue) queues; // By lane, then by team.
} Battle;

// At FIRST_TICK.
Battle start_battle(uint32_t unit_count, uint32_t seed);
void step_battle(Battle *battle);
void free_battle(Battle *battle);

// A share of its full health, and how far it sees.
float unit_health(const Unit *unit);
float unit_sight(const Unit *unit);

// A unit of the squad at the back.
const Unit *last_in_lane(const Battle *battle, uint32_t lane, uint32_t team);

// The way a team marches along X: 1 or -1.
static inline float team_direction(uint32_t team) {
    return team == 0 ? 1.0f : -1.0f;
}

// The Z of a road's middle, and the X about which the armies meet.
float road_middle(const Battle *battle, uint32_t road, float x);
float front_line(const Battle *battle, float z);

// The Z of the middle of the rough ground before a road. There is one more after the last.
float verge_middle(const Battle *battle, uint32_t verge, float x);

// Metres from the edge of the nearest road, or negative on one. Roads run on past the field's ends.
float distance_from_roads(const Battle *battle, float x, float z);
