#include "import/cook/sources.h"

#include "base/folders.h"

#include <SDL3/SDL_filesystem.h>

// What the name says the file is, or SOURCE_ORPHAN.
static SourceKind kind_by_name(const char *name) {
    static const struct {
        const char *extension;
        SourceKind kind;
    } kinds[] = {{".glb", SOURCE_MODEL},   {".gltf", SOURCE_MODEL},   {".fbx", SOURCE_MODEL},
                 {".obj", SOURCE_MODEL},   {".dae", SOURCE_MODEL},    {".png", SOURCE_TEXTURE},
                 {".jpg", SOURCE_TEXTURE}, {".jpeg", SOURCE_TEXTURE}, {".webp", SOURCE_TEXTURE},
                 {".tga", SOURCE_TEXTURE}, {".dds", SOURCE_TEXTURE},  {".ktx2", SOURCE_TEXTURE},
                 {".hdr", SOURCE_SKY},     {".exr", SOURCE_SKY}};
    for (size_t i = 0; i < SDL_arraysize(kinds); i++) {
        if (sand_has_extension(name, kinds[i].extension)) {
            return kinds[i].kind;
        }
    }
    return SOURCE_ORPHAN;
}

static void free_source(SourceFile *source) {
    sand_sidecar_free(&source->sidecar);
    SDL_free(source->path);
}

static sand_Status read_source(const Inventory *inventory, const char *sidecar_path, SourceFile *source) {
    ENSURE(source->path && sidecar_path, SAND_ERROR_OUT_OF_MEMORY, "out of memory for a name");
    source->name = source->path + strlen(inventory->desc->folder) + 1;
    if (SDL_GetPathInfo(sidecar_path, NULL)) {
        TRY_IN(sand_read_sidecar(sidecar_path, &source->sidecar), "%s", sidecar_path);
    }
    source->kind = source->sidecar.removed ? SOURCE_REMOVAL : source->kind;
    return SAND_OK;
}

static sand_Status add_source(Inventory *inventory, const char *path, SourceKind kind) {
    SourceFile source = {kind, SDL_strdup(path), .sidecar = sand_default_sidecar(inventory->desc)};
    char *sidecar_path = NULL;
    SDL_asprintf(&sidecar_path, "%s" SIDECAR_EXTENSION, path);
    sand_Status status = read_source(inventory, sidecar_path, &source);
    SDL_free(sidecar_path);
    if (status == SAND_OK && !source.sidecar.skip) {
        SourceFiles *list = source.kind == SOURCE_ORPHAN ? &inventory->orphans : &inventory->sources;
        status = ARRAY_PUSH(inventory->memory, list, source);
    }
    if (status != SAND_OK || source.sidecar.skip) {
        free_source(&source);
    }
    return status;
}

// It may shorten the path.
static sand_Status add_file(Inventory *inventory, char *path) {
    if (kind_by_name(path) != SOURCE_ORPHAN) {
        return add_source(inventory, path, kind_by_name(path));
    }
    if (!sand_has_extension(path, SIDECAR_EXTENSION)) {
        return SAND_OK;
    }
    path[strlen(path) - strlen(SIDECAR_EXTENSION)] = '\0';
    const bool is_alone = kind_by_name(path) != SOURCE_ORPHAN && !SDL_GetPathInfo(path, NULL);
    return is_alone ? add_source(inventory, path, SOURCE_ORPHAN) : SAND_OK;
}

// NOLINTBEGIN(misc-no-recursion): SAND_MAX_FOLDER_DEPTH bounds it.
static sand_Status add_path(Inventory *inventory, char *path, uint32_t depth);

static sand_Status add_folder(Inventory *inventory, const char *path, uint32_t depth) {
    ENSURE(depth <= SAND_MAX_FOLDER_DEPTH, SAND_ERROR_LIMIT, "%s: over the limit of %d folders in one another",
           inventory->desc->folder, SAND_MAX_FOLDER_DEPTH);
    Names names = {0};
    Names paths = {0};
    sand_Status status = sand_list_folder(path, inventory->memory, &names);
    for (size_t i = 0; i < names.count && status == SAND_OK; i++) {
        if (names.items[i][0] != '.') {
            status = sand_names_add(&paths, inventory->memory, "%s/%s", path, names.items[i]);
        }
    }
    for (size_t i = 0; i < paths.count && status == SAND_OK; i++) {
        status = add_path(inventory, paths.items[i], depth + 1);
    }
    sand_names_free(&names, inventory->memory);
    sand_names_free(&paths, inventory->memory);
    return status;
}

static sand_Status note_path(Inventory *inventory, const char *path) {
    const sand_CookDesc *desc = inventory->desc;
    if (desc->on_file) {
        desc->on_file(desc->user, path);
    }
    ENSURE(inventory->files_seen++ <= SAND_MAX_COOKED_FILES, SAND_ERROR_LIMIT, "%s: over the limit of %u files",
           desc->folder, SAND_MAX_COOKED_FILES);
    return SAND_OK;
}

static sand_Status add_path(Inventory *inventory, char *path, uint32_t depth) {
    TRY(note_path(inventory, path));
    return sand_is_folder(path) ? add_folder(inventory, path, depth) : add_file(inventory, path);
}
// NOLINTEND(misc-no-recursion)

sand_Status sand_take_inventory(Inventory *inventory) {
    const char *folder = inventory->desc->folder;
    TRY(note_path(inventory, folder));
    ENSURE(sand_is_folder(folder), SAND_ERROR_IO, "%s: there is no such folder", folder);
    TRY(add_folder(inventory, folder, 0));
    VALID(inventory->sources.count > 0, "%s: it holds no model, texture or sky", folder);
    return SAND_OK;
}

static void free_sources(SourceFiles *sources, Memory *memory) {
    for (size_t i = 0; i < sources->count; i++) {
        free_source(&sources->items[i]);
    }
    ARRAY_FREE(memory, sources);
}

void sand_inventory_free(Inventory *inventory) {
    free_sources(&inventory->sources, inventory->memory);
    free_sources(&inventory->orphans, inventory->memory);
}
