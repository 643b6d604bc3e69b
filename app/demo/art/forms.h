// From shapes to faces, at each level of detail.
#pragma once

#include "demo/art/solid.h"

enum { LEVEL_COUNT = 4 };

void add_faces(Faces *faces, const Solid *solid, uint32_t level);

// Roughly, and negative inside.
float distance_to_solid(const Solid *solid, Vec3 point);
