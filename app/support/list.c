#include "support/list.h"

#include "support/failure.h"

#include <stdlib.h>

static void *or_exit(void *block) {
    if (!block) {
        set_failure("out of memory");
        report_failure();
        _Exit(EXIT_BAD_INPUT);
    }
    return block;
}

void *allocate(size_t count, size_t item_size) {
    return or_exit(SDL_calloc(count, item_size));
}

char *format_text(const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    SDL_vasprintf(&text, format, arguments);
    va_end(arguments);
    return or_exit(text);
}

void *grow_list(void *items, uint32_t *capacity, size_t item_size) {
    *capacity = SDL_max(16, *capacity * 2);
    return or_exit(SDL_realloc(items, *capacity * item_size));
}
