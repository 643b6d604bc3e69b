#include "shaders/translation.h"

#include "build.h"
#include "support/test.h"

#include <SDL3/SDL.h>

#ifndef SAND_SPIRV_CROSS
#define SAND_SPIRV_CROSS ""
#endif

static Translation translations[SDL_arraysize(SHADER_FILES)];
static size_t translated;

static Path scratch_file(const char *name, const char *ending) {
    Path path = scratch_path(name);
    SDL_strlcat(path.text, ending, sizeof path.text);
    return path;
}

// Null if the program succeeds, and otherwise all that it wrote.
static char *failure_of(const char *const *arguments) {
    const SDL_PropertiesID options = SDL_CreateProperties();
    SDL_SetPointerProperty(options, SDL_PROP_PROCESS_CREATE_ARGS_POINTER, (void *)arguments);
    SDL_SetNumberProperty(options, SDL_PROP_PROCESS_CREATE_STDOUT_NUMBER, SDL_PROCESS_STDIO_APP);
    SDL_SetBooleanProperty(options, SDL_PROP_PROCESS_CREATE_STDERR_TO_STDOUT_BOOLEAN, true);
    SDL_Process *process = SDL_CreateProcessWithProperties(options);
    SDL_DestroyProperties(options);
    assert_non_null(process);
    int status = 0;
    char *output = SDL_ReadProcess(process, NULL, &status);
    SDL_DestroyProcess(process);
    assert_non_null(output);
    if (status == 0) {
        SDL_free(output);
        return NULL;
    }
    return output;
}

static bool succeeds(char *failure) {
    const bool succeeded = !failure;
    print_message("%s", succeeded ? "" : failure);
    SDL_free(failure);
    return succeeded;
}

static char *embed(const char *name, const char *formats) {
    Path input;
    SDL_snprintf(input.text, sizeof input.text, "-DSPIRV=%s", scratch_file(name, ".spv").text);
    const char *const tools[] = {"-DSPIRV_AS=" SPIRV_AS_PROGRAM, "-DSPIRV_DIS=" SPIRV_DIS_PROGRAM,
                                 "-DSPIRV_CROSS=" SAND_SPIRV_CROSS};
    return failure_of((const char *[]){CMAKE_PROGRAM, input.text, formats, tools[0], tools[1], tools[2], "-P",
                                       EMBED_SCRIPT, NULL});
}

static char *load(const char *name, const char *ending) {
    char *text = SDL_LoadFile(scratch_file(name, ending).text, NULL);
    assert_non_null(text);
    return text;
}

static Translation translate(const char *stem) {
    const char *name = SDL_strrchr(stem, '/') + 1;
    Path spirv;
    SDL_snprintf(spirv.text, sizeof spirv.text, "%s.spv", stem);
    assert_true(SDL_CopyFile(spirv.text, scratch_file(name, ".spv").text));
    assert_true(succeeds(embed(name, "-DFORMATS=msl,hlsl")));
    return (Translation){name, read_module(spirv.text), load(name, ".msl"), load(name, ".hlsl"), load(name, ".h")};
}

const Translation *all_translations(size_t *count) {
    if (!*SAND_SPIRV_CROSS) {
        print_message("skipped: spirv-cross is missing\n");
        skip();
    }
    for (; translated < SDL_arraysize(translations); translated++) {
        translations[translated] = translate(SHADER_FILES[translated]);
    }
    *count = translated;
    return translations;
}

void free_translations(void) {
    for (size_t i = 0; i < translated; i++) {
        SDL_free(translations[i].msl);
        SDL_free(translations[i].hlsl);
        SDL_free(translations[i].header);
    }
}

bool glslang_compiles_hlsl(const Translation *translation) {
    const char *stage = SDL_strrchr(translation->name, '.') + 1;
    const Path source = scratch_file(translation->name, ".hlsl");
    const Path output = scratch_file(translation->name, ".hlsl.spv");
    return succeeds(failure_of((const char *[]){GLSLANG_PROGRAM, "-D", "-V", "-Od", "-S", stage, "-e", "main", "-o",
                                                output.text, source.text, NULL}));
}

char *complaint_about(const char *declarations) {
    const Path source = scratch_path("made.comp");
    SDL_IOStream *file = SDL_IOFromFile(source.text, "w");
    assert_non_null(file);
    SDL_IOprintf(file, "#version 450\n%s\nvoid main() {}\n", declarations);
    assert_true(SDL_CloseIO(file));
    const Path output = scratch_path("made.comp.spv");
    assert_true(
        succeeds(failure_of((const char *[]){GLSLANG_PROGRAM, "-V", "-o", output.text, source.text, NULL})));
    return embed("made.comp", "-DFORMATS=");
}
