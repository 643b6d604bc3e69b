#include "base/jobs.h"
#include "support/random.h"
#include "support/test.h"

#include <SDL3/SDL_timer.h>
#include <stdatomic.h>

enum { MOST_TASKS = 200, MOST_WORKERS = 9 };

// The counts are plain, so that the thread sanitiser checks the ordering that a run promises.
typedef struct Tally {
    uint32_t by_task[MOST_TASKS], by_worker[MOST_WORKERS];
} Tally;

static void count_task(void *context, uint32_t index, uint32_t worker) {
    Tally *tally = context;
    tally->by_task[index]++;
    tally->by_worker[worker]++;
}

static void check_run(const sand_Jobs *jobs, uint32_t count) {
    Tally tally = {0};
    sand_run(jobs, count_task, &tally, count);
    for (uint32_t i = 0; i < MOST_TASKS; i++) {
        assert_int_equal(tally.by_task[i], i < count);
    }
    uint32_t total = 0;
    for (uint32_t worker = 0; worker < jobs->worker_count; worker++) {
        total += tally.by_worker[worker];
    }
    assert_int_equal(total, count);
}

static void every_task_runs_once(void **state) {
    (void)state;
    Memory memory = {.allocator = sand_sdl_allocator()};
    Random random = random_seeded(1);
    for (uint32_t threads = 1; threads <= MOST_WORKERS; threads += threads / 2 + 1) {
        ThreadPool *pool = NULL;
        assert_ok(sand_pool_create(&memory, threads, &pool));
        const sand_Jobs jobs = sand_pool_jobs(pool);
        assert_int_equal(jobs.worker_count, threads);
        for (int round = 0; round < 300; round++) {
            check_run(&jobs, random_below(&random, round % 2 ? 4 : MOST_TASKS));
        }
        sand_pool_destroy(pool, &memory);
    }
    assert_int_equal(memory.bytes, 0);
}

typedef struct Meeting {
    atomic_uint arrived;
    Tally tally;
} Meeting;

// Returns only once every worker is inside a task.
static void meet(void *context, uint32_t index, uint32_t worker) {
    Meeting *meeting = context;
    count_task(&meeting->tally, index, worker);
    atomic_fetch_add(&meeting->arrived, 1);
    while (atomic_load(&meeting->arrived) < MOST_WORKERS) {
        SDL_Delay(1);
    }
}

static void sleeping_workers_all_wake(void **state) {
    (void)state;
    Memory memory = {.allocator = sand_sdl_allocator()};
    ThreadPool *pool = NULL;
    assert_ok(sand_pool_create(&memory, MOST_WORKERS, &pool));
    const sand_Jobs jobs = sand_pool_jobs(pool);
    for (int round = 0; round < 10; round++) {
        Meeting meeting = {0};
        SDL_Delay(2);
        sand_run(&jobs, meet, &meeting, MOST_WORKERS);
        for (uint32_t worker = 0; worker < MOST_WORKERS; worker++) {
            assert_int_equal(meeting.tally.by_worker[worker], 1);
        }
    }
    sand_pool_destroy(pool, &memory);
}

static void chunks_cover_their_items(void **state) {
    (void)state;
    const uint32_t counts[] = {1, MIN_CHUNK_ITEMS, MIN_CHUNK_ITEMS + 1, 1000003, UINT32_MAX};
    assert_int_equal(sand_chunks(0).chunk_count, 0);
    for (size_t i = 0; i < SDL_arraysize(counts); i++) {
        const Chunks chunks = sand_chunks(counts[i]);
        assert_true(chunks.chunk_count <= MAX_CHUNKS);
        assert_int_equal(sand_chunk_start(chunks, 0), 0);
        assert_int_equal(sand_chunk_start(chunks, chunks.chunk_count), counts[i]);
        for (uint32_t chunk = 0; chunk < chunks.chunk_count; chunk++) {
            assert_true(sand_chunk_start(chunks, chunk) < sand_chunk_start(chunks, chunk + 1));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_task_runs_once),
        cmocka_unit_test(sleeping_workers_all_wake),
        cmocka_unit_test(chunks_cover_their_items),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
