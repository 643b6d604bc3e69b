#include "import/finder.h"

#include "import/uri.h"

#include <SDL3/SDL_filesystem.h>

// So many of a path's last names are tried beside the model.
enum { MAX_TAIL = 4 };

typedef struct Listing {
    const char *folder;
    const char **names; // Sorted without regard to case.
    size_t count;
    struct Listing *next;
} Listing;

// A path that is built up. Each of its pieces is within MAX_PATH_BYTES.
typedef struct Trial {
    char text[4 * MAX_PATH_BYTES];
} Trial;

typedef struct Gathering {
    Arena *arena;
    ARRAY(const char *) names;
    sand_Status status;
} Gathering;

static SDL_EnumerationResult gather(void *user, const char *folder, const char *name) {
    (void)folder;
    Gathering *gathering = user;
    const char *copy = sand_arena_text(gathering->arena, name);
    gathering->status =
        copy ? ARRAY_PUSH(gathering->arena->memory, &gathering->names, copy) : SAND_ERROR_OUT_OF_MEMORY;
    return gathering->status == SAND_OK ? SDL_ENUM_CONTINUE : SDL_ENUM_SUCCESS;
}

static int compare_caseless(const void *first, const void *second) {
    return SDL_strcasecmp(*(const char *const *)first, *(const char *const *)second);
}

// The order in which a folder is read must not choose between names that differ only in case.
static int compare_names(const void *first, const void *second) {
    const int order = compare_caseless(first, second);
    return order != 0 ? order : strcmp(*(const char *const *)first, *(const char *const *)second);
}

static sand_Status keep_listing(Finder *finder, const char *folder, const Gathering *gathering) {
    Listing *listing;
    TRY(gathering->status);
    TRY(ARENA_NEW(finder->arena, listing, 1));
    *listing = (Listing){sand_arena_text(finder->arena, folder), NULL, gathering->names.count, finder->listings};
    TRY(listing->folder ? ARENA_NEW(finder->arena, listing->names, listing->count) : SAND_ERROR_OUT_OF_MEMORY);
    for (size_t i = 0; i < listing->count; i++) {
        listing->names[i] = gathering->names.items[i];
    }
    SDL_qsort((void *)listing->names, listing->count, sizeof *listing->names, compare_names);
    finder->listings = listing;
    return SAND_OK;
}

static sand_Status list_folder(Finder *finder, const char *folder, const Listing **listing) {
    size_t count = 0;
    for (*listing = finder->listings; *listing; *listing = (*listing)->next, count++) {
        if (strcmp((*listing)->folder, folder) == 0) {
            return SAND_OK;
        }
    }
    AT_MOST(count + 1, MAX_SEARCHED_FOLDERS, "folders searched for missing files");
    Gathering gathering = {.arena = finder->arena};
    SDL_EnumerateDirectory(folder[0] ? folder : ".", gather, &gathering); // One that cannot be read is empty.
    const sand_Status status = keep_listing(finder, folder, &gathering);
    ARRAY_FREE(finder->arena->memory, &gathering.names);
    *listing = finder->listings;
    return status;
}

// Adds `name` to the folder in `trial`, as that folder spells it.
static sand_Status descend(Finder *finder, Trial *trial, const char *name, bool *exists) {
    const size_t folder_size = strlen(trial->text);
    SDL_strlcat(trial->text, name, sizeof trial->text);
    *exists = SDL_GetPathInfo(trial->text, NULL);
    if (*exists) {
        return SAND_OK;
    }
    const Listing *listing;
    trial->text[folder_size] = '\0';
    TRY(list_folder(finder, trial->text, &listing));
    const char *const *match = SDL_bsearch((const void *)&name, (const void *)listing->names, listing->count,
                                           sizeof name, compare_caseless);
    *exists = match != NULL;
    SDL_strlcat(trial->text, match ? *match : name, sizeof trial->text);
    return SAND_OK;
}

static Trial beside_model(const Finder *finder, const char *relative) {
    Trial trial;
    SDL_snprintf(trial.text, sizeof trial.text, "%.*s%s", (int)folder_length(finder->model), finder->model,
                 relative);
    return trial;
}

static sand_Status keep(Finder *finder, const char *text, const char **path) {
    *path = sand_arena_text(finder->arena, text);
    return *path ? SAND_OK : SAND_ERROR_OUT_OF_MEMORY;
}

// Unless `path` is set already, sets it if there is such a file from the model's folder, in any case.
static sand_Status try_relative(Finder *finder, const char *folder, const char *relative, const char **path) {
    Trial names;
    Trial trial = beside_model(finder, "");
    SDL_snprintf(names.text, sizeof names.text, "%s/%s", folder, relative);
    bool exists = !*path;
    char *rest = NULL;
    for (char *name = SDL_strtok_r(names.text, "/", &rest); name && exists;) {
        TRY(descend(finder, &trial, name, &exists));
        name = SDL_strtok_r(NULL, "/", &rest);
        SDL_strlcat(trial.text, name ? "/" : "", sizeof trial.text);
    }
    return exists ? keep(finder, trial.text, path) : SAND_OK;
}

// The last `count` names of a path, or null if it has no more than that.
static const char *tail_of(const char *path, int count) {
    for (size_t i = strlen(path); i > 0; i--) {
        if (path[i - 1] == '/' && --count == 0) {
            return path + i;
        }
    }
    return NULL;
}

// Where the files of a model that has been moved usually are. The FBX library unpacks them into NAME.fbm.
static sand_Status try_nearby(Finder *finder, const char *wanted, const char **path) {
    for (int count = MAX_TAIL; count > 0; count--) {
        const char *tail = tail_of(wanted, count);
        TRY(tail ? try_relative(finder, "", tail, path) : SAND_OK);
    }
    const char *model = finder->model + folder_length(finder->model);
    const char *dot = strrchr(model, '.');
    char unpacked[MAX_PATH_BYTES];
    SDL_snprintf(unpacked, sizeof unpacked, "%.*s.fbm", (int)(dot ? (size_t)(dot - model) : strlen(model)), model);
    const char *const folders[] = {"textures", unpacked, "../textures"};
    for (size_t i = 0; i < SDL_arraysize(folders); i++) {
        TRY(try_relative(finder, folders[i], wanted + folder_length(wanted), path));
    }
    return SAND_OK;
}

sand_Status sand_find_file(Finder *finder, const char *uri, const char **path) {
    UriPath decoded;
    UriPath literal; // For exporters that escape nothing, and files that have "%20" in their names.
    TRY(sand_uri_path(uri, true, &decoded));
    TRY(sand_uri_path(uri, false, &literal));
    const bool differ = strcmp(decoded.text, literal.text) != 0;
    *path = NULL;
    if (decoded.root == ROOT_NONE) {
        TRY(try_relative(finder, "", decoded.text, path));
        TRY(differ ? try_relative(finder, "", literal.text, path) : SAND_OK);
    }
    TRY(try_nearby(finder, decoded.text, path));
    TRY(differ ? try_nearby(finder, literal.text, path) : SAND_OK);
    if (*path) {
        return SAND_OK;
    }
    if (decoded.root == ROOT_LOCAL && SDL_GetPathInfo(decoded.text, NULL)) {
        return keep(finder, decoded.text, path);
    }
    const char *relative = decoded.text + (decoded.root == ROOT_NONE ? 0 : folder_length(decoded.text));
    const Trial expected = beside_model(finder, relative);
    return keep(finder, expected.text, path);
}
