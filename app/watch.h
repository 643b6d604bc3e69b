// Noticing that a file has changed since it was read.
#pragma once

#include "support/list.h"

#include <SDL3/SDL_filesystem.h>

typedef struct WatchedFile {
    char *path;
    SDL_PathInfo info; // Zeroed while the file is missing.
} WatchedFile;

// Zeroed is empty.
typedef LIST(WatchedFile) Watch;

// Call it before reading the file, so that a write during the read counts as a change. `watch` is a Watch.
void watch_file(void *watch, const char *path);
bool watched_file_changed(const Watch *watch);
void clear_watch(Watch *watch);
