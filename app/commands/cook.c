#include "commands/cook.h"

#include "support/arguments.h"
#include "support/failure.h"
#include "support/progress.h"
#include "watch.h"

#include <SDL3/SDL_timer.h>
#include <sandtable/import.h>
#include <stdio.h>
#include <stdlib.h>

enum { OPTION_COUNT = 9, WATCH_MILLISECONDS = 250 };

typedef struct Cooking {
    sand_CookDesc desc;
    LIST(const char *) required;
    bool no_sidecars, watches;
    Watch watch;
    Progress progress;
} Cooking;

static bool parse_requirement(const Option *option, const char *text) {
    LIST_PUSH(&((Cooking *)option->into)->required, text);
    return true;
}

static void list_options(Cooking *cooking, Option options[OPTION_COUNT]) {
    sand_CookDesc *desc = &cooking->desc;
    const Option all[OPTION_COUNT] = {
        {"-o", "OUT.oap|FOLDER", "A package, or else a cache folder", parse_text, .into = (void *)&desc->output},
        {"--compress", NULL, "Colour to BC7 and normal maps to BC5", parse_flag, .into = &desc->compress},
        {"--team-material", "NAME", "What takes the owner's colour. Default: Team", parse_text,
         .into = (void *)&desc->team_material},
        {"--name", "NAME", "The package's. Default: assets", parse_text, .into = (void *)&desc->name},
        {"--package-version", "TEXT", "Default: 1", parse_text, .into = (void *)&desc->version},
        {"--requires", "NAME", "A package that must lie below it; may be repeated", parse_requirement,
         .into = cooking},
        {"--no-sidecars", NULL, "Write nothing among the source files", parse_flag, .into = &cooking->no_sidecars},
        {"--watch", NULL, "Stay, and cook again when a file changes", parse_flag, .into = &cooking->watches},
        {"--threads", "N", "Default: one per core", parse_count, &desc->threads, .low = 1,
         .high = SAND_MAX_THREADS},
    };
    SDL_memcpy(options, all, sizeof all);
}

void print_cook_options(void) {
    Option options[OPTION_COUNT];
    list_options(&(Cooking){0}, options);
    printf("\nOptions of cook:\n");
    print_options(options, OPTION_COUNT);
}

static void advance(void *user, uint32_t done, uint32_t total) {
    Progress *progress = &((Cooking *)user)->progress;
    if (done == 0) {
        *progress = start_progress("Cooking", total);
    } else {
        show_progress(progress, done);
    }
}

static void watch_path(void *user, const char *path) {
    watch_file(&((Cooking *)user)->watch, path);
}

static void print_note(void *user, const char *line) {
    char *shown = format_text("%s", line);
    make_printable(shown);
    end_progress(&((Cooking *)user)->progress);
    puts(shown);
    SDL_free(shown);
}

static bool cook_once(Cooking *cooking) {
    sand_CookReport report;
    clear_watch(&cooking->watch);
    const bool cooked = sand_cook(&cooking->desc, &report) == SAND_OK;
    end_progress(&cooking->progress);
    if (!cooked) {
        report_failure();
    } else if (report.changed) {
        printf("Wrote %s: %u cooked, %u unchanged\n", cooking->desc.output, report.cooked,
               report.files - report.cooked);
    } else {
        printf("%s is up to date\n", cooking->desc.output);
    }
    fflush(stdout);
    return cooked;
}

static bool parse(char **arguments, Cooking *cooking) {
    sand_CookDesc *desc = &cooking->desc;
    Option options[OPTION_COUNT];
    list_options(cooking, options);
    if (!parse_arguments(arguments, options, OPTION_COUNT, &desc->folder)) {
        return false;
    }
    desc->required = cooking->required.items;
    desc->required_count = cooking->required.count;
    desc->write_sidecars = !cooking->no_sidecars;
    desc->log = (sand_Log){print_note, cooking};
    desc->on_progress = advance;
    desc->on_file = cooking->watches ? watch_path : NULL;
    desc->user = cooking;
    return (desc->folder && desc->output) || FAILURE("cook needs a folder, and what to write: cook DIR -o OUT.oap");
}

int run_cook(char **arguments) {
    Cooking cooking = {.desc = sand_default_cook(NULL, NULL)};
    int status = EXIT_BAD_USAGE;
    if (parse(arguments, &cooking)) {
        status = cook_once(&cooking) ? EXIT_SUCCESS : EXIT_BAD_INPUT;
    } else {
        set_failure("%s (see --help)", sand_error_message());
        report_failure();
    }
    while (cooking.watch.count > 0) { // Until it is interrupted.
        SDL_Delay(WATCH_MILLISECONDS);
        if (watched_file_changed(&cooking.watch)) {
            cook_once(&cooking);
        }
    }
    SDL_free((void *)cooking.required.items);
    return status;
}
