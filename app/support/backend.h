// Choosing a back end from the command line, and saying which one was chosen.
#pragma once

#include <sandtable/renderer.h>

#define BACKEND_WORDS "auto|gpu|cpu" // In sand_Backend's order.

// `threads` of 0 is the library's default.
static inline bool create_renderer(uint32_t backend, uint32_t threads, sand_Renderer **renderer) {
    sand_RendererDesc desc = sand_default_renderer();
    desc.backend = (sand_Backend)backend;
    desc.threads = threads > 0 ? threads : desc.threads;
    return sand_create_renderer(&desc, renderer) == SAND_OK;
}

static inline const char *backend_name(const sand_Renderer *renderer) {
    return sand_renderer_info(renderer).backend == SAND_BACKEND_GPU ? "gpu" : "cpu";
}

static inline const char *device_name(const sand_Renderer *renderer) {
    return sand_renderer_info(renderer).device_name;
}
