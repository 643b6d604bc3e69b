// Why SDL could not open, write or move a file.
#pragma once

#include <SDL3/SDL_error.h>

// SDL's message names the file, so only its last clause is kept. It lies in that message.
static inline const char *sand_system_reason(void) {
    if (SDL_GetError()[0] == '\0') { // As after a write that stopped part of the way.
        return "the disk is full, or the file is too large for it";
    }
    const char *colon = SDL_strrchr(SDL_GetError(), ':');
    return colon && colon[1] == ' ' ? colon + 2 : SDL_GetError();
}
