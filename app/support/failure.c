#include "support/failure.h"

#include <SDL3/SDL.h>
#include <stdio.h>

void set_failure(const char *format, ...) {
    char line[4096];
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    SDL_SetError("%s", line);
}

void report_failure(void) {
    fputs("sandtable: ", stderr);
    // Names come from users' files, and must not break the line or drive a terminal.
    for (const char *c = sand_error_message(); *c; c++) {
        fputc(SDL_iscntrl((unsigned char)*c) ? ' ' : *c, stderr);
    }
    fputc('\n', stderr);
}

void silence_log(void) {
    SDL_SetHintWithPriority(SDL_HINT_LOGGING, "*=quiet", SDL_HINT_DEFAULT);
}
