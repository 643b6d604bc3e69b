// Baking an impostor. A likeness has no pointers and no handles, so it can be stored as it is.
#pragma once

#include "assets/impostors/impostor.h"
#include "assets/impostors/paint.h"
#include "assets/impostors/tiles.h"

enum { CELL_TEXELS = TILE_TEXELS / IMPOSTOR_GRID };

typedef struct Card {
    Vec3 corners[4]; // As its view has them: bottom left, bottom right, top left and top right.
    Vec3 right;      // With the view's direction, the frame that its normals are in.
} Card;

typedef struct Likeness {
    Card cards[IMPOSTOR_CARDS];
    uint8_t tiles[PAINT_KINDS][TILE_TEXELS][TILE_TEXELS][4]; // A cell for each view, with its bottom row first.
    float brightest;                                         // The radiance of white in the tile of glow.
    Vec4 least_finish, most_finish;
    float coverage; // The share of the tile that the mesh fills.
    float error;    // As a generated level's.
} Likeness;

static inline sand_ColorSpace paint_color_space(PaintKind kind) {
    return kind <= PAINT_GLOW ? SAND_COLOR_SRGB : SAND_COLOR_LINEAR;
}

sand_Status sand_likeness_bake(Likeness *likeness, const Assets *assets, const Mesh *mesh, const Deformer *pose);
