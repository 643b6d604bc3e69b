// The demo: a generated battlefield, and the view of a toy battle on it.
#pragma once

#include "stage.h"

enum { MIN_DEMO_UNITS = 100, MAX_DEMO_UNITS = 100000, MAX_DEMO_FRAME = 216000, DEMO_FRAMES_PER_SECOND = 60 };

enum { DEMO_PLAYERS = 2 };

typedef struct Demo Demo;

// Fills the stage with scenery, light and a camera. Unless the stage has a viewer, it is player 0's view. A `plain`
// one has no fog, looks, overlay or minimap, to measure what those cost. Null on failure.
Demo *create_demo(Stage *stage, uint32_t unit_count, uint32_t seed, bool plain);

// Null is allowed.
void destroy_demo(Demo *demo);

bool start_demo(Demo *demo, Stage *stage);

// Runs the battle on until `time` lies between its last two ticks, and submits each tick. So the players have seen
// the same, however large the step. It replaces the stage's pings and every light but the sun.
bool advance_demo(Demo *demo, Stage *stage, double time);
