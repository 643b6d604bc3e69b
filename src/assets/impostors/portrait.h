// One view of an impostor: a cell of texels, and the cards that carry it.
#pragma once

#include "assets/impostors/exposure.h"
#include "assets/impostors/likeness.h"

typedef struct Portrait {
    // Alpha is coverage, and normals are in the cards' frame. Empty texels have the paint of those near them.
    Paint texels[CELL_TEXELS * CELL_TEXELS];
    Card front, middle; // Along the surface that is seen, and halfway through the mesh.
    float texel_size;
    float relief; // The root mean square of that surface's distance from its card.

    Exposure exposure;
} Portrait;

void sand_portrait_draw(Portrait *portrait, const Sitter *sitter, Vec3 to_eye);
