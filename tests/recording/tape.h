// Recordings in the pool's memory.
#pragma once

#include "support/test.h"

#include <SDL3/SDL_iostream.h>

typedef struct Tape {
    uint8_t *bytes;
    size_t size;
} Tape;

// On the CPU, with one thread and no log. Null if the allocator refuses.
sand_Renderer *open_small_renderer(sand_Allocator allocator);

SDL_IOStream *start_tape(sand_Renderer *renderer);
Tape stop_tape(sand_Renderer *renderer, SDL_IOStream *stream);

// It is named "tape". Close its stream after the replay.
sand_ReplayDesc tape_desc(Tape tape);

// A loose tape has its chunks uncompressed, so that a change to it reaches the decoder. Sealing compresses them,
// and puts every size and checksum right.
Tape loosen_tape(Tape tape);
Tape seal_tape(Tape loose);

// Plays any bytes to their end or their first error, and draws the last frame, in little time and memory.
sand_Status try_tape(Tape tape);
