#include "recording/assets.h"

#include "recording/chunk.h"

typedef ARRAY(sand_Guid) Links;

static const Handles *handles_of(const Assets *assets, FieldKind kind) {
    const Handles *const handles[ASSET_KINDS] = {[FIELD_TEXTURE] = &assets->texture_handles,
                                                 [FIELD_MATERIAL] = &assets->material_handles,
                                                 [FIELD_MESH] = &assets->mesh_handles,
                                                 [FIELD_ENVIRONMENT_MAP] = &assets->environment_handles};
    return handles[kind];
}

// NOLINTBEGIN(misc-no-recursion): a mesh uses materials, which use textures, which use nothing.
static sand_Status record_links(Recorder *recorder, FieldKind kind, const uint32_t *indices, size_t count,
                                Links *links) {
    TRY(ARRAY_RESIZE_ZEROED(recorder->assets->memory, links, count));
    for (size_t i = 0; i < count; i++) {
        if (indices[i] != NONE) {
            sand_record_asset(recorder, kind, indices[i]);
            links->items[i] = sand_link_to(indices[i]);
        }
    }
    return SAND_OK;
}

static sand_Status cook(Recorder *recorder, FieldKind kind, uint32_t index, Links *links, Blob *blob) {
    const Assets *assets = recorder->assets;
    if (kind == FIELD_MATERIAL) {
        TRY(record_links(recorder, FIELD_TEXTURE, assets->materials.items[index].textures, SAND_MAP_COUNT, links));
        return sand_write_material(assets, index, links->items, blob);
    }
    if (kind == FIELD_MESH) {
        const Mesh *mesh = &assets->meshes.items[index];
        TRY(record_links(recorder, FIELD_MATERIAL, mesh->materials.items, mesh->materials.count, links));
        return sand_write_mesh(assets, index, links->items, blob);
    }
    return kind == FIELD_TEXTURE ? sand_write_texture(assets, &assets->textures.items[index], NULL, blob)
                                 : sand_write_environment_map(assets, index, blob);
}

static sand_Status record_asset(Recorder *recorder, FieldKind kind, uint32_t index, Links *links, Blob *blob) {
    const Handles *handles = handles_of(recorder->assets, kind);
    const uint32_t generation = (handles->slots.items[index].generation - 1) | 1; // The last that was live.
    TRY(ARRAY_RESIZE_ZEROED(recorder->assets->memory, &recorder->stored[kind], handles->slots.count));
    if (recorder->stored[kind].items[index] == generation ||
        (kind == FIELD_MATERIAL && index == DEFAULT_MATERIAL)) {
        return SAND_OK;
    }
    recorder->stored[kind].items[index] = generation;
    TRY(cook(recorder, kind, index, links, blob));
    AT_MOST(blob->count, MAX_CHUNK_BYTES, "bytes in one asset");
    const Call call = {.handle = {index, generation}, .data = blob->items, .count = (uint32_t)blob->count};
    sand_record_call(recorder, CALL_CREATE_TEXTURE + (CallKind)kind, &call);
    return SAND_OK;
}

void sand_record_asset(Recorder *recorder, FieldKind kind, uint32_t index) {
    if (recorder->status == SAND_OK) {
        Links links = {0};
        Blob blob = {0};
        sand_recorder_check(recorder, record_asset(recorder, kind, index, &links, &blob));
        ARRAY_FREE(recorder->assets->memory, &links);
        ARRAY_FREE(recorder->assets->memory, &blob);
    }
}
// NOLINTEND(misc-no-recursion)

void sand_record_content(Recorder *recorder, FieldKind kind, uint32_t index) {
    if (index < recorder->stored[kind].count) {
        recorder->stored[kind].items[index] = 0;
    }
    sand_record_asset(recorder, kind, index);
}

void sand_record_destruction(Recorder *recorder, FieldKind kind, Handle handle) {
    if (kind < ASSET_KINDS) {
        // A material from before the recording is in it only if a mesh has used it.
        if (handle.index >= recorder->stored[kind].count ||
            recorder->stored[kind].items[handle.index] != handle.generation) {
            return;
        }
        recorder->stored[kind].items[handle.index] = 0; // Such a material may still need this texture.
    }
    sand_record_call(recorder, CALL_DESTROY_TEXTURE + (CallKind)kind, &(Call){.handle = handle});
}
