// usage: seed_textures PARSER FOLDER
#include "textures/writers.h"

#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_iostream.h>

int main(int argc, char *argv[]) {
    Specimen specimens[SPECIMEN_COUNT];
    write_specimens(specimens);
    bool saved = argc == 3 && SDL_CreateDirectory(argv[2]);
    for (int i = 0; i < SPECIMEN_COUNT && saved; i++) {
        char path[1024];
        SDL_snprintf(path, sizeof path, "%s/seed-%d", argv[2], i);
        saved = strcmp(specimens[i].parser, argv[1]) != 0 ||
                SDL_SaveFile(path, specimens[i].file.data, specimens[i].file.size);
    }
    pool_empty();
    return !saved;
}
