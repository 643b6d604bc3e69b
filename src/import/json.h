// JSON from a file's bytes, as editors and tools really save it.
#pragma once

#include "base/input.h"

#include <jansson.h>

// Together these keep jansson's tree within about 200 MB, but for long strings.
enum { MAX_JSON_DEPTH = 64, MAX_JSON_VALUES = 1 << 20, MAX_JSON_OBJECTS = 1 << 18 };

// A text file without its byte-order mark, in UTF-8. If that took a copy, free `converted` with SDL_free().
sand_Status sand_utf8_text(Bytes file, Bytes *text, char **converted);

// Takes UTF-8, or UTF-16 with a byte-order mark, and any line endings. The root must be an object, which the caller
// frees with json_decref(). Every number comes back as a real. A syntax error gives its line and column, and the
// caller adds the file's name.
sand_Status sand_parse_json(const void *data, size_t size, json_t **root);
