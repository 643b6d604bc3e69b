// Choosing where the map's plants, rocks and crystals stand.
#pragma once

#include "demo/land.h"

// On land that is otherwise complete. It wears the ground beneath them, and makes that unwalkable.
void plant_land(Land *land);
