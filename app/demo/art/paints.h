// The models' palette, and the materials behind it.
#pragma once

#include "demo/art/blueprint.h"

typedef enum Finish {
    FINISH_MATT,
    FINISH_FOLIAGE,
    FINISH_GLOSS,
    FINISH_METAL,
    FINISH_LIVERY,
    FINISH_BEACON,
    FINISH_PLASMA,
    FINISH_EMBER,
    FINISH_CRYSTAL,
    FINISH_FLAME,
    FINISH_COUNT
} Finish;

typedef struct Paints {
    sand_Texture ramp; // From 0 to 1 along u, so that a vertex can set its share of team colour or of glow.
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

// `rise` runs from the paint's foot colour at 0 to its top colour at 1, and `light` scales the result.
Dab dab_paint(Paint paint, float rise, float light);
