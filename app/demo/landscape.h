// All that stands still on the demo's battlefield: the ground, woods, rocks, crystals and both bases.
#pragma once

#include "demo/art.h"

bool stage_landscape(Stage *stage, const Art *art, const Battle *battle);
