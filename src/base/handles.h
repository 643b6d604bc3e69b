// Hands out slot indices with generations, so that a stale handle is told from a live one.
#pragma once

#include "base/memory.h"

typedef struct HandleSlot {
    uint32_t generation; // Odd while a handle names the slot, so that no live handle is zero.
    uint32_t next_free;  // The next free index plus one.
} HandleSlot;

// Zeroed is empty. The owner keeps its items in an array of its own, by the same index.
typedef struct Handles {
    ARRAY(HandleSlot) slots;
    uint32_t first_free; // An index plus one, or 0.
} Handles;

// The index is at most the old `slots.count`, so an owner can make room for its item beforehand.
sand_Status sand_handles_acquire(Handles *handles, Memory *memory, uint32_t *index, uint32_t *generation);

// Makes the slot's handle stale. The slot stays taken until it is recycled.
void sand_handles_retire(Handles *handles, uint32_t index);
void sand_handles_recycle(Handles *handles, uint32_t index);

// Has the free slots handed out from the lowest up, as new ones would be.
void sand_handles_sort_free(Handles *handles);
void sand_handles_free(Handles *handles, Memory *memory);

static inline bool sand_handles_live(const Handles *handles, uint32_t index, uint32_t generation) {
    return index < handles->slots.count && handles->slots.items[index].generation == generation && (generation & 1);
}

// For any of the public handle types.
#define HANDLE_LIVE(handles, handle) sand_handles_live(handles, (handle).index, (handle).generation)
#define HANDLE_NULL(handle) ((handle).index == 0 && (handle).generation == 0)
