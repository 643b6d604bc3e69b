// A small seeded game that makes every call that can be recorded, within its first SCRIPT_FRAMES frames.
#pragma once

#include "recording/tape.h"
#include "support/shapes.h"

enum { SCRIPT_FRAMES = 24, SCRIPT_UNITS = 12, SCRIPT_GRID = 12, SCRIPT_WIDTH = 64, SCRIPT_HEIGHT = 48 };

typedef struct Script {
    sand_Renderer *renderer;
    Random random;
    uint32_t number; // Of the next frame.
    int32_t viewer;
    sand_Battlefield field;
    uint32_t visible[SCRIPT_GRID * SCRIPT_GRID], explored[SCRIPT_GRID * SCRIPT_GRID];
    sand_Texture texture;
    sand_Material material;
    sand_Mesh ball, box;
    sand_EnvironmentMap sky;
    sand_Effect effect;
    sand_Scenery rock;
    sand_Object units[SCRIPT_UNITS];
    sand_Label label;
    sand_Guide guide;
} Script;

// Makes its assets, and sets the stage.
Script *script_start(sand_Renderer *renderer, uint32_t seed);

// Makes the calls that lead to the next frame. That points into the script.
sand_Frame script_step(Script *script);

// Records so many frames of a new game, and draws none.
Tape script_tape(uint32_t seed, uint32_t frame_count);
