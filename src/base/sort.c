#include "base/sort.h"

// In bits. A wide digit saves passes once the items outnumber its values.
enum { NARROW_DIGIT = 8, WIDEST_DIGIT = 11 };

sand_Status sand_sorter_begin(Sorter *sorter, Memory *memory, size_t capacity) {
    const sand_Status status = ARRAY_RESERVE(memory, &sorter->storage, 2 * capacity);
    sand_sorter_clear(sorter);
    return status;
}

static void sort_by_digit(const SortItem *from, SortItem *to, size_t count, uint32_t shift, uint32_t mask) {
    uint32_t starts[1 << WIDEST_DIGIT];
    memset(starts, 0, (mask + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++) {
        starts[from[i].key >> shift & mask]++;
    }
    for (uint32_t digit = 0, total = 0; digit <= mask; digit++) {
        total += starts[digit];
        starts[digit] = total - starts[digit];
    }
    for (size_t i = 0; i < count; i++) {
        to[starts[from[i].key >> shift & mask]++] = from[i];
    }
}

// A radix sort from the lowest digit up. Each digit starts at a bit in which the keys differ.
void sand_sorter_sort(Sorter *sorter) {
    uint64_t differing = 0;
    bool sorted = true;
    for (size_t i = 1; i < sorter->count; i++) {
        differing |= sorter->items[i].key ^ sorter->items[i - 1].key;
        sorted &= sorter->items[i].key >= sorter->items[i - 1].key;
    }
    const uint32_t mask = (1u << (sorter->count >> WIDEST_DIGIT ? WIDEST_DIGIT : NARROW_DIGIT)) - 1;
    while (!sorted && differing != 0) {
        const uint32_t shift = (uint32_t)__builtin_ctzll(differing);
        SortItem *front = sorter->storage.items;
        SortItem *other = sorter->items == front ? front + sorter->count : front;
        sort_by_digit(sorter->items, other, sorter->count, shift, mask);
        sorter->items = other;
        differing &= ~((uint64_t)mask << shift);
    }
}

void sand_sorter_free(Sorter *sorter, Memory *memory) {
    ARRAY_FREE(memory, &sorter->storage);
    *sorter = (Sorter){0};
}
