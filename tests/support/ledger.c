#include "support/ledger.h"

#include "support/test.h"

#include <SDL3/SDL_stdinc.h>

static void *allocate(void *user, size_t size) {
    Ledger *ledger = user;
    if (ledger->calls++ == ledger->refused_call) {
        ledger->refused_call += ledger->period;
        assert_true(++ledger->refusals < 10000);
        return NULL;
    }
    ledger->bytes += size;
    // Fresh memory is often zero by luck, which would hide a missing initialisation.
    return memset(SDL_aligned_alloc(64, size), 0xa5, size);
}

static void release(void *user, void *block, size_t size) {
    ((Ledger *)user)->bytes -= size;
    SDL_aligned_free(block);
}

sand_Allocator ledger_allocator(Ledger *ledger) {
    return (sand_Allocator){allocate, release, ledger};
}
