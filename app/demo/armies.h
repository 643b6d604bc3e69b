// The view of a battle: objects and lights for its units, shots and wrecks, worked out from their state alone.
#pragma once

#include "demo/art.h"
#include "demo/battle.h"

#define ARMIES_HEIGHT 12.0f // Nothing that is added rises above this.

// A unit's objects have ids that differ only in these bits. Its body's has them clear.
#define PART_BITS 31u

// The number that a road's siege tanks carry.
static inline uint8_t group_on_road(uint32_t road) {
    return (uint8_t)(road % 9 + 1);
}

// Adds to the lists. With `plain`, nothing is damaged or stealthy.
void stage_armies(Objects *objects, Lights *lights, const Art *art, const Battle *battle, bool plain);

void add_army_sight(Circles *sight, const Battle *battle);
