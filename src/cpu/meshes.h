// Meshes laid out for the CPU's rasteriser. Corners are stored per triangle and per coordinate: transforming a
// shared vertex several times costs less than gathering it once.
#pragma once

#include "assets/assets.h"

// Consecutive triangles of a section. The last cluster is padded with zeros.
typedef struct Cluster {
    float corners[3][3][CLUSTER_TRIANGLES]; // By corner, then axis.
} Cluster;

typedef struct CpuMesh {
    uint64_t serial;
    ARRAY(uint32_t) first_clusters; // By section.
    ARRAY(Cluster) clusters;
} CpuMesh;

// Makes `mesh` match `source`, which may be a free slot, and sets its triangles' places in `mapped`: for each
// triangle in the assets, its material if that has maps or layers, and otherwise the default one.
sand_Status sand_cpu_mesh_update(CpuMesh *mesh, const Mesh *source, const Assets *assets, int32_t *mapped);
void sand_cpu_mesh_free(CpuMesh *mesh, Memory *memory);
