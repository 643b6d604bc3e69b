#include "frame/level_memory.h"

#include "base/error.h"
#include "frame/detail.h"

// Keys rise within both ranges.
static void carry_over(LevelList *to, size_t first, size_t end, const LevelList *from, size_t old, size_t old_end) {
    for (size_t i = first; i < end; i++) {
        const uint64_t key = to->keys.items[i];
        while (old < old_end && from->keys.items[old] < key) {
            old++;
        }
        to->levels.items[i] = old < old_end && from->keys.items[old] == key ? from->levels.items[old] : NO_LEVEL;
    }
}

static sand_Status reserve(LevelList *list, Memory *memory, size_t count) {
    TRY(ARRAY_RESERVE(memory, &list->keys, count));
    return ARRAY_RESERVE(memory, &list->levels, count);
}

sand_Status sand_levels_follow(LevelMemory *levels, Memory *memory, const Sighted *sighted) {
    if (levels->serial == sighted->serial) {
        return SAND_OK;
    }
    const size_t count = sighted->objects.count;
    const LevelList *from = &levels->current;
    LevelList *to = &levels->spare;
    TRY(reserve(&levels->current, memory, count));
    TRY(reserve(to, memory, count));
    to->keys.count = count;
    to->levels.count = count;
    to->scenery_count = sighted->scenery_count;
    for (size_t i = 0; i < count; i++) {
        to->keys.items[i] = sand_sighting_key(sighted, i);
    }
    carry_over(to, 0, to->scenery_count, from, 0, from->scenery_count);
    carry_over(to, to->scenery_count, count, from, from->scenery_count, from->keys.count);
    SWAP(levels->current, levels->spare);
    levels->serial = sighted->serial;
    return SAND_OK;
}

void sand_levels_forget(LevelMemory *levels) {
    levels->current.keys.count = 0;
    levels->current.levels.count = 0;
    levels->current.scenery_count = 0;
    levels->serial = 0;
}

void sand_levels_free(LevelMemory *levels, Memory *memory) {
    ARRAY_FREE(memory, &levels->current.keys);
    ARRAY_FREE(memory, &levels->current.levels);
    ARRAY_FREE(memory, &levels->spare.keys);
    ARRAY_FREE(memory, &levels->spare.levels);
}
