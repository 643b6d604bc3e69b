// Draws and times the yardstick's scene, with the options and output of the peer that it is compared with.
#include "support/arguments.h"
#include "support/backend.h"
#include "support/failure.h"
#include "support/timing.h"
#include "yardstick_scene.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Settings {
    const char *folder, *png;
    TimingPlan plan;
    uint32_t backend, lod, threads;
    bool threads_given;
} Settings;

static void print_result(const Yardstick *scene, const TimingPlan *plan, const Timings *timings) {
    const sand_Stats *stats = &timings->stats;
    printf("%s, Sandtable's %s back end\n", device_name(scene->renderer), backend_name(scene->renderer));
    printf("units=%u size=%ux%u threads=%u median_ms=%.2f p95_ms=%.2f submit_ms=%.2f cpu_ms=%.2f "
           "triangles=%" SDL_PRIu64 " draw_calls=%u object_lods=%u",
           scene->units.count, plan->width, plan->height, sand_renderer_info(scene->renderer).jobs.worker_count,
           timings->median, timings->p95, timings->submit, timings->cpu, stats->triangles, stats->draw_calls,
           stats->level_objects[0]);
    for (uint32_t level = 1, counted = stats->level_objects[0]; level < SAND_MAX_LEVELS && counted < stats->objects;
         level++) {
        printf("/%u", stats->level_objects[level]);
        counted += stats->level_objects[level];
    }
    printf("\nupdate_ms=%.2f", timings->update);
    for (int stage = 0; stage < SAND_STAGE_COUNT; stage++) {
        printf(" %s_ms=%.2f", sand_stage_name((sand_Stage)stage), timings->stages[stage]);
    }
    printf("\n");
}

static bool save_first_frame(Yardstick *scene, const Settings *settings) {
    sand_Frame frame;
    return update_yardstick(scene, 0, &frame) && sand_render_file(scene->renderer, &frame, settings->plan.width,
                                                                  settings->plan.height, settings->png) == SAND_OK;
}

static int run(const Settings *settings) {
    sand_Renderer *renderer = NULL;
    Yardstick scene = {0};
    TimingPlan plan = settings->plan;
    plan.update = update_yardstick;
    plan.user = &scene;
    Timings timings;
    const uint32_t threads = settings->threads_given ? SDL_max(settings->threads, 1) : 0;
    const bool done = create_renderer(settings->backend, threads, &renderer) &&
                      load_yardstick(&scene, renderer, settings->folder, settings->lod) &&
                      time_frames(renderer, &plan, &timings) &&
                      (!settings->png || save_first_frame(&scene, settings));
    if (done) {
        print_result(&scene, &plan, &timings);
    } else {
        report_failure();
    }
    free_yardstick(&scene);
    sand_destroy_renderer(renderer);
    return done ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}

int main(int argc, char **argv) {
    (void)argc;
    Settings settings = {.plan = {.width = 1920, .height = 1080, .warmup = 10, .frames = 100}, .lod = 1};
    TimingPlan *plan = &settings.plan;
    const Option options[] = {
        {"--backend", BACKEND_WORDS, "Default: auto", parse_word, .into = &settings.backend},
        {"--width", "N", "Default: 1920", parse_count, &plan->width, .low = 1, .high = SAND_MAX_TARGET_SIZE},
        {"--height", "N", "Default: 1080", parse_count, &plan->height, .low = 1, .high = SAND_MAX_TARGET_SIZE},
        {"--warmup", "N", "Frames before timing. Default: 10", parse_count, &plan->warmup,
         .high = MAX_TIMED_FRAMES},
        {"--frames", "N", "Timed frames. Default: 100", parse_count, &plan->frames, .low = 1,
         .high = MAX_TIMED_FRAMES},
        {"--threads", "N", "0 or 1 is this thread alone. Default: one per core", parse_count, &settings.threads, 0,
         SAND_MAX_THREADS, &settings.threads_given},
        {"--lod", "0|1", "0 turns off every shortcut that changes the picture", parse_word, .into = &settings.lod},
        {"--png", "FILE", "Saves frame 0", parse_text, .into = &settings.png},
    };
    if (asks_for_help(argv)) {
        printf("usage: sandtable-yardstick SCENE_DIR [OPTION...]\n\n");
        print_options(options, SDL_arraysize(options));
        return EXIT_SUCCESS;
    }
    if (!parse_arguments(argv + 1, options, SDL_arraysize(options), &settings.folder) ||
        !(settings.folder || FAILURE("the yardstick needs a SCENE_DIR; see --help"))) {
        report_failure();
        return EXIT_BAD_USAGE;
    }
    silence_log();
    return run(&settings);
}
