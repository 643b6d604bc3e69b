#include "base/jobs.h"

#include "base/error.h"

#include <SDL3/SDL.h>
#include <sandtable/renderer.h>
#include <stdatomic.h>

// A frame's runs follow each other within microseconds, and a sleeping thread takes far longer than that to wake.
#define SPIN_NANOSECONDS 100000

typedef struct Worker {
    ThreadPool *pool;
    SDL_Thread *thread;
    uint32_t number;
} Worker;

struct ThreadPool {
    // Read only by a thread that holds a task of the run, which keeps the run from ending.
    sand_Task *task;
    void *context;
    uint32_t count;

    atomic_uint unclaimed, unfinished;
    atomic_bool stopping;
    SDL_Mutex *mutex;
    SDL_Condition *changed;
    uint32_t thread_count;
    Worker workers[SAND_MAX_THREADS];
};

static bool has_work(ThreadPool *pool) {
    return atomic_load(&pool->unclaimed) > 0 || atomic_load(&pool->stopping);
}

static bool is_finished(ThreadPool *pool) {
    return atomic_load(&pool->unfinished) == 0;
}

static void wait_until(ThreadPool *pool, bool (*ready)(ThreadPool *)) {
    const uint64_t deadline = SDL_GetTicksNS() + SPIN_NANOSECONDS;
    while (SDL_GetTicksNS() < deadline) {
        if (ready(pool)) {
            return;
        }
        SDL_CPUPauseInstruction();
    }
    SDL_LockMutex(pool->mutex);
    while (!ready(pool)) {
        SDL_WaitCondition(pool->changed, pool->mutex);
    }
    SDL_UnlockMutex(pool->mutex);
}

static void announce(ThreadPool *pool) {
    SDL_LockMutex(pool->mutex);
    SDL_BroadcastCondition(pool->changed);
    SDL_UnlockMutex(pool->mutex);
}

static void work(ThreadPool *pool, uint32_t worker) {
    unsigned left = atomic_load(&pool->unclaimed);
    while (left > 0) {
        if (atomic_compare_exchange_weak(&pool->unclaimed, &left, left - 1)) {
            pool->task(pool->context, pool->count - left, worker);
            if (atomic_fetch_sub(&pool->unfinished, 1) == 1 && worker != 0) {
                announce(pool);
            }
            left = atomic_load(&pool->unclaimed);
        }
    }
}

static int worker_main(void *argument) {
    const Worker *worker = argument;
    while (!atomic_load(&worker->pool->stopping)) {
        work(worker->pool, worker->number);
        wait_until(worker->pool, has_work);
    }
    return 0;
}

static void run(void *user, sand_Task *task, void *context, uint32_t count) {
    ThreadPool *pool = user;
    pool->task = task;
    pool->context = context;
    pool->count = count;
    atomic_store(&pool->unfinished, count);
    atomic_store(&pool->unclaimed, count);
    announce(pool);
    work(pool, 0);
    wait_until(pool, is_finished);
}

static bool start_threads(ThreadPool *pool) {
    for (uint32_t i = 1; i < pool->thread_count; i++) {
        Worker *worker = &pool->workers[i];
        *worker = (Worker){.pool = pool, .number = i};
        worker->thread = SDL_CreateThread(worker_main, "sandtable", worker);
        if (!worker->thread) {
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
    created->mutex = SDL_CreateMutex();
    created->changed = SDL_CreateCondition();
    if (!created->mutex || !created->changed || !start_threads(created)) {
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
    announce(pool);
    for (uint32_t i = 1; i < pool->thread_count; i++) {
        SDL_WaitThread(pool->workers[i].thread, NULL);
    }
    SDL_DestroyCondition(pool->changed);
    SDL_DestroyMutex(pool->mutex);
    sand_release(memory, pool, sizeof *pool);
}

sand_Jobs sand_pool_jobs(ThreadPool *pool) {
    return (sand_Jobs){.run = run, .worker_count = pool->thread_count, .user = pool};
}
