// Every parser takes its seeds, and either takes a cut or mutated one or says in one line why not.
#include "parsers/parsers.h"
#include "support/pool.h"
#include "support/random.h"
#include "support/test.h"

#include <SDL3/SDL_error.h>

enum { CUTS = 200, MUTATIONS = 1000 };

// The parser gets a block of the exact size, so that a sanitiser sees any overrun.
static uint8_t *copy_of(Bytes file) {
    return memcpy(pool_allocate(file.size), file.data, file.size);
}

static bool survive(const Parser *parser, Bytes file) {
    SDL_ClearError();
    const bool read = parser->read(parser->name, file);
    assert_true(read || (sand_error_message()[0] && !strchr(sand_error_message(), '\n')));
    return read;
}

// A digit for a digit keeps text well formed, and the end of a file is where a container has its binary data.
static void mutate(Random *random, uint8_t *data, size_t size) {
    const uint32_t span = (uint32_t)(random_one_in(random, 3) ? SDL_min(size, 128) : size);
    uint8_t *byte = &data[size - 1 - random_below(random, span)];
    *byte = (uint8_t)(SDL_isdigit(*byte) ? '0' + random_below(random, 10) : random_below(random, 256));
}

static void damage_is_survived(void **state) {
    const Parser *parser = *state;
    Seeds seeds = {0};
    parser->write_seeds(&seeds);
    for (uint32_t i = 0; i < seeds.count; i++) {
        if (!survive(parser, seeds.files[i])) {
            fail_msg("seed %u: %s", i, sand_error_message());
        }
    }
    Random random = random_seeded(1);
    uint32_t taken = 0;
    for (uint32_t round = 0; round < CUTS + MUTATIONS; round++) {
        Bytes file = seeds.files[random_below(&random, seeds.count)];
        file.size = round < CUTS ? random_below(&random, (uint32_t)file.size) : file.size;
        uint8_t *data = copy_of(file);
        for (uint32_t i = 0; round >= CUTS && i <= round % 3; i++) {
            mutate(&random, data, file.size);
        }
        taken += survive(parser, (Bytes){data, file.size});
    }
    assert_true(taken < CUTS + MUTATIONS);
    pool_empty();
}

int main(void) {
    int failures = 0;
    for (const Parser *parser = parsers; parser->name; parser++) {
        const struct CMUnitTest tests[] = {{parser->name, damage_is_survived, NULL, NULL, (void *)parser}};
        failures += cmocka_run_group_tests(tests, NULL, NULL);
    }
    return failures;
}
