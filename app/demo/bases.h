// Both sides' buildings: a base at the end of each road, and an outpost on each verge, behind the front.
#pragma once

#include "demo/art.h"
#include "demo/battle.h"

#define BASE_DEPTH 26.0f // Metres beyond each end of the field.

// Adds them as they are at the battle's tick, and what they see. With `plain`, all are whole and finished.
void stage_bases(Moment *moment, const Art *art, const Battle *battle, bool plain);

// Metres from the ground that the nearest outpost takes, or negative on it.
float distance_from_outposts(const Battle *battle, float x, float z);
