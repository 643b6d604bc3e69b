// The renderer: the layers, wired together. This folder holds the public functions that take one.
#pragma once

#include "base/error.h"
#include "cpu/cpu.h"
#include "frame/front_end.h"
#include "gpu/gpu.h"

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
    ARRAY(uint32_t) unseen; // Pixels for what skipped frames have to draw.
};

#define REQUIRE_POINTERS(all) REQUIRE(all, "%s: an argument is null", __func__)
