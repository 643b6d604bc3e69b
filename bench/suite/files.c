// The timed calls that read or write files.
#include "calls.h"
#include "shapes.h"
#include "support/backend.h"

#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_iostream.h>
#include <sandtable/cook.h>

#define STATUE_GLTF                                                                                                \
    "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}], \"nodes\": [{\"mesh\": 0}],"              \
    "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}, \"indices\": 1}]}],"                       \
    "\"buffers\": [{\"uri\": \"positions.bin\", \"byteLength\": %zu},"                                             \
    "{\"uri\": \"indices.bin\", \"byteLength\": %zu}],"                                                            \
    "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": %zu}, {\"buffer\": 1, \"byteLength\": %zu}],"               \
    "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"type\": \"VEC3\", \"count\": %u},"             \
    "{\"bufferView\": 1, \"componentType\": 5125, \"type\": \"SCALAR\", \"count\": %u}]}"

enum { RECORDED_FRAMES = 100 };

static const Shape STATUE = {{1, 1, 1}, {2, 5, 2}, 3, 0.7f, {0}, NULL};

typedef struct Path {
    char text[4096];
} Path;

static Path scratch_path(const Field *field, const char *name) {
    Path path;
    SDL_snprintf(path.text, sizeof path.text, "%s/%s", field->folders->scratch, name);
    return path;
}

// Has `make` write a call's input before the first, off the clock.
static bool prepare(Field *field, uint32_t number, Call *make) {
    start_clock(&field->stage.game);
    const bool made = number > 0 || make(field, 0);
    stop_clock(&field->stage.game);
    return made;
}

bool call_save_png(Field *field, uint32_t number) {
    (void)number;
    return sand_save_image(scratch_path(field, "frame.png").text, &field->pixels) == SAND_OK;
}

bool call_load_png(Field *field, uint32_t number) {
    sand_Renderer *renderer = field->stage.renderer;
    const sand_TextureDesc use = sand_default_texture();
    sand_Texture texture;
    return prepare(field, number, call_save_png) &&
           sand_load_texture(renderer, scratch_path(field, "frame.png").text, &use, &texture) == SAND_OK &&
           sand_destroy_texture(renderer, texture) == SAND_OK;
}

static bool save_text(const Field *field, const char *name, char *text) {
    const bool saved = SDL_SaveFile(scratch_path(field, name).text, text, SDL_strlen(text));
    SDL_free(text);
    return saved;
}

static bool write_gltf(Field *field, uint32_t number) {
    (void)number;
    Surface surface = make_surface(&STATUE, field->input.triangles);
    const size_t positions = surface.positions.count * sizeof(sand_Vec3);
    const size_t indices = surface.indices.count * sizeof(uint32_t);
    const bool saved =
        SDL_SaveFile(scratch_path(field, "positions.bin").text, surface.positions.items, positions) &&
        SDL_SaveFile(scratch_path(field, "indices.bin").text, surface.indices.items, indices) &&
        save_text(field, "statue.gltf",
                  format_text(STATUE_GLTF, positions, indices, positions, indices, surface.positions.count,
                              surface.indices.count));
    free_surface(&surface);
    return saved;
}

static bool import(const Field *field, const char *path) {
    const sand_ModelDesc desc = sand_default_model(path);
    sand_Mesh mesh;
    return sand_load_model(field->stage.renderer, &desc, &mesh) == SAND_OK &&
           sand_destroy_mesh(field->stage.renderer, mesh) == SAND_OK;
}

bool call_import_gltf(Field *field, uint32_t number) {
    return prepare(field, number, write_gltf) && import(field, scratch_path(field, "statue.gltf").text);
}

bool call_import_art(Field *field, uint32_t number) {
    (void)number;
    bool imported = true;
    for (uint32_t i = 0; i < field->folders->models.count && imported; i++) {
        imported = import(field, field->folders->models.items[i]);
    }
    return imported;
}

static bool cook(Field *field, uint32_t number) {
    (void)number;
    const Path package = scratch_path(field, "art.oap");
    sand_CookDesc desc = sand_default_cook(field->folders->art, package.text);
    desc.write_sidecars = false;
    return sand_cook(&desc, NULL) == SAND_OK;
}

bool call_cook_art(Field *field, uint32_t number) {
    return SDL_RemovePath(scratch_path(field, "art.oap").text) && cook(field, number);
}

bool call_cook_art_again(Field *field, uint32_t number) {
    return prepare(field, number, cook) && cook(field, number);
}

static bool load_package(const Field *field, sand_Renderer *renderer) {
    const Path package = scratch_path(field, "art.oap");
    sand_ByteSource source = {0};
    sand_Loader *loader = NULL;
    bool loaded = sand_open_packages((const char *[]){package.text}, 1, &source) == SAND_OK;
    const sand_LoaderDesc desc = sand_default_loader(source);
    loaded = loaded && sand_create_loader(renderer, &desc, &loader) == SAND_OK;
    const Folders *folders = field->folders;
    for (uint32_t i = 0; i < folders->models.count && loaded; i++) {
        const char *name = folders->models.items[i] + SDL_strlen(folders->art) + 1;
        loaded = sand_request_mesh(loader, name, &(sand_Mesh){0}) == SAND_OK;
    }
    loaded = loaded && sand_wait_for_assets(loader) == SAND_OK;
    sand_destroy_loader(loader);
    sand_close_packages(&source);
    return loaded;
}

// Into a new renderer, as one that has the textures already would share them.
bool call_load_art(Field *field, uint32_t number) {
    sand_Renderer *renderer = NULL;
    const bool loaded = prepare(field, number, cook) && create_renderer(SAND_BACKEND_CPU, 0, &renderer) &&
                        load_package(field, renderer);
    sand_destroy_renderer(renderer);
    return loaded;
}

static bool start_recording(Field *field, uint32_t number) {
    (void)number;
    const Path path = scratch_path(field, "game.sandrec");
    const sand_RecordingDesc desc = sand_default_recording(path.text);
    return sand_start_recording(field->stage.renderer, &desc) == SAND_OK;
}

bool call_record_tick(Field *field, uint32_t number) {
    return prepare(field, number, start_recording) && tick_field(field);
}

static bool record_game(Field *field, uint32_t number) {
    const Times game = field->stage.game; // The ticks run the clock that `prepare` is using.
    bool recorded = start_recording(field, number);
    for (int32_t i = 0; i < RECORDED_FRAMES && recorded; i++) {
        recorded = advance_field(field, i, &field->frame) &&
                   sand_render_pixels(field->stage.renderer, &field->frame, &field->pixels) == SAND_OK;
    }
    field->stage.game = game;
    return recorded && sand_stop_recording(field->stage.renderer) == SAND_OK;
}

bool call_seek_recording(Field *field, uint32_t number) {
    const Path path = scratch_path(field, "game.sandrec");
    const sand_ReplayDesc desc = sand_default_replay(path.text);
    sand_Renderer *renderer = NULL;
    sand_Replay *replay = NULL;
    const bool sought =
        prepare(field, number, record_game) && create_renderer(SAND_BACKEND_CPU, 0, &renderer) &&
        sand_open_replay(renderer, &desc, &replay) == SAND_OK &&
        sand_replay_frame(replay, RECORDED_FRAMES - 1, SAND_SEEK_EXACT, &(sand_ReplayFrame){0}) == SAND_OK;
    sand_close_replay(replay);
    sand_destroy_renderer(renderer);
    return sought;
}
