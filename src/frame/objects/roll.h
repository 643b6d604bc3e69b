// Finding sighted objects again in a list that was made of them earlier.
#pragma once

#include "world/sight_filter.h"

// Each item starts with its sand_sighting_key(). They rise within the scenery, which is first, and within the rest.
typedef struct Roll {
    const void *items;
    size_t stride;
    uint32_t scenery_count, count;
} Roll;

#define ROLL(array, scenery_count)                                                                                 \
    ((Roll){(array)->items, sizeof *(array)->items, scenery_count, (uint32_t)(array)->count})

typedef struct Name {
    uint64_t key;
    bool scenery;
} Name;

static inline const void *sand_roll_item(const Roll *roll, uint32_t index) {
    return (const char *)roll->items + index * roll->stride;
}

// The first index that does not come before the name.
static inline uint32_t sand_roll_search(const Roll *roll, Name name) {
    const uint32_t first = name.scenery ? 0 : roll->scenery_count;
    const uint32_t count = (name.scenery ? roll->scenery_count : roll->count) - first;
    return first +
           (count > 0 ? (uint32_t)sand_search_keys(sand_roll_item(roll, first), count, roll->stride, name.key) : 0);
}

// The same in steps from `index`, for names that come in order. True if that item has the name.
static inline bool sand_roll_advance(const Roll *roll, Name name, uint32_t *index) {
    *index = !name.scenery && *index < roll->scenery_count ? roll->scenery_count : *index;
    for (const uint32_t end = name.scenery ? roll->scenery_count : roll->count; *index < end; ++*index) {
        const uint64_t key = *(const uint64_t *)sand_roll_item(roll, *index);
        if (key >= name.key) {
            return key == name.key;
        }
    }
    return false;
}

static inline Name sand_sighted_name(const Sighted *sighted, uint32_t index) {
    return (Name){sand_sighting_key(sighted, index), index < sighted->scenery_count};
}
