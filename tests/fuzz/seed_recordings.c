// usage: seed_recordings NAME FOLDER
#include "recording/script.h"
#include "support/pool.h"

#include <SDL3/SDL_filesystem.h>

int main(int argc, char *argv[]) {
    const Tape tapes[] = {script_tape(1, 3), loosen_tape(script_tape(2, 1)), loosen_tape(script_tape(3, 9)),
                          loosen_tape(script_tape(4, SCRIPT_FRAMES))};
    bool saved = argc == 3 && SDL_CreateDirectory(argv[2]);
    for (size_t i = 0; i < SDL_arraysize(tapes) && saved; i++) {
        char path[1024];
        SDL_snprintf(path, sizeof path, "%s/seed-%zu", argv[2], i);
        saved = SDL_SaveFile(path, tapes[i].bytes, tapes[i].size);
    }
    pool_empty();
    return !saved;
}
