// The kinds of unit and building, in numbers.
#pragma once

#include "support/vectors.h"

enum { TICKS_PER_SECOND = 15 };

typedef enum Kind {
    TROOPER,
    ROCKETEER,
    SCOUT,
    TANK,
    SIEGE_TANK,
    WALKER,
    HARVESTER,
    SPY, // Cloaked: the enemy never finds it.
    HEADQUARTERS,
    FACTORY,
    POWER_PLANT,
    REFINERY,
    TURRET,
    WALL,
    KIND_COUNT
} Kind;

// Metres and seconds.
typedef struct Weapon {
    float range; // 0 for none.
    float damage, reload;
    float shot_speed; // 0 for a beam. The next shot waits for the last to land.
    float blast;      // The radius within which it hurts others too.
} Weapon;

typedef struct Breed {
    float hit_points, radius, sight;
    float speed, turn_rate; // In metres and radians a second.
    uint32_t files, ranks;  // Of its squads.
    Weapon weapon;
} Breed;

extern const Breed BREEDS[KIND_COUNT];

static inline bool is_infantry(Kind kind) {
    return kind <= ROCKETEER;
}

static inline bool is_building(Kind kind) {
    return kind >= HEADQUARTERS;
}
