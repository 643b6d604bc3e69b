// From a file to a Model, and from there to the renderer's assets.
#include "import/model.h"

#include <sandtable/renderer.h>

// The handles made so far, by the model's indices.
typedef struct Upload {
    sand_Renderer *renderer;
    sand_Texture *textures;
    sand_Material *materials;
    size_t texture_count, material_count;
} Upload;

sand_ModelDesc sand_default_model(const char *path) {
    return (sand_ModelDesc){
        .path = path, .scale = 1.0f, .generate_lods = true, .team_material = "Team", .animations = true};
}

static sand_Status create_textures(Upload *upload, Model *model) {
    TRY(ARENA_NEW(&model->arena, upload->textures, model->textures.count));
    for (size_t i = 0; i < model->textures.count; i++) {
        TRY(sand_create_texture(upload->renderer, &model->textures.items[i], &upload->textures[i]));
        upload->texture_count++;
    }
    return SAND_OK;
}

static sand_Status create_materials(Upload *upload, Model *model) {
    TRY(ARENA_NEW(&model->arena, upload->materials, model->materials.count));
    for (size_t i = 0; i < model->materials.count; i++) {
        const ModelMaterial *material = &model->materials.items[i];
        sand_MaterialDesc desc = material->desc;
        for (int kind = 0; kind < SAND_MAP_COUNT; kind++) {
            if (material->textures[kind] != NO_TEXTURE) {
                desc.maps[kind].texture = upload->textures[material->textures[kind]];
            }
        }
        TRY(sand_create_material(upload->renderer, &desc, &upload->materials[i]));
        upload->material_count++;
    }
    return SAND_OK;
}

static sand_Status create_assets(Upload *upload, Model *model, const sand_ModelDesc *source, sand_Mesh *mesh) {
    TRY(create_textures(upload, model));
    TRY(create_materials(upload, model));
    sand_MeshDesc desc;
    TRY(sand_model_describe(model, source, upload->materials, &desc));
    return sand_create_mesh(upload->renderer, &desc, mesh);
}

// What a mesh uses lives on with it. If none was made, this frees everything.
static void drop_handles(const Upload *upload) {
    for (size_t i = 0; i < upload->material_count; i++) {
        sand_destroy_material(upload->renderer, upload->materials[i]);
    }
    for (size_t i = 0; i < upload->texture_count; i++) {
        sand_destroy_texture(upload->renderer, upload->textures[i]);
    }
}

static sand_Status load_model(sand_Renderer *renderer, const sand_ModelDesc *desc, sand_Mesh *mesh) {
    const sand_RendererInfo info = sand_renderer_info(renderer);
    Memory memory = {.allocator = info.allocator};
    const Importer importer = {.desc = *desc, .memory = &memory, .jobs = info.jobs, .log = info.log};
    Model model;
    TRY(sand_read_model(&importer, &model));
    Upload upload = {.renderer = renderer};
    const sand_Status status = create_assets(&upload, &model, desc, mesh);
    drop_handles(&upload);
    sand_model_free(&model);
    // A value that the renderer refuses came from the file, not from our caller.
    return status == SAND_ERROR_INVALID_ARGUMENT ? SAND_ERROR_BAD_DATA : status;
}

sand_Status sand_load_model(sand_Renderer *renderer, const sand_ModelDesc *desc, sand_Mesh *mesh) {
    REQUIRE(renderer && desc && mesh, "sand_load_model: an argument is null");
    REQUIRE(desc->path && desc->path[0], "sand_load_model: the path is null or empty");
    REQUIRE(desc->controls || desc->control_count == 0, "sand_load_model: controls is null");
    TRY_IN(load_model(renderer, desc, mesh), "%s", desc->path);
    return SAND_OK;
}
