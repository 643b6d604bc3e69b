// What the examples draw in place of your game: an island on which two players' tanks patrol.
#ifndef ISLAND_H
#define ISLAND_H

#include <sandtable/sandtable.h>

enum { ISLAND_PLAYERS = 2, ISLAND_TANKS = 16, ISLAND_CELLS = 128 };

typedef struct Island {
    sand_Renderer *renderer;
    sand_Mesh tank, pine, tower;
    sand_Object tanks[ISLAND_TANKS];
    uint32_t visible[ISLAND_CELLS * ISLAND_CELLS], explored[ISLAND_CELLS * ISLAND_CELLS];
} Island;

// `island` starts zeroed, but for its renderer. Both return false after a failure: see sand_error_message().
bool island_create(Island *island);
bool island_submit(Island *island, double time);

// The point of the ground at this place.
sand_Vec3 island_ground(const Island *island, float x, float z);

#endif
