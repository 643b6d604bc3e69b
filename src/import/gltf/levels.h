// An artist's levels of detail, which are told by names such as Tank_LOD0 and Tank_LOD1.
#pragma once

#include "import/gltf/nodes.h"

// The level of what has no such name.
#define EVERY_LEVEL ABSENT

typedef struct Levels {
    uint32_t count;    // 1 or more. Numbers that no mesh has are left out.
    uint32_t *of_node; // For those in the scene that have a mesh.
} Levels;

sand_Status sand_gltf_levels(Document *document, const Hierarchy *hierarchy, Levels *levels);
