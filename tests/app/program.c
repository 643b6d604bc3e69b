#include "app/program.h"

#include "support/test.h"

#include <unistd.h>

enum { PATIENCE_MILLISECONDS = 120000 };

Program start_program(const char *const *arguments, bool with_display) {
    SDL_RemovePath(scratch_path("out.png").text);
    SDL_Environment *environment = SDL_CreateEnvironment(true);
    const char *desktop[] = {"DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEO_DRIVER"};
    for (size_t i = 0; !with_display && i < SDL_arraysize(desktop); i++) {
        SDL_UnsetEnvironmentVariable(environment, desktop[i]);
    }
    const SDL_PropertiesID properties = SDL_CreateProperties();
    SDL_SetPointerProperty(properties, SDL_PROP_PROCESS_CREATE_ARGS_POINTER, (void *)arguments);
    SDL_SetPointerProperty(properties, SDL_PROP_PROCESS_CREATE_ENVIRONMENT_POINTER, environment);
    SDL_SetNumberProperty(properties, SDL_PROP_PROCESS_CREATE_STDOUT_NUMBER, SDL_PROCESS_STDIO_APP);
    SDL_SetNumberProperty(properties, SDL_PROP_PROCESS_CREATE_STDERR_NUMBER, SDL_PROCESS_STDIO_APP);
    // SDL's own working-directory property fails where it was built for an old C library.
    char *home = SDL_GetCurrentDirectory();
    assert_int_equal(chdir(scratch_path("").text), 0);
    const Program program = {.process = SDL_CreateProcessWithProperties(properties)};
    assert_int_equal(chdir(home), 0);
    SDL_free(home);
    SDL_DestroyProperties(properties);
    SDL_DestroyEnvironment(environment);
    assert_non_null(program.process);
    return program;
}

static void drain(const Program *program, const char *property, char *text, size_t size) {
    SDL_IOStream *stream = SDL_GetPointerProperty(SDL_GetProcessProperties(program->process), property, NULL);
    char chunk[1024];
    for (size_t count; (count = SDL_ReadIO(stream, chunk, sizeof chunk - 1)) > 0;) {
        chunk[count] = '\0';
        SDL_strlcat(text, chunk, size);
    }
}

// Returns whether the program is still running.
static bool poll_program(Program *program, uint64_t started_at) {
    SDL_Delay(2);
    const bool running = !SDL_WaitProcess(program->process, false, &program->status);
    drain(program, SDL_PROP_PROCESS_STDOUT_POINTER, program->output, sizeof program->output);
    drain(program, SDL_PROP_PROCESS_STDERR_POINTER, program->errors, sizeof program->errors);
    if (running && SDL_GetTicks() - started_at > PATIENCE_MILLISECONDS) {
        SDL_KillProcess(program->process, true);
        fail_msg("the program is stuck after saying:\n%s%s", program->output, program->errors);
    }
    return running;
}

void finish_program(Program *program) {
    for (const uint64_t start = SDL_GetTicks(); poll_program(program, start);) {
    }
    SDL_DestroyProcess(program->process);
    program->process = NULL;
}

void wait_for_words(Program *program, const char *text, const char *words) {
    for (const uint64_t start = SDL_GetTicks(); !strstr(text, words);) {
        if (!poll_program(program, start)) {
            fail_msg("the program ended early:\n%s%s", program->output, program->errors);
        }
    }
}

// SDL leaks its Vulkan instance when it finds only a software device, and a sanitiser would say so.
Program run_without_gpu(const char *const *arguments) {
    SDL_setenv_unsafe(SDL_HINT_GPU_DRIVER, "none", 1);
    const Program program = run_program(arguments);
    SDL_unsetenv_unsafe(SDL_HINT_GPU_DRIVER);
    return program;
}

Program run_program(const char *const *arguments) {
    Program program = start_program(arguments, false);
    finish_program(&program);
    return program;
}

void assert_succeeded(Program program) {
    assert_string_equal(program.errors, "");
    assert_int_equal(program.status, 0);
}

void assert_refused(Program program, int status, const char *words) {
    const size_t line = strcspn(program.errors, "\n");
    if (!strstr(program.errors, words) || line + 1 != strlen(program.errors)) {
        fail_msg("expected one line with \"%s\", not \"%s\"", words, program.errors);
    }
    assert_int_equal(program.status, status);
    assert_string_equal(program.output, "");
    assert_false(file_exists("out.png"));
}

// Whole or not at all, since a running viewer may be watching the file.
static void write_bytes(const char *name, const void *bytes, size_t size) {
    assert_true(SDL_SaveFile(scratch_path("draft").text, bytes, size));
    assert_true(SDL_RenamePath(scratch_path("draft").text, scratch_path(name).text));
}

void write_text(const char *name, const char *text) {
    write_bytes(name, text, strlen(text));
}

bool file_exists(const char *name) {
    return SDL_GetPathInfo(scratch_path(name).text, NULL);
}

void write_cube(const char *name, float side, const char *color, bool unlit) {
    // The bits of a corner's number are its X, Y and Z.
    const char *corners = "457476102123513537046062673632015054";
    float positions[36][3];
    for (int i = 0; i < 36; i++) {
        const int corner = corners[i] - '0';
        positions[i][0] = corner & 1 ? side / 2 : -side / 2;
        positions[i][1] = corner & 2 ? side : 0;
        positions[i][2] = corner & 4 ? side / 2 : -side / 2;
    }
    char path[256];
    SDL_snprintf(path, sizeof path, "%s.bin", name);
    write_bytes(path, positions, sizeof positions);
    const char *slash = strrchr(path, '/');
    char text[1024];
    SDL_snprintf(
        text, sizeof text,
        "{'asset': {'version': '2.0'}, 'extensionsUsed': ['KHR_materials_unlit'],"
        " 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],"
        " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}],"
        " 'materials': [{'name': 'Paint.001', 'pbrMetallicRoughness': {'baseColorFactor': [%s, 1], "
        "'metallicFactor': 0}%s}],"
        " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 36, 'type': 'VEC3'}],"
        " 'bufferViews': [{'buffer': 0, 'byteLength': 432}], 'buffers': [{'uri': '%s', 'byteLength': 432}]}",
        color, unlit ? ", 'extensions': {'KHR_materials_unlit': {}}" : "", slash ? slash + 1 : path);
    SDL_snprintf(path, sizeof path, "%s.gltf", name);
    write_json(path, text);
}

void write_json(const char *name, const char *text) {
    char *json = SDL_strdup(text);
    for (char *quote = strchr(json, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    write_text(name, json);
    SDL_free(json);
}

SDL_Surface *take_picture(const char *name) {
    SDL_Surface *loaded = SDL_LoadPNG(scratch_path(name).text);
    SDL_Surface *picture = SDL_ConvertSurface(loaded, SDL_PIXELFORMAT_RGBA32);
    SDL_DestroySurface(loaded);
    assert_non_null(picture);
    assert_true(SDL_RemovePath(scratch_path(name).text));
    return picture;
}

SDL_Color pixel_at(SDL_Surface *picture, int x, int y) {
    SDL_Color color;
    assert_true(SDL_ReadSurfacePixel(picture, x, y, &color.r, &color.g, &color.b, &color.a));
    return color;
}

bool same_pictures(const SDL_Surface *a, const SDL_Surface *b) {
    return a->w == b->w && a->h == b->h && memcmp(a->pixels, b->pixels, (size_t)a->h * (size_t)a->pitch) == 0;
}

Patch find_patch(SDL_Surface *picture, int channel) {
    Patch patch = {0};
    for (int y = 0; y < picture->h; y++) {
        for (int x = 0; x < picture->w; x++) {
            const SDL_Color color = pixel_at(picture, x, y);
            const int values[3] = {color.r, color.g, color.b};
            if (values[channel] > 20 + 2 * SDL_max(values[(channel + 1) % 3], values[(channel + 2) % 3])) {
                const SDL_Rect before = patch.bounds;
                SDL_GetRectUnion(&before, &(SDL_Rect){x, y, 1, 1}, &patch.bounds);
                patch.area++;
            }
        }
    }
    return patch;
}
