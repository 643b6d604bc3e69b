#include "import/convert/assimp_shim.h"
#include "import/convert/writer.h"
#include "import/files.h"

#include <SDL3/SDL_stdinc.h>
#include <assimp/cimport.h>

// Assimp takes a stack frame for each level.
enum { MAX_NESTING = 512 };

static const char *const extensions[] = {"fbx", "obj", "dae"};
static const char *const format_names[] = {"FBX", "OBJ", "Collada"};

// What Assimp is given to read.
typedef struct Shelf {
    Writer *writer;
    Bytes model;
    sand_Status status;
    AssimpError error; // Goes with the status.
} Shelf;

static bool is_binary_fbx(Bytes bytes) {
    return bytes_start_with(bytes, "Kaydara FBX Binary");
}

Format sand_model_format(const char *path, Bytes bytes) {
    const char *dot = strrchr(path, '.');
    Format format = is_binary_fbx(bytes) ? FORMAT_FBX : FORMAT_GLTF;
    for (Format i = 0; i < FORMAT_GLTF && dot && !is_binary_fbx(bytes) && !bytes_start_with(bytes, "glTF"); i++) {
        format = SDL_strcasecmp(dot + 1, extensions[i]) == 0 ? i : format;
    }
    return format;
}

// Assimp's readers differ in what they make of a byte-order mark, and some drop a last line that has no end.
static sand_Status clean_text(Arena *arena, Bytes *bytes) {
    Bytes text;
    char *converted;
    TRY(sand_utf8_text(*bytes, &text, &converted));
    uint8_t *copy = sand_arena_allocate(arena, text.size + 1, 1);
    if (copy) {
        memcpy(copy, text.data, text.size);
        copy[text.size] = '\n';
        *bytes = (Bytes){copy, text.size + 1};
    }
    SDL_free(converted);
    return copy ? SAND_OK : SAND_ERROR_OUT_OF_MEMORY;
}

// How one character, with the one before it, changes the depth of Collada's tags or of FBX's braces.
static int nesting_step(Format format, uint8_t before, uint8_t c) {
    if (format == FORMAT_FBX) {
        return (c == '{') - (c == '}');
    }
    if (before == '<') {
        return c == '/' ? -1 : c != '!' && c != '?';
    }
    return -(before == '/' && c == '>');
}

static sand_Status check_text(Format format, Bytes text) {
    // This also keeps Assimp from taking it for a zip archive, and inflating that.
    const uint8_t *zero = memchr(text.data, 0, text.size);
    while (zero && *zero == 0) {
        zero++;
    }
    VALID(!zero || zero == text.data + text.size - 1, "it is not %s: it is not text", format_names[format]);
    int64_t depth = 0;
    for (size_t i = 1; i < text.size && format != FORMAT_OBJ; i++) {
        depth = SDL_max(depth + nesting_step(format, text.data[i - 1], text.data[i]), 0);
        AT_MOST(depth, MAX_NESTING, "levels of nesting");
    }
    return SAND_OK;
}

// An OBJ file and its materials are often renamed together, and the name inside is left as it was.
static sand_Status read_library(Writer *writer, const char *name, Bytes *bytes) {
    const char *model = writer->importer->desc.path + folder_length(writer->importer->desc.path);
    char twin[MAX_PATH_BYTES];
    SDL_snprintf(twin, sizeof twin, "%.*s.mtl", (int)(strrchr(model, '.') - model), model);
    TRY(sand_read_side_file(writer, name, twin, bytes));
    return bytes->data ? clean_text(writer->arena, bytes) : SAND_OK;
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
    if (!is_binary_fbx(bytes)) {
        TRY(clean_text(writer->arena, &bytes));
        TRY(check_text(writer->format, bytes));
    }
    Shelf shelf = {.writer = writer, .model = bytes};
    AssimpError error;
    writer->scene = sand_assimp_import(extensions[writer->format], open_file, &shelf, &error);
    ENSURE(shelf.status == SAND_OK, shelf.status, "%s", shelf.error.text);
    VALID(writer->scene, "bad %s: %s", format_names[writer->format], error.text);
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
