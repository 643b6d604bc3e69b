// The two kinds of URI that a model may hold: embedded data, and paths.
#pragma once

#include "base/input.h"
#include "import/arena.h"

bool sand_is_data_uri(const char *uri);
sand_Status sand_decode_data_uri(Arena *arena, const char *uri, Bytes *bytes);

enum { MAX_PATH_BYTES = 1024 };

typedef enum Root { ROOT_NONE, ROOT_LOCAL, ROOT_HOST } Root;

typedef struct UriPath {
    char text[MAX_PATH_BYTES + 1]; // With forward slashes.
    Root root;
} UriPath;

// The path in a URI of any other kind, with or without its percent escapes decoded. Refuses schemes but "file".
sand_Status sand_uri_path(const char *uri, bool decode, UriPath *path);

// Up to and including the last separator.
static inline size_t folder_length(const char *path) {
    size_t length = strlen(path);
    while (length > 0 && path[length - 1] != '/' && path[length - 1] != '\\') {
        length--;
    }
    return length;
}

// What to call it in a message. Null stands for data inside the file.
static inline const char *uri_label(const char *uri) {
    return uri && !sand_is_data_uri(uri) ? uri : "the embedded data";
}
