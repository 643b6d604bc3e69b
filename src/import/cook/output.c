#include "import/cook/output.h"

#include "base/folders.h"
#include "base/system_reason.h"
#include "import/cook/writer.h"

enum { GUID_LENGTH = sizeof(sand_GuidText) - 1, DRAFT_DIGITS = 16 };

static sand_Status make_manifest(Output *output, const sand_CookDesc *desc) {
    json_t *required = json_array();
    for (uint32_t i = 0; i < desc->required_count; i++) {
        json_array_append_new(required,
                              desc->required[i] && desc->required[i][0] ? json_string(desc->required[i]) : NULL);
    }
    const bool complete = json_array_size(required) == desc->required_count;
    output->manifest = json_pack("{ssssssso}", "name", desc->name, "version", desc->version, "generator",
                                 "Sandtable " SANDTABLE_VERSION, "requires", required);
    REQUIRE(output->manifest && complete, "%s: its name, its version and those that it requires must be UTF-8 text",
            desc->output);
    return SAND_OK;
}

sand_Status sand_output_open(Output *output, const sand_CookDesc *desc) {
    *output = (Output){desc->output, .is_cache = !sand_has_extension(desc->output, ".oap")};
    if (output->is_cache) {
        ENSURE(SDL_CreateDirectory(output->path) && sand_is_folder(output->path), SAND_ERROR_IO,
               "%s: cannot make a cache folder of it (a package's name ends in .oap)", output->path);
        return SAND_OK;
    }
    ENSURE(!sand_is_folder(output->path), SAND_ERROR_IO, "%s: it is a folder", output->path);
    sand_package_open(output->path, &output->old);
    return make_manifest(output, desc);
}

void sand_output_close(Output *output) {
    json_decref(output->manifest);
    sand_package_free(&output->old);
}

static sand_Status cache_path(const Output *output, const SourceFile *source, char **path) {
    ENSURE(SDL_asprintf(path, "%s/%s.oap", output->path, sand_guid_text(source->sidecar.guid).text) >= 0,
           SAND_ERROR_OUT_OF_MEMORY, "out of memory for a name");
    return SAND_OK;
}

sand_Status sand_output_recall(const Output *output, const SourceFile *source, Bundle *bundle) {
    if (!output->is_cache) {
        return sand_bundle_load(bundle, &output->old, source);
    }
    char *path;
    Package package;
    TRY(cache_path(output, source, &path));
    sand_Status status = sand_package_open(path, &package);
    status = status == SAND_OK ? sand_bundle_load(bundle, &package, source) : status;
    sand_package_free(&package);
    SDL_free(path);
    return status;
}

bool sand_output_matches(const Output *output, size_t source_count) {
    size_t recipes = 0;
    for (uint32_t i = 0; i < output->old.entry_count; i++) {
        recipes += output->old.entries[i].type == 0 && !is_tombstone(&output->old.entries[i]);
    }
    return recipes == source_count && json_equal(output->old.manifest.json, output->manifest);
}

sand_Status sand_output_store(const Output *output, const SourceFile *source, const Bundle *bundle) {
    char *path;
    Writer writer;
    TRY(cache_path(output, source, &path));
    sand_Status status = sand_writer_begin(&writer, path);
    status = status == SAND_OK ? sand_writer_end(&writer, NULL, sand_writer_add(&writer, bundle)) : status;
    SDL_free(path);
    return status;
}

// `rest` follows the name of a file.
static bool names_draft(const char *rest) {
    return rest[0] == '.' && strspn(rest + 1, "0123456789abcdef") == DRAFT_DIGITS &&
           strcmp(rest + 1 + DRAFT_DIGITS, DRAFT_EXTENSION) == 0;
}

// Other files in a cache are not the cooker's to remove.
static bool is_stale(const char *name, const sand_Guid *wanted, size_t count, bool *changed) {
    sand_GuidText start;
    sand_Guid guid;
    SDL_strlcpy(start.text, name, sizeof start.text);
    if (strlen(name) < GUID_LENGTH || !sand_parse_guid(start.text, &guid) ||
        strncmp(name + GUID_LENGTH, ".oap", 4) != 0) {
        return false;
    }
    const char *rest = name + GUID_LENGTH + 4;
    const bool gone = rest[0] == '\0' && !SDL_bsearch(&guid, wanted, count, sizeof guid, sand_compare_guids);
    *changed |= gone;
    return gone || names_draft(rest);
}

static sand_Status tidy_cache(const Output *output, const Inventory *inventory, Names *names, Names *stale,
                              bool *changed) {
    const size_t count = inventory->sources.count;
    ARRAY(sand_Guid) wanted = {0};
    TRY(sand_list_folder(output->path, inventory->memory, names));
    TRY(ARRAY_RESIZE(inventory->memory, &wanted, count));
    for (size_t i = 0; i < count; i++) {
        wanted.items[i] = inventory->sources.items[i].sidecar.guid;
    }
    SDL_qsort(wanted.items, count, sizeof(sand_Guid), sand_compare_guids);
    sand_Status status = SAND_OK;
    for (size_t i = 0; i < names->count && status == SAND_OK; i++) {
        if (is_stale(names->items[i], wanted.items, count, changed)) {
            status = sand_names_add(stale, inventory->memory, "%s/%s", output->path, names->items[i]);
        }
    }
    ARRAY_FREE(inventory->memory, &wanted);
    return status;
}

static sand_Status tidy_package(const Output *output, Memory *memory, Names *names, Names *stale) {
    const char *name = output->path + strlen(output->path);
    while (name > output->path && name[-1] != '/' && name[-1] != '\\') {
        name--;
    }
    char *folder;
    ENSURE(SDL_asprintf(&folder, "%.*s.", (int)(name - output->path), output->path) >= 0, SAND_ERROR_OUT_OF_MEMORY,
           "out of memory for a name");
    sand_list_folder(folder, memory, names); // If there is none, writing will say so.
    SDL_free(folder);
    for (size_t i = 0; i < names->count; i++) {
        const char *found = names->items[i];
        if (strncmp(found, name, strlen(name)) == 0 && names_draft(found + strlen(name))) {
            TRY(sand_names_add(stale, memory, "%s%s", output->path, found + strlen(name)));
        }
    }
    return SAND_OK;
}

sand_Status sand_output_tidy(const Output *output, const Inventory *inventory, bool *changed) {
    Names names = {0};
    Names stale = {0};
    sand_Status status = output->is_cache ? tidy_cache(output, inventory, &names, &stale, changed)
                                          : tidy_package(output, inventory->memory, &names, &stale);
    for (size_t i = 0; i < stale.count && status == SAND_OK; i++) {
        if (!SDL_RemovePath(stale.items[i])) {
            status = FAIL(SAND_ERROR_IO, "%s: cannot remove it: %s", stale.items[i], sand_system_reason());
        }
    }
    sand_names_free(&names, inventory->memory);
    sand_names_free(&stale, inventory->memory);
    return status;
}
