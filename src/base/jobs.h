// The default job system, and running work on whichever one a renderer has.
#pragma once

#include "base/memory.h"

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

// A chunk ends where the next begins.
static inline uint32_t sand_chunk_start(Chunks chunks, uint32_t chunk) {
    return (uint32_t)((uint64_t)chunks.item_count * chunk / chunks.chunk_count);
}
