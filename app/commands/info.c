#include "commands/info.h"

#include "support/arguments.h"
#include "support/failure.h"
#include "support/list.h"

#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_iostream.h>
#include <stdio.h>
#include <stdlib.h>

enum { DIGITS = 7 };

// Told by how the file starts, or else by its extension. The last takes all others, since an OBJ file may start
// with anything.
static const struct {
    const char *start;
    const char *name;
    Describer *describe;
} kinds[] = {
    {"SANDREC", "recording", describe_recording},
    {"DDS ", "texture", describe_texture},
    {"\xABKTX", "texture", describe_texture},
    {"\x89PNG", "texture", describe_texture},
    {"\xFF\xD8\xFF", "texture", describe_texture},
    {".tga", "texture", describe_texture},
    {"RIFF", "texture", describe_texture},
    {"OAP\x01", "package", describe_package},
    {".oap", "package", describe_package},
    {"#?", "sky", describe_sky},
    {"v/1\x01", "sky", describe_sky},
    {"", "model", describe_model},
};

json_t *info_text(const char *text) {
    char *shown = format_text("%s", text);
    make_printable(shown);
    json_t *string = json_string(shown);
    SDL_free(shown);
    return string;
}

// Whatever keeps a file from being read is left for its describer to say.
static size_t find_kind(const char *path) {
    char start[16] = {0};
    SDL_PathInfo info;
    SDL_IOStream *stream =
        SDL_GetPathInfo(path, &info) && info.type == SDL_PATHTYPE_FILE ? SDL_IOFromFile(path, "rb") : NULL;
    if (stream) {
        SDL_ReadIO(stream, start, sizeof start);
        SDL_CloseIO(stream);
    }
    const char *dot = SDL_strrchr(path, '.');
    size_t kind = 0;
    while (SDL_memcmp(start, kinds[kind].start, SDL_strlen(kinds[kind].start)) != 0 &&
           !(dot && SDL_strcasecmp(dot, kinds[kind].start) == 0)) {
        kind++;
    }
    return kind;
}

static void print_key(const char *key) {
    for (; *key; key++) {
        putchar(*key == '_' ? ' ' : *key);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): reports are a few levels deep.
static void print_value(json_t *value) {
    const char *separator = "";
    const char *key;
    size_t index;
    json_t *item;
    if (json_is_object(value)) {
        json_object_foreach(value, key, item) {
            fputs(separator, stdout);
            if (SDL_strcmp(key, "name") != 0) {
                print_key(key);
                putchar(' ');
            }
            print_value(item);
            separator = ", ";
        }
    } else if (json_is_array(value)) {
        json_array_foreach(value, index, item) {
            fputs(index > 0 ? " " : "", stdout);
            print_value(item);
        }
    } else if (json_is_string(value)) {
        fputs(json_string_length(value) > 0 ? json_string_value(value) : "(no name)", stdout);
    } else if (json_is_boolean(value)) {
        fputs(json_is_true(value) ? "yes" : "no", stdout);
    } else if (json_is_real(value)) {
        printf("%g", json_real_value(value));
    } else {
        json_dumpf(value, stdout, JSON_ENCODE_ANY);
    }
}

static void print_text(json_t *report) {
    const char *key;
    json_t *value;
    json_object_foreach(report, key, value) {
        const bool is_table = json_is_array(value) && !json_is_number(json_array_get(value, 0));
        if (is_table && json_array_size(value) == 0) {
            continue;
        }
        print_key(key);
        putchar(':');
        for (size_t i = 0; i < (is_table ? json_array_size(value) : 1); i++) {
            fputs(is_table ? "\n  " : " ", stdout);
            print_value(is_table ? json_array_get(value, i) : value);
        }
        putchar('\n');
    }
}

int run_info(char **arguments) {
    const char *path = NULL;
    bool as_json = false;
    const Option option = {"--json", NULL, "Print JSON", parse_flag, .into = &as_json};
    if (!parse_arguments(arguments, &option, 1, &path) || (!path && !FAILURE("info needs a FILE"))) {
        set_failure("%s (see --help)", sand_error_message());
        report_failure();
        return EXIT_BAD_USAGE;
    }
    silence_log();
    const size_t kind = find_kind(path);
    json_t *report = json_pack("{soss}", "file", info_text(path), "kind", kinds[kind].name);
    const bool described = kinds[kind].describe(path, report);
    if (!described) {
        report_failure();
    } else if (as_json) {
        json_dumpf(report, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(DIGITS));
        putchar('\n');
    } else {
        print_text(report);
    }
    json_decref(report);
    return described ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
