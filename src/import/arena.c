#include "import/arena.h"

#include "base/error.h"

#include <string.h>

// The items follow it.
typedef struct ArenaBlock {
    struct ArenaBlock *previous;
    size_t size;
} ArenaBlock;

void *sand_arena_allocate(Arena *arena, size_t count, size_t item_size) {
    if (count > SIZE_MAX / 2 / item_size) {
        sand_set_error("out of memory: cannot allocate %zu items", count);
        return NULL;
    }
    const size_t size = sizeof(ArenaBlock) + count * item_size;
    ArenaBlock *block = sand_allocate(arena->memory, size);
    if (!block) {
        return NULL;
    }
    *block = (ArenaBlock){.previous = arena->last, .size = size};
    arena->last = block;
    return block + 1;
}

void *sand_arena_allocate_zeroed(Arena *arena, size_t count, size_t item_size) {
    void *items = sand_arena_allocate(arena, count, item_size);
    return items ? memset(items, 0, count * item_size) : NULL;
}

char *sand_arena_text(Arena *arena, const char *text) {
    char *copy = sand_arena_allocate(arena, strlen(text) + 1, 1);
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

void sand_arena_free(Arena *arena) {
    while (arena->last) {
        ArenaBlock *block = arena->last;
        arena->last = block->previous;
        sand_release(arena->memory, block, block->size);
    }
}
