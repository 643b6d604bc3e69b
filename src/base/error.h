// Reporting failures and notes. Our own bugs assert instead.
#pragma once

#include <sandtable/base.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

// Sets this thread's error message, which may be among the arguments.
PRINTF_LIKE(1) void sand_set_error(const char *format, ...);

// Sets the message and yields `status`. A macro, so that static analysis sees which status comes back.
#define FAIL(status, ...) (sand_set_error(__VA_ARGS__), (status))

// Returns from the calling function if `call` fails.
#define TRY(call)                                                                                                  \
    do {                                                                                                           \
        const sand_Status tried = (call);                                                                          \
        if (tried != SAND_OK) {                                                                                    \
            return tried;                                                                                          \
        }                                                                                                          \
    } while (0)

// Returns SAND_ERROR_INVALID_ARGUMENT, with a message, from the calling function unless `condition` holds.
#define REQUIRE(condition, ...)                                                                                    \
    do {                                                                                                           \
        if (!(condition)) {                                                                                        \
            return FAIL(SAND_ERROR_INVALID_ARGUMENT, __VA_ARGS__);                                                 \
        }                                                                                                          \
    } while (0)

enum { MESSAGE_SIZE = 2048 };

// For cleaning up after a failure: SDL's calls may overwrite the message even when they succeed.
#define KEEPING_MESSAGE(call)                                                                                      \
    do {                                                                                                           \
        char kept_message[MESSAGE_SIZE];                                                                           \
        SDL_strlcpy(kept_message, sand_error_message(), sizeof kept_message);                                      \
        call;                                                                                                      \
        sand_set_error("%s", kept_message);                                                                        \
    } while (0)

PRINTF_LIKE(2) void sand_note(const sand_Log *log, const char *format, ...);

sand_Log sand_sdl_log(void);
