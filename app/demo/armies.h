// The view of a battle: objects and lights for its units, shots and wrecks, worked out from their state alone.
#pragma once

#include "demo/art.h"

#define ARMIES_HEIGHT 12.0f // Nothing that is added rises above this.

// Adds to the stage's units and lights.
void stage_armies(Stage *stage, const Art *art, const Battle *battle);
