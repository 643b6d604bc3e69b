// The models' palette, and the materials behind it.
#pragma once

#include "demo/art/patterns.h"
#include "demo/art/solid.h"

typedef enum Finish {
    FINISH_MATT,
    FINISH_STONE,
    FINISH_PAVING,
    FINISH_PLATING,
    FINISH_METAL,
    FINISH_LIVERY,
    FINISH_BEACON,
    FINISH_PLASMA,
    FINISH_EMBER,
    FINISH_CRYSTAL,
    FINISH_COUNT
} Finish;

typedef struct Paints {
    sand_Texture patterns[PATTERN_COUNT];
    sand_Material materials[FINISH_COUNT];
} Paints;

// Close them even if this fails. Meshes keep what they use.
bool open_paints(Paints *paints, sand_Renderer *renderer);
void close_paints(const Paints *paints, sand_Renderer *renderer);

Finish paint_finish(Paint paint);

// What a vertex carries.
typedef struct Dab {
    sand_Vec4 color;
    Vec2 uv;
} Dab;

// `light` scales the colour.
Dab dab_paint(Paint paint, const Face *face, const Corner *corner, float light);
