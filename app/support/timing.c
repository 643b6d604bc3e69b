#include "support/timing.h"

#include "support/failure.h"
#include "support/list.h"

#include <SDL3/SDL.h>
#include <time.h>

// What is measured of each frame. A column for each stage follows these.
enum {
    TOTAL,
    UPDATE,
    DRAW,
    SUBMIT,
    CPU,
    SUBMIT_CPU,
    GAME,
    FIRST_STAGE,
    COLUMN_COUNT = FIRST_STAGE + SAND_STAGE_COUNT
};

typedef struct Sample {
    double ms[COLUMN_COUNT];
    bool allocated;
} Sample;

typedef struct Target {
    sand_Renderer *renderer;
    sand_Pixels pixels; // With no data on the GPU back end.
    SDL_GPUDevice *device;
    SDL_GPUTexture *texture;
} Target;

static Times now(void) {
    return (Times){(double)SDL_GetTicksNS() * 1e-6, 1000.0 * (double)clock() / CLOCKS_PER_SEC};
}

static Times difference(Times a, Times b) {
    return (Times){a.ms - b.ms, a.cpu_ms - b.cpu_ms};
}

void start_clock(Times *total) {
    *total = difference(now(), *total); // The moment at which it would have read 0.
}

void stop_clock(Times *total) {
    *total = difference(now(), *total);
}

static bool device_failure(void) {
    return FAILURE("the GPU failed: %s", SDL_GetError());
}

static bool create_target(Target *target, sand_Renderer *renderer, uint32_t width, uint32_t height) {
    *target = (Target){.renderer = renderer,
                       .pixels = sand_default_pixels(NULL, width, height),
                       .device = sand_renderer_info(renderer).gpu_device};
    if (!target->device) {
        target->pixels.data = allocate(height, target->pixels.pitch);
        return true;
    }
    const SDL_GPUTextureCreateInfo info = {
        .format = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM,
        .usage = SDL_GPU_TEXTUREUSAGE_COLOR_TARGET | SDL_GPU_TEXTUREUSAGE_COMPUTE_STORAGE_WRITE,
        .width = width,
        .height = height,
        .layer_count_or_depth = 1,
        .num_levels = 1,
    };
    target->texture = SDL_CreateGPUTexture(target->device, &info);
    return target->texture || device_failure();
}

static void destroy_target(Target *target) {
    if (target->texture) {
        SDL_ReleaseGPUTexture(target->device, target->texture);
    }
    SDL_free(target->pixels.data);
}

static bool finish_on_gpu(const Target *target, const sand_Frame *frame, Times *submitted_at) {
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(target->device);
    if (!commands) {
        return device_failure();
    }
    sand_GpuTarget gpu =
        sand_default_gpu_target(commands, target->texture, target->pixels.width, target->pixels.height);
    gpu.storage = true;
    const bool recorded = sand_render_gpu(target->renderer, frame, &gpu) == SAND_OK;
    SDL_GPUFence *fence = SDL_SubmitGPUCommandBufferAndAcquireFence(commands);
    if (!fence) {
        return device_failure();
    }
    *submitted_at = now();
    const bool finished = SDL_WaitForGPUFences(target->device, true, &fence, 1);
    SDL_ReleaseGPUFence(target->device, fence);
    return recorded && (finished || device_failure());
}

static bool finish_on_cpu(const Target *target, const sand_Frame *frame, Times *submitted_at) {
    const bool drawn = sand_render_pixels(target->renderer, frame, &target->pixels) == SAND_OK;
    *submitted_at = now();
    return drawn;
}

static Times game_time(const TimingPlan *plan) {
    return plan->game ? *plan->game : (Times){0};
}

static bool time_frame(const Target *target, const TimingPlan *plan, int32_t number, Sample *sample) {
    sand_Frame frame = sand_default_frame();
    const uint64_t allocations = sand_stats(target->renderer).allocations;
    const Times played_before = game_time(plan);
    const Times called_at = now();
    if (!plan->update(plan->user, number, &frame)) {
        return false;
    }
    const Times updated_at = now();
    Times submitted_at;
    if (!(target->device ? finish_on_gpu : finish_on_cpu)(target, &frame, &submitted_at)) {
        return false;
    }
    const Times finished_at = now();
    const Times played = difference(game_time(plan), played_before);
    const Times start = {called_at.ms + played.ms, called_at.cpu_ms + played.cpu_ms};
    *sample = (Sample){.ms = {[TOTAL] = finished_at.ms - start.ms,
                              [UPDATE] = updated_at.ms - start.ms,
                              [DRAW] = finished_at.ms - updated_at.ms,
                              [SUBMIT] = submitted_at.ms - start.ms,
                              [CPU] = finished_at.cpu_ms - start.cpu_ms,
                              [SUBMIT_CPU] = submitted_at.cpu_ms - start.cpu_ms,
                              [GAME] = played.ms}};
    const sand_Stats stats = sand_stats(target->renderer);
    SDL_memcpy(&sample->ms[FIRST_STAGE], stats.stage_ms, sizeof stats.stage_ms);
    sample->allocated = stats.allocations != allocations;
    return true;
}

static int compare_column(void *column, const void *a, const void *b) {
    const double first = ((const Sample *)a)->ms[*(const int *)column];
    const double second = ((const Sample *)b)->ms[*(const int *)column];
    return (first > second) - (first < second);
}

static double quantile(Sample *samples, uint32_t count, int column, double share) {
    SDL_qsort_r(samples, count, sizeof *samples, compare_column, &column);
    return samples[(size_t)(share * count)].ms[column];
}

static double mean(const Sample *samples, uint32_t count, int column) {
    double sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum += samples[i].ms[column];
    }
    return sum / count;
}

static void summarise(Sample *samples, uint32_t count, Timings *timings) {
    timings->median = quantile(samples, count, TOTAL, 0.5);
    timings->p95 = quantile(samples, count, TOTAL, 0.95);
    timings->p99 = quantile(samples, count, TOTAL, 0.99);
    timings->update = quantile(samples, count, UPDATE, 0.5);
    timings->update_p95 = quantile(samples, count, UPDATE, 0.95);
    timings->draw = quantile(samples, count, DRAW, 0.5);
    timings->submit = quantile(samples, count, SUBMIT, 0.5);
    timings->submit_p95 = quantile(samples, count, SUBMIT, 0.95);
    timings->cpu = mean(samples, count, CPU);
    timings->cpu_median = quantile(samples, count, CPU, 0.5);
    timings->submit_cpu = mean(samples, count, SUBMIT_CPU);
    timings->game = mean(samples, count, GAME);
    timings->allocating_frames = 0;
    for (uint32_t i = 0; i < count; i++) {
        timings->allocating_frames += samples[i].allocated;
    }
    for (int stage = 0; stage < SAND_STAGE_COUNT; stage++) {
        timings->stages[stage] = quantile(samples, count, FIRST_STAGE + stage, 0.5);
    }
}

static bool measure(const Target *target, const TimingPlan *plan, Sample *samples, Timings *timings) {
    for (int32_t number = -(int32_t)plan->warmup; number < 0; number++) {
        if (!time_frame(target, plan, number, samples)) {
            return false;
        }
    }
    for (uint32_t number = 0; number < plan->frames; number++) {
        if (!time_frame(target, plan, (int32_t)number, &samples[number]) ||
            (plan->inspect && !plan->inspect(plan->user, number))) {
            return false;
        }
        if (number == 0) {
            timings->stats = sand_stats(target->renderer);
        }
    }
    summarise(samples, plan->frames, timings);
    const sand_Stats end = sand_stats(target->renderer);
    timings->stats.bytes = end.bytes;
    timings->stats.peak_bytes = end.peak_bytes;
    timings->stats.gpu_bytes = end.gpu_bytes;
    return true;
}

bool time_frames(sand_Renderer *renderer, const TimingPlan *plan, Timings *timings) {
    Target target;
    Sample *samples = allocate(plan->frames, sizeof *samples);
    const bool timed =
        create_target(&target, renderer, plan->width, plan->height) && measure(&target, plan, samples, timings);
    destroy_target(&target);
    SDL_free(samples);
    return timed;
}
