#include "base/folders.h"

#include <SDL3/SDL_filesystem.h>
#include <string.h>

typedef struct Listing {
    Memory *memory;
    Names *names;
} Listing;

sand_Status sand_names_add(Names *names, Memory *memory, const char *format, ...) {
    TRY(ARRAY_RESERVE(memory, names, names->count + 1));
    va_list arguments;
    va_start(arguments, format);
    const int length = SDL_vasprintf(&names->items[names->count], format, arguments);
    va_end(arguments);
    names->count += length >= 0;
    return length >= 0 ? SAND_OK : FAIL(SAND_ERROR_OUT_OF_MEMORY, "out of memory for a name");
}

void sand_names_free(Names *names, Memory *memory) {
    for (size_t i = 0; i < names->count; i++) {
        SDL_free(names->items[i]);
    }
    ARRAY_FREE(memory, names);
}

static SDL_EnumerationResult add_name(void *user, const char *folder, const char *name) {
    (void)folder;
    const Listing *listing = user;
    return sand_names_add(listing->names, listing->memory, "%s", name) == SAND_OK ? SDL_ENUM_CONTINUE
                                                                                  : SDL_ENUM_FAILURE;
}

static int compare_names(const void *first, const void *second) {
    return strcmp(*(char *const *)first, *(char *const *)second);
}

sand_Status sand_list_folder(const char *path, Memory *memory, Names *names) {
    if (!SDL_EnumerateDirectory(path, add_name, &(Listing){memory, names})) {
        return FAIL(SAND_ERROR_IO, "%s: cannot list it (%s)", path, SDL_GetError());
    }
    SDL_qsort((void *)names->items, names->count, sizeof *names->items, compare_names);
    return SAND_OK;
}

bool sand_is_folder(const char *path) {
    SDL_PathInfo info;
    return SDL_GetPathInfo(path, &info) && info.type == SDL_PATHTYPE_DIRECTORY;
}

bool sand_has_extension(const char *name, const char *extension) {
    const char *dot = strrchr(name, '.');
    return dot && SDL_strcasecmp(dot, extension) == 0;
}

void sand_straighten_path(char *path) {
    char *end = path;
    const char *top = path; // Up to here it climbs, and no ".." can undo that.
    for (const char *part = path; *part;) {
        const size_t length = strcspn(part, "/\\");
        const bool climbs = length == 2 && strncmp(part, "..", 2) == 0;
        const bool has_slash = part[length] != '\0';
        if (climbs && end > top) {
            do {
                end--;
            } while (end > top && end[-1] != '/');
        } else if (length > 1 || (length == 1 && part[0] != '.')) {
            memmove(end, part, length);
            end += length;
            if (has_slash) {
                *end++ = '/';
            }
            top = climbs ? end : top;
        }
        part += length + has_slash;
    }
    *end = '\0';
}
