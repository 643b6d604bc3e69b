#include "base/error.h"

#include <SDL3/SDL_error.h>
#include <SDL3/SDL_log.h>

// Names come from users' files, and must not break the line or drive a terminal.
__attribute__((format(printf, 2, 0))) static void format_line(char *line, const char *format, va_list arguments) {
    SDL_vsnprintf(line, MESSAGE_SIZE, format, arguments);
    for (char *c = line; *c; c++) {
        if (SDL_iscntrl((unsigned char)*c)) {
            *c = ' ';
        }
    }
}

void sand_set_error(const char *format, ...) {
    char line[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    format_line(line, format, arguments);
    va_end(arguments);
    SDL_SetError("%s", line);
}

void sand_note(const sand_Log *log, const char *format, ...) {
    if (!log->write) {
        return;
    }
    char line[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    format_line(line, format, arguments);
    va_end(arguments);
    log->write(log->user, line);
}

static void write_to_sdl(void *user, const char *line) {
    (void)user;
    SDL_LogInfo(SDL_LOG_CATEGORY_RENDER, "%s", line);
}

sand_Log sand_sdl_log(void) {
    return (sand_Log){.write = write_to_sdl};
}

const char *sand_error_message(void) {
    return SDL_GetError();
}

const char *sand_status_name(sand_Status status) {
    static const char *const names[] = {
        [SAND_OK] = "ok",
        [SAND_ERROR_INVALID_ARGUMENT] = "invalid argument",
        [SAND_ERROR_STALE_HANDLE] = "stale handle",
        [SAND_ERROR_DUPLICATE_ID] = "duplicate id",
        [SAND_ERROR_UNKNOWN_PLAYER] = "unknown player",
        [SAND_ERROR_GRID_SIZE] = "wrong grid size",
        [SAND_ERROR_LIMIT] = "over a limit",
        [SAND_ERROR_BAD_DATA] = "bad data",
        [SAND_ERROR_UNSUPPORTED] = "unsupported",
        [SAND_ERROR_IO] = "input or output error",
        [SAND_ERROR_OUT_OF_MEMORY] = "out of memory",
        [SAND_ERROR_DEVICE] = "device error",
        [SAND_ERROR_DEVICE_LOST] = "device lost",
    };
    return (size_t)status < SDL_arraysize(names) ? names[status] : "unknown status";
}
