// usage: seed_parsers PARSER FOLDER
#include "parsers/parsers.h"
#include "support/pool.h"

#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_iostream.h>

int main(int argc, char *argv[]) {
    if (argc != 3 || !SDL_CreateDirectory(argv[2])) {
        return 1;
    }
    Seeds seeds = {0};
    find_parser(argv[1])->write_seeds(&seeds);
    bool saved = true;
    for (uint32_t i = 0; i < seeds.count && saved; i++) {
        char path[1024];
        SDL_snprintf(path, sizeof path, "%s/seed-%u", argv[2], i);
        saved = SDL_SaveFile(path, seeds.files[i].data, seeds.files[i].size);
    }
    pool_empty();
    return !saved;
}
