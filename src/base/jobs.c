#include "base/jobs.h"

#include "base/error.h"

#include <SDL3/SDL.h>
#include <sandtable/renderer.h>
#include <stdatomic.h>

// A frame's runs follow each other within microseconds, and a sleeping thread takes far longer than that to wake.
#define SPIN_NANOSECONDS 200000

// Waking a thread costs a system call, so each wakes only a few, which wake the next.
enum { WAKES_EACH = 4, CACHE_LINE = 64 };

// Each worker starts on its own share of a run's tasks. So when runs go over the same items, it finds in its cache
// what it wrote in the last. Then it takes from the far ends of the others' shares.
typedef struct Worker {
    _Alignas(CACHE_LINE) _Atomic uint64_t share; // Its next task, and above that the end.
    atomic_bool asleep;
    SDL_Semaphore *alarm;
    ThreadPool *pool;
    SDL_Thread *thread;
    uint32_t number;
    uint32_t last_run;
} Worker;

struct ThreadPool {
    // Read only by a thread that holds a task of the run, which keeps the run from ending.
    sand_Task *task;
    void *context;

    uint32_t thread_count;
    atomic_uint runs, hands; // So far, and how many workers have a share of the last.
    atomic_bool stopping;
    _Alignas(CACHE_LINE) atomic_uint unfinished;
    Worker workers[SAND_MAX_THREADS];
};

static bool has_work(const Worker *worker) {
    ThreadPool *pool = worker->pool;
    return (atomic_load(&pool->runs) != worker->last_run && worker->number < atomic_load(&pool->hands)) ||
           atomic_load(&pool->stopping);
}

static bool is_finished(const Worker *worker) {
    return atomic_load(&worker->pool->unfinished) == 0;
}

// Whoever clears `asleep` for another owes it one signal.
static void wait_until(Worker *worker, bool (*ready)(const Worker *)) {
    const uint64_t deadline = SDL_GetTicksNS() + SPIN_NANOSECONDS;
    while (!ready(worker)) {
        if (SDL_GetTicksNS() < deadline) {
            SDL_CPUPauseInstruction();
            continue;
        }
        atomic_store(&worker->asleep, true);
        if (!ready(worker) || !atomic_exchange(&worker->asleep, false)) {
            SDL_WaitSemaphore(worker->alarm);
        }
    }
}

static void wake(Worker *worker) {
    if (atomic_load(&worker->asleep) && atomic_exchange(&worker->asleep, false)) {
        SDL_SignalSemaphore(worker->alarm);
    }
}

static bool claim(Worker *owner, bool from_end, uint32_t *task) {
    uint64_t share = atomic_load(&owner->share);
    while ((uint32_t)share < share >> 32) {
        if (atomic_compare_exchange_weak(&owner->share, &share, from_end ? share - (1ull << 32) : share + 1)) {
            *task = from_end ? (uint32_t)(share >> 32) - 1 : (uint32_t)share;
            return true;
        }
    }
    return false;
}

static void work(Worker *worker) {
    ThreadPool *pool = worker->pool;
    worker->last_run = atomic_load(&pool->runs);
    const uint32_t hands = atomic_load(&pool->hands);
    for (uint32_t i = WAKES_EACH * worker->number + 1; i <= WAKES_EACH * (worker->number + 1) && i < hands; i++) {
        wake(&pool->workers[i]);
    }
    uint32_t done = 0;
    for (uint32_t i = 0; i < hands; i++) {
        for (uint32_t task; claim(&pool->workers[(worker->number + i) % hands], i > 0, &task); done++) {
            pool->task(pool->context, task, worker->number);
        }
    }
    if (done > 0 && atomic_fetch_sub(&pool->unfinished, done) == done) {
        wake(&pool->workers[0]);
    }
}

static int worker_main(void *argument) {
    Worker *worker = argument;
    for (wait_until(worker, has_work); !atomic_load(&worker->pool->stopping); wait_until(worker, has_work)) {
        work(worker);
    }
    return 0;
}

static void run(void *user, sand_Task *task, void *context, uint32_t count) {
    ThreadPool *pool = user;
    const Chunks shares = {count, SDL_min(count, pool->thread_count)};
    pool->task = task;
    pool->context = context;
    atomic_store(&pool->unfinished, count);
    for (uint32_t i = 0; i < shares.chunk_count; i++) {
        const uint64_t share = (uint64_t)sand_chunk_start(shares, i + 1) << 32 | sand_chunk_start(shares, i);
        atomic_store_explicit(&pool->workers[i].share, share, memory_order_release);
    }
    atomic_store(&pool->hands, shares.chunk_count);
    atomic_fetch_add(&pool->runs, 1);
    work(&pool->workers[0]);
    wait_until(&pool->workers[0], is_finished);
}

static bool start_threads(ThreadPool *pool) {
    for (uint32_t i = 0; i < pool->thread_count; i++) {
        Worker *worker = &pool->workers[i];
        worker->pool = pool;
        worker->number = i;
        worker->alarm = SDL_CreateSemaphore(0);
        if (worker->alarm && i > 0) {
            worker->thread = SDL_CreateThread(worker_main, "sandtable", worker);
        }
        if (!worker->alarm || (i > 0 && !worker->thread)) {
            return false;
        }
    }
    return true;
}

sand_Status sand_pool_create(Memory *memory, uint32_t thread_count, ThreadPool **pool) {
    ThreadPool *created = sand_allocate(memory, sizeof *created);
    if (!created) {
        return SAND_ERROR_OUT_OF_MEMORY;
    }
    *created = (ThreadPool){.thread_count = thread_count};
    if (!start_threads(created)) {
        sand_set_error("cannot start %u threads: %s", thread_count, SDL_GetError());
        sand_pool_destroy(created, memory);
        return SAND_ERROR_OUT_OF_MEMORY;
    }
    *pool = created;
    return SAND_OK;
}

void sand_pool_destroy(ThreadPool *pool, Memory *memory) {
    if (!pool) {
        return;
    }
    atomic_store(&pool->stopping, true);
    for (uint32_t i = 1; i < pool->thread_count; i++) {
        wake(&pool->workers[i]);
    }
    for (uint32_t i = 1; i < pool->thread_count; i++) {
        SDL_WaitThread(pool->workers[i].thread, NULL);
    }
    for (uint32_t i = 0; i < pool->thread_count; i++) {
        SDL_DestroySemaphore(pool->workers[i].alarm);
    }
    sand_release(memory, pool, sizeof *pool);
}

sand_Jobs sand_pool_jobs(ThreadPool *pool) {
    return (sand_Jobs){.run = run, .worker_count = pool->thread_count, .user = pool};
}
