// Reading a model's file, and what its URIs name.
#pragma once

#include "import/model.h"

// Tells the host, then reads a regular file whole. The caller adds the path to an error.
sand_Status sand_read_file(const Importer *importer, Arena *arena, const char *path, Bytes *bytes);

// Reads a data URI, or a file that is named relative to the model.
sand_Status sand_read_uri(const Importer *importer, Arena *arena, const char *uri, Bytes *bytes);

// Adds the size of the file that `uri` names, if there is one, to `total`. Opens nothing.
sand_Status sand_measure_uri(const Importer *importer, Arena *arena, const char *uri, uint64_t *total);
