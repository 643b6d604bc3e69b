// From a source file to a bundle. It is loaded as a game would load it, into a renderer of its own, and what that
// then holds is written out. So a cooked asset draws exactly as its source does.
#include "api/renderer.h"
#include "assets/cooked/height_map.h"
#include "assets/textures/texture_data.h"
#include "base/folders.h"
#include "import/cook/bundle.h"
#include "import/load.h"
#include "import/textures/compress.h"

typedef struct Origin {
    sand_Guid links[ORIGIN_LINKS]; // None if it is no file of the folder's.
} Origin;

typedef struct Kitchen {
    Bundle *bundle;
    const SourceFile *source;
    const char *folder;
    sand_Status input_status;
    sand_Renderer *renderer;
    Assets *assets;
    Blob blob;                 // The asset in hand, in the renderer's memory.
    ARRAY(sand_Guid) textures; // By index and then by format, those that have been added. Likewise.
    ARRAY(Origin) origins;     // By index, of the textures that have one. Likewise.
} Kitchen;

static void note_input(void *user, const char *path) {
    Kitchen *kitchen = user;
    if (kitchen->input_status == SAND_OK) {
        kitchen->input_status = sand_bundle_add_input(kitchen->bundle, kitchen->folder, path);
    }
}

static Blob *empty_blob(Kitchen *kitchen) {
    kitchen->blob.count = 0;
    return &kitchen->blob;
}

static sand_Status add_blob(const Kitchen *kitchen, const char *suffix) {
    return sand_bundle_add(kitchen->bundle, kitchen->source, suffix, blob_bytes(&kitchen->blob));
}

static sand_Status add_origin(Kitchen *kitchen, const Input *input, Origin *origin) {
    char *name = SDL_strndup((const char *)input->path.data, input->path.size);
    ENSURE(name, SAND_ERROR_OUT_OF_MEMORY, "out of memory for a name");
    sand_straighten_path(name);
    origin->links[LINK_STAMP] = edition_of(name, (Input){0});
    origin->links[LINK_EDITION] = edition_of(name, *input);
    SDL_free(name);
    TRY(sand_write_stamp(kitchen->assets, origin->links[LINK_EDITION], empty_blob(kitchen)));
    return sand_bundle_add_nameless(kitchen->bundle, origin->links[LINK_STAMP], blob_bytes(&kitchen->blob));
}

static sand_Status note_origin(void *user, sand_Texture texture, uint64_t file_digest) {
    Kitchen *kitchen = user;
    const Recipe *recipe = &kitchen->bundle->recipe;
    TRY(ARRAY_RESIZE_ZEROED(kitchen->assets->memory, &kitchen->origins,
                            SDL_max(kitchen->origins.count, texture.index + 1)));
    for (size_t i = 0; i < recipe->inputs.count; i++) {
        if (recipe->inputs.items[i].digest == file_digest && !recipe->inputs.items[i].outside) {
            return add_origin(kitchen, &recipe->inputs.items[i], &kitchen->origins.items[texture.index]);
        }
    }
    return SAND_OK;
}

// Writes `form`, which is the texture `index` or a compressed copy.
static sand_Status write_texture(Kitchen *kitchen, uint32_t index, uint32_t form) {
    const sand_Guid *origin = index < kitchen->origins.count ? kitchen->origins.items[index].links : NULL;
    return sand_write_texture(kitchen->assets, &kitchen->assets->textures.items[form],
                              origin && !guid_is_none(origin[LINK_STAMP]) ? origin : NULL, empty_blob(kitchen));
}

static sand_Status write_compressed(Kitchen *kitchen, uint32_t index, bool is_normal_map) {
    Arena arena = {.memory = kitchen->assets->memory};
    sand_TextureDesc desc = sand_texture_describe(&kitchen->assets->textures.items[index]);
    const bool two_channels = is_normal_map && desc.color_space == SAND_COLOR_LINEAR;
    sand_Texture compressed = {0};
    Coder steps = {0};
    ATTEMPT(&steps, sand_compress_texture(&arena, two_channels ? SAND_TEXTURE_BC5 : SAND_TEXTURE_BC7, &desc));
    ATTEMPT(&steps, sand_assets_create_texture(kitchen->assets, &desc, &compressed));
    sand_arena_free(&arena);
    TRY(steps.status);
    TRY(write_texture(kitchen, index, compressed.index));
    return sand_assets_destroy_texture(kitchen->assets, compressed);
}

// Only colour and normals are compressed. The channels of other maps have nothing to do with each other, and BC7
// would let one leak into the next.
static sand_Status link_texture(Kitchen *kitchen, uint32_t index, sand_MapKind kind, sand_Guid *link) {
    static const char *const forms[] = {"#plain", "#colour", "#normals"};
    const bool is_color = kind == SAND_MAP_BASE_COLOR || kind == SAND_MAP_EMISSIVE;
    const size_t form = !kitchen->source->sidecar.compress ? 0 : kind == SAND_MAP_NORMAL ? 2 : is_color;
    const size_t slot = index * SDL_arraysize(forms) + form;
    TRY(ARRAY_RESIZE_ZEROED(kitchen->assets->memory, &kitchen->textures,
                            SDL_max(kitchen->textures.count, slot + 1)));
    sand_Guid *guid = &kitchen->textures.items[slot];
    if (guid_is_none(*guid)) {
        TRY(write_texture(kitchen, index, index));
        *guid = sand_guid_of_part(sand_guid_of(kitchen->blob.items, kitchen->blob.count), forms[form]);
        if (form > 0 && !sand_bundle_has(kitchen->bundle, *guid)) {
            TRY(write_compressed(kitchen, index, kind == SAND_MAP_NORMAL));
        }
        TRY(sand_bundle_add_nameless(kitchen->bundle, *guid, blob_bytes(&kitchen->blob)));
    }
    *link = *guid;
    return SAND_OK;
}

static sand_Status write_material(Kitchen *kitchen, uint32_t index) {
    sand_Guid links[SAND_MAP_COUNT] = {0};
    for (sand_MapKind kind = 0; kind < SAND_MAP_COUNT; kind++) {
        const uint32_t texture = kitchen->assets->materials.items[index].textures[kind];
        TRY(texture == NONE ? SAND_OK : link_texture(kitchen, texture, kind, &links[kind]));
    }
    return sand_write_material(kitchen->assets, index, links, empty_blob(kitchen));
}

// Its materials are named by `prefix` and their numbers.
static sand_Status write_mesh(Kitchen *kitchen, sand_Mesh mesh, const char *prefix) {
    const Mesh *item = &kitchen->assets->meshes.items[mesh.index];
    sand_Guid *links;
    TRY(ARENA_NEW(&kitchen->bundle->arena, links, item->materials.count));
    for (size_t i = 0; i < item->materials.count; i++) {
        char suffix[32];
        SDL_snprintf(suffix, sizeof suffix, "%s#%zu", prefix, i);
        TRY(write_material(kitchen, item->materials.items[i]));
        TRY(add_blob(kitchen, suffix));
        links[i] = sand_guid_of_part(kitchen->source->sidecar.guid, suffix);
    }
    return sand_write_mesh(kitchen->assets, mesh.index, links, empty_blob(kitchen));
}

static sand_Status load_model(Kitchen *kitchen, bool is_still_copy, sand_Mesh *mesh) {
    sand_ModelDesc desc = sand_default_model(kitchen->source->path);
    desc.animations = !is_still_copy;
    desc.on_file = is_still_copy ? NULL : note_input;
    desc.user = kitchen;
    sand_apply_sidecar(&kitchen->source->sidecar, &desc);
    return sand_import_model(kitchen->renderer, &desc, (TextureWitness){note_origin, kitchen}, mesh);
}

// Entries with the same bytes share them, so a further name costs no room.
static sand_Status name_team_material(const Kitchen *kitchen) {
    const char *material = kitchen->source->sidecar.team_material;
    if (strcmp(material, sand_default_model(NULL).team_material) == 0) {
        return SAND_OK;
    }
    char *suffix;
    ENSURE(SDL_asprintf(&suffix, SAND_TEAM_SUFFIX "%s", material) >= 0, SAND_ERROR_OUT_OF_MEMORY, "out of memory");
    const sand_Status status = add_blob(kitchen, suffix);
    SDL_free(suffix);
    return status;
}

static sand_Status add_meshes(Kitchen *kitchen) {
    sand_Mesh mesh;
    TRY(load_model(kitchen, false, &mesh));
    TRY(write_mesh(kitchen, mesh, ""));
    TRY(add_blob(kitchen, ""));
    TRY(name_team_material(kitchen));
    if (kitchen->assets->meshes.items[mesh.index].skeleton.clips.count > 1) {
        kitchen->renderer->log = (sand_Log){0}; // It has all been said.
        TRY(load_model(kitchen, true, &mesh));
        TRY(write_mesh(kitchen, mesh, SAND_STILL_SUFFIX));
    }
    return add_blob(kitchen, SAND_STILL_SUFFIX);
}

static sand_Status prepare_model(Kitchen *kitchen) {
    TRY_IN(add_meshes(kitchen), "%s", kitchen->source->path);
    return SAND_OK;
}

// By the colour type in its header.
static bool is_grey_png(const char *path) {
    enum { COLOR_TYPE = 25 };
    uint8_t start[COLOR_TYPE + 1] = {0};
    SDL_IOStream *stream = SDL_IOFromFile(path, "rb");
    if (stream) {
        SDL_ReadIO(stream, start, sizeof start);
        SDL_CloseIO(stream);
    }
    return bytes_start_with((Bytes){start, sizeof start}, "\x89PNG") && start[COLOR_TYPE] == 0;
}

static sand_Status prepare_heights(Kitchen *kitchen) {
    const SourceFile *source = kitchen->source;
    const Heights wish = source->sidecar.heights;
    if (wish == HEIGHTS_NEVER || (wish == HEIGHTS_IF_GREY && !is_grey_png(source->path))) {
        return SAND_OK;
    }
    sand_HeightMap map;
    sand_Status status = sand_load_height_map(kitchen->renderer, source->path, 0, 1, &map);
    if (status != SAND_OK) { // Not every grey picture has the size of a height map.
        return wish == HEIGHTS_ALWAYS || status == SAND_ERROR_OUT_OF_MEMORY ? status : SAND_OK;
    }
    status = sand_write_height_map(kitchen->assets->memory, &map, empty_blob(kitchen));
    sand_free_height_map(kitchen->renderer, &map);
    return status == SAND_OK ? add_blob(kitchen, HEIGHTS_SUFFIX) : status;
}

static sand_Status prepare_texture(Kitchen *kitchen) {
    const Sidecar *sidecar = &kitchen->source->sidecar;
    sand_TextureDesc use = sand_default_texture();
    use.color_space = sidecar->linear || sidecar->normal_map ? SAND_COLOR_LINEAR : SAND_COLOR_SRGB;
    use.wrap_u = use.wrap_v = sidecar->wrap;
    use.magnify = sidecar->nearest ? SAND_FILTER_NEAREST : SAND_FILTER_LINEAR;
    use.mips = sidecar->mips;
    sand_Texture texture;
    note_input(kitchen, kitchen->source->path);
    TRY(sand_load_texture(kitchen->renderer, kitchen->source->path, &use, &texture));
    TRY(kitchen->input_status);
    TRY(note_origin(kitchen, texture, kitchen->bundle->recipe.inputs.items[0].digest));
    TRY(sidecar->compress && (sidecar->normal_map || !sidecar->linear)
            ? write_compressed(kitchen, texture.index, sidecar->normal_map)
            : write_texture(kitchen, texture.index, texture.index));
    TRY(add_blob(kitchen, ""));
    const sand_Guid edition = kitchen->origins.items[texture.index].links[LINK_EDITION];
    TRY(sand_bundle_add_nameless(kitchen->bundle, edition, blob_bytes(&kitchen->blob)));
    return prepare_heights(kitchen);
}

static sand_Status prepare_sky(Kitchen *kitchen) {
    sand_EnvironmentMap map;
    note_input(kitchen, kitchen->source->path);
    TRY(sand_load_environment_map(kitchen->renderer, kitchen->source->path, &map));
    TRY(sand_write_environment_map(kitchen->assets, map.index, empty_blob(kitchen)));
    return add_blob(kitchen, "");
}

static sand_Status prepare_removal(Kitchen *kitchen) {
    TRY(add_blob(kitchen, ""));
    TRY(add_blob(kitchen, SAND_STILL_SUFFIX));
    return add_blob(kitchen, HEIGHTS_SUFFIX);
}

sand_Status sand_prepare(Bundle *bundle, const SourceFile *source, const char *folder, sand_Log log) {
    static sand_Status (*const preparers[])(Kitchen *) = {[SOURCE_MODEL] = prepare_model,
                                                          [SOURCE_TEXTURE] = prepare_texture,
                                                          [SOURCE_SKY] = prepare_sky,
                                                          [SOURCE_REMOVAL] = prepare_removal};
    Kitchen kitchen = {bundle, source, .folder = folder};
    sand_RendererDesc desc = sand_default_renderer();
    desc.backend = SAND_BACKEND_CPU;
    desc.threads = 1;
    desc.log = (sand_Log){0};
    TRY(sand_create_renderer(&desc, &kitchen.renderer));
    kitchen.renderer->log = log;
    kitchen.assets = &kitchen.renderer->assets;
    const sand_Status status = preparers[source->kind](&kitchen);
    ARRAY_FREE(kitchen.assets->memory, &kitchen.blob);
    ARRAY_FREE(kitchen.assets->memory, &kitchen.textures);
    ARRAY_FREE(kitchen.assets->memory, &kitchen.origins);
    sand_destroy_renderer(kitchen.renderer);
    TRY(status);
    TRY(kitchen.input_status);
    TRY_IN(sand_bundle_seal(bundle, source), "%s", source->path);
    return SAND_OK;
}
