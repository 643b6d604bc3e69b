// A toy simulation, which knows nothing of drawing. The same land and orders give the same battle.
//
// Two armies march along X in lanes, each lane a queue of squads from either side. A squad that falls comes back at
// the rear, a ruin is rebuilt and a burnt wood grows again, so the battle never ends. Places on the ground are x
// and z, and angles are radians of yaw, from +Z towards +X.
#pragma once

#include "demo/battle/breeds.h"
#include "demo/battle/grid.h"
#include "demo/land.h"

enum { TEAM_COUNT = 2, NOBODY = -1, LONG_AGO = -1000000 };

enum {
    FIRST_TICK = -14 * TICKS_PER_SECOND, // So that at tick 0 the fighting is well under way.
    WRECK_TICKS = 4 * TICKS_PER_SECOND,  // From falling to vanishing.
    BURN_TICKS = 14 * TICKS_PER_SECOND,  // A tree burns, stands charred, and then grows anew.
    CHARRED_TICKS = 70 * TICKS_PER_SECOND,
    REGROW_TICKS = 20 * TICKS_PER_SECOND,
};

enum { ROUTES_PER_TEAM = 4, MAX_BLIGHTS = 8, SPARE_PLOTS = 32, TURRET_PRICE = 100 };

typedef enum Duty {
    DUTY_MARCH, // With its squad.
    DUTY_MOVE,  // To `goal`, and then hold.
    DUTY_ATTACK,
    DUTY_HOLD,
    DUTY_MINE,
    DUTY_DELIVER,
    DUTY_PATROL,
} Duty;

// Buildings are units too.
typedef struct Unit {
    Vec2 place;
    Kind kind;
    uint32_t team;
    uint8_t group; // 1 to 9 for a soldier, by its lane.
    uint32_t life; // How many units have had this slot, this one included.
    float health;  // 0 to 1. At 0 it has fallen, or was never there.
    float built;   // 0 to 1. Nothing works until it is whole.
    float cargo;   // 0 to 1.
    int32_t born_at, died_at;
    int32_t crippled_at; // When its health last fell below a half.

    Duty duty;
    Vec2 goal;
    uint32_t route;   // The number of the order whose route it follows, or 0.
    uint32_t stalled; // Ticks for which it has lately got no nearer to its goal.
    float heading;
    float speed;     // In the last tick, in metres a second.
    float pace;      // That, eased, as a share of its breed's.
    float travelled; // Metres, in this life.
    bool veers_left, jostled;

    int32_t target; // A unit, or for a harvester a crystal; or NOBODY.
    float aim;
    float readiness; // Rises to 1 while it has a target.
    uint32_t shots;
    int32_t fired_at, lands_at, ready_at;
    Vec2 impact;    // Where its last shot lands,
    int32_t victim; // and on whom, if anybody.
} Unit;

typedef struct Squad {
    uint32_t first_unit, unit_count;
    float advance; // Along X, towards the enemy.
    uint32_t group;
    bool moving;
} Squad;

typedef struct Lane {
    uint32_t first_point;           // In Battle.lane_points.
    LIST(Squad) queues[TEAM_COUNT]; // From the front.
    float fronts[TEAM_COUNT];       // The leading squads' advances.
} Lane;

// How far each sample of the land is from where an order leads.
typedef struct Route {
    uint32_t order;
    uint16_t *steps;
} Route;

typedef struct Team {
    uint32_t credits, orders;
    uint32_t spy, next_spare, spares_end; // Units.
    Vec2 refinery;
    Route routes[ROUTES_PER_TEAM];
} Team;

typedef struct Fire {
    uint32_t prop;
    int32_t lit_at;
} Fire;

typedef struct Crystal {
    uint32_t prop;
    float amount; // 0 to 1.
    int32_t changed_at;
} Crystal;

// Contaminated ground, which hurts infantry.
typedef struct Blight {
    Vec2 center;
    float radius, full_radius;
    int32_t clears_at;
} Blight;

typedef enum EventKind { EVENT_FIRED, EVENT_LANDED, EVENT_FELL, EVENT_ARRIVED, EVENT_KIND_COUNT } EventKind;

typedef struct Event {
    EventKind kind;
    uint32_t unit;
} Event;

typedef struct Battle {
    const Land *land;
    int32_t tick;
    LIST(Event) events; // Of the last tick.

    LIST(Unit) units; // The squads' come first. No unit ever changes its index.
    uint32_t soldier_count;
    Team teams[TEAM_COUNT];
    Grid grids[TEAM_COUNT]; // Of the living.
    bool *open;             // By sample of the land: it is walkable, and nothing is built on it.

    LIST(Lane) lanes;
    LIST(float) lane_points;

    Grid trees;    // Of props.
    bool *burning; // By prop: it is among the fires.
    LIST(Fire) fires;
    LIST(Crystal) crystals;
    Blight blights[MAX_BLIGHTS];
    LIST(Vec2) craters;
} Battle;

// At FIRST_TICK or later, but before tick 0. The land must outlive the battle.
Battle start_battle(const Land *land, uint32_t soldier_count);
void step_battle(Battle *battle);
void free_battle(Battle *battle);

// Both ignore any of `units` that is not one of the team's living soldiers, and return how many obey.
uint32_t order_move(Battle *battle, uint32_t team, const uint32_t *units, uint32_t count, Vec2 goal);
uint32_t order_attack(Battle *battle, uint32_t team, const uint32_t *units, uint32_t count, uint32_t target);

// Null if the team may build a turret there, and otherwise why not.
const char *turret_refusal(const Battle *battle, uint32_t team, Vec2 place);
void build_turret(Battle *battle, uint32_t team, Vec2 place);

static inline bool is_alive(const Unit *unit) {
    return unit->health > 0;
}

// It is alive, or lies where it fell.
static inline bool is_present(const Battle *battle, const Unit *unit) {
    return is_alive(unit) || battle->tick - unit->died_at < WRECK_TICKS;
}

static inline bool is_open(const Battle *battle, Vec2 place) {
    return battle->open[land_sample(battle->land, place.x, place.y)];
}

// The way a team marches along X: 1 or -1.
static inline float team_direction(uint32_t team) {
    return team == 0 ? 1.0f : -1.0f;
}
