#include "cpu/meshes.h"

#include "base/error.h"

static void fill_meshlets(Meshlet *meshlets, const Section *section, const Assets *assets) {
    for (uint32_t i = 0; i < section->triangle_count; i++) {
        Meshlet *meshlet = &meshlets[i / MESHLET_TRIANGLES];
        for (uint32_t corner = 0; corner < 3; corner++) {
            const Vec3 point = sand_triangle_corner(assets, section->first_triangle + i, corner);
            meshlet->corners[corner][0][i % MESHLET_TRIANGLES] = point.x;
            meshlet->corners[corner][1][i % MESHLET_TRIANGLES] = point.y;
            meshlet->corners[corner][2][i % MESHLET_TRIANGLES] = point.z;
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
    mesh->meshlets.count = 0;
    TRY(ARRAY_RESERVE(assets->memory, &mesh->meshlets, source->triangles.count / MESHLET_TRIANGLES));
    TRY(ARRAY_RESIZE(assets->memory, &mesh->first_meshlets, source->sections.count));
    uint32_t meshlet_count = 0;
    for (size_t i = 0; i < source->sections.count; i++) {
        mesh->first_meshlets.items[i] = meshlet_count;
        meshlet_count += divide_up(source->sections.items[i].triangle_count, MESHLET_TRIANGLES);
    }
    TRY(ARRAY_RESIZE_ZEROED(assets->memory, &mesh->meshlets, meshlet_count));

    mesh->serial = source->serial;
    for (size_t i = 0; i < source->sections.count; i++) {
        fill_meshlets(&mesh->meshlets.items[mesh->first_meshlets.items[i]], &source->sections.items[i], assets);
    }
    for (uint32_t i = source->triangles.first; i < source->triangles.first + source->triangles.count; i++) {
        const int32_t material = assets->triangles.items[i].corners_material.w;
        const word4 bits = assets->material_records.items[material].bits;
        mapped[i] = bits.y != 0 || (bits.x & MATERIAL_TERRAIN) ? material : DEFAULT_MATERIAL;
    }
    return SAND_OK;
}

void sand_cpu_mesh_free(CpuMesh *mesh, Memory *memory) {
    ARRAY_FREE(memory, &mesh->first_meshlets);
    ARRAY_FREE(memory, &mesh->meshlets);
    mesh->serial = 0;
}
