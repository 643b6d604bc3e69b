#include "cpu/meshes.h"

#include "base/error.h"

static void fill_clusters(Cluster *clusters, const Section *section, const Assets *assets) {
    for (uint32_t i = 0; i < section->triangle_count; i++) {
        Cluster *cluster = &clusters[i / CLUSTER_TRIANGLES];
        for (uint32_t corner = 0; corner < 3; corner++) {
            const Vec3 point = sand_triangle_corner(assets, section->first_triangle + i, corner);
            cluster->corners[corner][0][i % CLUSTER_TRIANGLES] = point.x;
            cluster->corners[corner][1][i % CLUSTER_TRIANGLES] = point.y;
            cluster->corners[corner][2][i % CLUSTER_TRIANGLES] = point.z;
        }
    }
}

sand_Status sand_cpu_mesh_update(CpuMesh *mesh, const Mesh *source, const Assets *assets, int32_t *mapped) {
    if (mesh->serial == source->serial) {
        return SAND_OK;
    }
    if (source->serial == 0) {
        sand_cpu_mesh_free(mesh, assets->memory);
        return SAND_OK;
    }
    // The room is kept, for a mesh that is rewritten.
    mesh->serial = 0;
    mesh->clusters.count = 0;
    TRY(ARRAY_RESERVE(assets->memory, &mesh->clusters, source->triangles.count / CLUSTER_TRIANGLES));
    TRY(ARRAY_RESIZE(assets->memory, &mesh->first_clusters, source->sections.count));
    uint32_t cluster_count = 0;
    for (size_t i = 0; i < source->sections.count; i++) {
        mesh->first_clusters.items[i] = cluster_count;
        cluster_count += divide_up(source->sections.items[i].triangle_count, CLUSTER_TRIANGLES);
    }
    TRY(ARRAY_RESIZE_ZEROED(assets->memory, &mesh->clusters, cluster_count));

    mesh->serial = source->serial;
    for (size_t i = 0; i < source->sections.count; i++) {
        fill_clusters(&mesh->clusters.items[mesh->first_clusters.items[i]], &source->sections.items[i], assets);
    }
    for (uint32_t i = source->triangles.first; i < source->triangles.first + source->triangles.count; i++) {
        const int32_t material = assets->triangles.items[i].corners_material.w;
        const word4 bits = assets->material_records.items[material].bits;
        mapped[i] = bits.y != 0 || (bits.x & MATERIAL_TERRAIN) ? material : DEFAULT_MATERIAL;
    }
    return SAND_OK;
}

void sand_cpu_mesh_free(CpuMesh *mesh, Memory *memory) {
    ARRAY_FREE(memory, &mesh->first_clusters);
    ARRAY_FREE(memory, &mesh->clusters);
    mesh->serial = 0;
}
