// An impostor is an ordinary mesh with an ordinary masked material. It has a flat card for each direction that the
// object can be seen from, fixed in the object's space, and each card is a section. A frame draws the one that
// faces the eye, and another that faces the sun.
#pragma once

#include "assets/assets.h"

enum { IMPOSTOR_GRID = 8, IMPOSTOR_VIEWS = IMPOSTOR_GRID * IMPOSTOR_GRID };

// The cards that are seen come first. Those that cast shadows lie deeper, so they darken only the far side.
enum { IMPOSTOR_CARDS = 2 * IMPOSTOR_VIEWS };

// Views cover the upper hemisphere, as the cells of a square that is folded into half an octahedron.
static inline Vec3 sand_impostor_direction(uint32_t view) {
    const uint32_t row = view / IMPOSTOR_GRID;
    const float u = ((float)(view % IMPOSTOR_GRID) + 0.5f) / IMPOSTOR_GRID - 0.5f;
    const float v = ((float)row + 0.5f) / IMPOSTOR_GRID - 0.5f;
    return vec3_normalize((Vec3){u + v, 1.0f - fabsf(u + v) - fabsf(u - v), u - v});
}

// The view for a direction of any length. From well below, the back of the opposite card has the right outline.
static inline uint32_t sand_impostor_view(Vec3 to_eye) {
    const float around = fabsf(to_eye.x) + fabsf(to_eye.z);
    const Vec3 way = to_eye.y < -0.3f * around ? vec3_scale(to_eye, -1.0f) : to_eye;
    const float scale = 0.5f * IMPOSTOR_GRID / (around + float_max(way.y, 0.0f));
    const float column = float_clamp((way.x + way.z) * scale + 0.5f * IMPOSTOR_GRID, 0.0f, IMPOSTOR_GRID - 1);
    const float row = float_clamp((way.x - way.z) * scale + 0.5f * IMPOSTOR_GRID, 0.0f, IMPOSTOR_GRID - 1);
    return (uint32_t)row * IMPOSTOR_GRID + (uint32_t)column;
}

// Gives a mesh that has just been made an impostor, if `mode` calls for one. After a failure, destroy the mesh.
sand_Status sand_impostor_create(Assets *assets, uint32_t mesh, sand_ImpostorMode mode);
