// The demo: a generated battlefield, and the view of a toy battle on it.
#pragma once

#include "stage.h"

enum { MIN_DEMO_UNITS = 100, MAX_DEMO_UNITS = 100000, MAX_DEMO_FRAME = 216000, DEMO_FRAMES_PER_SECOND = 60 };

typedef struct Demo Demo;

// Fills the stage with scenery, light and a camera. Null on failure.
Demo *create_demo(Stage *stage, uint32_t unit_count, uint32_t seed);

// Null is allowed.
void destroy_demo(Demo *demo);

// Runs the battle on to `frame`, and replaces the stage's units and every light but the sun.
void advance_demo(Demo *demo, Stage *stage, uint32_t frame);
