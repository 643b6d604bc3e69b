// Giving simplified triangles materials, UVs, colours and normals of their own.
#pragma once

#include "assets/levels/simplify.h"

// Replaces what is in `draft`.
sand_Status sand_repaint(const Original *original, const Shape *shape, Draft *draft);
