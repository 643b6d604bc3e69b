#include "gpu/gpu.h"

#include "base/stopwatch.h"
#include "gpu/commands.h"

static bool has_casters(const FramePacket *packet) {
    for (int cascade = 0; cascade < packet->constants.shadows.x; cascade++) {
        if (packet->cascades[cascade].batch_count > 0) {
            return true;
        }
    }
    return false;
}

static bool has_sun_mask(const FramePacket *packet) {
    return sand_sun_mask_kind(&packet->constants) != SUN_MASK_NONE;
}

static bool has_blended(const FramePacket *packet) {
    return packet->blended.batch_count > 0;
}

static bool has_planes(const FramePacket *packet) {
    return packet->solid.samples > 1;
}

static bool has_particles(const FramePacket *packet) {
    return packet->particles.count > 0;
}

static bool has_image_passes(const FramePacket *packet) {
    return packet->passes.count > 0;
}

static bool has_occlusion(const FramePacket *packet) {
    return packet->passes.before_shading > 0;
}

static bool has_units(const FramePacket *packet) {
    return packet->units.batch_count > 0;
}

static bool has_motion(const FramePacket *packet) {
    return packet->passes.motion.width > 0;
}

static bool has_opaque_sprites(const FramePacket *packet) {
    return packet->sprite_count > 0 && packet->constants.background.w == 1.0f;
}

static bool has_transparent_sprites(const FramePacket *packet) {
    return packet->sprite_count > 0 && packet->constants.background.w < 1.0f;
}

typedef struct Stage {
    sand_Stage name;
    sand_Status (*record)(Recording *recording);
    bool (*has_work)(const FramePacket *packet); // Null if it always has.
} Stage;

static const Stage STAGES[] = {
    {SAND_STAGE_UPLOAD, sand_record_upload, NULL},
    {SAND_STAGE_SHADOWS, sand_record_shadows, has_casters},
    {SAND_STAGE_VISIBILITY, sand_record_visibility, NULL},
    {SAND_STAGE_SHADOWS, sand_record_sun_mask, has_sun_mask},
    {SAND_STAGE_OCCLUSION, sand_record_occlusion, has_occlusion},
    {SAND_STAGE_SHADING, sand_record_shading, NULL},
    {SAND_STAGE_BLENDING, sand_record_blending, has_blended},
    {SAND_STAGE_BLENDING, sand_record_resolve, has_planes},
    {SAND_STAGE_BLENDING, sand_record_particles, has_particles},
    {SAND_STAGE_OVERLAY, sand_record_silhouettes, has_units},
    {SAND_STAGE_SHADING, sand_record_motion, has_motion},
    {SAND_STAGE_POST, sand_record_image_passes, has_image_passes},
    {SAND_STAGE_OVERLAY, sand_record_ink, has_transparent_sprites},
    {SAND_STAGE_COMPOSITE, sand_record_composite, NULL},
    {SAND_STAGE_OVERLAY, sand_record_sprites, has_opaque_sprites},
    {SAND_STAGE_COMPOSITE, sand_record_delivery, NULL},
};

static sand_Status record_stages(Recording *recording) {
    Stopwatch watch = stopwatch_start();
    for (size_t index = 0; index < SDL_arraysize(STAGES); index++) {
        const Stage *stage = &STAGES[index];
        if (!stage->has_work || stage->has_work(recording->packet)) {
            TRY(stage->record(recording));
            recording->stats->stage_ms[stage->name] += stopwatch_lap(&watch);
        }
    }
    return SAND_OK;
}

static sand_Status record_layer(const Recording *frame) {
    Gpu *gpu = frame->gpu;
    const Layer layer = frame->packet->layer;
    TRY(ARRAY_RESIZE_ZEROED(gpu->memory, &gpu->layers, SDL_max(gpu->layers.count, layer.slot + 1)));
    Image *image = &gpu->layers.items[layer.slot];
    TRY(sand_image_reserve(&gpu->device, image, (ImageKind){PICTURE_FORMAT, PICTURE_USAGE, 1}, layer.source->width,
                           layer.source->height));
    const sand_GpuTarget target = {.commands = frame->output.commands, .texture = image->handle, .storage = true};
    return record_stages(&(Recording){.gpu = gpu, .packet = layer.source, .output = target, .stats = frame->stats});
}

static sand_Status record_frame(Recording *recording) {
    if (recording->packet->layer.source) {
        TRY(record_layer(recording));
    }
    return record_stages(recording);
}

sand_Status sand_gpu_draw(Gpu *gpu, const FramePacket *packet, const sand_GpuTarget *target, sand_Stats *stats) {
    TRY(sand_device_check(&gpu->device));
    TRY(sand_device_pace(&gpu->device, target->commands));
    return record_frame(&(Recording){.gpu = gpu, .packet = packet, .output = *target, .stats = stats});
}

sand_Status sand_gpu_draw_pixels(Gpu *gpu, const FramePacket *packet, const sand_Pixels *target,
                                 sand_Stats *stats) {
    Device *device = &gpu->device;
    TRY(sand_device_check(device));
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(device->handle);
    if (!commands) {
        return sand_device_lose(device, "acquire a command buffer");
    }
    Recording recording = {
        .gpu = gpu, .packet = packet, .output = {.commands = commands}, .order = target->order, .stats = stats};
    sand_Status status = record_frame(&recording);
    if (status == SAND_OK) {
        status = sand_download_start(device, commands, recording.targets[TARGET_PICTURE], &gpu->download, target);
    }
    // Even a frame that failed may carry uploads, which the mirror counts as done.
    TRY(sand_device_finish(device, commands));
    TRY(status);
    return sand_download_finish(device, gpu->jobs, &gpu->download, target);
}

sand_Status sand_gpu_create(const sand_RendererDesc *desc, Memory *memory, const sand_Jobs *jobs,
                            const Assets *assets, Gpu **gpu) {
    Gpu *made = sand_allocate(memory, sizeof *made);
    if (!made) {
        return SAND_ERROR_OUT_OF_MEMORY;
    }
    *made = (Gpu){.memory = memory, .jobs = jobs, .assets = assets};
    sand_Status status = sand_device_open(&made->device, desc);
    if (status == SAND_OK) {
        status = sand_pipelines_create(&made->pipelines, &made->device);
    }
    if (status == SAND_OK) {
        status = sand_pass_resources_create(&made->passes, &made->device, memory);
    }
    if (status != SAND_OK) {
        KEEPING_MESSAGE(sand_gpu_destroy(made));
        return status;
    }
    *gpu = made;
    return SAND_OK;
}

static void free_resources(Gpu *gpu) {
    Device *device = &gpu->device;
    for (Target target = 0; target < TARGET_COUNT; target++) {
        for (uint32_t size_class = 0; size_class < SIZE_CLASSES; size_class++) {
            sand_image_free(device, &gpu->targets[target][size_class]);
        }
    }
    for (FrameTable table = 0; table < FRAME_TABLE_COUNT; table++) {
        sand_buffer_free(device, &gpu->tables[table]);
    }
    sand_buffer_free(device, &gpu->fine_depths);
    sand_buffer_free(device, &gpu->fine_numbers);
    sand_buffer_free(device, &gpu->sun_grids);
    for (size_t slot = 0; slot < gpu->layers.count; slot++) {
        sand_image_free(device, &gpu->layers.items[slot]);
    }
    ARRAY_FREE(gpu->memory, &gpu->layers);
    sand_transfer_free(device, &gpu->upload);
    sand_transfer_free(device, &gpu->asset_upload);
    sand_transfer_free(device, &gpu->download);
    sand_draws_free(&gpu->draws, gpu->memory);
    sand_pages_free(&gpu->pages, gpu->memory);
    sand_sheets_free(&gpu->fog_sheets, device, gpu->memory);
    sand_sheets_free(&gpu->environment_sheets, device, gpu->memory);
    sand_mirror_free(&gpu->mirror, device, gpu->memory);
    sand_pass_resources_free(&gpu->passes, device, gpu->memory);
    sand_pipelines_free(&gpu->pipelines, device);
}

void sand_gpu_destroy(Gpu *gpu) {
    if (!gpu) {
        return;
    }
    if (gpu->device.handle) {
        free_resources(gpu);
    }
    sand_device_close(&gpu->device);
    sand_release(gpu->memory, gpu, sizeof *gpu);
}

sand_Status sand_gpu_load_pass(Gpu *gpu, const sand_PassCode *code) {
    return sand_pass_pipeline_load(&gpu->passes, &gpu->device, gpu->memory, code);
}

sand_Status sand_gpu_lose(Gpu *gpu, const char *action) {
    return sand_device_lose(&gpu->device, action);
}

struct SDL_GPUDevice *sand_gpu_device(const Gpu *gpu) {
    return gpu->device.handle;
}

bool sand_gpu_owns(const Gpu *gpu, const struct SDL_GPUDevice *device) {
    return gpu->device.owned && gpu->device.handle == device;
}

const char *sand_gpu_name(const Gpu *gpu) {
    return sand_device_name(&gpu->device);
}

size_t sand_gpu_bytes(const Gpu *gpu) {
    return gpu->device.bytes;
}
