// The default job system, and running work on whichever one a renderer has.
#pragma once

#include "base/memory.h"

#include <stdatomic.h>
#include <string.h>

typedef struct ThreadPool ThreadPool;

// Starts `thread_count` - 1 threads: the caller is worker 0.
sand_Status sand_pool_create(Memory *memory, uint32_t thread_count, ThreadPool **pool);
void sand_pool_destroy(ThreadPool *pool, Memory *memory);
sand_Jobs sand_pool_jobs(ThreadPool *pool);

// Returns when every task has finished. A single task runs here, without waking anyone.
static inline void sand_run(const sand_Jobs *jobs, sand_Task *task, void *context, uint32_t count) {
    if (count == 1) {
        task(context, 0, 0);
    } else if (count > 1) {
        jobs->run(jobs->user, task, context, count);
    }
}

// A range of items, split so that each task is worth waking a thread for.
typedef struct Chunks {
    uint32_t item_count, chunk_count;
} Chunks;

enum { MAX_CHUNKS = 64, MIN_CHUNK_ITEMS = 2048 };

static inline Chunks sand_chunks(size_t item_count) {
    const size_t count = (item_count + MIN_CHUNK_ITEMS - 1) / MIN_CHUNK_ITEMS;
    return (Chunks){(uint32_t)item_count, count < MAX_CHUNKS ? (uint32_t)count : MAX_CHUNKS};
}

// For the passes over a game's objects. Once the threads are worth waking at all, each gets the same few chunks.
enum { MAX_FINE_CHUNKS = 256, FINE_CHUNK_ITEMS = 256, CHUNKS_PER_WORKER = 4 };

static inline Chunks sand_fine_chunks(const sand_Jobs *jobs, size_t item_count) {
    const size_t worth = item_count <= MIN_CHUNK_ITEMS ? item_count > 0 : item_count / FINE_CHUNK_ITEMS;
    const uint32_t wanted = CHUNKS_PER_WORKER * jobs->worker_count;
    const uint32_t most = wanted < MAX_FINE_CHUNKS ? wanted : MAX_FINE_CHUNKS;
    return (Chunks){(uint32_t)item_count, worth < most ? (uint32_t)worth : most};
}

// Turns what each chunk has counted into where it starts writing, from `first` on. Returns where the last one ends.
static inline uint32_t sand_allot(Chunks chunks, uint32_t *counts, uint32_t first) {
    for (uint32_t chunk = 0; chunk < chunks.chunk_count; chunk++) {
        const uint32_t count = counts[chunk];
        counts[chunk] = first;
        first += count;
    }
    return first;
}

// A chunk ends where the next begins.
static inline uint32_t sand_chunk_start(Chunks chunks, uint32_t chunk) {
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): there is no chunk to ask about when there are none.
    return (uint32_t)((uint64_t)chunks.item_count * chunk / chunks.chunk_count);
}

// For a pass that keeps only some items: each chunk has written `counts` of them from its own start on. Moves them
// together, and returns their number.
static inline size_t sand_close_gaps(Chunks chunks, const uint32_t *counts, void *items, size_t item_size) {
    char *bytes = items;
    size_t total = 0;
    for (uint32_t chunk = 0; chunk < chunks.chunk_count; total += counts[chunk++]) {
        memmove(bytes + total * item_size, bytes + sand_chunk_start(chunks, chunk) * item_size,
                counts[chunk] * item_size);
    }
    return total;
}

// A contest between tasks, which the greatest bid wins in whatever order they come. A losing one writes nothing.
static inline void sand_bid(_Atomic uint64_t *highest, uint64_t bid) {
    uint64_t seen = atomic_load_explicit(highest, memory_order_relaxed);
    while (seen < bid && !atomic_compare_exchange_weak(highest, &seen, bid)) {
    }
}
