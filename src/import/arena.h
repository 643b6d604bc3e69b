// Blocks that are freed together, so that a failing parser has one thing to clean up.
#pragma once

#include "base/memory.h"

// Zeroed but for `memory`, it is empty.
typedef struct Arena {
    Memory *memory;
    struct ArenaBlock *last;
} Arena;

// Uninitialised. Sets the error message when it returns null.
void *sand_arena_allocate(Arena *arena, size_t count, size_t item_size);
void *sand_arena_allocate_zeroed(Arena *arena, size_t count, size_t item_size);
char *sand_arena_text(Arena *arena, const char *text); // A copy.
void sand_arena_free(Arena *arena);

// These point `pointer` at `count` new items, and yield a sand_Status.
#define ARENA_NEW(arena, pointer, count)                                                                           \
    ((pointer) = sand_arena_allocate(arena, count, sizeof *(pointer)),                                             \
     (pointer) ? SAND_OK : SAND_ERROR_OUT_OF_MEMORY)
#define ARENA_NEW_ZEROED(arena, pointer, count)                                                                    \
    ((pointer) = sand_arena_allocate_zeroed(arena, count, sizeof *(pointer)),                                      \
     (pointer) ? SAND_OK : SAND_ERROR_OUT_OF_MEMORY)
