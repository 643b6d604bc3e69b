// The renderer draws only triangles, so points and lines become small solids.
#pragma once

#include "import/arena.h"

#include <sandtable/assets.h>

// The number of indices that make one.
typedef enum Element { ELEMENT_POINT = 1, ELEMENT_LINE = 2, ELEMENT_TRIANGLE = 3 } Element;

typedef struct Solid {
    uint32_t vertex_count, triangle_count;
} Solid;

// What one element becomes.
Solid sand_solid(Element element);

// Replaces a part whose indices list points or lines with octahedra or square rods, flat shaded.
sand_Status sand_solidify(Arena *arena, Element element, float radius, sand_MeshPart *part);
