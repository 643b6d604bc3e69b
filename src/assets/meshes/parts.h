// Reading a caller's description of a mesh.
#pragma once

#include "assets/meshes/draft.h"

// Looks only at the vertices that triangles use, so many parts can share one large array at no cost.
sand_Status sand_mesh_check(const Assets *assets, const sand_MeshDesc *desc);

// Fills an empty draft from checked parts. It repairs normals and tangents, and drops triangles with no area.
sand_Status sand_parts_read(const Assets *assets, const Skeleton *skeleton, sand_MeshLevel level, Draft *draft);

// Level 0 is the full mesh, and the artist's levels follow it.
static inline sand_MeshLevel described_level(const sand_MeshDesc *desc, uint32_t level) {
    return level == 0 ? (sand_MeshLevel){desc->parts, desc->part_count, 0.0f} : desc->levels[level - 1];
}

static inline uint32_t part_corner_count(const sand_MeshPart *part) {
    return part->indices ? part->index_count : part->vertex_count;
}

static inline uint32_t part_vertex(const sand_MeshPart *part, uint32_t corner) {
    return part->indices ? part->indices[corner] : corner;
}
