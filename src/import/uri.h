// The two kinds of URI that a model may hold: embedded data, and relative paths.
#pragma once

#include "base/input.h"
#include "import/arena.h"

bool sand_is_data_uri(const char *uri);
sand_Status sand_decode_data_uri(Arena *arena, const char *uri, Bytes *bytes);

// The path of `uri` from the folder of the file `base`. Refuses schemes and absolute paths.
sand_Status sand_resolve_uri(Arena *arena, const char *base, const char *uri, const char **path);

// What to call it in a message. Null stands for data inside the file.
static inline const char *uri_label(const char *uri) {
    return uri && !sand_is_data_uri(uri) ? uri : "the embedded data";
}
