#include "import/convert/assimp_shim.h"
#include "import/convert/survey.h"
#include "import/convert/writer.h"
#include "import/files.h"

#include <SDL3/SDL_stdinc.h>
#include <assimp/cimport.h>

static const char *const extensions[] = {"fbx", "obj", "dae"};

// What Assimp is given to read.
typedef struct Shelf {
    Writer *writer;
    Bytes model;
    sand_Status status;
    AssimpError error; // Goes with the status.
} Shelf;

Format sand_model_format(const char *path, Bytes bytes) {
    const char *dot = strrchr(path, '.');
    Format format = is_binary_fbx(bytes) ? FORMAT_FBX : FORMAT_GLTF;
    for (Format i = 0; i < FORMAT_GLTF && dot && !is_binary_fbx(bytes) && !bytes_start_with(bytes, "glTF"); i++) {
        format = SDL_strcasecmp(dot + 1, extensions[i]) == 0 ? i : format;
    }
    return format;
}

static sand_Status end_last_line(Arena *arena, Bytes text, Bytes *ended) {
    uint8_t *copy;
    TRY(ARENA_NEW(arena, copy, text.size + 1));
    memcpy(copy, text.data, text.size);
    copy[text.size] = '\n';
    *ended = (Bytes){copy, text.size + 1};
    return SAND_OK;
}

// Moves past the next tag that opens a skin. Returns whether there is one.
static bool skip_to_skin(Bytes *text) {
    do {
        take_until(text, '<');
    } while (text->size > 4 && !(bytes_start_with(*text, "skin") && text->data[4] <= ' '));
    take_until(text, '>');
    return text->size > 0;
}

// A Collada skin's bind shape is optional, but Assimp leaves a missing one as zeros. Of two, it keeps the last.
static sand_Status add_bind_shapes(Arena *arena, Bytes *text) {
    static const char identity[] = "<bind_shape_matrix>1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>";
    const size_t added = sizeof identity - 1;
    size_t skins = 0;
    for (Bytes rest = *text; skip_to_skin(&rest); skins++) {
        AT_MOST(skins + 1, MAX_CONVERTED_NODES, "skins");
    }
    if (skins == 0) {
        return SAND_OK;
    }
    uint8_t *copy;
    TRY(ARENA_NEW(arena, copy, text->size + skins * added));
    Bytes left = *text;
    *text = (Bytes){copy, text->size + skins * added};
    for (Bytes rest = left; skip_to_skin(&rest); left = rest) {
        const size_t size = left.size - rest.size;
        memcpy(copy, left.data, size);
        memcpy(copy + size, identity, added);
        copy += size + added;
    }
    memcpy(copy, left.data, left.size);
    return SAND_OK;
}

// Assimp's readers differ in what they make of a byte-order mark, and some drop a last line that has no end.
static sand_Status prepare_file(const Writer *writer, Bytes *bytes) {
    Bytes text;
    char *converted;
    TRY(sand_utf8_text(*bytes, &text, &converted));
    sand_Status status = sand_survey_model(writer->arena->memory, writer->format, text);
    if (status == SAND_OK && !is_binary_fbx(*bytes)) {
        status = end_last_line(writer->arena, text, bytes);
    }
    SDL_free(converted);
    TRY(status);
    return writer->format == FORMAT_COLLADA ? add_bind_shapes(writer->arena, bytes) : SAND_OK;
}

// An OBJ file and its materials are often renamed together, and the name inside is left as it was.
static sand_Status read_library(Writer *writer, const char *name, Bytes *bytes) {
    const char *model = writer->importer->desc.path + folder_length(writer->importer->desc.path);
    char twin[MAX_PATH_BYTES];
    SDL_snprintf(twin, sizeof twin, "%.*s.mtl", (int)(strrchr(model, '.') - model), model);
    TRY(sand_read_side_file(writer, name, twin, bytes));
    TRY_IN(bytes->data ? prepare_file(writer, bytes) : SAND_OK, "%s", name);
    return SAND_OK;
}

static const uint8_t *open_file(void *user, const char *name, size_t *size) {
    Shelf *shelf = user;
    const Format format = shelf->writer->format;
    Bytes bytes = {0};
    if (strncmp(name, "model.", strlen("model.")) == 0 &&
        strcmp(name + strlen("model."), extensions[format]) == 0) {
        bytes = shelf->model;
    } else if (format == FORMAT_OBJ && shelf->status == SAND_OK) {
        shelf->status = read_library(shelf->writer, name, &bytes);
        SDL_strlcpy(shelf->error.text, sand_error_message(), sizeof shelf->error.text);
    }
    *size = bytes.size;
    return bytes.data ? bytes.data : (const uint8_t *)"";
}

static sand_Status import_scene(Writer *writer, Bytes bytes) {
    TRY(prepare_file(writer, &bytes));
    Shelf shelf = {.writer = writer, .model = bytes};
    AssimpError error;
    writer->scene = sand_assimp_import(extensions[writer->format], open_file, &shelf, &error);
    ENSURE(shelf.status == SAND_OK, shelf.status, "%s", shelf.error.text);
    VALID(writer->scene, "bad %s: %s", format_name(writer->format), error.text);
    VALID(writer->scene->mRootNode && writer->scene->mNumMeshes > 0, "its scene has nothing to draw");
    return SAND_OK;
}

static sand_Status convert(Writer *writer, Bytes bytes, Bytes *glb) {
    TRY(sand_start_glb(writer));
    TRY(import_scene(writer, bytes));
    TRY(sand_write_nodes(writer));
    TRY(writer->importer->desc.animations ? sand_write_clips(writer) : SAND_OK);
    return sand_finish_glb(writer, glb);
}

sand_Status sand_convert_model(const Importer *importer, Format format, Bytes bytes, Arena *arena, Bytes *glb) {
    Arena scratch = {.memory = arena->memory};
    Writer writer = {.importer = importer,
                     .format = format,
                     .arena = &scratch,
                     .result_arena = arena,
                     .finder = {.arena = &scratch, .model = importer->desc.path},
                     .bytes_read = bytes.size};
    const sand_Status status = convert(&writer, bytes, glb);
    aiReleaseImport(writer.scene);
    sand_free_writer(&writer);
    sand_arena_free(&scratch);
    return status;
}
