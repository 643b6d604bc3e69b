// From a file to a Model, and from there to the renderer's assets.
#include "import/load.h"

#include "import/files.h"
#include "import/sidecar.h"

#include <SDL3/SDL_stdinc.h>
#include <sandtable/renderer.h>

// The handles made so far, by the model's indices.
typedef struct Upload {
    sand_Renderer *renderer;
    TextureWitness witness;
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
        const TextureWitness witness = upload->witness;
        TRY(witness.tell ? witness.tell(witness.user, upload->textures[i], model->file_digests[i]) : SAND_OK);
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

sand_Status sand_import_model(sand_Renderer *renderer, const sand_ModelDesc *desc, TextureWitness witness,
                              sand_Mesh *mesh) {
    const sand_RendererInfo info = sand_renderer_info(renderer);
    Memory memory = {.allocator = info.allocator};
    const Importer importer = {.desc = *desc, .memory = &memory, .jobs = info.jobs, .log = info.log};
    Model model;
    TRY(sand_read_model(&importer, &model));
    Upload upload = {.renderer = renderer, .witness = witness};
    const sand_Status status = create_assets(&upload, &model, desc, mesh);
    drop_handles(&upload);
    sand_model_free(&model);
    // A value that the renderer refuses came from the file, not from our caller.
    return status == SAND_ERROR_INVALID_ARGUMENT ? SAND_ERROR_BAD_DATA : status;
}

static sand_Status load_with_sidecar(sand_Renderer *renderer, sand_ModelDesc desc, const char *path,
                                     Sidecar *sidecar, sand_Mesh *mesh) {
    ENSURE(path, SAND_ERROR_OUT_OF_MEMORY, "%s: out of memory", desc.path);
    if (sand_file_size(path) > 0) {
        sand_tell_of_file(&(Importer){.desc = desc}, path);
        TRY_IN(sand_read_sidecar(path, sidecar), "%s", path);
        sand_apply_sidecar(sidecar, &desc);
    }
    TRY_IN(sand_import_model(renderer, &desc, (TextureWitness){0}, mesh), "%s", desc.path);
    return SAND_OK;
}

sand_Status sand_load_model(sand_Renderer *renderer, const sand_ModelDesc *desc, sand_Mesh *mesh) {
    REQUIRE(renderer && desc && mesh, "sand_load_model: an argument is null");
    REQUIRE(desc->path && desc->path[0], "sand_load_model: the path is null or empty");
    REQUIRE(desc->controls || desc->control_count == 0, "sand_load_model: controls is null");
    const sand_CookDesc plain = sand_default_cook(NULL, NULL);
    Sidecar sidecar = sand_default_sidecar(&plain);
    char *path = NULL;
    SDL_asprintf(&path, "%s" SIDECAR_EXTENSION, desc->path);
    const sand_Status status = load_with_sidecar(renderer, *desc, path, &sidecar, mesh);
    SDL_free(path);
    sand_sidecar_free(&sidecar);
    return status;
}
