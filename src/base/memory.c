#include "base/memory.h"

#include "base/error.h"

#include <SDL3/SDL_stdinc.h>
#include <string.h>

enum { ALIGNMENT = 64, SNUG_SLACK = 1024 };

// Stands for every ARRAY type, so the compiler must not assume that it is none of them.
typedef struct __attribute__((may_alias)) AnyArray {
    char *items;
    size_t count, capacity;
} AnyArray;

static void *allocate_with_sdl(void *user, size_t size) {
    (void)user;
    return SDL_aligned_alloc(ALIGNMENT, size);
}

static void release_with_sdl(void *user, void *block, size_t size) {
    (void)user;
    (void)size;
    SDL_aligned_free(block);
}

sand_Allocator sand_sdl_allocator(void) {
    return (sand_Allocator){.allocate = allocate_with_sdl, .release = release_with_sdl};
}

void *sand_allocate(Memory *memory, size_t size) {
    void *block = memory->allocator.allocate(memory->allocator.user, size);
    memory->allocations++;
    if (!block) {
        sand_set_error("out of memory: cannot allocate %zu bytes", size);
        return NULL;
    }
    memory->bytes += size;
    memory->peak_bytes = SDL_max(memory->peak_bytes, memory->bytes);
    return block;
}

void sand_release(Memory *memory, void *block, size_t size) {
    if (block) {
        memory->bytes -= size;
        memory->allocator.release(memory->allocator.user, block, size);
    }
}

static sand_Status grow(Memory *memory, AnyArray *any, size_t item_size, size_t wanted, size_t capacity) {
    if (wanted > SIZE_MAX / 2 / item_size) {
        return FAIL(SAND_ERROR_OUT_OF_MEMORY, "out of memory: cannot allocate %zu items", wanted);
    }
    char *items = sand_allocate(memory, capacity * item_size);
    if (!items) {
        return SAND_ERROR_OUT_OF_MEMORY;
    }
    if (any->count > 0) {
        memcpy(items, any->items, any->count * item_size);
    }
    sand_release(memory, any->items, any->capacity * item_size);
    any->items = items;
    any->capacity = capacity;
    return SAND_OK;
}

// The slack absorbs the small swings from frame to frame; the factor keeps pushing linear.
sand_Status sand_array_reserve(Memory *memory, void *array, size_t item_size, size_t wanted) {
    AnyArray *any = array;
    if (wanted <= any->capacity) {
        return SAND_OK;
    }
    return grow(memory, any, item_size, wanted, SDL_max(wanted + wanted / 8, any->capacity + any->capacity / 2));
}

sand_Status sand_array_reserve_snug(Memory *memory, void *array, size_t item_size, size_t wanted) {
    AnyArray *any = array;
    if (wanted <= any->capacity) {
        return SAND_OK;
    }
    return grow(memory, any, item_size, wanted, wanted + SDL_max(wanted / 32, SDL_min(wanted / 2, SNUG_SLACK)));
}

sand_Status sand_array_resize(Memory *memory, void *array, size_t item_size, size_t wanted) {
    TRY(sand_array_reserve(memory, array, item_size, wanted));
    ((AnyArray *)array)->count = wanted;
    return SAND_OK;
}

sand_Status sand_array_resize_zeroed(Memory *memory, void *array, size_t item_size, size_t wanted) {
    AnyArray *any = array;
    const size_t kept = any->count;
    TRY(sand_array_resize(memory, array, item_size, wanted));
    if (wanted > kept) {
        memset(any->items + kept * item_size, 0, (wanted - kept) * item_size);
    }
    return SAND_OK;
}

sand_Status sand_array_resize_grid(Memory *memory, void *array, size_t item_size, size_t wanted) {
    TRY(sand_array_reserve_snug(memory, array, item_size, wanted));
    return sand_array_resize_zeroed(memory, array, item_size, wanted);
}

void sand_array_free(Memory *memory, void *array, size_t item_size) {
    AnyArray *any = array;
    sand_release(memory, any->items, any->capacity * item_size);
    *any = (AnyArray){0};
}
