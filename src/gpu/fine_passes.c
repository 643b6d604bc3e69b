// Recording the compute rasteriser. SDL orders passes but not the dispatches within one, so each step is a pass.
#include "gpu/commands.h"

#include <float.h>

static sand_Status begin_pass(const Recording *recording, SDL_GPUComputePipeline *pipeline, const Image *image,
                              const FineConstants *constants, SDL_GPUComputePass **pass) {
    const Gpu *gpu = recording->gpu;
    SDL_GPUCommandBuffer *commands = recording->output.commands;
    const SDL_GPUStorageBufferReadWriteBinding buffers[] = {{.buffer = gpu->fine_depths.handle},
                                                            {.buffer = gpu->fine_numbers.handle}};
    *pass = image ? SDL_BeginGPUComputePass(
                        commands, &(SDL_GPUStorageTextureReadWriteBinding){.texture = image->handle}, 1, NULL, 0)
                  : SDL_BeginGPUComputePass(commands, NULL, 0, buffers, SDL_arraysize(buffers));
    if (!*pass) {
        return DEVICE_FAILURE("begin a compute pass");
    }
    SDL_BindGPUComputePipeline(*pass, pipeline);
    SDL_PushGPUComputeUniformData(commands, 0, constants, sizeof *constants);
    return SAND_OK;
}

static void cover_target(SDL_GPUComputePass *pass, const FineConstants *constants) {
    sand_dispatch_texels(pass, (uint32_t)constants->size_step.x, (uint32_t)constants->size_step.y);
    SDL_EndGPUComputePass(pass);
}

static sand_Status clear(const Recording *recording, uint32_t width, uint32_t height, int32_t last_step) {
    Gpu *gpu = recording->gpu;
    const SDL_GPUBufferUsageFlags usage = TABLE_USAGE | SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_WRITE;
    const size_t size = (size_t)width * height * sizeof(uint32_t);
    TRY(sand_buffer_reserve(&gpu->device, &gpu->fine_depths, usage, size, NULL));
    TRY(sand_buffer_reserve(&gpu->device, &gpu->fine_numbers, usage, last_step == FINE_NUMBERS ? size : 0, NULL));
    const FineConstants constants = {.size_step = {(int32_t)width, (int32_t)height, last_step, 0}};
    SDL_GPUComputePass *pass = NULL;
    TRY(begin_pass(recording, gpu->pipelines.compute[KERNEL_FINE_CLEAR], NULL, &constants, &pass));
    cover_target(pass, &constants);
    return SAND_OK;
}

static word4 run_bounds(FineRun first, FineRun last) {
    return (word4){(int32_t)first.batches.first, (int32_t)(last.batches.first + last.batches.count),
                   (int32_t)first.numbers.first, (int32_t)(last.numbers.first + last.numbers.count)};
}

static void set_view(FineConstants *constants, const DrawList *list, int view) {
    const Matrix matrix =
        sand_screen_from_world(list, (uint32_t)constants->size_step.x, (uint32_t)constants->size_step.y);
    memcpy(&constants->screen_rows[4 * view], &matrix, sizeof matrix);
}

static sand_Status rasterize(const Recording *recording, const FineConstants *constants) {
    const Gpu *gpu = recording->gpu;
    const uint32_t triangles = (uint32_t)(constants->batches_numbers.w - constants->batches_numbers.z);
    SDL_GPUBuffer *const tables[] = {gpu->tables[FRAME_FINE_BATCHES].handle,
                                     gpu->tables[FRAME_ENTRIES].handle,
                                     gpu->mirror.vertices.handle,
                                     gpu->mirror.triangles.handle,
                                     gpu->tables[FRAME_INSTANCES].handle,
                                     gpu->tables[FRAME_BONES].handle};
    SDL_GPUComputePass *pass = NULL;
    TRY(begin_pass(recording, gpu->pipelines.compute[KERNEL_FINE_RASTER], NULL, constants, &pass));
    SDL_BindGPUComputeStorageBuffers(pass, 0, tables, SDL_arraysize(tables));
    sand_dispatch_triangles(pass, triangles, (uint32_t)constants->limits.z);
    SDL_EndGPUComputePass(pass);
    return SAND_OK;
}

// `drawn` has the graphics pipeline's depths, or is null if that drew nothing.
static sand_Status merge(const Recording *recording, Kernel kernel, FineConstants constants, const Image *drawn,
                         const Image *merged) {
    const Gpu *gpu = recording->gpu;
    const MirrorTexture *blank = &gpu->mirror.blank;
    const SDL_GPUTextureSamplerBinding depths = {drawn ? drawn->handle : blank->image.handle, blank->sampler};
    SDL_GPUBuffer *const tables[] = {gpu->tables[FRAME_FINE_BATCHES].handle, gpu->tables[FRAME_ENTRIES].handle,
                                     gpu->fine_depths.handle, gpu->fine_numbers.handle};
    constants.size_step.w = drawn != NULL;
    SDL_GPUComputePass *pass = NULL;
    TRY(begin_pass(recording, gpu->pipelines.compute[kernel], merged, &constants, &pass));
    SDL_BindGPUComputeSamplers(pass, 0, &depths, 1);
    SDL_BindGPUComputeStorageBuffers(pass, 0, tables, SDL_arraysize(tables));
    cover_target(pass, &constants);
    return SAND_OK;
}

static sand_Status record_cascades(const Recording *recording, int first, int count) {
    const FineRun *runs = &recording->gpu->draws.fine.cascades[first];
    const int size = recording->packet->constants.shadows.y;
    FineConstants constants = {
        .size_step = {size, size, FINE_DEPTHS, 0},
        .batches_numbers = run_bounds(runs[0], runs[count - 1]),
        .limits = {.x = FLT_MAX, .y = (float)(first * size), .z = 1.0f},
    };
    for (int view = 0; view < count; view++) {
        set_view(&constants, &recording->packet->cascades[first + view], view);
    }
    TRY(clear(recording, (uint32_t)size, (uint32_t)(count * size), FINE_DEPTHS));
    TRY(rasterize(recording, &constants));
    constants.size_step.y *= count;
    return merge(recording, KERNEL_FINE_SHADOWS, constants, recording->targets[TARGET_SHADOWS],
                 recording->targets[TARGET_MERGED_SHADOWS]);
}

sand_Status sand_record_fine_shadows(Recording *recording) {
    const word4 shadows = recording->packet->constants.shadows;
    const int at_once = (int)sand_fine_cascades_at_once((uint32_t)shadows.y);
    TRY(sand_acquire_target(recording, TARGET_MERGED_SHADOWS));
    for (int first = 0; first < shadows.x; first += at_once) {
        TRY(record_cascades(recording, first, SDL_min(at_once, shadows.x - first)));
    }
    recording->targets[TARGET_SHADOWS] = recording->targets[TARGET_MERGED_SHADOWS];
    return SAND_OK;
}

sand_Status sand_record_fine_visibility(Recording *recording, FineRun run, Target target) {
    const FramePacket *packet = recording->packet;
    FineConstants constants = {
        .size_step = {(int32_t)packet->width, (int32_t)packet->height, FINE_DEPTHS, 0},
        .batches_numbers = run_bounds(run, run),
        .limits = {.x = 1.0f, .z = (float)packet->solid.samples},
    };
    set_view(&constants, &packet->solid, 0);
    if (!recording->has_fine_depths) {
        TRY(clear(recording, packet->width, sand_sample_rows(packet), FINE_NUMBERS));
        recording->has_fine_depths = true;
    }
    for (int32_t step = FINE_DEPTHS; step <= FINE_NUMBERS && run.batches.count > 0; step++) {
        constants.size_step.z = step;
        TRY(rasterize(recording, &constants));
    }
    // The units' numbers are still there, and later ones are higher, so they give way wherever they are covered.
    constants.batches_numbers = run_bounds(recording->gpu->draws.fine.units, run);
    constants.size_step.y = (int32_t)(target == TARGET_UNITS ? packet->height : sand_sample_rows(packet));
    return merge(recording, KERNEL_FINE_IDS, constants, recording->targets[TARGET_DEPTH],
                 recording->targets[target]);
}
