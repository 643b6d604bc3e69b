// The stage that makes the mask of planar or stencil shadows: see shading/sun_mask.h.
//
// It is all compute, since the graphics pipeline's depths lack what the compute rasteriser drew. One pass finds
// each sample's place, and for stencil shadows links it into a cell of a grid that faces the sun: an irregular
// z-buffer (Wyman, Hoetzlein and Lefohn, "Frustum-Traced Raster Shadows", 2015). In the next, each triangle visits
// its cells.
#include "gpu/commands.h"

// A batch gets one more group for each triangle's every so many pixels of edge.
enum { SLICE_PIXELS = 32, MAX_SLICES = 16, MAX_BATCH_TRIANGLES = 1 << 30 };

typedef struct MaskTargets {
    SDL_GPUTexture *mask, *receivers;
    ReceiverConstants constants;
} MaskTargets;

static sand_Status begin_pass(const Recording *recording, Kernel kernel, const MaskTargets *targets,
                              SDL_GPUComputePass **pass) {
    SDL_GPUCommandBuffer *commands = recording->output.commands;
    const SDL_GPUStorageTextureReadWriteBinding images[] = {{.texture = targets->mask},
                                                            {.texture = targets->receivers}};
    const SDL_GPUStorageBufferReadWriteBinding grids = {.buffer = recording->gpu->sun_grids.handle};
    *pass = SDL_BeginGPUComputePass(commands, images, kernel == KERNEL_RECEIVERS ? 2 : 1, &grids, 1);
    if (!*pass) {
        return DEVICE_FAILURE("begin a compute pass");
    }
    SDL_BindGPUComputePipeline(*pass, recording->gpu->pipelines.compute[kernel]);
    SDL_PushGPUComputeUniformData(commands, 0, &recording->packet->constants, sizeof(FrameConstants));
    sand_bind_compute_scene(recording, *pass, NONE);
    return SAND_OK;
}

static sand_Status find_receivers(const Recording *recording, const MaskTargets *targets,
                                  ReceiverConstants constants) {
    SDL_GPUComputePass *pass = NULL;
    TRY(begin_pass(recording, KERNEL_RECEIVERS, targets, &pass));
    SDL_BindGPUComputeStorageTextures(pass, 0, &recording->targets[TARGET_VISIBILITY]->handle, 1);
    SDL_PushGPUComputeUniformData(recording->output.commands, 1, &constants, sizeof constants);
    sand_dispatch_texels(pass, (uint32_t)constants.size_planes_step.x, (uint32_t)constants.size_planes_step.y);
    SDL_EndGPUComputePass(pass);
    return SAND_OK;
}

static sand_Status cast_batch(const Recording *recording, SDL_GPUComputePass *pass, const Batch *batch,
                              CastConstants *constants) {
    const Gpu *gpu = recording->gpu;
    const Section *section = sand_batch_section(gpu->assets, batch);
    const uint64_t triangles = (uint64_t)section->triangle_count * batch->entries.count;
    if (triangles > MAX_BATCH_TRIANGLES) {
        return FAIL(SAND_ERROR_LIMIT,
                    "frame: the copies of one mesh have too many triangles for this kind of shadow");
    }
    const bool masked = section->coverage == COVERAGE_MASKED;
    if (masked) {
        sand_bind_compute_scene(recording, pass, (uint32_t)gpu->pages.placements.items[section->material].page);
    }
    const uint32_t slices = (uint32_t)float_clamp(batch->longest_edge / SLICE_PIXELS, 1.0f, MAX_SLICES);
    constants->triangles_entries = (word4){(int32_t)section->first_triangle, (int32_t)section->triangle_count,
                                           (int32_t)batch->entries.first, (int32_t)batch->entries.count};
    constants->facing_masked_planes =
        (word4){sand_winding_facing(batch->winding), masked,
                (int32_t)(recording->packet->entry_count + gpu->draws.blended_entries.count), (int32_t)slices};
    SDL_PushGPUComputeUniformData(recording->output.commands, 1, constants, sizeof *constants);
    sand_dispatch_triangles(pass, (uint32_t)triangles, slices);
    return SAND_OK;
}

static sand_Status cast_shadows(const Recording *recording, const MaskTargets *targets) {
    const FramePacket *packet = recording->packet;
    const Matrix screen = sand_screen_from_world(&packet->casters, packet->width, packet->height);
    CastConstants constants = {.receivers = targets->constants, .sun_rays = packet->cascades[0].rays};
    memcpy(constants.screen_rows, &screen, sizeof screen);
    SDL_GPUComputePass *pass = NULL;
    TRY(begin_pass(recording, KERNEL_CAST, targets, &pass));
    SDL_BindGPUComputeStorageTextures(pass, 0, &targets->receivers, 1);
    SDL_BindGPUComputeStorageBuffers(pass, SCENE_TABLES, &recording->gpu->tables[FRAME_ENTRIES].handle, 1);
    sand_Status status = SAND_OK;
    for (uint32_t i = 0; i < packet->casters.batch_count && status == SAND_OK; i++) {
        status = cast_batch(recording, pass, &packet->casters.batches[i], &constants);
    }
    SDL_EndGPUComputePass(pass);
    return status;
}

// A soft mask has the first sample of every other pixel, and goes on to an image pass.
static sand_Status acquire_targets(Recording *recording, MaskTargets *targets) {
    const FramePacket *packet = recording->packet;
    const PassImage soft = packet->passes.sun;
    const int32_t samples = (int32_t)packet->solid.samples;
    TRY(sand_acquire_target(recording, TARGET_RECEIVERS));
    TRY(soft.width > 0 ? sand_pass_image_reserve(recording->gpu, soft)
                       : sand_acquire_target(recording, TARGET_SUN_MASK));
    *targets = (MaskTargets){
        soft.width > 0 ? sand_pass_texture(recording, soft, 0) : recording->targets[TARGET_SUN_MASK]->handle,
        recording->targets[TARGET_RECEIVERS]->handle,
        {soft.width > 0 ? (word4){(int32_t)soft.width, (int32_t)soft.height, 1, 2}
                        : (word4){(int32_t)packet->width, (int32_t)packet->height, samples, 1},
         {.x = samples}},
    };
    return SAND_OK;
}

sand_Status sand_record_sun_mask(Recording *recording) {
    Gpu *gpu = recording->gpu;
    const word4 grids = recording->packet->constants.sun_mask.kind_grids_size_soft;
    const int32_t rows = grids.x == SUN_MASK_STENCIL ? grids.y * grids.z : 0;
    MaskTargets targets;
    TRY(acquire_targets(recording, &targets));
    TRY(sand_buffer_reserve(&gpu->device, &gpu->sun_grids, TABLE_USAGE | SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_WRITE,
                            (size_t)rows * (size_t)grids.z * sizeof(int32_t), NULL));
    if (rows > 0) {
        TRY(find_receivers(recording, &targets, (ReceiverConstants){.size_planes_step = {grids.z, rows, 0, 0}}));
    }
    TRY(find_receivers(recording, &targets, targets.constants));
    return cast_shadows(recording, &targets);
}
