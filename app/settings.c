#include "settings.h"

#include "demo/demo.h"
#include "scene_file.h"
#include "support/arguments.h"
#include "support/backend.h"
#include "support/failure.h"
#include "support/timing.h"
#include "support/vectors.h"
#include "support/words.h"

#include <SDL3/SDL_filesystem.h>
#include <stdio.h>

#define COMMAND_WORDS "render|view|bench|demo" // In Command's order.

enum { MAX_OPTIONS = 48 };

typedef struct Options {
    Option items[MAX_OPTIONS];
    size_t count;
} Options;

static void add_options(Options *options, const Option *more, size_t count) {
    SDL_memcpy(&options->items[options->count], more, count * sizeof *more);
    options->count += count;
}

static bool parse_viewer(const Option *option, const char *text) {
    if (SDL_strcmp(text, "spectator") == 0) {
        *(int32_t *)option->into = SAND_SPECTATOR;
        return true;
    }
    return parse_count(option, text) ||
           FAILURE("%s needs a player from 0 to %g or spectator, not \"%s\"", option->name, option->high, text);
}

// A bare word that names no file is taken for a mistyped preset.
static bool parse_quality(const Option *option, const char *text) {
    Settings *settings = option->into;
    settings->quality_file = find_word(QUALITY_WORDS, text, &settings->preset) ? NULL : text;
    if (settings->quality_file && !SDL_strpbrk(text, "./\\") && !SDL_GetPathInfo(text, NULL)) {
        return FAILURE("%s needs %s, not \"%s\"", option->name, option->value, text);
    }
    return true;
}

static void add_shared_options(Options *options, Settings *settings) {
    const Option shared[] = {
        {"--backend", BACKEND_WORDS, "auto takes a hardware GPU, or else the CPU", parse_word,
         .into = &settings->backend},
        {"--size", "WxH", "Default: 1280x720", parse_size, settings->size, .low = 1, .high = SAND_MAX_TARGET_SIZE},
        {"--threads", "N", "Default: one per core", parse_count, &settings->threads, .low = 1,
         .high = SAND_MAX_THREADS},
        {"--quality", QUALITY_WORDS "|FILE", "Default: high for render, medium for bench; in a window, by device",
         parse_quality, settings, .given = &settings->quality_given},
        {"--shadows", SHADOW_WORDS, "Default: the quality's, which is cascaded", parse_word,
         .into = &settings->shadows, .given = &settings->shadows_given},
        {"--soft-shadows", NULL, "Blur planar or stencil shadows", parse_flag, .into = &settings->soft_shadows},
        {"--occlusion", COVER_WORDS, "Cull what large objects hide. Default: auto", parse_word, &settings->cover,
         .given = &settings->cover_given},
        {"--debug", DEBUG_WORDS, "The debug overlay. Default: off", parse_word, .into = &settings->debug},
        {"--camera", "NAME", "One of the models' own, by name or number", parse_text,
         .into = (void *)&settings->camera_name},
        {"--eye", "X,Y,Z", "Where the camera is", parse_point, &settings->eye, -1e6, 1e6, &settings->eye_given},
        {"--target", "X,Y,Z", "What it looks at", parse_point, &settings->target, -1e6, 1e6,
         &settings->target_given},
        {"--fov", "DEG", "Its vertical angle", parse_number, &settings->fov, 0.1, 179, &settings->fov_given},
        {"--env", "FILE", "Light from a panorama: .hdr or .exr", parse_text,
         .into = (void *)&settings->environment},
        {"--no-sun", NULL, "Leave out the sun", parse_flag, .into = &settings->no_sun},
        {"--tonemap", "aces|aces-hill|neutral|none", "Default: aces", parse_word, .into = &settings->tone_mapper},
        {"--exposure", "E", "Multiplies the light. Default: 1", parse_number, &settings->exposure, .high = 1e6},
        {"--viewer", "N|spectator", "Whose sight is shown. Default: the source's", parse_viewer, &settings->viewer,
         .high = SAND_MAX_PLAYERS - 1},
        {"--bars", BAR_WORDS, "Who shows health. Default: the source's", parse_word, &settings->bars,
         .given = &settings->bars_given},
        {"--units", "N", "The demo's armies. Default: 500", parse_count, &settings->units, MIN_DEMO_UNITS,
         MAX_DEMO_UNITS, &settings->demo_option_given},
        {"--seed", "S", "The demo's map and battle. Default: 1", parse_count, &settings->seed, 0, UINT32_MAX,
         &settings->demo_option_given},
        {"--frame", "K", "The moment of the demo or a scene's clips, at 60 a second", parse_count, &settings->frame,
         0, MAX_DEMO_FRAME, NULL},
        {"--plain", NULL, "The demo with no fog, effects, looks, overlay or minimap", parse_flag, &settings->plain,
         .given = &settings->demo_option_given},
        {"--tour", NULL, "The demo from a moving camera that shows most units, as meshes", parse_flag,
         &settings->tour, .given = &settings->demo_option_given},
    };
    add_options(options, shared, SDL_arraysize(shared));
}

static void add_command_options(Options *options, Command command, Settings *settings) {
    const Option render[] = {
        {"-o", "FILE", "The picture: .png or .tga", parse_text, .into = (void *)&settings->output},
        {"--minimap", "FILE", "Also write the minimap alone", parse_text, .into = (void *)&settings->minimap},
        {"--transparent", NULL, "Leave out the background", parse_flag, .into = &settings->transparent},
    };
    const Option bench[] = {
        {"--json", NULL, "Print JSON", parse_flag, .into = &settings->json},
        {"--samples", "N", "Frames to time. Default: 30", parse_count, &settings->samples, .low = 1,
         .high = MAX_TIMED_FRAMES},
        {"--minutes", "N", "Play the demo so long, and time the samples in each minute", parse_count,
         &settings->minutes, 1, 600, &settings->demo_option_given},
    };
    if (command == COMMAND_RENDER || command == COMMAND_DEMO) {
        add_options(options, render, SDL_arraysize(render));
    } else if (command == COMMAND_BENCH) {
        add_options(options, bench, SDL_arraysize(bench));
    }
}

static SourceKind kind_of(const char *name) {
    if (SDL_strcmp(name, DEMO_SOURCE) == 0) {
        return SOURCE_DEMO;
    }
    const char *extension = SDL_strrchr(name, '.');
    return extension && SDL_strcasecmp(extension, ".json") == 0 ? SOURCE_SCENE : SOURCE_MODEL;
}

static bool check_viewer(const Settings *settings) {
    if (settings->viewer == SAND_NO_PLAYER) {
        return true;
    }
    if (settings->source_kind == SOURCE_MODEL) {
        return FAILURE("--viewer is only for a scene file or the demo");
    }
    if (settings->plain) {
        return FAILURE("--plain has no fog, so it takes no --viewer");
    }
    return settings->source_kind != SOURCE_DEMO || settings->viewer < DEMO_PLAYERS ||
           FAILURE("the demo's --viewer is 0, 1 or spectator, not %d", settings->viewer);
}

static bool check_settings(const Settings *settings) {
    if (settings->command == COMMAND_RENDER && !settings->output) {
        return FAILURE("render needs -o FILE");
    }
    if (settings->minimap && SDL_strcmp(settings->minimap, settings->output) == 0) {
        return FAILURE("-o and --minimap name the same file");
    }
    if (settings->demo_option_given && settings->source_kind != SOURCE_DEMO) {
        return FAILURE("--units, --seed, --minutes, --plain and --tour are only for the demo");
    }
    if (settings->frame != 0 && settings->source_kind == SOURCE_MODEL) {
        return FAILURE("--frame is only for a scene file or the demo");
    }
    if (settings->eye_given && settings->target_given && length(subtract(settings->eye, settings->target)) == 0) {
        return FAILURE("--eye and --target are the same point");
    }
    return check_viewer(settings);
}

bool parse_settings(char **arguments, Settings *settings) {
    *settings = (Settings){
        .size = {1280, 720}, .exposure = 1, .viewer = SAND_NO_PLAYER, .units = 500, .seed = 1, .samples = 30};
    if (!arguments[0]) {
        return FAILURE("name a command: " COMMAND_WORDS "|convert|info");
    }
    if (!find_word(COMMAND_WORDS, arguments[0], &settings->command)) {
        return FAILURE("\"%s\" is not one of the commands " COMMAND_WORDS "|convert|info", arguments[0]);
    }
    if (settings->command == COMMAND_DEMO) {
        settings->source = DEMO_SOURCE;
        settings->output = "sandtable-demo.png";
    }
    Options options = {0};
    add_shared_options(&options, settings);
    add_command_options(&options, (Command)settings->command, settings);
    if (!parse_arguments(arguments + 1, options.items, options.count, &settings->source)) {
        return false;
    }
    if (!settings->source) {
        return FAILURE("name a SOURCE: a model, a scene file or the word " DEMO_SOURCE);
    }
    settings->source_kind = kind_of(settings->source);
    return check_settings(settings);
}

static void print_command_options(const char *title, Command command) {
    Settings unused;
    Options options = {0};
    add_command_options(&options, command, &unused);
    printf("\n%s:\n", title);
    print_options(options.items, options.count);
}

void print_help(void) {
    printf(
        "usage: sandtable render SOURCE -o FILE   Draw one frame, with no window\n"
        "       sandtable view SOURCE             Open a window, and reload when a file changes\n"
        "       sandtable bench SOURCE            Time frames, with no window\n"
        "       sandtable demo                    Play a skirmish; with no display, save a picture of it\n"
        "       sandtable convert IN OUT.png      Save a DDS, KTX2, PNG, JPEG, WebP or TGA texture as 8-bit RGBA\n"
        "       sandtable info FILE [--json]      Describe a model or a texture, and hold it against budgets\n"
        "       sandtable --help | --version\n\n"
        "SOURCE is a model (.gltf, .glb, .fbx, .obj, .dae), a scene file (.json) or the word demo.\n\n"
        "Options of every command that draws:\n");
    Settings unused;
    Options options = {0};
    add_shared_options(&options, &unused);
    print_options(options.items, options.count);
    print_command_options("Options of render and demo", COMMAND_RENDER);
    print_command_options("Options of bench", COMMAND_BENCH);
    printf("\nExit status: 0 for success, 1 for bad input, 2 for bad usage.\n");
}
