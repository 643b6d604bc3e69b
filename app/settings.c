#include "settings.h"

#include "demo/demo.h"
#include "scene/scene_file.h"
#include "support/arguments.h"
#include "support/backend.h"
#include "support/failure.h"
#include "support/timing.h"
#include "support/vectors.h"
#include "support/words.h"

#include <SDL3/SDL_filesystem.h>
#include <stdio.h>

#define COMMAND_WORDS "render|view|bench|demo" // In Command's order.

enum { MAX_OPTIONS = 64 };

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

static bool parse_frames(const Option *option, const char *text) {
    uint32_t *frames = option->into;
    char *first = format_text("%s", text);
    char *colon = SDL_strchr(first, ':');
    Option end = *option;
    end.into = &frames[1];
    frames[1] = UINT32_MAX;
    if (colon) {
        *colon = '\0';
    }
    const bool parsed = colon && parse_count(option, first) && (!colon[1] || parse_count(&end, colon + 1));
    SDL_free(first);
    return (parsed && frames[0] < frames[1]) ||
           FAILURE("%s needs A:B, whole numbers with A less than B, not \"%s\"", option->name, text);
}

static void add_recording_options(Options *options, Settings *settings) {
    const Option recording[] = {
        {"--record", "FILE", "Record all that is drawn: " RECORDING_EXTENSION, parse_text,
         .into = (void *)&settings->record},
        {"--track", "N", "Which of a recording's views. Default: the largest", parse_count, &settings->track, 0,
         SAND_MAX_TRACKS - 1, &settings->recording_option_given},
        {"--no-text", NULL, "Leave out a recording's labels and panels", parse_flag, &settings->no_text,
         .given = &settings->recording_option_given},
    };
    add_options(options, recording, SDL_arraysize(recording));
}

static bool parse_package(const Option *option, const char *text) {
    Settings *settings = option->into;
    if (settings->package_count == MAX_PACKAGES) {
        return FAILURE("%s is given over %d times; name a folder of packages", option->name, MAX_PACKAGES);
    }
    settings->packages[settings->package_count++] = text;
    return true;
}

static void add_shared_options(Options *options, Settings *settings) {
    const Option shared[] = {
        {"--backend", BACKEND_WORDS, "auto takes a hardware GPU, or else the CPU", parse_word,
         .into = &settings->backend},
        {"--size", "WxH", "Default: 1280x720, or a recording's own", parse_size, settings->size, 1,
         SAND_MAX_TARGET_SIZE, &settings->size_given},
        {"--threads", "N", "Default: one per core", parse_count, &settings->threads, .low = 1,
         .high = SAND_MAX_THREADS},
        {"--quality", QUALITY_WORDS "|FILE", "Default: high for render, medium for bench; in a window, by device",
         parse_quality, settings, .given = &settings->quality_given},
        {"--shadows", SHADOW_WORDS, "Default: the quality's, which is cascaded", parse_word,
         .into = &settings->shadows, .given = &settings->shadows_given},
        {"--soft-shadows", NULL, "Blur planar or stencil shadows", parse_flag, .into = &settings->soft_shadows},
        {"--occlusion", COVER_WORDS, "Cull what large objects hide. Default: auto", parse_word, &settings->cover,
         .given = &settings->cover_given},
        {"--debug", DEBUG_WORDS, "The debug overlay. Default: off", parse_word, &settings->debug,
         .given = &settings->debug_given},
        {"--camera", "NAME", "One of the models' own, by name or number", parse_text,
         .into = (void *)&settings->camera_name},
        {"--eye", "X,Y,Z", "Where the camera is", parse_point, &settings->eye, -1e6, 1e6, &settings->eye_given},
        {"--target", "X,Y,Z", "What it looks at", parse_point, &settings->target, -1e6, 1e6,
         &settings->target_given},
        {"--fov", "DEG", "Its vertical angle", parse_number, &settings->fov, 0.1, 179, &settings->fov_given},
        {"--assets", "FILE.oap|FOLDER", "Draw from a package or a cache; repeat it to stack them", parse_package,
         .into = settings},
        {"--env", "FILE", "Light from a panorama: .hdr or .exr", parse_text,
         .into = (void *)&settings->environment},
        {"--no-sun", NULL, "Leave out the sun", parse_flag, .into = &settings->no_sun},
        {"--tonemap", "aces|aces-hill|neutral|none", "Default: aces", parse_word, &settings->tone_mapper,
         .given = &settings->tone_mapper_given},
        {"--exposure", "E", "Multiplies the light. Default: 1", parse_number, &settings->exposure, 0, 1e6,
         &settings->exposure_given},
        {"--viewer", "N|spectator", "Whose sight is shown. Default: the source's", parse_viewer, &settings->viewer,
         .high = SAND_MAX_PLAYERS - 1},
        {"--bars", BAR_WORDS, "Who shows health. Default: the source's", parse_word, &settings->bars,
         .given = &settings->bars_given},
        {"--units", "N", "The demo's armies. Default: 500", parse_count, &settings->units, MIN_DEMO_UNITS,
         MAX_DEMO_UNITS, &settings->demo_option_given},
        {"--seed", "S", "The demo's map and battle. Default: 1", parse_count, &settings->seed, 0, UINT32_MAX,
         &settings->demo_option_given},
        {"--frame", "K", "Of a recording; or of the demo or a scene, at 60 a second", parse_count, &settings->frame,
         0, INT32_MAX, NULL},
        {"--plain", NULL, "The demo with no fog, effects, looks, overlay or minimap", parse_flag, &settings->plain,
         .given = &settings->demo_option_given},
        {"--tour", NULL, "The demo from a moving camera that shows most units, as meshes", parse_flag,
         &settings->tour, .given = &settings->demo_option_given},
    };
    add_options(options, shared, SDL_arraysize(shared));
    add_recording_options(options, settings);
}

static void add_command_options(Options *options, Command command, Settings *settings) {
    const Option render[] = {
        {"-o", "FILE", "The picture: .png or .tga", parse_text, .into = (void *)&settings->output},
        {"--frames", "A:B", "Numbered pictures from A to before B; raw RGBA with -o -", parse_frames,
         settings->frames, 0, INT32_MAX, &settings->frames_given},
        {"--fps", "N", "Count those at this rate on the game's clock", parse_number, &settings->fps, 0.01, 1000,
         NULL},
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
    if (extension && SDL_strcasecmp(extension, RECORDING_EXTENSION) == 0) {
        return SOURCE_RECORDING;
    }
    return extension && SDL_strcasecmp(extension, ".json") == 0 ? SOURCE_SCENE : SOURCE_MODEL;
}

static bool check_viewer(const Settings *settings) {
    if (settings->viewer == SAND_NO_PLAYER) {
        return true;
    }
    if (settings->source_kind == SOURCE_MODEL) {
        return FAILURE("--viewer is only for a scene file, a recording or the demo");
    }
    if (settings->plain) {
        return FAILURE("--plain has no fog, so it takes no --viewer");
    }
    return settings->source_kind != SOURCE_DEMO || settings->viewer < DEMO_PLAYERS ||
           FAILURE("the demo's --viewer is 0, 1 or spectator, not %d", settings->viewer);
}

static bool check_recording(const Settings *settings) {
    if (settings->source_kind == SOURCE_RECORDING) {
        return (!settings->record && !settings->environment && !settings->no_sun && !settings->camera_name) ||
               FAILURE("--record, --env, --no-sun and --camera are not for a recording");
    }
    if (settings->record && kind_of(settings->record) != SOURCE_RECORDING) {
        return FAILURE("--record needs a file whose name ends in " RECORDING_EXTENSION);
    }
    if (settings->frame > MAX_DEMO_FRAME) {
        return FAILURE("--frame needs a whole number from 0 to %d, but for a recording", MAX_DEMO_FRAME);
    }
    return !settings->recording_option_given || FAILURE("--track and --no-text are only for a recording");
}

static bool check_frames(const Settings *settings) {
    if (!settings->frames_given) {
        const bool raw = settings->output && SDL_strcmp(settings->output, STANDARD_OUTPUT) == 0;
        return (settings->fps == 0 && !raw) || FAILURE("--fps and -o - go with --frames");
    }
    if (settings->frame != 0 || settings->minimap || settings->source_kind == SOURCE_MODEL) {
        return FAILURE("--frames goes with neither --frame, --minimap nor a bare model");
    }
    const double longest = (double)MAX_DEMO_FRAME / DEMO_FRAMES_PER_SECOND;
    return settings->source_kind == SOURCE_RECORDING || settings->frames[1] / frame_rate(settings) <= longest ||
           FAILURE("--frames needs an end within %g seconds, but for a recording", longest);
}

double frame_rate(const Settings *settings) {
    return settings->fps > 0 ? (double)settings->fps : DEMO_FRAMES_PER_SECOND;
}

static bool check_settings(const Settings *settings) {
    if (!check_recording(settings) || !check_frames(settings)) {
        return false;
    }
    if (!settings->output && (settings->frames_given ? !settings->record : settings->command == COMMAND_RENDER)) {
        return FAILURE(settings->frames_given ? "--frames needs -o FILE or --record FILE" : "render needs -o FILE");
    }
    if (settings->minimap && SDL_strcmp(settings->minimap, settings->output) == 0) {
        return FAILURE("-o and --minimap name the same file");
    }
    if (settings->demo_option_given && settings->source_kind != SOURCE_DEMO) {
        return FAILURE("--units, --seed, --minutes, --plain and --tour are only for the demo");
    }
    if (settings->frame != 0 && settings->source_kind == SOURCE_MODEL) {
        return FAILURE("--frame is only for a scene file, a recording or the demo");
    }
    if (settings->eye_given && settings->target_given && length(subtract(settings->eye, settings->target)) == 0) {
        return FAILURE("--eye and --target are the same point");
    }
    return check_viewer(settings);
}

bool parse_settings(char **arguments, Settings *settings) {
    *settings = (Settings){.size = {1280, 720},
                           .exposure = 1,
                           .viewer = SAND_NO_PLAYER,
                           .units = 500,
                           .seed = 1,
                           .samples = 30,
                           .track = SAND_MAIN_TRACK};
    if (!arguments[0]) {
        return FAILURE("name a command: " COMMAND_WORDS "|cook|convert|info");
    }
    if (!find_word(COMMAND_WORDS, arguments[0], &settings->command)) {
        return FAILURE("\"%s\" is not one of the commands " COMMAND_WORDS "|cook|convert|info", arguments[0]);
    }
    if (settings->command == COMMAND_DEMO) {
        settings->source = DEMO_SOURCE;
    }
    Options options = {0};
    add_shared_options(&options, settings);
    add_command_options(&options, (Command)settings->command, settings);
    if (!parse_arguments(arguments + 1, options.items, options.count, &settings->source)) {
        return false;
    }
    if (!settings->source) {
        return FAILURE("name a SOURCE: a model, a scene file, a recording or the word " DEMO_SOURCE);
    }
    if (settings->command == COMMAND_DEMO && !settings->output && !settings->frames_given) {
        settings->output = "sandtable-demo.png";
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

void print_help(void (*print_further_options)(void)) {
    printf(
        "usage: sandtable render SOURCE -o FILE   Draw one frame or many, with no window\n"
        "       sandtable view SOURCE             Open a window, and reload when a file changes\n"
        "       sandtable bench SOURCE            Time frames, with no window\n"
        "       sandtable demo                    Play a skirmish; with no display, save a picture of it\n"
        "       sandtable cook DIR -o OUT.oap     Build a package, or with -o FOLDER a cache, from a folder of "
        "art\n"
        "       sandtable convert IN OUT.png      Save a DDS, KTX2, PNG, JPEG, WebP or TGA texture as 8-bit RGBA\n"
        "       sandtable info FILE [--json]      Describe a model, a texture, a package or a recording\n"
        "       sandtable --help | --version\n\n"
        "SOURCE is a model (.gltf, .glb, .fbx, .obj, .dae), a scene file (.json), a recording (.sandrec)\n"
        "or the word demo.\n\n"
        "Options of every command that draws:\n");
    Settings unused;
    Options options = {0};
    add_shared_options(&options, &unused);
    print_options(options.items, options.count);
    print_command_options("Options of render and demo", COMMAND_RENDER);
    print_command_options("Options of bench", COMMAND_BENCH);
    print_further_options();
    printf("\nExit status: 0 for success, 1 for bad input, 2 for bad usage.\n");
}
