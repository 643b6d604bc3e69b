// All that stands still on the demo's battlefield: the ground, woods, rocks and crystals.
#pragma once

#include "demo/art.h"

// Sets the stage's bounds to the ground's.
bool stage_landscape(Stage *stage, const Art *art, const Battle *battle);
