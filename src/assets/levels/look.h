// How a draft's vertices look, as far as simplifying cares.
#pragma once

#include "assets/meshes/draft.h"
#include "assets/meshes/geometry.h"

// Colours are square roots of light, as vertex colours are stored and as sRGB nearly is, so that equal differences
// look about equally large.
typedef struct Color {
    Vec3 root; // Of the material, its maps and the vertex together.
    float team_share;
} Color;

typedef struct Look {
    Vec3 normal;
    Color color;
    Vec2 uv;       // Of the material's first map; zero if it has none.
    Vec3 movement; // From sand_binding_signature().
} Look;

// Decodes the maps that the functions here will read of the draft's materials.
sand_Status sand_unpack_swatches(const Assets *assets, const Draft *draft);

Look sand_vertex_look(const Assets *assets, const DraftVertex *vertex);

// A map's texels, at about the size that a level of detail is seen at.
typedef struct Swatch {
    const Texture *texture; // Null if there is no such map.
    const Mip *mip;
    Vec3 us, vs; // At the three corners.
} Swatch;

// A triangle, ready to give the colour and normal at any of its points.
typedef struct Facet {
    Vec3 normals[3], colors[3];
    Vec3 glow;
    float team_share;
    int32_t team_channel;
    Vec3 front; // Of any length.
    Swatch base_color, emissive, team, lightmap, occlusion;
} Facet;

Facet sand_facet_of(const Assets *assets, const Draft *draft, uint32_t triangle);
Color sand_facet_color(const Facet *facet, Vec3 weights);

// Squared. A team's colour could be any, so it counts as quite unlike whatever it replaces.
static inline float color_difference(Color a, Color b) {
    const float team = a.team_share - b.team_share;
    return vec3_distance_squared(a.root, b.root) + 0.5f * team * team;
}
