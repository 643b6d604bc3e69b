// Memory for the programs, which have nothing better to do without it than to say so and exit.
#pragma once

#include <SDL3/SDL_stdinc.h>

// Zeroed. Free it with SDL_free().
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t item_size);
__attribute__((returns_nonnull, format(printf, 1, 2))) char *format_text(const char *format, ...);

// A growable array. Zeroed is empty; free `items` with SDL_free().
#define LIST(Type)                                                                                                 \
    struct {                                                                                                       \
        Type *items;                                                                                               \
        uint32_t count, capacity;                                                                                  \
    }

#define LIST_PUSH(list, ...)                                                                                       \
    do {                                                                                                           \
        if ((list)->count == (list)->capacity) {                                                                   \
            (list)->items = grow_list((list)->items, &(list)->capacity, sizeof(*(list)->items));                   \
        }                                                                                                          \
        (list)->items[(list)->count] = (__VA_ARGS__);                                                              \
        (list)->count++;                                                                                           \
    } while (0)

#define SWAP(a, b)                                                                                                 \
    do {                                                                                                           \
        const __typeof__(a) swapped = (a);                                                                         \
        (a) = (b);                                                                                                 \
        (b) = swapped;                                                                                             \
    } while (0)

__attribute__((returns_nonnull)) void *grow_list(void *items, uint32_t *capacity, size_t item_size);
