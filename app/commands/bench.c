#include "commands/commands.h"

#include "support/backend.h"
#include "support/json.h"
#include "support/timing.h"

#include <stdio.h>

enum { WARMUP_FRAMES = 3, FRAMES_PER_COUNT = 30 };

typedef struct Bench {
    Source *source;
    uint32_t units_on_screen; // The fewest that were counted.
} Bench;

static bool update(void *user, int32_t number, sand_Frame *frame) {
    Source *source = ((Bench *)user)->source;
    Shot shot = source->first_shot;
    shot.seconds = (double)SDL_max(number, 0) / DEMO_FRAMES_PER_SECOND;
    return prepare_frame(source, &shot, frame);
}

static bool count_units(void *user, uint32_t number) {
    Bench *bench = user;
    if (number % FRAMES_PER_COUNT != 0) {
        return true;
    }
    const Shot *shot = &bench->source->first_shot;
    const sand_SelectionDesc all =
        sand_default_selection((sand_Vec2){0, 0}, (sand_Vec2){(float)shot->width, (float)shot->height});
    uint32_t count = 0;
    const bool counted = sand_select(bench->source->stage.renderer, &all, NULL, 0, &count) == SAND_OK;
    bench->units_on_screen = SDL_min(bench->units_on_screen, count);
    return counted;
}

// It takes the report.
static bool print_report(json_t *report) {
    const bool printed = json_dumpf(report, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(6)) == 0;
    printf("\n");
    json_decref(report);
    return printed || FAILURE("cannot write the report");
}

static bool print_json(const Bench *bench, const TimingPlan *plan, const Timings *timings) {
    const sand_Renderer *renderer = bench->source->stage.renderer;
    json_t *stages = json_pack("{s:f}", "update", timings->update);
    for (int stage = 0; stage < SAND_STAGE_COUNT; stage++) {
        json_object_set_new(stages, sand_stage_name((sand_Stage)stage), json_real(timings->stages[stage]));
    }
    json_t *report =
        json_pack("{s:s, s:s, s:{s:f, s:f, s:f}, s:{s:f, s:f, s:f}, s:f, s:o}", "backend", backend_name(renderer),
                  "device", device_name(renderer), "frame_ms", "median", timings->median, "p95", timings->p95,
                  "p99", timings->p99, "host_ms", "median", timings->submit, "p95", timings->submit_p95, "cpu",
                  timings->submit_cpu, "game_ms", timings->game, "stage_ms", stages);
    const sand_Stats *stats = &timings->stats;
    const struct {
        const char *name;
        uint64_t value;
    } counts[] = {
        {"width", plan->width},
        {"height", plan->height},
        {"threads", sand_renderer_info(renderer).jobs.worker_count},
        {"samples", plan->frames},
        {"draw_calls", stats->draw_calls},
        {"batches", stats->batches},
        {"triangles", stats->triangles},
        {"objects", stats->objects},
        {"units_on_screen", bench->units_on_screen},
        {"poses", stats->poses},
        {"shadow_casters", stats->shadow_casters},
        {"occluders", stats->occluders},
        {"hidden_objects", stats->hidden_objects},
        {"partly_hidden_objects", stats->partly_hidden_objects},
        {"hidden_shadows", stats->hidden_shadows},
        {"lights", stats->lights},
        {"particles", stats->particles},
        {"sprites", stats->sprites},
        {"peak_bytes", stats->peak_bytes},
        {"gpu_bytes", stats->gpu_bytes},
    };
    for (size_t i = 0; i < SDL_arraysize(counts); i++) {
        json_object_set_new(report, counts[i].name, json_integer((json_int_t)counts[i].value));
    }
    return print_report(report);
}

static void print_text(const Bench *bench, const TimingPlan *plan, const Timings *timings) {
    const sand_Renderer *renderer = bench->source->stage.renderer;
    const sand_Stats *stats = &timings->stats;
    printf("%u frames of %ux%u with the %s back end (%s)\n", plan->frames, plan->width, plan->height,
           backend_name(renderer), device_name(renderer));
    printf("frame        %8.2f ms median, %.2f ms p95, %.2f ms p99\n", timings->median, timings->p95, timings->p99);
    printf("host         %8.2f ms median, %.2f ms p95, %.2f ms of processor time\n", timings->submit,
           timings->submit_p95, timings->submit_cpu);
    printf("  update     %8.2f ms, %.2f ms p95\n", timings->update, timings->update_p95);
    for (int stage = 0; stage < SAND_STAGE_COUNT; stage++) {
        printf("  %-10s %8.2f ms\n", sand_stage_name((sand_Stage)stage), timings->stages[stage]);
    }
    printf("game         %8.2f ms on average, which the frame's time leaves out\n", timings->game);
    printf("at least %u units on screen, %u poses, %u particles, %u sprites\n", bench->units_on_screen,
           stats->poses, stats->particles, stats->sprites);
    printf("%u objects, %u lights, %" SDL_PRIu64 " triangles, %u batches, %u draw calls\n", stats->objects,
           stats->lights, stats->triangles, stats->batches, stats->draw_calls);
    printf("%.1f MiB at the peak, and %.1f MiB on the GPU\n", (double)stats->peak_bytes / (1 << 20),
           (double)stats->gpu_bytes / (1 << 20));
}

typedef struct Soak {
    Source *source;
    uint32_t minute;
} Soak;

// The samples are spread over the minute, and every tick between them is simulated and submitted.
static bool update_soak(void *user, int32_t number, sand_Frame *frame) {
    const Soak *soak = user;
    Shot shot = soak->source->first_shot;
    shot.seconds = 60 * (soak->minute + (double)(number + 1) / soak->source->settings->samples);
    return prepare_frame(soak->source, &shot, frame);
}

static bool run_soak(Source *source) {
    const Settings *settings = source->settings;
    sand_Renderer *renderer = source->stage.renderer;
    json_t *minutes = json_array();
    json_t *report = json_pack("{s:s, s:s, s:o}", "backend", backend_name(renderer), "device",
                               device_name(renderer), "minutes", minutes);
    if (!settings->json) {
        printf("With the %s back end (%s)\nminute  update ms  draw ms   cpu ms  host MiB  GPU MiB  allocations\n",
               backend_name(renderer), device_name(renderer));
    }
    bool timed = true;
    for (Soak soak = {source, 0}; timed && soak.minute < settings->minutes; soak.minute++) {
        const TimingPlan plan = {settings->size[0], settings->size[1], 0,
                                 settings->samples, update_soak,       .user = &soak};
        Timings timings = {0};
        timed = time_frames(renderer, &plan, &timings);
        const sand_Stats stats = sand_stats(renderer);
        json_array_append_new(minutes, json_pack("{s:f, s:f, s:f, s:I, s:I, s:I}", "update_ms", timings.update,
                                                 "draw_ms", timings.draw, "cpu_ms", timings.cpu, "bytes",
                                                 (json_int_t)stats.bytes, "gpu_bytes", (json_int_t)stats.gpu_bytes,
                                                 "allocations", (json_int_t)stats.allocations));
        if (timed && !settings->json) {
            printf("%6u %10.2f %8.2f %8.2f %9.2f %8.2f %12" SDL_PRIu64 "\n", soak.minute + 1, timings.update,
                   timings.draw, timings.cpu, (double)stats.bytes / (1 << 20), (double)stats.gpu_bytes / (1 << 20),
                   stats.allocations);
        }
    }
    if (timed && settings->json) {
        return print_report(report);
    }
    json_decref(report);
    return timed;
}

bool run_bench(Source *source) {
    const Settings *settings = source->settings;
    if (settings->minutes > 0) {
        return run_soak(source);
    }
    sand_Renderer *renderer = source->stage.renderer;
    Bench bench = {source, UINT32_MAX};
    const TimingPlan plan = {
        settings->size[0],   settings->size[1], WARMUP_FRAMES, settings->samples, update, &bench,
        &source->stage.game, count_units};
    Timings timings;
    if (!time_frames(renderer, &plan, &timings)) {
        return false;
    }
    if (settings->json) {
        return print_json(&bench, &plan, &timings);
    }
    print_text(&bench, &plan, &timings);
    return true;
}
