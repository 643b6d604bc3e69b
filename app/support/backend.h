// Choosing a back end from the command line, and saying which one was chosen.
#pragma once

#include "support/failure.h"

#include <sandtable/renderer.h>

#define BACKEND_WORDS "auto|gpu|cpu" // In sand_Backend's order.

// `threads` of 0 is the library's default.
static inline bool create_renderer(uint32_t backend, uint32_t threads, sand_Renderer **renderer) {
    sand_RendererDesc desc = sand_default_renderer();
    desc.backend = (sand_Backend)backend;
    desc.threads = threads > 0 ? threads : desc.threads;
    desc.log = note_log();
    return sand_create_renderer(&desc, renderer) == SAND_OK;
}

static inline bool switch_backend(sand_Renderer *renderer, sand_Backend backend) {
    sand_RendererDesc desc = sand_default_renderer();
    desc.backend = backend;
    return sand_switch_backend(renderer, &desc) == SAND_OK;
}

// If `status` is a failure of the renderer's GPU, says so and moves to the CPU. The call can then be made again.
static inline bool falls_back(sand_Renderer *renderer, sand_Status status) {
    if ((status != SAND_ERROR_DEVICE && status != SAND_ERROR_DEVICE_LOST) ||
        !sand_renderer_info(renderer).gpu_device) {
        return false;
    }
    set_failure("%s; carrying on with the CPU", sand_error_message());
    report_failure();
    return switch_backend(renderer, SAND_BACKEND_CPU);
}

static inline const char *backend_name(const sand_Renderer *renderer) {
    return sand_renderer_info(renderer).backend == SAND_BACKEND_GPU ? "gpu" : "cpu";
}

static inline const char *device_name(const sand_Renderer *renderer) {
    return sand_renderer_info(renderer).device_name;
}
