/* Fog of war: the players, and what each of them can see. What a viewer may not see never reaches its frames.
 *
 * A set of players is a 32-bit mask, with player p in bit p. Positions on the ground are x and z. */
#ifndef SANDTABLE_SIGHT_H
#define SANDTABLE_SIGHT_H

#include "base.h"

#define SAND_MAX_PLAYERS 32
#define SAND_MAX_GRID_SIZE 4096
#define SAND_NO_PLAYER (-1)
#define SAND_SPECTATOR (-2) /* A viewer who sees everything as it is. */

typedef struct sand_Battlefield {
    sand_Vec2 min, max;     /* The ground that the sight grid and the minimap cover. Default: -64 to 64. */
    uint32_t columns, rows; /* Cells along x and z, 1 to SAND_MAX_GRID_SIZE. Default: 128, 128. */
    uint32_t player_count;  /* 1 to SAND_MAX_PLAYERS. Default: SAND_MAX_PLAYERS. */
} sand_Battlefield;

SAND_API sand_Battlefield sand_default_battlefield(void);

/* A new renderer has the default battlefield.
 *
 * Starts a game: drops the snapshots, the sight grid and all that players remember. Scenery, lights and alliances
 * stay. No scenery may belong to a player that the new game lacks. */
SAND_API sand_Status sand_set_battlefield(sand_Renderer *renderer, const sand_Battlefield *battlefield);

/* By player. Each is always its own friend and has its own sight. Default: no alliances. */
typedef struct sand_Alliances {
    uint32_t friends[SAND_MAX_PLAYERS];    /* Shown in the palette's colour for allies. */
    uint32_t sight_from[SAND_MAX_PLAYERS]; /* Whose sight it shares. This is not passed on. */
} sand_Alliances;

SAND_API sand_Alliances sand_default_alliances(void);

/* Makes all of `players` friends who share their sight. */
SAND_API void sand_ally(sand_Alliances *alliances, uint32_t players);

/* Friends change with the next frame, and shared sight with the next sight grid. */
SAND_API sand_Status sand_set_alliances(sand_Renderer *renderer, const sand_Alliances *alliances);

/* Who sees each cell, in rows from the battlefield's least z. It is committed as part of a snapshot, so that
 * objects are never judged by the sight of a later tick. Nobody sees what is outside the grid. */
typedef struct sand_Sight {
    uint32_t columns, rows;   /* They must match the battlefield's. */
    const uint32_t *visible;  /* A set of players for each cell. */
    const uint32_t *explored; /* A visible cell counts as explored. */
} sand_Sight;

typedef struct sand_SightCircle {
    sand_Vec2 center;
    float radius;   /* 0 or more. */
    int32_t player; /* Who sees it: one of the battlefield's. */
} sand_SightCircle;

/* For hosts with no grid of their own: sets `visible` to the cells whose centres lie in the circles, and the cell
 * at each circle's centre, and adds them to `explored`. Both have columns * rows cells. Zero `explored` when a
 * game starts, and keep it from tick to tick. */
SAND_API sand_Status sand_stamp_sight(const sand_Battlefield *battlefield, const sand_SightCircle *circles,
                                      uint32_t count, uint32_t *visible, uint32_t *explored);

/* By the last grid, with shared sight. Both are true for SAND_SPECTATOR, and false for an unknown player. */
SAND_API bool sand_is_visible(const sand_Renderer *renderer, int32_t viewer, sand_Vec3 position);
SAND_API bool sand_is_explored(const sand_Renderer *renderer, int32_t viewer, sand_Vec3 position);

#endif
