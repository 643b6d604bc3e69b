// Writing a file so that its path always holds the whole old content or the whole new.
#pragma once

#include "base/input.h"

#include <SDL3/SDL_iostream.h>

// What a draft's name adds to its file's: a dot, 16 hexadecimal digits, and this.
#define DRAFT_EXTENSION ".draft"

typedef struct Replacement {
    const char *path;
    char *draft;
    SDL_IOStream *stream; // Of the draft.
} Replacement;

// `path` must outlive it. After a failure there is nothing to end.
sand_Status sand_begin_replacement(const char *path, Replacement *replacement);

// For a write to the stream that has just failed.
sand_Status sand_blame_write(const Replacement *replacement);

// Puts the draft in the file's place if `status` is SAND_OK, and otherwise removes it and passes `status` on.
sand_Status sand_end_replacement(Replacement *replacement, sand_Status status);
