// Meshes laid out for the CPU's rasteriser. Corners are stored per triangle and per coordinate: transforming a
// shared vertex several times costs less than gathering it once.
#pragma once

#include "assets/assets.h"

// Both are multiples of every register width.
enum { CLUSTER_TRIANGLES = 32, GROUP_CLUSTERS = 16 };

// Consecutive triangles of a section. The last cluster is padded with zeros.
typedef struct Cluster {
    float corners[3][3][CLUSTER_TRIANGLES]; // By corner, then axis.
} Cluster;

// The bounding boxes of consecutive clusters.
typedef struct ClusterGroup {
    float centers[3][GROUP_CLUSTERS];
    float half_sizes[3][GROUP_CLUSTERS];
} ClusterGroup;

typedef struct CpuSection {
    uint32_t first_cluster, first_group;
    sand_Box bounds;
} CpuSection;

typedef struct CpuMesh {
    uint64_t serial;
    ARRAY(CpuSection) sections; // As Mesh.sections.
    ARRAY(Cluster) clusters;
    ARRAY(ClusterGroup) groups;
} CpuMesh;

// Makes `mesh` match `source`, which may be a free slot, and sets its triangles' places in `mapped`: for each
// triangle in the assets, its material if that has maps, and otherwise the default one.
sand_Status sand_cpu_mesh_update(CpuMesh *mesh, const Mesh *source, const Assets *assets, int32_t *mapped);
void sand_cpu_mesh_free(CpuMesh *mesh, Memory *memory);
