// The triangles of each distinct pose, moved once a frame: every cascade, tile and instance then reads them as it
// would a still mesh's. Fixed parts are read from the mesh. Past a budget of memory, the remaining poses are moved
// by each tile that draws them.
#pragma once

#include "cpu/meshes.h"
#include "frame/packet.h"

typedef struct PosedSection {
    Section section;        // With bounds and fixed meshlets of its own, and groups in Posed.groups.
    uint32_t pose;          // In the packet.
    uint32_t first_meshlet; // The first that moves. NONE past the budget.
    uint32_t stored_group;  // The mesh's first.
} PosedSection;

// Zeroed is empty.
typedef struct Posed {
    ARRAY(uint32_t) firsts; // By pose: what to add to the index of one of its level's sections.
    ARRAY(PosedSection) sections;
    ARRAY(Meshlet) meshlets;
    ARRAY(MeshletGroup) groups;
} Posed;

// Lists the sections and makes room for them. A kernel then fills in each.
sand_Status sand_posed_plan(Posed *posed, const Assets *assets, const FramePacket *packet);
void sand_posed_free(Posed *posed, Memory *memory);

// Null if the instance is not posed.
static inline const PosedSection *sand_posed_section(const Posed *posed, const Instance *instance,
                                                     uint32_t section) {
    return instance->palette.x != 0 ? &posed->sections.items[posed->firsts.items[instance->palette.w] + section]
                                    : NULL;
}
