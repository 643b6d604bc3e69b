// The renderer: the layers, wired together. This folder holds the public functions that take one.
#pragma once

#include "base/error.h"
#include "cpu/cpu.h"
#include "frame/front_end.h"
#include "gpu/gpu.h"
#include "recording/assets.h"

// What has a hold on the back end's device, as a window does, and must let go before that is replaced.
typedef struct Tenant {
    struct Tenant *next;
    void (*let_go)(struct Tenant *tenant);
} Tenant;

struct sand_Renderer {
    Memory memory;
    sand_Log log;
    ThreadPool *pool; // Null when the host supplies the jobs.
    sand_Jobs jobs;
    Assets assets;
    World world;
    FrontEnd front;
    Gpu *gpu; // Exactly one of these two is set.
    Cpu *cpu;
    Tenant *tenants;
    sand_Stats stats;
    Recorder *recorder;     // Null unless it is being recorded.
    ARRAY(uint32_t) unseen; // Pixels for what skipped frames have to draw.
};

#define REQUIRE_POINTERS(all) REQUIRE(all, "%s: an argument is null", __func__)

// Every public function that changes a renderer ends with one of these, once it has succeeded. They yield SAND_OK.
#define IF_RECORDING(renderer, function, ...)                                                                      \
    ((renderer)->recorder ? function((renderer)->recorder, __VA_ARGS__) : (void)0, SAND_OK)
#define RECORD(renderer, kind, ...) IF_RECORDING(renderer, sand_record_call, kind, &(Call){__VA_ARGS__})
#define RECORD_ASSET(renderer, kind, handle) IF_RECORDING(renderer, sand_record_asset, kind, (handle).index)
#define RECORD_DESTRUCTION(renderer, kind, handle)                                                                 \
    IF_RECORDING(renderer, sand_record_destruction, kind, HANDLE_AS(Handle, handle))
