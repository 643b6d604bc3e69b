#include "assets/animation/binding.h"
#include "assets/animation/deform.h"
#include "assets/gaps.h"
#include "assets/impostors/impostor.h"
#include "assets/impostors/tiles.h"
#include "assets/levels/lod.h"
#include "assets/meshes/core.h"
#include "assets/meshes/geometry.h"
#include "assets/meshes/meshlets.h"
#include "assets/meshes/parts.h"
#include "assets/ownership.h"
#include "base/error.h"

#include <SDL3/SDL_stdinc.h>
#include <sandtable/fittings.h>

sand_MeshPart sand_default_mesh_part(void) {
    return (sand_MeshPart){0};
}

sand_MeshDesc sand_default_mesh(void) {
    return (sand_MeshDesc){.lod_mode = SAND_LOD_GENERATE};
}

static sand_Status add_described_level(Layout *layout, const Assets *assets, sand_MeshLevel level, Draft *draft) {
    TRY(sand_parts_read(assets, &layout->mesh.skeleton, level, draft));
    REQUIRE(layout->mesh.level_count > 0 || draft->indices.count > 0, "none of its triangles has any area");
    TRY(sand_layout_add_level(layout, assets, draft, level.threshold));
    return layout->mesh.lod_mode == SAND_LOD_GENERATE ? sand_lod_generate(layout, assets, draft) : SAND_OK;
}

static sand_Status add_levels(Layout *layout, const Assets *assets, const sand_MeshDesc *desc) {
    for (uint32_t level = 0; level <= desc->level_count; level++) {
        Draft draft = {0};
        const sand_Status status = add_described_level(layout, assets, described_level(desc, level), &draft);
        sand_draft_free(&draft, assets->memory);
        TRY(status);
    }
    return SAND_OK;
}

static int compare_indices(const void *first, const void *second) {
    const uint32_t a = *(const uint32_t *)first;
    const uint32_t b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

static sand_Status list_materials(Mesh *mesh, Memory *memory, const sand_MeshDesc *desc) {
    for (uint32_t i = 0; i <= desc->level_count; i++) {
        const sand_MeshLevel level = described_level(desc, i);
        for (uint32_t part = 0; part < level.part_count; part++) {
            TRY(ARRAY_PUSH(memory, &mesh->materials, level.parts[part].material.index));
        }
    }
    uint32_t *materials = mesh->materials.items;
    SDL_qsort(materials, mesh->materials.count, sizeof *materials, compare_indices);
    size_t distinct = 0;
    for (size_t i = 0; i < mesh->materials.count; i++) {
        if (distinct == 0 || materials[i] != materials[distinct - 1]) {
            materials[distinct++] = materials[i];
        }
    }
    mesh->materials.count = distinct;
    return SAND_OK;
}

static sand_Status copy_fittings(Mesh *mesh, Memory *memory, const sand_MeshDesc *desc) {
    REQUIRE(desc->lights || desc->light_count == 0, "lights is null");
    REQUIRE(desc->cameras || desc->camera_count == 0, "cameras is null");
    if (desc->light_count > SAND_MAX_FITTINGS || desc->camera_count > SAND_MAX_FITTINGS) {
        return FAIL(SAND_ERROR_LIMIT, "its lights or its cameras are over the limit of %d", SAND_MAX_FITTINGS);
    }
    for (uint32_t i = 0; i < desc->light_count; i++) {
        TRY(ARRAY_PUSH(memory, &mesh->lights, desc->lights[i]));
    }
    for (uint32_t i = 0; i < desc->camera_count; i++) {
        TRY(ARRAY_PUSH(memory, &mesh->cameras, desc->cameras[i]));
    }
    return SAND_OK;
}

static sand_Status check_room(Range range, uint32_t limit, const char *items) {
    if (range_end(range) > limit) {
        return FAIL(SAND_ERROR_LIMIT, "its %u %s would take all meshes together over the limit of %u", range.count,
                    items, limit);
    }
    return SAND_OK;
}

// Chooses the mesh's ranges, and allocates all that installing it, and destroying it later, will need.
static sand_Status make_room(Assets *assets, Layout *layout) {
    Mesh *mesh = &layout->mesh;
    mesh->vertices = sand_gaps_find(&assets->vertex_gaps, assets->vertices.count, (uint32_t)layout->vertices.count);
    mesh->triangles =
        sand_gaps_find(&assets->triangle_gaps, assets->triangles.count, (uint32_t)layout->triangles.count);
    TRY(check_room(mesh->vertices, SAND_MAX_VERTICES, "vertices"));
    TRY(check_room(mesh->triangles, SAND_MAX_TRIANGLES, "triangles"));
    TRY(ARRAY_RESERVE(assets->memory, &assets->vertices, range_end(mesh->vertices)));
    TRY(ARRAY_RESERVE(assets->memory, &assets->triangles, range_end(mesh->triangles)));
    TRY(ARRAY_RESERVE(assets->memory, &assets->vertex_gaps, assets->meshes.count + 1));
    TRY(ARRAY_RESERVE(assets->memory, &assets->triangle_gaps, assets->meshes.count + 1));
    return ARRAY_RESERVE(assets->memory, &assets->meshes, assets->meshes.count + 1);
}

static void copy_to_tables(Assets *assets, const Layout *layout) {
    const Mesh *mesh = &layout->mesh;
    sand_gaps_take(&assets->vertex_gaps, &assets->vertices.count, mesh->vertices);
    sand_gaps_take(&assets->triangle_gaps, &assets->triangles.count, mesh->triangles);
    memcpy(&assets->vertices.items[mesh->vertices.first], layout->vertices.items, ARRAY_BYTES(&layout->vertices));
    const int32_t base = (int32_t)mesh->vertices.first;
    for (uint32_t i = 0; i < mesh->triangles.count; i++) {
        const word4 words = layout->triangles.items[i].corners_material;
        assets->triangles.items[mesh->triangles.first + i] =
            (Triangle){{words.x + base, words.y + base, words.z + base, words.w}};
    }
}

// Moves the mesh out of the layout. Nothing that anyone can see has changed before this, and it cannot fail.
static void install(Assets *assets, Layout *layout, uint32_t index) {
    Mesh *mesh = &layout->mesh;
    copy_to_tables(assets, layout);
    for (size_t i = 0; i < mesh->sections.count; i++) {
        mesh->sections.items[i].first_triangle += mesh->triangles.first;
    }
    for (size_t i = 0; i < mesh->materials.count; i++) {
        assets->materials.items[mesh->materials.items[i]].references++;
    }
    mesh->serial = ++assets->revision;
    assets->meshes.count = assets->mesh_handles.slots.count;
    assets->meshes.items[index] = *mesh;
    *mesh = (Mesh){0};
}

sand_Status sand_layout_admit(Layout *layout, Assets *assets, sand_Mesh *handle) {
    TRY(make_room(assets, layout));
    TRY(sand_handles_acquire(&assets->mesh_handles, assets->memory, &handle->index, &handle->generation));
    install(assets, layout, handle->index);
    return SAND_OK;
}

void sand_mesh_free_data(Mesh *mesh, Memory *memory) {
    ARRAY_FREE(memory, &mesh->sections);
    ARRAY_FREE(memory, &mesh->groups);
    ARRAY_FREE(memory, &mesh->materials);
    ARRAY_FREE(memory, &mesh->lights);
    ARRAY_FREE(memory, &mesh->cameras);
    sand_skeleton_free(&mesh->skeleton, memory);
}

void sand_layout_free(Layout *layout, Memory *memory) {
    sand_mesh_free_data(&layout->mesh, memory);
    ARRAY_FREE(memory, &layout->morphed);
    ARRAY_FREE(memory, &layout->vertices);
    ARRAY_FREE(memory, &layout->triangles);
}

static sand_Status create_mesh(Assets *assets, const sand_MeshDesc *desc, Layout *layout, sand_Mesh *handle) {
    TRY(sand_skeleton_build(&layout->mesh.skeleton, assets->memory, &desc->skeleton));
    TRY(sand_mesh_check(assets, desc));
    TRY(copy_fittings(&layout->mesh, assets->memory, desc));
    TRY(sand_binding_choose_bones(&layout->mesh.skeleton, desc));
    TRY(add_levels(layout, assets, desc));
    TRY(list_materials(&layout->mesh, assets->memory, desc));
    sand_bounds_find(&layout->mesh, &(Deformer){.vertices = layout->vertices.items}, layout->vertices.count);
    TRY(sand_cores_find(layout, assets->memory, desc->occluder));
    if (layout->mesh.skeleton.moves) {
        TRY(sand_binding_add_morphs(layout, assets->memory));
        TRY(sand_reach_measure(layout, assets->memory));
    }
    sand_Mesh made;
    TRY(sand_layout_admit(layout, assets, &made));
    const sand_Status status = sand_impostor_create(assets, made.index, desc->impostor);
    if (status != SAND_OK) {
        sand_assets_destroy_mesh(assets, made);
        return status;
    }
    *handle = made;
    return SAND_OK;
}

sand_Status sand_assets_create_mesh(Assets *assets, const sand_MeshDesc *desc, sand_Mesh *mesh) {
    Layout layout = {.mesh.lod_mode = desc->lod_mode};
    const sand_Status status = sand_blame_asset(create_mesh(assets, desc, &layout, mesh), "mesh", desc->name);
    sand_layout_free(&layout, assets->memory);
    return status;
}

static sand_Status lay_out_blank(Layout *layout, Memory *memory, uint32_t vertex_count, uint32_t triangle_count,
                                 uint32_t material) {
    // Such meshes abut, and the GPU's two rasterisers would not meet without cracks, so only one may take them.
    Section section = {.material = NONE, .triangle_count = triangle_count};
    TRY(ARRAY_RESIZE_ZEROED(memory, &layout->vertices, vertex_count));
    TRY(ARRAY_RESIZE_ZEROED(memory, &layout->triangles, triangle_count));
    TRY(sand_meshlets_bound(layout, memory, &section));
    TRY(ARRAY_PUSH(memory, &layout->mesh.materials, material));
    return ARRAY_PUSH(memory, &layout->mesh.sections, section);
}

sand_Status sand_assets_reserve_mesh(Assets *assets, uint32_t vertex_count, uint32_t triangle_count,
                                     uint32_t material, sand_Mesh *mesh) {
    Layout layout = {.mesh = {.lod_mode = SAND_LOD_NONE, .level_count = 1, .levels[0].section_count = 1}};
    sand_Status status = lay_out_blank(&layout, assets->memory, vertex_count, triangle_count, material);
    if (status == SAND_OK) {
        status = sand_layout_admit(&layout, assets, mesh);
    }
    sand_layout_free(&layout, assets->memory);
    return status;
}

static float longest_edge(const Assets *assets, const Section *section) {
    float longest = 0.0f;
    for (uint32_t i = section->first_triangle; i < section->first_triangle + section->triangle_count; i++) {
        const Vec3 corners[3] = {sand_triangle_corner(assets, i, 0), sand_triangle_corner(assets, i, 1),
                                 sand_triangle_corner(assets, i, 2)};
        longest = float_max(longest, longest_side_squared(corners));
    }
    return sqrtf(longest);
}

sand_Status sand_assets_rewrite_mesh(Assets *assets, uint32_t mesh, uint32_t triangle_count) {
    // The shared tables stand in for a layout's own.
    Layout layout = {.mesh = assets->meshes.items[mesh],
                     .vertices.items = assets->vertices.items,
                     .triangles.items = assets->triangles.items};
    Section *section = layout.mesh.sections.items;
    section->triangle_count = layout.mesh.levels[0].triangle_count = triangle_count;
    layout.mesh.groups.count = 0;
    TRY(sand_meshlets_bound(&layout, assets->memory, section));
    section->bounds = layout.mesh.bounds = sand_meshlets_bound_tiers(layout.mesh.groups.items, section);
    layout.mesh.radius = vec3_length(box_half_size(section->bounds));
    section->longest_edge = longest_edge(assets, section);
    layout.mesh.serial = ++assets->revision;
    assets->meshes.items[mesh] = layout.mesh;
    return SAND_OK;
}

static void free_mesh(Assets *assets, sand_Mesh mesh) {
    Mesh *item = &assets->meshes.items[mesh.index];
    for (size_t i = 0; i < item->materials.count; i++) {
        sand_material_release(assets, item->materials.items[i]);
    }
    sand_gaps_give_back(&assets->vertex_gaps, &assets->vertices.count, item->vertices);
    sand_gaps_give_back(&assets->triangle_gaps, &assets->triangles.count, item->triangles);
    sand_mesh_free_data(item, assets->memory);
    *item = (Mesh){0};
    sand_handles_retire(&assets->mesh_handles, mesh.index);
    sand_handles_recycle(&assets->mesh_handles, mesh.index);
    assets->revision++;
    assets->meshes_destroyed++;
}

sand_Status sand_assets_destroy_mesh(Assets *assets, sand_Mesh mesh) {
    TRY(CHECK_HANDLE(&assets->mesh_handles, "mesh", mesh));
    const Impostor *impostor = &assets->meshes.items[mesh.index].impostor;
    if (!HANDLE_NULL(impostor->cards)) {
        free_mesh(assets, impostor->cards);
    }
    for (uint32_t i = 0; i < impostor->tile_count; i++) {
        sand_tile_remove(assets, impostor->tiles[i]);
    }
    free_mesh(assets, mesh);
    return SAND_OK;
}

sand_Status sand_assets_mesh_info(const Assets *assets, sand_Mesh mesh, sand_MeshInfo *info) {
    TRY(CHECK_HANDLE(&assets->mesh_handles, "mesh", mesh));
    const Mesh *item = &assets->meshes.items[mesh.index];
    *info = (sand_MeshInfo){.bounds = item->bounds, .level_count = item->level_count};
    info->has_impostor = !HANDLE_NULL(item->impostor.cards);
    info->lod_mode = item->lod_mode;
    info->material_count = (uint32_t)item->materials.count;
    info->light_count = (uint32_t)item->lights.count;
    info->camera_count = (uint32_t)item->cameras.count;
    info->joint_count = (uint32_t)item->skeleton.joints.count;
    info->clip_count = (uint32_t)SDL_max(item->skeleton.clips.count, 1) - 1;
    for (uint32_t i = 0; i < item->level_count; i++) {
        info->triangles[i] = item->levels[i].triangle_count;
        info->occluders[i] = item->levels[i].core.box;
    }
    return SAND_OK;
}
