// What a point of a posed triangle has before it is lit, as shading/material.h finds it from level 0 of its maps.
#pragma once

#include "assets/animation/deform.h"

typedef enum PaintKind {
    PAINT_COLOR,  // And alpha.
    PAINT_GLOW,   // Emitted radiance.
    PAINT_NORMAL, // On the front side.
    PAINT_FINISH, // Occlusion, roughness, metallic and team share: each in the channel that its map is read from.
    PAINT_KINDS
} PaintKind;

typedef struct Paint {
    Vec4 of[PAINT_KINDS];
} Paint;

typedef struct PosedTriangle {
    PosedCorners corners;
    const Vertex *vertices[3];
    uint32_t material;
} PosedTriangle;

Paint sand_paint_at(const Assets *assets, const PosedTriangle *triangle, Vec3 weights);

// False where a masked material is cut away.
bool sand_paint_covers(const Assets *assets, const PosedTriangle *triangle, Vec3 weights);
