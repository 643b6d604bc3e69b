#include "base/replacement.h"

#include "base/system_reason.h"

#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_thread.h>
#include <SDL3/SDL_timer.h>

sand_Status sand_blame_write(const Replacement *replacement) {
    return FAIL(SAND_ERROR_IO, "%s: cannot write it: %s", replacement->path, sand_system_reason());
}

sand_Status sand_begin_replacement(const char *path, Replacement *replacement) {
    *replacement = (Replacement){.path = path};
    // A name of its own keeps two writers of one path from mixing their bytes.
    const Uint64 own = SDL_GetPerformanceCounter() ^ SDL_GetCurrentThreadID();
    ENSURE(SDL_asprintf(&replacement->draft, "%s.%016" SDL_PRIx64 DRAFT_EXTENSION, path, own) >= 0,
           SAND_ERROR_OUT_OF_MEMORY, "%s: out of memory", path);
    replacement->stream = SDL_IOFromFile(replacement->draft, "wb");
    if (!replacement->stream) {
        SDL_free(replacement->draft);
        return sand_blame_write(replacement);
    }
    return SAND_OK;
}

sand_Status sand_end_replacement(Replacement *replacement, sand_Status status) {
    char message[1024]; // Closing may change it.
    SDL_strlcpy(message, SDL_GetError(), sizeof message);
    const bool closed = SDL_CloseIO(replacement->stream);
    if (status != SAND_OK) {
        sand_set_error("%s", message);
    } else if (!closed || !SDL_RenamePath(replacement->draft, replacement->path)) {
        status = sand_blame_write(replacement);
    }
    if (status != SAND_OK) {
        SDL_RemovePath(replacement->draft);
    }
    SDL_free(replacement->draft);
    return status;
}
