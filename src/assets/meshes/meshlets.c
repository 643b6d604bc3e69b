#include "assets/meshes/meshlets.h"

#include "assets/meshes/geometry.h"
#include "base/error.h"

#include <SDL3/SDL_stdinc.h>

static sand_Box bound_meshlet(const Layout *layout, const Section *section, uint32_t meshlet) {
    const uint32_t end = SDL_min((meshlet + 1) * MESHLET_TRIANGLES, section->triangle_count);
    sand_Box box = box_empty();
    for (uint32_t i = meshlet * MESHLET_TRIANGLES; i < end; i++) {
        const word4 corners = layout->triangles.items[section->first_triangle + i].corners_material;
        box = box_include(box, sand_vertex_position(&layout->vertices.items[corners.x]));
        box = box_include(box, sand_vertex_position(&layout->vertices.items[corners.y]));
        box = box_include(box, sand_vertex_position(&layout->vertices.items[corners.z]));
    }
    return box;
}

// Of group `index` in a tier of `box_count` boxes.
static sand_Box bound_group(const MeshletGroup *tier, uint32_t box_count, uint32_t index) {
    sand_Box box = box_empty();
    for (uint32_t i = 0; i < SDL_min(box_count - index * GROUP_MESHLETS, GROUP_MESHLETS); i++) {
        const Vec3 center = sand_group_column(tier[index].centers, i);
        const Vec3 half_size = sand_group_column(tier[index].half_sizes, i);
        box = box_union(box, (sand_Box){vec3_sub(center, half_size), vec3_add(center, half_size)});
    }
    return box;
}

static void set_column(float rows[3][GROUP_MESHLETS], uint32_t column, Vec3 value) {
    rows[0][column] = value.x;
    rows[1][column] = value.y;
    rows[2][column] = value.z;
}

static void set_box(MeshletGroup *tier, uint32_t index, sand_Box box) {
    MeshletGroup *group = &tier[index / GROUP_MESHLETS];
    set_column(group->centers, index % GROUP_MESHLETS, box_center(box));
    set_column(group->half_sizes, index % GROUP_MESHLETS, box_half_size(box));
}

sand_Box sand_meshlets_bound_tiers(MeshletGroup *groups, const Section *section) {
    const Tiers tiers = sand_section_tiers(section);
    for (uint32_t tier = 1; tier < tiers.count; tier++) {
        const MeshletGroup *below = &groups[tiers.first_groups[tier - 1]];
        for (uint32_t i = 0; i < tiers.box_counts[tier]; i++) {
            set_box(&groups[tiers.first_groups[tier]], i, bound_group(below, tiers.box_counts[tier - 1], i));
        }
    }
    return bound_group(&groups[tiers.first_groups[tiers.count - 1]], tiers.box_counts[tiers.count - 1], 0);
}

sand_Status sand_meshlets_bound(Layout *layout, Memory *memory, Section *section) {
    section->first_group = (uint32_t)layout->mesh.groups.count;
    const Tiers tiers = sand_section_tiers(section);
    TRY(ARRAY_RESIZE_ZEROED(memory, &layout->mesh.groups, tiers.first_groups[tiers.count - 1] + 1));
    MeshletGroup *groups = layout->mesh.groups.items;
    for (uint32_t i = 0; i < tiers.box_counts[0]; i++) {
        set_box(&groups[section->first_group], i, bound_meshlet(layout, section, i));
    }
    sand_meshlets_bound_tiers(groups, section);
    return SAND_OK;
}

Tiers sand_section_tiers(const Section *section) {
    Tiers tiers = {1, {section->first_group}, {divide_up(section->triangle_count, MESHLET_TRIANGLES)}};
    for (; tiers.box_counts[tiers.count - 1] > GROUP_MESHLETS; tiers.count++) {
        const uint32_t groups_below = divide_up(tiers.box_counts[tiers.count - 1], GROUP_MESHLETS);
        tiers.first_groups[tiers.count] = tiers.first_groups[tiers.count - 1] + groups_below;
        tiers.box_counts[tiers.count] = groups_below;
    }
    return tiers;
}
