// The faces of leaves and of grass.
#pragma once

#include "demo/art/solid.h"

void add_leaves(Faces *faces, const Solid *solid, uint32_t level);
void add_blades(Faces *faces, const Solid *solid, uint32_t level);
