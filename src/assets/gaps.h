// Sharing out a table in ranges. Its gaps are sorted, and touch neither each other nor the table's end, so there
// are never more of them than ranges in use.
#pragma once

#include "assets/assets.h"

// The first gap that fits, or else the table's end. The table must have room for the range before it is taken.
Range sand_gaps_find(const Gaps *gaps, size_t table_count, uint32_t count);

// `range` must be the last one found.
void sand_gaps_take(Gaps *gaps, size_t *table_count, Range range);

// `gaps` must have the capacity for a gap for each range in use.
void sand_gaps_give_back(Gaps *gaps, size_t *table_count, Range range);

static inline uint32_t range_end(Range range) {
    return range.first + range.count;
}
