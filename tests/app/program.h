// Running the built programs, and reading what they leave.
#pragma once

#include "support/files.h"

#include <SDL3/SDL.h>

typedef struct Program {
    SDL_Process *process;
    int status; // Set by finish_program().
    char output[8192], errors[8192];
} Program;

// `arguments` starts with the program's path and ends with null. It runs in the scratch folder.
Program start_program(const char *const *arguments, bool with_display);
void finish_program(Program *program);

// Waits until `text`, which is the running program's output or its errors, holds `words`.
void wait_for_words(Program *program, const char *text, const char *words);

Program run_program(const char *const *arguments);
Program run_without_gpu(const char *const *arguments); // For a program that picks its own back end.

// Runs the sandtable command to its end, with no display.
#define SANDTABLE(...) run_program((const char *[]){SANDTABLE_PROGRAM, __VA_ARGS__, NULL})

void assert_succeeded(Program program);

// The program must have failed with `status` and one line on standard error that holds `words`, and no out.png.
void assert_refused(Program program, int status, const char *words);

// Files in the scratch folder.
void write_text(const char *name, const char *text);
void write_json(const char *name, const char *text); // Turns each ' into ".
bool file_exists(const char *name);

// Writes NAME.gltf and NAME.bin: a cube of this side and colour that stands on the origin. Its material is
// named Paint.001.
void write_cube(const char *name, float side, const char *color, bool unlit);

// Loads a PNG as RGBA, and deletes the file.
SDL_Surface *take_picture(const char *name);
SDL_Color pixel_at(SDL_Surface *picture, int x, int y);
bool same_pictures(const SDL_Surface *a, const SDL_Surface *b);

enum { RED, GREEN, BLUE };

// The pixels that are clearly of one primary colour.
typedef struct Patch {
    int area;
    SDL_Rect bounds;
} Patch;

Patch find_patch(SDL_Surface *picture, int channel);
