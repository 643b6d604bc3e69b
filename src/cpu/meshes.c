#include "cpu/meshes.h"

#include "base/error.h"

#include <SDL3/SDL_stdinc.h>

static const sand_Box EMPTY_BOX = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static sand_Box join_boxes(sand_Box a, sand_Box b) {
    return (sand_Box){vec3_min(a.min, b.min), vec3_max(a.max, b.max)};
}

static sand_Box fill_cluster(Cluster *cluster, const Assets *assets, uint32_t first, uint32_t count) {
    sand_Box box = EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t corner = 0; corner < 3; corner++) {
            const Vec3 point = sand_triangle_corner(assets, first + i, corner);
            cluster->corners[corner][0][i] = point.x;
            cluster->corners[corner][1][i] = point.y;
            cluster->corners[corner][2][i] = point.z;
            box = join_boxes(box, (sand_Box){point, point});
        }
    }
    return box;
}

static void set_column(float rows[3][GROUP_CLUSTERS], uint32_t column, Vec3 value) {
    rows[0][column] = value.x;
    rows[1][column] = value.y;
    rows[2][column] = value.z;
}

static void fill_section(CpuMesh *mesh, CpuSection *section, const Section *source, const Assets *assets) {
    for (uint32_t i = 0; i * CLUSTER_TRIANGLES < source->triangle_count; i++) {
        const uint32_t count = SDL_min(source->triangle_count - i * CLUSTER_TRIANGLES, CLUSTER_TRIANGLES);
        const sand_Box box = fill_cluster(&mesh->clusters.items[section->first_cluster + i], assets,
                                          source->first_triangle + i * CLUSTER_TRIANGLES, count);
        ClusterGroup *group = &mesh->groups.items[section->first_group + i / GROUP_CLUSTERS];
        set_column(group->centers, i % GROUP_CLUSTERS, box_center(box));
        set_column(group->half_sizes, i % GROUP_CLUSTERS, box_half_size(box));
        section->bounds = join_boxes(section->bounds, box);
    }
}

sand_Status sand_cpu_mesh_update(CpuMesh *mesh, const Mesh *source, const Assets *assets, int32_t *mapped) {
    if (mesh->serial == source->serial) {
        return SAND_OK;
    }
    sand_cpu_mesh_free(mesh, assets->memory);
    if (source->serial == 0) {
        return SAND_OK;
    }
    TRY(ARRAY_RESIZE(assets->memory, &mesh->sections, source->sections.count));
    uint32_t cluster_count = 0;
    uint32_t group_count = 0;
    for (size_t i = 0; i < source->sections.count; i++) {
        const uint32_t clusters = divide_up(source->sections.items[i].triangle_count, CLUSTER_TRIANGLES);
        mesh->sections.items[i] = (CpuSection){cluster_count, group_count, EMPTY_BOX};
        cluster_count += clusters;
        group_count += divide_up(clusters, GROUP_CLUSTERS);
    }
    TRY(ARRAY_RESIZE_ZEROED(assets->memory, &mesh->clusters, cluster_count));
    TRY(ARRAY_RESIZE_ZEROED(assets->memory, &mesh->groups, group_count));

    mesh->serial = source->serial;
    for (size_t i = 0; i < source->sections.count; i++) {
        fill_section(mesh, &mesh->sections.items[i], &source->sections.items[i], assets);
    }
    for (uint32_t i = source->triangles.first; i < source->triangles.first + source->triangles.count; i++) {
        const int32_t material = assets->triangles.items[i].corners_material.w;
        mapped[i] = assets->material_records.items[material].bits.y != 0 ? material : DEFAULT_MATERIAL;
    }
    return SAND_OK;
}

void sand_cpu_mesh_free(CpuMesh *mesh, Memory *memory) {
    ARRAY_FREE(memory, &mesh->sections);
    ARRAY_FREE(memory, &mesh->clusters);
    ARRAY_FREE(memory, &mesh->groups);
    mesh->serial = 0;
}
