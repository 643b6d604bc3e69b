// Times every feature through the public API, and prints Markdown tables.
#include "support/arguments.h"
#include "support/backend.h"
#include "tables.h"

#include <SDL3/SDL_filesystem.h>
#include <stdio.h>
#include <stdlib.h>

// A call is repeated until it has had either.
#define CALL_BUDGET_MS 250.0
enum { MOST_CALLS = 1000 };

enum { WARMUP_FRAMES = 2, USUAL_FRAMES = 7 };

typedef struct Suite {
    uint32_t backend, threads;
    uint32_t frames; // 0 for each row's own.
    const char *only;
    bool pictures;
    Folders folders;
} Suite;

// Of processor time, which other programs disturb less. 0 for a row that was left out.
static void print_ratio(double cpu_ms, double baseline) {
    printf(baseline > 0 ? " %.2f |" : " |", cpu_ms / baseline);
}

static bool time_row_frames(const Suite *suite, Field *field, double baseline, double *cpu_ms) {
    const Input *input = &field->input;
    const uint32_t frames = suite->frames ? suite->frames : input->frames ? input->frames : USUAL_FRAMES;
    const TimingPlan plan = {
        input->width, input->height, WARMUP_FRAMES, frames, advance_field, field, .game = &field->stage.game};
    Timings timings;
    if (!time_frames(field->stage.renderer, &plan, &timings)) {
        return false;
    }
    *cpu_ms = timings.cpu_median;
    printf(" %.2f | %.2f |", timings.median, timings.cpu_median);
    print_ratio(*cpu_ms, baseline);
    printf(" %.2f | %u | %.1f | %u | %u | %.2f |", timings.p99 / timings.median, timings.allocating_frames,
           1e-6 * (double)timings.stats.peak_bytes, timings.stats.objects, timings.stats.particles, timings.update);
    for (int stage = 0; stage < SAND_STAGE_COUNT; stage++) {
        printf(timings.stages[stage] >= 0.005 ? " %.2f |" : " |", timings.stages[stage]);
    }
    return true;
}

static bool time_row_calls(Field *field, Call *call, double baseline, double *cpu_ms) {
    Stage *stage = &field->stage;
    if (!advance_field(field, 0, &field->frame) ||
        sand_render_pixels(stage->renderer, &field->frame, &field->pixels) != SAND_OK) {
        return false;
    }
    Times total = stage->game = (Times){0};
    uint32_t count = 0;
    for (; count < MOST_CALLS && total.ms < CALL_BUDGET_MS; count++) {
        start_clock(&total);
        if (!call(field, count)) {
            return false;
        }
        stop_clock(&total);
    }
    *cpu_ms = (total.cpu_ms - stage->game.cpu_ms) / count;
    printf(" %.3f | %.3f |", (total.ms - stage->game.ms) / count, *cpu_ms);
    print_ratio(*cpu_ms, baseline);
    return true;
}

static bool save_picture(const Suite *suite, const Field *field, const char *title) {
    char *path = format_text("%s/%s.png", suite->folders.scratch, title);
    const bool saved = sand_render_file(field->stage.renderer, &field->frame, field->input.width,
                                        field->input.height, path) == SAND_OK;
    SDL_free(path);
    return saved;
}

// Each row has a renderer of its own, so that none depends on those before it.
static bool run_row(const Suite *suite, const Row *row, const char *title, double baseline, double *cpu_ms) {
    printf("| %s |", row->name);
    if (row->input.art && suite->folders.models.count == 0) {
        printf(" skipped: no `--art` |\n");
        return true;
    }
    sand_Renderer *renderer = NULL;
    Field field = {.input = row->input, .features = row->features, .folders = &suite->folders};
    const bool timed = create_renderer(suite->backend, suite->threads, &renderer) && open_field(&field, renderer) &&
                       (row->call ? time_row_calls(&field, row->call, baseline, cpu_ms)
                                  : time_row_frames(suite, &field, baseline, cpu_ms)) &&
                       (!suite->pictures || save_picture(suite, &field, title));
    printf("\n");
    (void)fflush(stdout);
    if (!timed) {
        set_failure("%s: %s", title, sand_error_message());
        report_failure();
    }
    close_field(&field);
    sand_destroy_renderer(renderer);
    return timed;
}

static void print_heading(const Table *table) {
    printf("\n### %s\n\n%s\n\n| | ms | CPU ms | Ratio |", table->name, table->description);
    int columns = 3;
    if (!table->rows[0].call) {
        printf(" p99 | Allocating | MB | Objects | Particles | update |");
        for (sand_Stage stage = 0; stage < SAND_STAGE_COUNT; stage++) {
            printf(" %s |", sand_stage_name(stage));
        }
        columns += 6 + SAND_STAGE_COUNT;
    }
    printf("\n| --- |");
    for (int i = 0; i < columns; i++) {
        printf(" --: |");
    }
    printf("\n");
}

static bool is_wanted(const Suite *suite, const char *title) {
    char *words = format_text("%s", suite->only);
    char *rest = NULL;
    bool wanted = false;
    for (char *word = SDL_strtok_r(words, "|", &rest); word; word = SDL_strtok_r(NULL, "|", &rest)) {
        wanted |= SDL_strcasestr(title, word) != NULL;
    }
    SDL_free(words);
    return wanted || !*suite->only;
}

// Adds the rows that were wanted to `count`.
static bool run_table(const Suite *suite, const Table *table, uint32_t *count) {
    const uint32_t before = *count;
    double baseline = 0;
    bool timed = true;
    for (size_t i = 0; i < table->row_count && timed; i++) {
        Row row = table->rows[i];
        row.input = table->input ? *table->input : row.input;
        char *title = format_text("%s, %s", table->name, row.name);
        const bool leads = table->baseline == FIRST_OF_PAIR ? i % 2 == 0 : i == 0;
        double cpu_ms = 0;
        if (is_wanted(suite, title)) {
            if ((*count)++ == before) {
                print_heading(table);
            }
            timed = run_row(suite, &row, title, leads ? 0 : baseline, &cpu_ms);
        }
        baseline = leads ? cpu_ms : baseline;
        SDL_free(title);
    }
    return timed;
}

static bool begin(Suite *suite) {
    Folders *folders = &suite->folders;
    if (folders->art && (folders->models = list_models(folders->art)).count == 0) {
        return FAILURE("%s: it is no folder of models", folders->art);
    }
    sand_Renderer *renderer = NULL;
    if (!SDL_CreateDirectory(folders->scratch) || !create_renderer(suite->backend, suite->threads, &renderer)) {
        return false;
    }
    printf("The %s back end (%s), with %u threads and %u models of art.\n", backend_name(renderer),
           device_name(renderer), sand_renderer_info(renderer).jobs.worker_count, folders->models.count);
    sand_destroy_renderer(renderer);
    return true;
}

static bool run_suite(Suite *suite) {
    if (!begin(suite)) {
        report_failure();
        return false;
    }
    uint32_t count = 0;
    bool timed = true;
    for (size_t i = 0; i < TABLE_COUNT; i++) {
        timed &= run_table(suite, &TABLES[i], &count);
    }
    if (count == 0) {
        set_failure("no row's name has \"%s\"", suite->only);
        report_failure();
    }
    return timed && count > 0;
}

int main(int argc, char **argv) {
    (void)argc;
    Suite suite = {.only = "", .folders.scratch = "bench-files"};
    const Option options[] = {
        {"--backend", BACKEND_WORDS, "Default: auto", parse_word, .into = &suite.backend},
        {"--threads", "N", "Default: one per core", parse_count, &suite.threads, .low = 1,
         .high = SAND_MAX_THREADS},
        {"--only", "TEXT", "The rows with this in \"Table, Row\". Put | between alternatives", parse_text,
         .into = (void *)&suite.only},
        {"--frames", "N", "To time in each row. Default: 7, or 300 in some", parse_count, &suite.frames, .low = 1,
         .high = MAX_TIMED_FRAMES},
        {"--art", "DIR", "Models to import and draw. Default: those rows are skipped", parse_text,
         .into = (void *)&suite.folders.art},
        {"--scratch", "DIR", "Where files are written. Default: bench-files", parse_text,
         .into = (void *)&suite.folders.scratch},
        {"--pictures", NULL, "Save each row's last frame there", parse_flag, .into = &suite.pictures},
    };
    if (asks_for_help(argv)) {
        printf("usage: sandtable-bench [OPTION...]\n\n");
        print_options(options, SDL_arraysize(options));
        return EXIT_SUCCESS;
    }
    const char *stray = NULL;
    if (!parse_arguments(argv + 1, options, SDL_arraysize(options), &stray) ||
        !(!stray || FAILURE("the benchmark takes only options; see --help"))) {
        report_failure();
        return EXIT_BAD_USAGE;
    }
    silence_log();
    const bool done = run_suite(&suite);
    for (uint32_t i = 0; i < suite.folders.models.count; i++) {
        SDL_free(suite.folders.models.items[i]);
    }
    SDL_free((void *)suite.folders.models.items);
    return done ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
