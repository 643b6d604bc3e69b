// How the programs fail: a function sets the message that sand_error_message() returns, and returns false.
#pragma once

#include <sandtable/base.h>

enum { EXIT_BAD_INPUT = 1, EXIT_BAD_USAGE = 2 };

// The current message may be among the arguments.
__attribute__((format(printf, 1, 2))) void set_failure(const char *format, ...);

// Sets the message and yields false. A macro, so that static analysis sees the false.
#define FAILURE(...) (set_failure(__VA_ARGS__), false)

// Names come from users' files, and must not break a line or drive a terminal. This turns control characters, those
// that reverse the direction of writing, and bytes that are not UTF-8 into spaces.
void make_printable(char *text);

// Writes the message to standard error, as one line. Call it before cleaning up, which may change the message.
void report_failure(void);

// Keeps standard error for that line, unless the user asks for SDL's log with the SDL_LOGGING variable.
void silence_log(void);

// The log that keeps the library's notes, such as what a model's load has skipped, until they are flushed.
sand_Log note_log(void);
void flush_notes(bool printed);
