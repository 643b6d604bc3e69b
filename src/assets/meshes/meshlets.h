// Bounding boxes over a section's triangles, which the CPU back end culls by and picking searches.
//
// A meshlet is a run of consecutive triangles. The groups of a section's first tier hold its meshlets' boxes. Each
// further tier follows it and holds the boxes of the groups below, until one group holds all.
#pragma once

#include "assets/meshes/layout.h"

// Appends the groups of a section whose triangles are in the layout, and sets its `first_group`.
sand_Status sand_meshlets_bound(Layout *layout, Memory *memory, Section *section);

// Fills the further tiers from the first, and returns the box round all.
sand_Box sand_meshlets_bound_tiers(MeshletGroup *groups, const Section *section);

enum { MAX_TIERS = 7 }; // Enough for any 32-bit count of triangles.

typedef struct Tiers {
    uint32_t count;
    uint32_t first_groups[MAX_TIERS]; // In Mesh.groups.
    uint32_t box_counts[MAX_TIERS];
} Tiers;

Tiers sand_section_tiers(const Section *section);

static inline Vec3 sand_group_column(const float rows[3][GROUP_MESHLETS], uint32_t column) {
    return (Vec3){rows[0][column], rows[1][column], rows[2][column]};
}
