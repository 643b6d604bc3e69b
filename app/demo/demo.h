// The demo: a generated battlefield, the view of a toy battle on it, and the player's part in that.
#pragma once

#include "stage.h"

enum { MIN_DEMO_UNITS = 100, MAX_DEMO_UNITS = 1000000, MAX_DEMO_FRAME = 216000, DEMO_FRAMES_PER_SECOND = 60 };

enum { DEMO_PLAYERS = 2 };

typedef struct Demo Demo;

// Fills the stage with scenery, light and a camera. Unless the stage has a viewer, it is player 0's view. A `plain`
// one has no fog, effects, marks, looks, overlay or minimap, to measure what those cost. Null on failure.
Demo *create_demo(Stage *stage, uint32_t unit_count, uint32_t seed, bool plain);

// Null is allowed.
void destroy_demo(Demo *demo);

bool start_demo(Demo *demo, Stage *stage);

// Runs the battle on until `time` lies between its last two ticks, and submits each tick. So the players have seen
// the same, however large the step.
bool advance_demo(Demo *demo, Stage *stage, double time);

// For timing a crowd. It turns the icons off, and lets the viewer see the nearer part of the enemy's army. Call it
// before the start.
void begin_tour(Demo *demo, Stage *stage);

// Moves `camera` to where it sways behind the viewer's army at `time`, with over half of all units in its picture.
void follow_tour(const Demo *demo, const Stage *stage, double time, float aspect, sand_Camera *camera);

// The rest act for the stage's viewer.

// Selects the soldiers of one of the nine groups, and nothing else.
void select_demo_group(const Demo *demo, Stage *stage, uint32_t group);

// The selected attack `target` if that is the id of an enemy, and otherwise go to `ground`. Returns how many obey.
uint32_t order_selection(Demo *demo, const Stage *stage, sand_Vec2 ground, uint64_t target, bool *attacks);

// Returns null, or why it cannot be built.
const char *place_turret(Demo *demo, const Stage *stage, sand_Vec2 ground);

// Adds the orders and ranges of the selected, and how a turret would stand at `site` unless that is null. The frame
// then points into the demo.
void show_orders(Demo *demo, const Stage *stage, const sand_Vec2 *site, sand_Frame *frame);

uint32_t demo_credits(const Demo *demo, uint32_t player);
