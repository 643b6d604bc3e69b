// Reading a model's file, and what its URIs name.
#pragma once

#include "import/finder.h"
#include "import/model.h"

// For a file that the result depends on, even by its absence.
void sand_tell_of_file(const Importer *importer, const char *path);

// Tells the host, then reads a regular file whole. The caller adds the path to an error.
sand_Status sand_read_file(const Importer *importer, Arena *arena, const char *path, Bytes *bytes);

// A file that is larger is looked at before it is read whole.
enum { LARGE_FILE_BYTES = 1 << 20 };

// Enough to get past the thumbnail and the colour profile that an image may start with.
enum { PREVIEW_BYTES = 1 << 17 };

// As much as there is of `size` bytes from `offset` on. For a look ahead: it tells nobody, and cannot fail.
Bytes sand_read_part(const char *path, uint64_t offset, uint8_t *data, size_t size);

// 0 for what is not a regular file.
uint64_t sand_file_size(const char *path);

// Reads a data URI, or a file that the model names, into the finder's arena.
sand_Status sand_read_uri(const Importer *importer, Finder *finder, const char *uri, Bytes *bytes);

// Adds the size of the file that `uri` names, if there is one, to `total`. Opens no file.
sand_Status sand_measure_uri(Finder *finder, const char *uri, uint64_t *total);
