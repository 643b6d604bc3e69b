#include "parsers/parsers.h"

#include "import/convert/survey.h"
#include "import/exports.h"
#include "import/files.h"
#include "import/hdr_image.h"
#include "import/image.h"
#include "import/uri.h"
#include "scene/scene_file.h"
#include "support/files.h"
#include "support/pool.h"
#include "support/test.h"

#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_iostream.h>

enum { LARGEST_BLOCK = 12 << 20 }; // A sheet of impostors fits, and so does judging a level.

static void *allocate_small(void *user, size_t size) {
    return size <= LARGEST_BLOCK ? sand_sdl_allocator().allocate(user, size) : NULL;
}

static sand_Allocator rationed_allocator(void) {
    return (sand_Allocator){allocate_small, sand_sdl_allocator().release, NULL};
}

static void run_in_order(void *user, sand_Task *task, void *context, uint32_t count) {
    (void)user;
    for (uint32_t i = 0; i < count; i++) {
        task(context, i, 0);
    }
}

static const sand_Jobs ONE_THREAD = {.run = run_in_order, .worker_count = 1};

Path save_input(const char *extension, Bytes file) {
    char name[64];
    SDL_snprintf(name, sizeof name, "%s/input.%s", extension, extension);
    const Path path = scratch_path(name);
    SDL_RemovePath(path.text); // Some file systems flush a file that is overwritten.
    assert_true(SDL_SaveFile(path.text, file.data, file.size));
    return path;
}

sand_Renderer *create_small_renderer(void) {
    sand_RendererDesc settings = sand_default_renderer();
    settings.backend = SAND_BACKEND_CPU;
    settings.allocator = rationed_allocator();
    settings.jobs = ONE_THREAD;
    settings.log.write = NULL;
    sand_Renderer *renderer = NULL;
    assert_ok(sand_create_renderer(&settings, &renderer));
    return renderer;
}

// All the way to a mesh, so that whatever the parser lets through meets the code that relies on it.
static bool read_model(const char *name, Bytes file) {
    sand_Renderer *renderer = create_small_renderer();
    const Path path = save_input(name, file);
    sand_ModelDesc desc = sand_default_model(path.text);
    desc.generate_lods = false; // They are judged by drawing them, which would take nearly all the time.
    const sand_Status status = sand_load_model(renderer, &desc, &(sand_Mesh){0});
    sand_destroy_renderer(renderer);
    return status == SAND_OK;
}

// This alone is Sandtable's reading of the older formats. A fault in Assimp does not stop its fuzzing.
static bool survey_model(const char *name, Bytes file) {
    (void)name;
    Memory memory = {.allocator = rationed_allocator()};
    bool passed = true;
    for (Format format = 0; format < FORMAT_GLTF; format++) {
        passed &= sand_survey_model(&memory, format, file) == SAND_OK;
    }
    return passed;
}

static void write_survey_seeds(Seeds *seeds) {
    write_obj_seeds(seeds);
    write_collada_seeds(seeds);
    write_fbx_seeds(seeds);
}

static sand_Status decode_image(Arena *arena, Bytes file, bool grey_16) {
    Image image;
    TRY(sand_measure_image(file, &image));
    TRY(ARENA_NEW(arena, image.pixels, (size_t)4 * image.width * image.height));
    image.grey_16 = grey_16;
    return sand_decode_image(file, &image);
}

static bool read_image(const char *name, Bytes file) {
    Arena arena = {.memory = &(Memory){.allocator = rationed_allocator()}};
    const bool read = decode_image(&arena, file, false) == SAND_OK &&
                      (strcmp(name, "png") != 0 || decode_image(&arena, file, true) == SAND_OK);
    sand_arena_free(&arena);
    return read;
}

static bool read_hdr_image(const char *name, Bytes file) {
    Arena arena = {.memory = &(Memory){.allocator = rationed_allocator()}};
    HdrImage image;
    const sand_Status status = strcmp(name, "exr") == 0 ? sand_read_exr(file, &arena, &ONE_THREAD, &image)
                                                        : sand_read_radiance(file, &arena, &image);
    sand_arena_free(&arena);
    return status == SAND_OK;
}

// It looks for the file, and opens none.
static sand_Status resolve_uri(Arena *arena, Bytes file) {
    char *uri;
    TRY(ARENA_NEW_ZEROED(arena, uri, file.size + 1));
    memcpy(uri, file.data, file.size);
    const Path model = scratch_path("uri/model.gltf");
    Finder finder = {.arena = arena, .model = model.text};
    return sand_is_data_uri(uri) ? sand_decode_data_uri(arena, uri, &(Bytes){0})
                                 : sand_find_file(&finder, uri, &(const char *){NULL});
}

static bool read_uri(const char *name, Bytes file) {
    (void)name;
    Arena arena = {.memory = &(Memory){.allocator = rationed_allocator()}};
    const sand_Status status = resolve_uri(&arena, file);
    sand_arena_free(&arena);
    return status == SAND_OK;
}

static bool read_profile(const char *name, Bytes file) {
    (void)name;
    return sand_parse_quality(file.data, file.size, &(sand_Quality){0}) == SAND_OK;
}

static bool read_scene(const char *name, Bytes file) {
    SceneFile scene;
    const bool read = read_scene_file(save_input(name, file).text, &scene);
    free_scene_file(&scene);
    return read;
}

const Parser parsers[] = {
    {"gltf", read_model, write_gltf_seeds},
    {"glb", read_model, write_glb_seeds},
    {"draco", read_model, write_draco_seeds},
    {"meshopt", read_model, write_meshopt_seeds},
    {"obj", read_model, write_obj_seeds},
    {"dae", read_model, write_collada_seeds},
    {"fbx", read_model, write_fbx_seeds},
    {"survey", survey_model, write_survey_seeds},
    {"uri", read_uri, write_uri_seeds},
    {"png", read_image, write_png_seeds},
    {"jpeg", read_image, write_jpeg_seeds},
    {"webp", read_image, write_webp_seeds},
    {"tga", read_image, write_tga_seeds},
    {"radiance", read_hdr_image, write_radiance_seeds},
    {"exr", read_hdr_image, write_exr_seeds},
    {"profile", read_profile, write_profile_seeds},
    {"scene", read_scene, write_scene_seeds},
    {"package", read_package, write_package_seeds},
    {"cooked", read_cooked, write_cooked_seeds},
    {"sidecar", read_sidecar, write_sidecar_seeds},
    {0},
};

const Parser *find_parser(const char *name) {
    const Parser *parser = parsers;
    while (parser->name && strcmp(parser->name, name) != 0) {
        parser++;
    }
    assert_non_null(parser->name);
    return parser;
}

void add_seed(Seeds *seeds, Bytes file) {
    assert_true(seeds->count < MAX_SEEDS);
    seeds->files[seeds->count++] = (Bytes){memcpy(pool_allocate(file.size), file.data, file.size), file.size};
}

void add_text_seed(Seeds *seeds, const char *text) {
    add_seed(seeds, with_double_quotes(text));
}
