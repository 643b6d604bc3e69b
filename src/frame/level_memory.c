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

// Scenery that has only been amended keeps its indices, and is left alone.
sand_Status sand_levels_follow(LevelMemory *levels, Memory *memory, const Sighted *sighted) {
    if (levels->serial == sighted->serial) {
        return SAND_OK;
    }
    LevelList *list = &levels->current;
    LevelList *old = &levels->spare;
    const size_t count = sighted->objects.count;
    const size_t old_count = list->keys.count;
    const size_t kept = levels->serial >= sighted->scenery_serial ? list->scenery_count : 0;
    TRY(reserve(list, memory, count));
    TRY(reserve(old, memory, list->keys.capacity));
    for (size_t i = kept; i < old_count; i++) {
        old->keys.items[i] = list->keys.items[i];
        old->levels.items[i] = list->levels.items[i];
    }
    for (size_t i = kept; i < count; i++) {
        list->keys.items[i] = sand_sighting_key(sighted, i);
    }
    carry_over(list, kept, sighted->scenery_count, old, kept, list->scenery_count);
    carry_over(list, sighted->scenery_count, count, old, list->scenery_count, old_count);
    list->keys.count = list->levels.count = count;
    list->scenery_count = sighted->scenery_count;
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
