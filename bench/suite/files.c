// The timed calls that read or write files.
#include "calls.h"
#include "shapes.h"

#include <SDL3/SDL_iostream.h>

#define STATUE_GLTF                                                                                                \
    "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}], \"nodes\": [{\"mesh\": 0}],"              \
    "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}, \"indices\": 1}]}],"                       \
    "\"buffers\": [{\"uri\": \"positions.bin\", \"byteLength\": %zu},"                                             \
    "{\"uri\": \"indices.bin\", \"byteLength\": %zu}],"                                                            \
    "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": %zu}, {\"buffer\": 1, \"byteLength\": %zu}],"               \
    "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"type\": \"VEC3\", \"count\": %u},"             \
    "{\"bufferView\": 1, \"componentType\": 5125, \"type\": \"SCALAR\", \"count\": %u}]}"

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
