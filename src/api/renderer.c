#include "api/renderer.h"

#include "base/simd.h"

#include <SDL3/SDL_cpuinfo.h>

sand_RendererDesc sand_default_renderer(void) {
    return (sand_RendererDesc){
        .backend = SAND_BACKEND_AUTO,
        .threads = (uint32_t)SDL_clamp(SDL_GetNumLogicalCPUCores(), 1, SAND_MAX_THREADS),
        .widest_simd = SAND_SIMD_512,
        .allocator = sand_sdl_allocator(),
        .log = sand_sdl_log(),
    };
}

static sand_Status check_backend(const sand_RendererDesc *desc) {
    REQUIRE((unsigned)desc->backend <= SAND_BACKEND_CPU, "renderer: the back end is unknown");
    REQUIRE((unsigned)desc->widest_simd <= SAND_SIMD_512, "renderer: widest_simd is unknown");
    return SAND_OK;
}

static sand_Status check_desc(const sand_RendererDesc *desc) {
    const uint32_t workers = desc->jobs.run ? desc->jobs.worker_count : desc->threads;
    TRY(check_backend(desc));
    REQUIRE(workers >= 1 && workers <= SAND_MAX_THREADS, "renderer: %s must be from 1 to %d",
            desc->jobs.run ? "jobs.worker_count" : "threads", SAND_MAX_THREADS);
    REQUIRE(desc->allocator.allocate && desc->allocator.release, "renderer: the allocator lacks a function");
    return SAND_OK;
}

static sand_Status create_gpu(sand_Renderer *renderer, const sand_RendererDesc *desc, Gpu **gpu) {
    TRY(sand_gpu_create(desc, &renderer->memory, &renderer->jobs, &renderer->assets, gpu));
    const Post *post = &renderer->front.post;
    for (uint32_t i = 0; i < post->effect_count; i++) {
        const sand_Status status = sand_gpu_load_pass(*gpu, post->effects[i]);
        if (status != SAND_OK) {
            KEEPING_MESSAGE(sand_gpu_destroy(*gpu));
            *gpu = NULL;
            return status;
        }
    }
    return SAND_OK;
}

static sand_Status create_backend(sand_Renderer *renderer, const sand_RendererDesc *desc, Gpu **gpu, Cpu **cpu) {
    if (desc->backend != SAND_BACKEND_CPU) {
        const sand_Status status = create_gpu(renderer, desc, gpu);
        // A host that brings a device means to draw into its textures, which the CPU cannot do.
        if (status != SAND_ERROR_DEVICE || desc->backend == SAND_BACKEND_GPU || desc->gpu_device) {
            return status;
        }
    }
    return sand_cpu_create(desc->widest_simd, &renderer->memory, &renderer->jobs, &renderer->assets, cpu);
}

static void destroy_backend(sand_Renderer *renderer) {
    for (Tenant *tenant = renderer->tenants; tenant; tenant = tenant->next) {
        tenant->let_go(tenant);
    }
    if (renderer->gpu) {
        sand_gpu_destroy(renderer->gpu);
    }
    if (renderer->cpu) {
        sand_cpu_destroy(renderer->cpu);
    }
}

// Assets and the world are in the host's memory, and a back end only mirrors them, so a new one needs nothing of
// the old.
static sand_Status replace_backend(sand_Renderer *renderer, const sand_RendererDesc *desc) {
    Gpu *gpu = NULL;
    Cpu *cpu = NULL;
    TRY(create_backend(renderer, desc, &gpu, &cpu));
    destroy_backend(renderer);
    renderer->gpu = gpu;
    renderer->cpu = cpu;
    sand_front_end_forget_images(&renderer->front);
    sand_note(&renderer->log, "drawing on the %s: %s", gpu ? "GPU" : "CPU",
              sand_renderer_info(renderer).device_name);
    return SAND_OK;
}

static sand_Status start(sand_Renderer *renderer, const sand_RendererDesc *desc) {
    if (!desc->jobs.run) {
        TRY(sand_pool_create(&renderer->memory, desc->threads, &renderer->pool));
        renderer->jobs = sand_pool_jobs(renderer->pool);
    }
    TRY(sand_assets_init(&renderer->assets, &renderer->memory, &renderer->jobs));
    TRY(sand_world_init(&renderer->world, &renderer->memory, &renderer->jobs, &renderer->assets));
    renderer->world.simd = sand_usable_simd(desc->widest_simd);
    return replace_backend(renderer, desc);
}

sand_Status sand_create_renderer(const sand_RendererDesc *desc, sand_Renderer **renderer) {
    REQUIRE_POINTERS(desc && renderer);
    TRY(check_desc(desc));
    Memory memory = {.allocator = desc->allocator};
    sand_Renderer *created = sand_allocate(&memory, sizeof *created);
    if (!created) {
        return SAND_ERROR_OUT_OF_MEMORY;
    }
    *created = (sand_Renderer){
        .memory = memory,
        .log = desc->log,
        .jobs = desc->jobs,
        .assets.memory = &created->memory,
        .world.memory = &created->memory,
        .front.quality = sand_default_quality(),
        .front.look = sand_default_look(),
    };
    const sand_Status status = start(created, desc);
    if (status != SAND_OK) {
        sand_destroy_renderer(created);
        return status;
    }
    *renderer = created;
    return SAND_OK;
}

void sand_destroy_renderer(sand_Renderer *renderer) {
    if (!renderer) {
        return;
    }
    sand_stop_recording(renderer);
    destroy_backend(renderer);
    ARRAY_FREE(&renderer->memory, &renderer->unseen);
    sand_front_end_free(&renderer->front, &renderer->memory);
    sand_world_free(&renderer->world);
    sand_assets_free(&renderer->assets);
    sand_pool_destroy(renderer->pool, &renderer->memory);
    Memory memory = renderer->memory;
    sand_release(&memory, renderer, sizeof *renderer);
}

sand_Status sand_switch_backend(sand_Renderer *renderer, const sand_RendererDesc *desc) {
    REQUIRE_POINTERS(renderer && desc);
    TRY(check_backend(desc));
    REQUIRE(desc->backend == SAND_BACKEND_CPU || !renderer->gpu || !sand_gpu_owns(renderer->gpu, desc->gpu_device),
            "renderer: gpu_device is the renderer's own, which switching destroys");
    return replace_backend(renderer, desc);
}

sand_RendererInfo sand_renderer_info(const sand_Renderer *renderer) {
    if (!renderer) {
        return (sand_RendererInfo){.device_name = ""};
    }
    return (sand_RendererInfo){
        .backend = renderer->gpu ? SAND_BACKEND_GPU : SAND_BACKEND_CPU,
        .device_name = renderer->gpu ? sand_gpu_name(renderer->gpu) : sand_cpu_name(renderer->cpu),
        .gpu_device = renderer->gpu ? sand_gpu_device(renderer->gpu) : NULL,
        .allocator = renderer->memory.allocator,
        .jobs = renderer->jobs,
        .log = renderer->log,
    };
}

sand_Preset sand_suggested_preset(const sand_Renderer *renderer) {
    return renderer && renderer->gpu ? sand_preset_for_gpu(sand_gpu_name(renderer->gpu)) : SAND_PRESET_LOW;
}

sand_Status sand_set_quality(sand_Renderer *renderer, const sand_Quality *quality) {
    REQUIRE_POINTERS(renderer && quality);
    TRY(sand_check_quality(quality));
    renderer->front.quality = *quality;
    return RECORD(renderer, CALL_SET_QUALITY, .data = quality);
}

sand_Status sand_set_look(sand_Renderer *renderer, const sand_Look *look) {
    REQUIRE_POINTERS(renderer && look);
    TRY(sand_check_look(look));
    renderer->front.look = *look;
    return RECORD(renderer, CALL_SET_LOOK, .data = look);
}
