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

static bool is_printable(Uint32 code) {
    const bool is_control = code < ' ' || (code >= 0x7F && code < 0xA0);
    const bool steers = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return !is_control && !steers && code != SDL_INVALID_UNICODE_CODEPOINT && code <= 0x10FFFF;
}

void make_printable(char *text) {
    for (const char *next = text; *next;) {
        const char *start = next;
        const bool kept = is_printable(SDL_StepUTF8(&next, NULL));
        const size_t size = kept ? (size_t)(next - start) : 1;
        SDL_memmove(text, kept ? start : " ", size);
        text += size;
    }
    *text = '\0';
}

void report_failure(void) {
    char line[4096];
    SDL_strlcpy(line, sand_error_message(), sizeof line);
    make_printable(line);
    fprintf(stderr, "sandtable: %s\n", line);
}

void silence_log(void) {
    SDL_SetHintWithPriority(SDL_HINT_LOGGING, "*=quiet", SDL_HINT_DEFAULT);
}

static char notes[8192];

static void keep_note(void *user, const char *text) {
    (void)user;
    char line[1024];
    SDL_snprintf(line, sizeof line, "Note: %s", text);
    make_printable(line);
    SDL_Log("%s", line);
    if (SDL_strlen(notes) + SDL_strlen(line) + 1 < sizeof notes) {
        SDL_strlcat(notes, line, sizeof notes);
        SDL_strlcat(notes, "\n", sizeof notes);
    }
}

sand_Log note_log(void) {
    return (sand_Log){.write = keep_note};
}

void flush_notes(bool printed) {
    fputs(printed ? notes : "", stdout);
    notes[0] = '\0';
}
