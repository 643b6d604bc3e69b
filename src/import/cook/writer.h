// Writing a package, a bundle at a time. Its bytes follow from the bundles and their order alone.
#pragma once

#include "base/replacement.h"
#include "import/cook/bundle.h"

#include <SDL3/SDL_properties.h>

// It must not move.
typedef struct Writer {
    Memory memory;
    Replacement file;
    uint64_t size; // So far.
    ARRAY(OapEntry) entries;
    Blob links, strings;
    SDL_PropertiesID guids, offsets; // Hash tables: of the entries, and from a hash of stored bytes to their place.
} Writer;

// After a failure there is nothing to end.
sand_Status sand_writer_begin(Writer *writer, const char *path);

// An entry whose GUID it has already is passed over.
sand_Status sand_writer_add(Writer *writer, const Bundle *bundle);

// Unless `status` is a failure, which it passes on, the package takes the old file's place. With a manifest, it
// is on the disk before that.
sand_Status sand_writer_end(Writer *writer, const json_t *manifest, sand_Status status);
