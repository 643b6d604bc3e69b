// Finding the files that a model names. Exporters write paths as they were on the artist's machine, whose file
// system may have ignored case, and whose folders are seldom those that the model has come to be in.
#pragma once

#include "base/input.h"
#include "import/arena.h"

enum { MAX_SEARCHED_FOLDERS = 256 };

// Zeroed but for the first two, it is ready.
typedef struct Finder {
    Arena *arena;
    const char *model;        // Its path.
    struct Listing *listings; // The folders that have been read, each once.
} Finder;

// The path of the file that `uri` means, by the rules in docs/models.md. If there is none, it is the path to name
// in an error and to watch. Refuses every scheme but "file", and never goes to another host.
sand_Status sand_find_file(Finder *finder, const char *uri, const char **path);
