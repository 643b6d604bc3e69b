// A stable sort in linear time, with no allocation of its own.
#pragma once

#include "base/maths.h"
#include "base/memory.h"

typedef struct SortItem {
    uint64_t key;
    uint32_t value;
} SortItem;

// Zeroed is empty.
typedef struct Sorter {
    SortItem *items;
    size_t count;
    ARRAY(SortItem) storage;
} Sorter;

// Empties the sorter, and makes room for `capacity` calls of sand_sorter_add().
sand_Status sand_sorter_begin(Sorter *sorter, Memory *memory, size_t capacity);

// Empties it, and keeps the room that it has.
static inline void sand_sorter_clear(Sorter *sorter) {
    sorter->items = sorter->storage.items;
    sorter->count = 0;
}

static inline void sand_sorter_add(Sorter *sorter, uint64_t key, uint32_t value) {
    sorter->items[sorter->count++] = (SortItem){key, value};
}

// Leaves `items` in rising order of key.
void sand_sorter_sort(Sorter *sorter);
void sand_sorter_free(Sorter *sorter, Memory *memory);

// In items that each begin with a rising 64-bit key: the first index whose key is not below `key`, or the count.
static inline size_t sand_search_keys(const void *items, size_t count, size_t item_size, uint64_t key) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (*(const uint64_t *)((const char *)items + middle * item_size) < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// A key that rises as the float does.
static inline uint32_t sand_float_key(float x) {
    const uint32_t bits = float_to_bits(x);
    return bits >> 31 ? ~bits : bits | 0x80000000u;
}
