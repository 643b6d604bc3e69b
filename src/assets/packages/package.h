// One package: its index and manifest in memory, and its entries read when they are wanted. All memory here is
// SDL's, so any thread may use it.
#pragma once

#include "assets/packages/oap.h"

#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_iostream.h>
#include <jansson.h>
#include <sandtable/packages.h>

// What tells that a file has changed. Zeroed is missing.
typedef struct FileStamp {
    uint64_t size;
    SDL_Time modified, created; // On POSIX systems the second is the time of any change, which no tool puts back.
} FileStamp;

FileStamp sand_file_stamp(const char *path);

static inline bool stamps_equal(FileStamp a, FileStamp b) {
    return a.size == b.size && a.modified == b.modified && a.created == b.created;
}

typedef struct Manifest {
    json_t *json; // Owns the strings. Null if there is none.
    const char *name, *version, *generator;
    const char **required;
    uint32_t required_count;
} Manifest;

// In manifest.c. Empty text is no manifest. After a failure, it can still be freed.
sand_Status sand_manifest_parse(Bytes text, Manifest *manifest);
void sand_manifest_free(Manifest *manifest);

// Zeroed is empty.
typedef struct Package {
    char *path;
    FileStamp stamp;
    OapEntry *entries; // Sorted by GUID, no two alike. Each lies within the file.
    uint32_t entry_count;
    char *strings;
    Manifest manifest;
} Package;

// An error names the file, and leaves the package empty.
sand_Status sand_package_open(const char *path, Package *package);
void sand_package_free(Package *package);

// Null if there is none.
const OapEntry *sand_package_find(const Package *package, sand_Guid guid);

// Not terminated.
static inline Bytes sand_entry_name(const Package *package, const OapEntry *entry) {
    return (Bytes){(const uint8_t *)package->strings + entry->name_offset, entry->name_length};
}

// Gives `entry->size` bytes, for SDL_free(). An error names the file and the entry.
sand_Status sand_package_read(const Package *package, const OapEntry *entry, void **plain);

// The same two from a stream, with no names in their errors. A failed open leaves the package to be freed.
sand_Status sand_package_open_stream(SDL_IOStream *stream, Package *package);
sand_Status sand_package_read_stream(SDL_IOStream *stream, const OapEntry *entry, void **plain);

sand_Status sand_read_at(SDL_IOStream *stream, uint64_t offset, size_t size, void *data);
