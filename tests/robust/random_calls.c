// Calls in a random order, many with spoiled arguments or too little memory. A twin is given only those that
// succeed, and must draw the same bytes: so a call that fails has changed nothing.
//
// SAND_SEEDS=FIRST:LAST in the environment runs other seeds, and SAND_SOAK_GPU=1 runs them on the GPU.
#include "robust/host.h"
#include "support/ledger.h"
#include "support/rig.h"
#include <SDL3/SDL.h>

enum { STEPS = 2000 };

typedef struct Twins {
    Host abused, spared;
    Ledger ledger;
    uint32_t failures, pictures;
} Twins;

static void check_failure(const Call *call, sand_Status status) {
    const char *message = sand_error_message();
    if (status == SAND_ERROR_DEVICE || status == SAND_ERROR_DEVICE_LOST || !message[0] || strchr(message, '\n')) {
        fail_msg("%s: %s, with the message \"%s\"", call->name, sand_status_name(status), message);
    }
}

static void step(Twins *twins, const Call *call, uint32_t seed, uint32_t malice) {
    SDL_ClearError();
    const sand_Status status = make_call(&twins->abused, call, seed, malice);
    if (status != SAND_OK) {
        check_failure(call, status);
        twins->failures++;
    }
    // A frame that fails does change its view, which then has nothing to pick.
    if (status != SAND_OK && !call->draws) {
        return;
    }
    if (make_call(&twins->spared, call, seed, malice) != status) {
        fail_msg("%s: the twins disagree: %s", call->name, sand_error_message());
    }
    if (status == SAND_OK && call->draws) {
        assert_images_equal(host_picture(&twins->abused), host_picture(&twins->spared));
        twins->pictures++;
    }
}

static void play(uint32_t seed, sand_Backend backend) {
    Twins *twins = POOL_ARRAY(Twins, 1);
    twins->ledger.refused_call = UINT64_MAX;
    sand_RendererDesc desc = rig_renderer_desc(backend);
    desc.threads = 1;
    assert_ok(sand_create_renderer(&desc, &twins->spared.renderer));
    desc.allocator = ledger_allocator(&twins->ledger);
    assert_ok(sand_create_renderer(&desc, &twins->abused.renderer));

    static const uint32_t malices[] = {0, 0, 3, 10, 10, 30, 30, 100};
    Random random = random_seeded(seed);
    const uint32_t count = call_count();
    for (uint32_t i = 0; i < STEPS; i++) {
        // First a world is made, in good order.
        const bool orderly = i < count;
        const Call *call = orderly ? call_numbered(i) : any_call(&random);
        const uint32_t malice = orderly ? 0 : malices[random_below(&random, SDL_arraysize(malices))];
        const bool starved = !orderly && !call->draws && random_one_in(&random, 4);
        twins->ledger.refused_call = starved ? twins->ledger.calls + random_below(&random, 4) : UINT64_MAX;
        name_case("seed %u step %u %s", seed, i, call->name);
        step(twins, call, seed * STEPS + i, malice);
    }
    assert_uint_in_range(twins->failures, STEPS / 10, STEPS * 3 / 4);
    assert_true(twins->pictures > 0);
    sand_destroy_renderer(twins->spared.renderer);
    sand_destroy_renderer(twins->abused.renderer);
    assert_int_equal(twins->ledger.bytes, 0);
}

static void a_call_that_fails_changes_nothing(Rig *rig) {
    (void)rig;
    unsigned first = 1;
    unsigned last = 1;
    const char *seeds = SDL_getenv("SAND_SEEDS");
    assert_true(!seeds || SDL_sscanf(seeds, "%u:%u", &first, &last) == 2);
    for (uint32_t seed = first; seed <= last; seed++) {
        play(seed, SDL_getenv("SAND_SOAK_GPU") ? SAND_BACKEND_GPU : SAND_BACKEND_CPU);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {ON_CPU(a_call_that_fails_changes_nothing)};
    return RUN_RIG_TESTS(tests);
}
