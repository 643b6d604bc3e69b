// Meshes laid out for the CPU's rasteriser. Corners are stored per triangle and per coordinate: transforming a
// shared vertex several times costs less than gathering it once.
#pragma once

#include "assets/assets.h"

// Consecutive triangles of a section. The last meshlet is padded with zeros.
typedef struct Meshlet {
    float corners[3][3][MESHLET_TRIANGLES]; // By corner, then axis.
} Meshlet;

typedef struct CpuMesh {
    uint64_t serial;
    ARRAY(uint32_t) first_meshlets; // By section.
    ARRAY(Meshlet) meshlets;
} CpuMesh;

// Makes `mesh` match `source`, which may be a free slot, and sets its triangles' places in `mapped`: for each
// triangle in the assets, its material if that has maps or layers, and otherwise the default one.
sand_Status sand_cpu_mesh_update(CpuMesh *mesh, const Mesh *source, const Assets *assets, int32_t *mapped);
void sand_cpu_mesh_free(CpuMesh *mesh, Memory *memory);
