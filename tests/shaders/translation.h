// Runs the build's own translation, as it would run on macOS and on Windows.
#pragma once

#include "shaders/module.h"
#include "support/files.h"

#include <stddef.h>

typedef struct Translation {
    const char *name;
    Module module;
    char *msl, *hlsl, *header;
} Translation;

// One for each shader of the build. Skips the calling test where SPIRV-Cross is not installed.
const Translation *all_translations(size_t *count);
void free_translations(void);

bool glslang_compiles_hlsl(const Translation *translation);

// Builds a compute shader with these declarations. Returns the build's complaint, to be freed, or null.
char *complaint_about(const char *declarations);
