#include "base/sort.h"

#include "base/error.h"

sand_Status sand_sorter_begin(Sorter *sorter, Memory *memory, size_t capacity) {
    sorter->count = 0;
    TRY(ARRAY_RESERVE(memory, &sorter->storage, 2 * capacity));
    sorter->items = sorter->storage.items;
    return SAND_OK;
}

static void sort_by_byte(const SortItem *from, SortItem *to, size_t count, uint32_t shift) {
    size_t starts[257] = {0};
    for (size_t i = 0; i < count; i++) {
        starts[(from[i].key >> shift & 255) + 1]++;
    }
    for (size_t byte = 1; byte < 256; byte++) {
        starts[byte] += starts[byte - 1];
    }
    for (size_t i = 0; i < count; i++) {
        to[starts[from[i].key >> shift & 255]++] = from[i];
    }
}

// A radix sort from the lowest byte up, which skips the bytes that all keys share.
void sand_sorter_sort(Sorter *sorter) {
    uint64_t differing = 0;
    for (size_t i = 1; i < sorter->count; i++) {
        differing |= sorter->items[i].key ^ sorter->items[0].key;
    }
    for (uint32_t shift = 0; shift < 64; shift += 8) {
        if (differing >> shift & 255) {
            SortItem *front = sorter->storage.items;
            SortItem *other = sorter->items == front ? front + sorter->count : front;
            sort_by_byte(sorter->items, other, sorter->count, shift);
            sorter->items = other;
        }
    }
}

void sand_sorter_free(Sorter *sorter, Memory *memory) {
    ARRAY_FREE(memory, &sorter->storage);
    *sorter = (Sorter){0};
}
