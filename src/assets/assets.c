#include "assets/ownership.h"

#include "assets/environment/environment_map.h"
#include "assets/textures/texture_data.h"
#include "base/error.h"

#include <sandtable/fittings.h>

sand_Status sand_assets_init(Assets *assets, Memory *memory, const sand_Jobs *jobs) {
    *assets = (Assets){.memory = memory, .jobs = jobs};
    const sand_MaterialDesc desc = sand_default_material();
    sand_Material material;
    TRY(sand_assets_create_material(assets, &desc, &material));

    // No handle names the default material, so nobody can drop its first reference.
    sand_handles_retire(&assets->material_handles, DEFAULT_MATERIAL);
    return SAND_OK;
}

void sand_assets_free(Assets *assets) {
    Memory *memory = assets->memory;
    for (size_t i = 0; i < assets->textures.count; i++) {
        sand_texture_free_data(&assets->textures.items[i], memory);
    }
    for (size_t i = 0; i < assets->meshes.count; i++) {
        sand_mesh_free_data(&assets->meshes.items[i], memory);
    }
    sand_assets_free_environment_maps(assets);
    sand_handles_free(&assets->texture_handles, memory);
    sand_handles_free(&assets->material_handles, memory);
    sand_handles_free(&assets->mesh_handles, memory);
    ARRAY_FREE(memory, &assets->textures);
    ARRAY_FREE(memory, &assets->materials);
    ARRAY_FREE(memory, &assets->material_records);
    ARRAY_FREE(memory, &assets->meshes);
    ARRAY_FREE(memory, &assets->tile_sheets);
    ARRAY_FREE(memory, &assets->vertices);
    ARRAY_FREE(memory, &assets->triangles);
    ARRAY_FREE(memory, &assets->vertex_gaps);
    ARRAY_FREE(memory, &assets->triangle_gaps);
}

sand_Status sand_blame_asset(sand_Status status, const char *kind, const char *name) {
    if (status == SAND_OK) {
        return SAND_OK;
    }
    if (!name) {
        return FAIL(status, "unnamed %s: %s", kind, sand_error_message());
    }
    return FAIL(status, "%s \"%.200s\": %s", kind, name, sand_error_message());
}

sand_Status sand_check_handle(const Handles *handles, const char *kind, uint32_t index, uint32_t generation) {
    if (sand_handles_live(handles, index, generation)) {
        return SAND_OK;
    }
    if (index == 0 && generation == 0) {
        return FAIL(SAND_ERROR_STALE_HANDLE, "the %s handle is null", kind);
    }
    return FAIL(SAND_ERROR_STALE_HANDLE, "the %s handle (index %u, generation %u) is stale", kind, index,
                generation);
}
