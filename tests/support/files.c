#include "support/files.h"

#include "support/test.h"

#include <SDL3/SDL.h>

static Path path_under(const char *variable, const char *fallback, const char *relative) {
    const char *root = SDL_getenv(variable);
    Path path;
    SDL_snprintf(path.text, sizeof path.text, "%s/%s", root ? root : fallback, relative);
    return path;
}

Path shared_path(const char *relative) {
    const Path path = path_under("SAND_SHARED_DIR", "../shared", relative);
    if (!SDL_GetPathInfo(path.text, NULL)) {
        print_message("skipped: %s is missing\n", path.text);
        skip();
    }
    return path;
}

Path scratch_path(const char *relative) {
    const Path path = path_under("SAND_SCRATCH_DIR", "scratch", relative);
    Path folder = path;
    *SDL_strrchr(folder.text, '/') = '\0';
    assert_true(SDL_CreateDirectory(folder.text));
    return path;
}
