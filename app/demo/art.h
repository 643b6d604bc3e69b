// The demo's models. They stand on y = 0 and face +Z.
#pragma once

#include "demo/battle.h"
#include "stage.h"

typedef enum Model {
    // Partly in their owner's colour.
    MODEL_TROOPER,
    MODEL_SKIMMER,
    MODEL_TANK,
    MODEL_TANK_TURRET,
    MODEL_SIEGE_TANK,
    MODEL_SIEGE_TURRET,
    MODEL_HEADQUARTERS,
    MODEL_FACTORY,
    MODEL_REACTOR,
    MODEL_PYLON,

    MODEL_PINE,
    MODEL_OAK,
    MODEL_BUSH,
    MODEL_ROCKS,
    MODEL_CRYSTALS,

    // White, and a metre across, to be tinted and scaled.
    MODEL_FLARE,
    MODEL_FLAME,
    MODEL_SMOKE,
    MODEL_SCORCH,
    MODEL_COUNT
} Model;

typedef struct Art {
    sand_Mesh meshes[MODEL_COUNT];
} Art;

bool create_art(Art *art, Stage *stage);
