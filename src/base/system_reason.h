// Why SDL could not open or move a file.
#pragma once

#include <SDL3/SDL_error.h>

// SDL's message names the file, so only its last clause is kept. It lies in that message.
static inline const char *sand_system_reason(void) {
    const char *colon = SDL_strrchr(SDL_GetError(), ':');
    return colon && colon[1] == ' ' ? colon + 2 : SDL_GetError();
}
