#include "assets/gaps.h"

#include <SDL3/SDL_assert.h>

// The index of the first gap that starts at or after `place`.
static size_t first_gap_from(const Gaps *gaps, uint32_t place) {
    size_t index = 0;
    while (index < gaps->count && gaps->items[index].first < place) {
        index++;
    }
    return index;
}

static Range remove_gap(Gaps *gaps, size_t index) {
    const Range gap = gaps->items[index];
    gaps->count--;
    memmove(&gaps->items[index], &gaps->items[index + 1], (gaps->count - index) * sizeof(Range));
    return gap;
}

static void insert_gap(Gaps *gaps, size_t index, Range gap) {
    SDL_assert(gaps->count < gaps->capacity);
    memmove(&gaps->items[index + 1], &gaps->items[index], (gaps->count - index) * sizeof(Range));
    gaps->items[index] = gap;
    gaps->count++;
}

Range sand_gaps_find(const Gaps *gaps, size_t table_count, uint32_t count) {
    for (size_t i = 0; i < gaps->count; i++) {
        if (gaps->items[i].count >= count) {
            return (Range){gaps->items[i].first, count};
        }
    }
    return (Range){(uint32_t)table_count, count};
}

void sand_gaps_take(Gaps *gaps, size_t *table_count, Range range) {
    if (range.first == *table_count) {
        *table_count = range_end(range);
        return;
    }
    const size_t index = first_gap_from(gaps, range.first);
    gaps->items[index].first += range.count;
    gaps->items[index].count -= range.count;
    if (gaps->items[index].count == 0) {
        remove_gap(gaps, index);
    }
}

void sand_gaps_give_back(Gaps *gaps, size_t *table_count, Range range) {
    size_t index = first_gap_from(gaps, range.first);
    if (index < gaps->count && gaps->items[index].first == range_end(range)) {
        range.count += remove_gap(gaps, index).count;
    }
    if (index > 0 && range_end(gaps->items[index - 1]) == range.first) {
        const Range before = remove_gap(gaps, --index);
        range = (Range){before.first, before.count + range.count};
    }
    if (range_end(range) == *table_count) {
        *table_count = range.first;
    } else {
        insert_gap(gaps, index, range);
    }
}
