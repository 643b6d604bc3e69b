// Simple effects whose pictures can be worked out by hand.
#pragma once

#include "sight/game.h"

// A dark board that player 0 sees all of, from above at a pixel to a metre, with no ground.
Game start_dark_board(Rig *rig);

// One square particle of an even colour, which glows for 10 s.
sand_EffectDesc square_effect(Rig *rig, float size, Vec3 glow, float alpha);

sand_Cue cue_at(sand_Effect effect, double time, Vec3 position);
void play(Rig *rig, sand_Cue cue);

// Of the lit pixels, weighted by their radiance in red.
Vec2 center_of_light(Image image);

// Each file's tests.
int test_budget(void);
int test_lifetimes(void);
int test_looks(void);
int test_motion(void);
int test_secrecy(void);
