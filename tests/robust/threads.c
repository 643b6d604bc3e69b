// Renderers on different threads share nothing, from their creation to their end.
#include "robust/host.h"
#include "support/rig.h"

#include <SDL3/SDL_thread.h>

enum { THREADS = 2, SPOILED_STEPS = 60 };

typedef struct Run {
    uint32_t seed;
    Host host;
    uint32_t digest; // Of every status, message and picture.
    uint32_t failures;
} Run;

static int play(void *argument) {
    Run *run = argument;
    const sand_RendererDesc desc = rig_renderer_desc(SAND_BACKEND_CPU);
    if (sand_create_renderer(&desc, &run->host.renderer) != SAND_OK) {
        return 1;
    }
    Random random = random_seeded(run->seed);
    const uint32_t count = call_count();
    for (uint32_t i = 0; i < count + SPOILED_STEPS; i++) {
        const Call *call = i < count ? call_numbered(i) : any_call(&random);
        const sand_Status status = make_call(&run->host, call, 1000 * run->seed + i, i < count ? 0 : 10);
        const char *message = status == SAND_OK ? "" : sand_error_message();
        run->failures += status != SAND_OK;
        run->digest = SDL_crc32(run->digest, message, strlen(message));
        run->digest = SDL_crc32(run->digest, run->host.picture, call->draws ? sizeof run->host.picture : 0);
    }
    sand_destroy_renderer(run->host.renderer);
    return 0;
}

static void two_renderers_live_at_once_as_each_would_alone(Rig *rig) {
    (void)rig;
    Run *together = POOL_ARRAY(Run, THREADS);
    SDL_Thread *threads[THREADS];
    int statuses[THREADS];
    for (uint32_t i = 0; i < THREADS; i++) {
        together[i].seed = i;
        threads[i] = SDL_CreateThread(play, "host", &together[i]);
        statuses[i] = -1;
    }
    for (uint32_t i = 0; i < THREADS; i++) {
        SDL_WaitThread(threads[i], &statuses[i]);
    }
    for (uint32_t i = 0; i < THREADS; i++) {
        Run *alone = POOL_ARRAY(Run, 1);
        alone->seed = i;
        assert_int_equal(statuses[i], 0);
        assert_int_equal(play(alone), 0);
        assert_uint_in_range(alone->failures, 1, SPOILED_STEPS - 1);
        assert_int_equal(together[i].digest, alone->digest);
    }
    assert_int_not_equal(together[0].digest, together[1].digest);
}

int main(void) {
    const struct CMUnitTest tests[] = {ON_CPU(two_renderers_live_at_once_as_each_would_alone)};
    return RUN_RIG_TESTS(tests);
}
