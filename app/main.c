// The sandtable command.
#include "commands/commands.h"
#include "commands/convert.h"
#include "commands/cook.h"
#include "commands/info.h"
#include "support/arguments.h"
#include "support/backend.h"
#include "support/failure.h"

#include <SDL3/SDL_init.h>
#include <SDL3/SDL_main.h>
#include <stdio.h>
#include <stdlib.h>

// A recording outlasts a command that fails, as it may show why.
static bool run_command(Source *source) {
    static bool (*const commands[])(Source *) = {[COMMAND_RENDER] = run_render,
                                                 [COMMAND_VIEW] = run_view,
                                                 [COMMAND_BENCH] = run_bench,
                                                 [COMMAND_DEMO] = run_view};
    const Settings *settings = source->settings;
    sand_Renderer *renderer = source->stage.renderer;
    const sand_RecordingDesc recording = sand_default_recording(settings->record);
    return (!settings->record || sand_start_recording(renderer, &recording) == SAND_OK) &&
           (settings->frames_given ? run_frames : commands[settings->command])(source) &&
           sand_stop_recording(renderer) == SAND_OK;
}

static bool load(Source *source, sand_Renderer *renderer, Settings *settings) {
    const bool prints_data =
        settings->json || (settings->output && SDL_strcmp(settings->output, STANDARD_OUTPUT) == 0);
    flush_notes(false); // The renderer's own.
    const bool opened = open_source(source, renderer, settings);
    flush_notes(opened && !prints_data);
    return opened;
}

static int run(Settings *settings) {
    sand_Renderer *renderer = NULL;
    Source source = {0};
    const bool done = create_renderer(settings->backend, settings->threads, &renderer) &&
                      load(&source, renderer, settings) && run_command(&source);
    if (!done) {
        report_failure();
    }
    close_source(&source);
    sand_destroy_renderer(renderer);
    SDL_Quit();
    return done ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}

int main(int argc, char *argv[]) {
    if (asks_for_help(argv)) {
        print_help(print_cook_options);
        return EXIT_SUCCESS;
    }
    if (argc == 2 && SDL_strcmp(argv[1], "--version") == 0) {
        printf("sandtable %s\n", SANDTABLE_VERSION);
        return EXIT_SUCCESS;
    }
    if (argc >= 2 && SDL_strcmp(argv[1], "convert") == 0) {
        return run_convert(argv + 2);
    }
    if (argc >= 2 && SDL_strcmp(argv[1], "info") == 0) {
        return run_info(argv + 2);
    }
    if (argc >= 2 && SDL_strcmp(argv[1], "cook") == 0) {
        return run_cook(argv + 2);
    }
    Settings settings;
    if (!parse_settings(argv + 1, &settings)) {
        set_failure("%s (see --help)", sand_error_message());
        report_failure();
        return EXIT_BAD_USAGE;
    }
    silence_log();
    return run(&settings);
}
