// A sight grid for a game that has only circles of sight.
#pragma once

#include "support/list.h"

#include <sandtable/sight.h>

typedef LIST(sand_SightCircle) Circles;

typedef struct SightMap {
    sand_Battlefield field;
    uint32_t *visible, *explored; // Null until the first stamp.
} SightMap;

// Covers the ground under `box` with cells of about this side: less on a small map, and more on a vast one.
sand_Battlefield battlefield_under(sand_Box box, float cell);

// Makes the circles all that is visible. `sight` then points into the map.
bool stamp_sight(SightMap *map, const Circles *circles, sand_Sight *sight);

void free_sight_map(SightMap *map);
