#include "import/files.h"

#include "import/uri.h"

#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_iostream.h>

void sand_tell_of_file(const Importer *importer, const char *path) {
    if (importer->desc.on_file) {
        importer->desc.on_file(importer->desc.user, path);
    }
}

sand_Status sand_read_file(const Importer *importer, Arena *arena, const char *path, Bytes *bytes) {
    sand_tell_of_file(importer, path);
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

Bytes sand_read_part(const char *path, uint64_t offset, uint8_t *data, size_t size) {
    Bytes bytes = {data, 0};
    SDL_IOStream *stream = sand_file_size(path) > offset ? SDL_IOFromFile(path, "rb") : NULL;
    if (stream) {
        bytes.size = SDL_SeekIO(stream, (Sint64)offset, SDL_IO_SEEK_SET) >= 0 ? SDL_ReadIO(stream, data, size) : 0;
        SDL_CloseIO(stream);
    }
    return bytes;
}

uint64_t sand_file_size(const char *path) {
    SDL_PathInfo info;
    return SDL_GetPathInfo(path, &info) && info.type == SDL_PATHTYPE_FILE ? info.size : 0;
}

sand_Status sand_read_uri(const Importer *importer, Finder *finder, const char *uri, Bytes *bytes) {
    if (sand_is_data_uri(uri)) {
        return sand_decode_data_uri(finder->arena, uri, bytes);
    }
    const char *path;
    TRY(sand_find_file(finder, uri, &path));
    TRY_IN(sand_read_file(importer, finder->arena, path, bytes), "%s", path);
    return SAND_OK;
}

sand_Status sand_measure_uri(Finder *finder, const char *uri, uint64_t *total) {
    if (sand_is_data_uri(uri)) {
        return SAND_OK;
    }
    const char *path = NULL;
    const sand_Status status = sand_find_file(finder, uri, &path);
    *total += status == SAND_OK ? sand_file_size(path) : 0;
    // A bad URI is an error only once something reads it.
    return status == SAND_ERROR_OUT_OF_MEMORY ? status : SAND_OK;
}
