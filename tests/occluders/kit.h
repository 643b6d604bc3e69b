// What the tests of occlusion culling and of the debug overlay share.
#pragma once

#include "support/rig.h"

// Rough and lit.
sand_MaterialDesc paint(Vec3 color);

// A box from -1 to 1 that has lost the face whose normal this is.
Shape shape_box_without(Vec3 normal);

// Two posts and a lintel, which overlap, round an opening from -0.5 to 0.5 in x and below 0.5 in y.
sand_Mesh make_arch(Rig *rig);

// Draws the frame with culling off and on, and requires the same bytes. Returns the counts with it on.
sand_Stats assert_culling_changes_nothing(Rig *rig, sand_Quality quality);

// Each file's tests.
int test_cases(void);
int test_cores(void);
int test_debug(void);
int test_towns(void);
