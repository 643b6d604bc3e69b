#include "commands.h"

#include "support/backend.h"
#include "support/json.h"
#include "support/timing.h"

#include <stdio.h>

enum { WARMUP_FRAMES = 3 };

static bool update(void *user, int32_t number, sand_Frame *frame) {
    Source *source = user;
    Shot shot = source->first_shot;
    shot.seconds = (double)SDL_max(number, 0) / DEMO_FRAMES_PER_SECOND;
    return prepare_frame(source, &shot, frame);
}

static bool print_json(const sand_Renderer *renderer, const TimingPlan *plan, const Timings *timings) {
    json_t *stages = json_pack("{s:f}", "update", timings->update);
    for (int stage = 0; stage < SAND_STAGE_COUNT; stage++) {
        json_object_set_new(stages, sand_stage_name((sand_Stage)stage), json_real(timings->stages[stage]));
    }
    json_t *report = json_pack("{s:s, s:s, s:{s:f, s:f}, s:o}", "backend", backend_name(renderer), "device",
                               device_name(renderer), "frame_ms", "median", timings->median, "p95", timings->p95,
                               "stage_ms", stages);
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
        {"shadow_casters", stats->shadow_casters},
        {"lights", stats->lights},
        {"sprites", stats->sprites},
        {"peak_bytes", stats->peak_bytes},
        {"gpu_bytes", stats->gpu_bytes},
    };
    for (size_t i = 0; i < SDL_arraysize(counts); i++) {
        json_object_set_new(report, counts[i].name, json_integer((json_int_t)counts[i].value));
    }
    const bool printed = json_dumpf(report, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(6)) == 0;
    printf("\n");
    json_decref(report);
    return printed || FAILURE("cannot write the report");
}

static void print_text(const sand_Renderer *renderer, const TimingPlan *plan, const Timings *timings) {
    const sand_Stats *stats = &timings->stats;
    printf("%u frames of %ux%u with the %s back end (%s)\n", plan->frames, plan->width, plan->height,
           backend_name(renderer), device_name(renderer));
    printf("frame        %8.2f ms median, %.2f ms p95\n", timings->median, timings->p95);
    printf("  update     %8.2f ms\n", timings->update);
    for (int stage = 0; stage < SAND_STAGE_COUNT; stage++) {
        printf("  %-10s %8.2f ms\n", sand_stage_name((sand_Stage)stage), timings->stages[stage]);
    }
    printf("%u objects, %u lights, %" SDL_PRIu64 " triangles, %u batches, %u draw calls\n", stats->objects,
           stats->lights, stats->triangles, stats->batches, stats->draw_calls);
    printf("%.1f MiB at the peak, and %.1f MiB on the GPU\n", (double)stats->peak_bytes / (1 << 20),
           (double)stats->gpu_bytes / (1 << 20));
}

bool run_bench(Source *source) {
    const Settings *settings = source->settings;
    sand_Renderer *renderer = source->stage.renderer;
    const TimingPlan plan = {
        settings->size[0], settings->size[1], WARMUP_FRAMES, settings->samples, update, source};
    Timings timings;
    if (!time_frames(renderer, &plan, &timings)) {
        return false;
    }
    if (settings->json) {
        return print_json(renderer, &plan, &timings);
    }
    print_text(renderer, &plan, &timings);
    return true;
}
