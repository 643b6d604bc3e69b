// Tangents for normal mapping, by glTF's rules: the tangent follows u, and the bitangent,
// cross(normal, tangent) * handedness, points up the image, against v.
#pragma once

#include "assets/meshes/draft.h"

// Stands for a tangent that is yet to be generated. No direction packs to it.
#define TANGENT_MISSING 0u

// Packs `direction`, made perpendicular to a packed normal. TANGENT_MISSING if nothing is left of it.
uint32_t sand_tangent_pack(uint32_t normal, Vec3 direction, bool mirrored);

// Some tangent that is perpendicular to a packed normal.
uint32_t sand_tangent_any(uint32_t normal);

// Gives a vertex another packed normal, and keeps its tangent perpendicular.
void sand_vertex_turn(DraftVertex *vertex, uint32_t normal);

// Fills in the missing tangents of unwelded triangles.
sand_Status sand_tangents_generate(Memory *memory, DraftVertex *corners, size_t corner_count, uint32_t uv_set);
