// What the parts of the demo's view share. They read the battle, and only the player's orders change it.
#pragma once

#include "demo/battle/battle.h"
#include "demo/demo.h"
#include "demo/landscape.h"

enum { SITE_CELLS = 5 }; // Along a side of the grid under a turret that is being placed.

struct Demo {
    Land land;
    Battle battle;
    Art art;
    Landscape landscape;
    bool plain, toured;
    uint32_t craters_dug;
    Blight stamped[MAX_BLIGHTS];
    LIST(sand_Mark) marks; // Of the last tick.
    LIST(sand_Guide) guides;
    sand_Placement site;
    bool site_cells[SITE_CELLS * SITE_CELLS];
};

static inline double time_of(int32_t tick) {
    return (double)tick / TICKS_PER_SECOND;
}

static inline float seconds_since(const Battle *battle, int32_t tick) {
    return (float)time_of(battle->tick - tick);
}

// Ids rise with the index, which is the order that the renderer likes best, and are new with each life.
static inline uint64_t unit_id(const Battle *battle, uint32_t index) {
    return (uint64_t)(index + 1) << 32 | battle->units.items[index].life;
}

static inline uint32_t index_in_id(uint64_t id) {
    return (uint32_t)(id >> 32) - 1;
}

// NOBODY once it has fallen.
static inline int32_t unit_with_id(const Battle *battle, uint64_t id) {
    const uint32_t index = index_in_id(id);
    const bool lives =
        index < battle->units.count && unit_id(battle, index) == id && is_alive(&battle->units.items[index]);
    return lives ? (int32_t)index : NOBODY;
}

static inline uint32_t players_blind_to(const Unit *unit) {
    return unit->kind == SPY ? 1u << (1 - unit->team) : 0;
}

// The true ground, craters and all.
static inline Vec3 ground_at(const Stage *stage, Vec2 place) {
    sand_TerrainPoint point;
    sand_terrain_at(stage->renderer, SAND_SPECTATOR, place, &point);
    return point.position;
}

// units.c
const Figure *figure_of(const Demo *demo, Kind kind);
sand_Object unit_object(const Demo *demo, const Stage *stage, uint32_t index);

// effects.c
bool create_effects(const Art *art, Stage *stage);
void list_effects(const Demo *demo, Stage *stage); // Adds them to the present moment.

// ground.c: what the last tick did to the land. With `all`, it is what every tick so far has left.
bool show_ground(Demo *demo, const Stage *stage, bool all);

// marks.c: what the last tick left lying on the ground.
void list_marks(Demo *demo);
bool leave_marks(const Demo *demo, const Stage *stage);

// tour.c
void add_tour_sight(const Demo *demo, Stage *stage);
