#include "import/files.h"

#include "import/uri.h"

#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_iostream.h>

sand_Status sand_read_file(const Importer *importer, Arena *arena, const char *path, Bytes *bytes) {
    if (importer->desc.on_file) {
        importer->desc.on_file(importer->desc.user, path);
    }
    SDL_PathInfo info;
    ENSURE(SDL_GetPathInfo(path, &info), SAND_ERROR_IO, "cannot open it (%s)", SDL_GetError());
    // A pipe or a device might never end.
    ENSURE(info.type == SDL_PATHTYPE_FILE, SAND_ERROR_IO, "it is not a regular file");
    AT_MOST(info.size, MAX_MODEL_BYTES, "bytes");
    const size_t size = (size_t)info.size;
    uint8_t *data;
    TRY(ARENA_NEW(arena, data, size));

    SDL_IOStream *stream = SDL_IOFromFile(path, "rb");
    ENSURE(stream, SAND_ERROR_IO, "cannot open it (%s)", SDL_GetError());
    const size_t size_read = SDL_ReadIO(stream, data, size);
    SDL_CloseIO(stream);
    ENSURE(size_read == size, SAND_ERROR_IO, "only %zu of its %zu bytes can be read", size_read, size);
    *bytes = (Bytes){data, size};
    return SAND_OK;
}

sand_Status sand_read_uri(const Importer *importer, Arena *arena, const char *uri, Bytes *bytes) {
    if (sand_is_data_uri(uri)) {
        return sand_decode_data_uri(arena, uri, bytes);
    }
    const char *path;
    TRY(sand_resolve_uri(arena, importer->desc.path, uri, &path));
    TRY_IN(sand_read_file(importer, arena, path, bytes), "%s", path);
    return SAND_OK;
}

sand_Status sand_measure_uri(const Importer *importer, Arena *arena, const char *uri, uint64_t *total) {
    if (sand_is_data_uri(uri)) {
        return SAND_OK;
    }
    const char *path = NULL;
    const sand_Status status = sand_resolve_uri(arena, importer->desc.path, uri, &path);
    SDL_PathInfo info;
    if (status == SAND_OK && SDL_GetPathInfo(path, &info)) {
        *total += info.size;
    }
    // A bad URI is an error only once something reads it.
    return status == SAND_ERROR_OUT_OF_MEMORY ? status : SAND_OK;
}
