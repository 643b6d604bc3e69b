// Counted allocation and growable arrays. Not for worker threads: reserve first, then run the tasks.
#pragma once

#include <sandtable/base.h>

typedef struct Memory {
    sand_Allocator allocator;
    size_t bytes, peak_bytes;
    uint64_t allocations;
} Memory;

sand_Allocator sand_sdl_allocator(void);

// Uninitialised and aligned to 64 bytes. Sets the error message when it returns null.
void *sand_allocate(Memory *memory, size_t size);
void sand_release(Memory *memory, void *block, size_t size);

// Zeroed is empty. An array never shrinks, so a steady frame allocates nothing.
#define ARRAY(Type)                                                                                                \
    struct {                                                                                                       \
        Type *items;                                                                                               \
        size_t count, capacity;                                                                                    \
    }

// These three return a sand_Status. They keep the first `count` items, and leave new ones uninitialised.
#define ARRAY_RESERVE(memory, array, wanted) sand_array_reserve(memory, array, sizeof(*(array)->items), wanted)
#define ARRAY_RESIZE(memory, array, wanted) sand_array_resize(memory, array, sizeof(*(array)->items), wanted)
#define ARRAY_PUSH(memory, array, ...)                                                                             \
    (ARRAY_RESERVE(memory, array, (array)->count + 1) == SAND_OK                                                   \
         ? ((array)->items[(array)->count++] = (__VA_ARGS__), SAND_OK)                                             \
         : SAND_ERROR_OUT_OF_MEMORY)

// Like ARRAY_RESERVE, but a long array gets only 3% to spare. For those that have an item for every unit or cell.
#define ARRAY_RESERVE_SNUG(memory, array, wanted)                                                                  \
    sand_array_reserve_snug(memory, array, sizeof(*(array)->items), wanted)

// Like ARRAY_RESIZE, but new items are zeroed.
#define ARRAY_RESIZE_ZEROED(memory, array, wanted)                                                                 \
    sand_array_resize_zeroed(memory, array, sizeof(*(array)->items), wanted)

// Likewise, and snug. For those that have an item for every cell of a map.
#define ARRAY_RESIZE_GRID(memory, array, wanted)                                                                   \
    sand_array_resize_grid(memory, array, sizeof(*(array)->items), wanted)

#define ARRAY_FREE(memory, array) sand_array_free(memory, array, sizeof(*(array)->items))
#define ARRAY_BYTES(array) ((array)->count * sizeof(*(array)->items))

sand_Status sand_array_reserve(Memory *memory, void *array, size_t item_size, size_t wanted);
sand_Status sand_array_reserve_snug(Memory *memory, void *array, size_t item_size, size_t wanted);
sand_Status sand_array_resize(Memory *memory, void *array, size_t item_size, size_t wanted);
sand_Status sand_array_resize_zeroed(Memory *memory, void *array, size_t item_size, size_t wanted);
sand_Status sand_array_resize_grid(Memory *memory, void *array, size_t item_size, size_t wanted);
void sand_array_free(Memory *memory, void *array, size_t item_size);

#define SWAP(a, b)                                                                                                 \
    do {                                                                                                           \
        const __typeof__(a) swapped = (a);                                                                         \
        (a) = (b);                                                                                                 \
        (b) = swapped;                                                                                             \
    } while (0)
