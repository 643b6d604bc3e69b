// Showing a planned map: its terrain, water, plants, rocks and crystals, and the light on them.
#pragma once

#include "demo/art.h"
#include "demo/land.h"

typedef struct Landscape {
    const Art *art;
    const Land *land;
    uint32_t first_scenery; // In the stage's list, where the land's props follow in order.
} Landscape;

// Also sets the stage's bounds, sun, environment, team colours, bloom and opening camera. The art and the land must
// last as long as the stage is drawn.
bool stage_landscape(Landscape *landscape, Stage *stage, const Art *art, const Land *land);

// A prop as it was first staged. To burn or deplete it, change that and pass it to update_prop().
sand_Object prop_object(const Landscape *landscape, uint32_t prop);
bool update_prop(const Landscape *landscape, const Stage *stage, uint32_t prop, const sand_Object *object);
