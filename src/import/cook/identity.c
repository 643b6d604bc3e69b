// A file's first GUID is made from its name and content, so that two copies of a folder cook alike before they have
// sidecars, and another file that takes the name later, here or in a patch, has a GUID of its own.
#include "base/folders.h"
#include "import/cook/output.h"

#include <SDL3/SDL_properties.h>
#include <sys/stat.h>

typedef struct Registry {
    Inventory *inventory;
    SDL_PropertiesID owners; // A hash table from a GUID's text to its source.
    Names paths;             // Of sidecars.
    ARRAY(Input) lost;       // For each orphan, what its file held. Zeroed if that is not known.
} Registry;

static sand_Guid first_guid(const char *name, Input content) {
    return sand_guid_of_part(edition_of(name, content), "#first");
}

// It goes by the folder's mode, which holds back even a user whom the system would not.
static bool may_write_beside(const Registry *registry, SourceFile *source) {
    char *slash = strrchr(source->path, '/');
    struct stat folder;
    *slash = '\0';
    const bool read_only = stat(source->path, &folder) == 0 && !(folder.st_mode & S_IWUSR);
    *slash = '/';
    return registry->inventory->desc->write_sidecars && !read_only;
}

static sand_Status find_sidecar(Registry *registry, const SourceFile *source, const char **path) {
    TRY(sand_names_add(&registry->paths, registry->inventory->memory, "%s" SIDECAR_EXTENSION, source->path));
    *path = registry->paths.items[registry->paths.count - 1];
    return SAND_OK;
}

static sand_Status recall_lost_files(Registry *registry, const Output *output) {
    const SourceFiles *orphans = &registry->inventory->orphans;
    TRY(ARRAY_RESIZE_ZEROED(registry->inventory->memory, &registry->lost, orphans->count));
    for (size_t i = 0; i < orphans->count; i++) {
        Bundle bundle;
        sand_bundle_init(&bundle);
        if (sand_output_recall(output, &orphans->items[i], &bundle) == SAND_OK && bundle.recipe.inputs.count > 0) {
            registry->lost.items[i] = bundle.recipe.inputs.items[0];
        }
        sand_bundle_free(&bundle);
    }
    return SAND_OK;
}

static sand_Status adopt_orphan(Registry *registry, SourceFile *source) {
    const Input held = sand_survey_input(source->path);
    for (size_t i = 0; i < registry->lost.count && held.size > 0; i++) {
        SourceFile *orphan = &registry->inventory->orphans.items[i];
        const bool was_it = inputs_equal(registry->lost.items[i], held) ||
                            guid_equal(orphan->sidecar.guid, first_guid(orphan->name, held));
        if (was_it && may_write_beside(registry, orphan)) {
            const char *from = NULL;
            const char *to = NULL;
            TRY(find_sidecar(registry, orphan, &from));
            TRY(find_sidecar(registry, source, &to));
            ENSURE(SDL_RenamePath(from, to), SAND_ERROR_IO, "%s: cannot move it to %s", from, to);
            sand_note(&registry->inventory->desc->log, "%s was %s, and keeps its sidecar", source->name,
                      orphan->name);
            SWAP(source->sidecar, orphan->sidecar);
            registry->lost.items[i] = (Input){0};
            break;
        }
    }
    return SAND_OK;
}

static const SourceFile *owner_of(const Registry *registry, sand_Guid guid) {
    return SDL_GetPointerProperty(registry->owners, sand_guid_text(guid).text, NULL);
}

static sand_Status claim_guid(const Registry *registry, SourceFile *source) {
    const SourceFile *owner = owner_of(registry, source->sidecar.guid);
    VALID(!owner, "%s" SIDECAR_EXTENSION ": it has the GUID of %s; delete the sidecar of the copy", source->path,
          owner->name);
    ENSURE(SDL_SetPointerProperty(registry->owners, sand_guid_text(source->sidecar.guid).text, source),
           SAND_ERROR_OUT_OF_MEMORY, "out of memory for a GUID");
    return SAND_OK;
}

// Where no sidecars are wanted, only the name can keep a GUID through edits. One that cannot be written is no loss
// yet.
static sand_Status give_guid(Registry *registry, SourceFile *source) {
    sand_Guid *guid = &source->sidecar.guid;
    *guid = registry->inventory->desc->write_sidecars ? first_guid(source->name, sand_survey_input(source->path))
                                                      : sand_guid_of(source->name, strlen(source->name));
    while (owner_of(registry, *guid)) {
        *guid = sand_guid_of_part(*guid, "#next");
    }
    if (source->kind != SOURCE_REMOVAL && may_write_beside(registry, source)) {
        const char *path = NULL;
        TRY(find_sidecar(registry, source, &path));
        sand_write_sidecar(path, &source->sidecar);
    }
    return claim_guid(registry, source);
}

static sand_Status identify(Registry *registry, const Output *output) {
    const SourceFiles *sources = &registry->inventory->sources;
    ENSURE(registry->owners, SAND_ERROR_OUT_OF_MEMORY, "out of memory for the GUIDs");
    TRY(recall_lost_files(registry, output));
    for (SourceFile *source = sources->items; source < sources->items + sources->count; source++) {
        if (!source->sidecar.json && registry->lost.count > 0 && may_write_beside(registry, source)) {
            TRY(adopt_orphan(registry, source));
        }
        TRY(guid_is_none(source->sidecar.guid) ? SAND_OK : claim_guid(registry, source));
    }
    for (SourceFile *source = sources->items; source < sources->items + sources->count; source++) {
        TRY(guid_is_none(source->sidecar.guid) ? give_guid(registry, source) : SAND_OK);
    }
    const SourceFiles *orphans = &registry->inventory->orphans;
    for (size_t i = 0; i < orphans->count; i++) {
        if (orphans->items[i].sidecar.json) {
            sand_note(&registry->inventory->desc->log,
                      "%s" SIDECAR_EXTENSION " has lost its file: rename it to match, or delete it",
                      orphans->items[i].path);
        }
    }
    return SAND_OK;
}

sand_Status sand_identify_sources(Inventory *inventory, const Output *output) {
    Registry registry = {inventory, .owners = SDL_CreateProperties()};
    const sand_Status status = identify(&registry, output);
    SDL_DestroyProperties(registry.owners);
    sand_names_free(&registry.paths, inventory->memory);
    ARRAY_FREE(inventory->memory, &registry.lost);
    return status;
}
