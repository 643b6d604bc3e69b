#include "frame/objects/level_memory.h"

#include "base/error.h"
#include "base/jobs.h"
#include "frame/objects/detail.h"
#include "frame/objects/roll.h"

typedef struct Renumbering {
    LevelMemory *levels;
    const Sighted *sighted;
    uint32_t first;
    Chunks chunks; // From there on.
} Renumbering;

static void carry_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    const Renumbering *renumbering = context;
    const LevelMemory *levels = renumbering->levels;
    const Roll roll = ROLL(&levels->keys, levels->scenery_count);
    const uint32_t start = sand_chunk_start(renumbering->chunks, chunk);
    const uint32_t end = sand_chunk_start(renumbering->chunks, chunk + 1);
    uint32_t old = sand_roll_search(&roll, sand_sighted_name(renumbering->sighted, renumbering->first + start));
    for (uint32_t i = start; i < end; i++) {
        const Name name = sand_sighted_name(renumbering->sighted, renumbering->first + i);
        levels->carried.items[i] = sand_roll_advance(&roll, name, &old) ? levels->levels.items[old] : NO_LEVEL;
    }
}

static void store_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    const Renumbering *renumbering = context;
    const LevelMemory *levels = renumbering->levels;
    const uint32_t start = sand_chunk_start(renumbering->chunks, chunk);
    const uint32_t end = sand_chunk_start(renumbering->chunks, chunk + 1);
    memcpy(&levels->levels.items[renumbering->first + start], &levels->carried.items[start], end - start);
    for (uint32_t i = renumbering->first + start; i < renumbering->first + end; i++) {
        levels->keys.items[i] = sand_sighting_key(renumbering->sighted, i);
    }
}

// Scenery that has only been amended keeps its indices, and is left alone.
sand_Status sand_levels_follow(LevelMemory *levels, const World *world, const Sighted *sighted) {
    if (levels->serial == sighted->serial) {
        return SAND_OK;
    }
    const uint32_t count = sand_sighted_count(sighted);
    const uint32_t kept = levels->serial >= sighted->scenery_serial ? levels->scenery_count : 0;
    TRY(ARRAY_RESERVE(world->memory, &levels->keys, count));
    TRY(ARRAY_RESERVE(world->memory, &levels->levels, count));
    TRY(ARRAY_RESERVE(world->memory, &levels->carried, count));
    Renumbering renumbering = {levels, sighted, kept, sand_fine_chunks(world->jobs, count - kept)};
    sand_run(world->jobs, carry_chunk, &renumbering, renumbering.chunks.chunk_count);
    sand_run(world->jobs, store_chunk, &renumbering, renumbering.chunks.chunk_count);
    levels->keys.count = levels->levels.count = count;
    levels->scenery_count = (uint32_t)sighted->scenery_count;
    levels->serial = sighted->serial;
    return SAND_OK;
}

void sand_levels_forget(LevelMemory *levels) {
    levels->keys.count = levels->levels.count = 0;
    levels->scenery_count = 0;
    levels->serial = 0;
}

void sand_levels_free(LevelMemory *levels, Memory *memory) {
    ARRAY_FREE(memory, &levels->keys);
    ARRAY_FREE(memory, &levels->levels);
    ARRAY_FREE(memory, &levels->carried);
}
