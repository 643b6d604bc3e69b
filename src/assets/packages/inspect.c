// Describing a package to a host.
#include "assets/cooked/cooked.h"
#include "assets/packages/package.h"

static sand_Status find_kind(const Package *package, const OapEntry *entry, const char **kind) {
    if (is_tombstone(entry) || entry->cipher != 0) {
        *kind = is_tombstone(entry) ? "tombstone" : "encrypted";
        return SAND_OK;
    }
    void *plain;
    Cooked cooked;
    TRY(sand_package_read(package, entry, &plain));
    const bool known = sand_cooked_open((Bytes){plain, (size_t)entry->size}, &cooked) == SAND_OK;
    *kind = known ? sand_cooked_kind_name(cooked.kind) : "foreign";
    SDL_free(plain);
    return SAND_OK;
}

static sand_Status describe_entries(const Package *package, sand_PackageEntry *entries) {
    ENSURE(entries, SAND_ERROR_OUT_OF_MEMORY, "%s: out of memory", package->path);
    for (uint32_t i = 0; i < package->entry_count; i++) {
        const OapEntry *entry = &package->entries[i];
        char *name = SDL_calloc(entry->name_length + 1u, 1);
        ENSURE(name, SAND_ERROR_OUT_OF_MEMORY, "%s: out of memory", package->path);
        memcpy(name, sand_entry_name(package, entry).data, entry->name_length);
        entries[i] = (sand_PackageEntry){entry->guid, name, NULL, entry->stored_size, entry->size};
        TRY(find_kind(package, entry, &entries[i].kind));
    }
    return SAND_OK;
}

sand_Status sand_inspect_package(const char *path, void (*receive)(void *user, const sand_PackageInfo *info),
                                 void *user) {
    REQUIRE(path && receive, "sand_inspect_package: an argument is null");
    Package package;
    TRY(sand_package_open(path, &package));
    sand_PackageEntry *entries = SDL_calloc(package.entry_count, sizeof *entries);
    const sand_Status status = describe_entries(&package, entries);
    if (status == SAND_OK) {
        const Manifest *manifest = &package.manifest;
        receive(user,
                &(sand_PackageInfo){manifest->name, manifest->version, manifest->generator, manifest->required,
                                    manifest->required_count, entries, package.entry_count});
    }
    for (uint32_t i = 0; entries && i < package.entry_count; i++) {
        SDL_free((void *)entries[i].name);
    }
    SDL_free(entries);
    sand_package_free(&package);
    return status;
}
