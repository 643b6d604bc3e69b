// Encoding PNG. SDL can too, but takes several times as long as drawing the picture did.
#pragma once

#include <SDL3/SDL_surface.h>

// From RGBA32 or BGRA32, as 8-bit RGBA. A failure sets SDL's error.
bool sand_write_png(SDL_Surface *surface, SDL_IOStream *stream);
