// The stages that run once for each pixel: shading and the composite.
#include "gpu/recording.h"

static sand_Status begin_pass(const Recording *recording, SDL_GPUComputePipeline *pipeline,
                              SDL_GPUTexture *destination, SDL_GPUComputePass **pass) {
    const SDL_GPUStorageTextureReadWriteBinding written = {.texture = destination};
    *pass = SDL_BeginGPUComputePass(recording->output.commands, &written, 1, NULL, 0);
    if (!*pass) {
        return DEVICE_FAILURE("begin a compute pass");
    }
    SDL_BindGPUComputePipeline(*pass, pipeline);
    SDL_PushGPUComputeUniformData(recording->output.commands, 0, &recording->packet->constants,
                                  sizeof(FrameConstants));
    return SAND_OK;
}

static void dispatch_picture(const Recording *recording, SDL_GPUComputePass *pass, uint32_t page) {
    const FramePacket *packet = recording->packet;
    const SceneBindings scene = sand_scene_bindings(recording, page, recording->targets[TARGET_SHADOWS]);
    // SDL 3.4's Vulkan barriers for sampled textures name only the graphics stages. The tables, which those stages
    // share, are what makes this pass wait for them, and so for the textures.
    SDL_BindGPUComputeSamplers(pass, 0, scene.samplers, SCENE_SAMPLERS);
    SDL_BindGPUComputeStorageBuffers(pass, 0, scene.tables, SCENE_TABLES);
    SDL_DispatchGPUCompute(pass, divide_up(packet->width, GROUP_SIZE), divide_up(packet->height, GROUP_SIZE), 1);
}

static void push_shade_constants(const Recording *recording, uint32_t page) {
    const FramePacket *packet = recording->packet;
    const ShadeConstants constants = {
        {(int)packet->width, (int)packet->height, (int)page, (int)packet->solid.samples}};
    SDL_PushGPUComputeUniformData(recording->output.commands, 1, &constants, sizeof constants);
}

sand_Status sand_record_shading(Recording *recording) {
    const Gpu *gpu = recording->gpu;
    TRY(sand_acquire_target(recording, TARGET_RADIANCE));
    SDL_GPUComputePass *pass = NULL;
    TRY(begin_pass(recording, gpu->pipelines.compute[KERNEL_SHADE], recording->targets[TARGET_RADIANCE]->handle,
                   &pass));
    SDL_BindGPUComputeStorageTextures(pass, 0, &recording->targets[TARGET_VISIBILITY]->handle, 1);
    for (uint32_t page = 0; page < gpu->pages.list.count; page++) {
        if (gpu->pages.list.items[page].solid) {
            push_shade_constants(recording, page);
            dispatch_picture(recording, pass, page);
        }
    }
    SDL_EndGPUComputePass(pass);
    return SAND_OK;
}

sand_Status sand_record_resolve(Recording *recording) {
    const FramePacket *packet = recording->packet;
    const Image **targets = recording->targets;
    TRY(sand_acquire_target(recording, TARGET_RESOLVED));
    SDL_GPUComputePass *pass = NULL;
    TRY(begin_pass(recording, recording->gpu->pipelines.compute[KERNEL_RESOLVE], targets[TARGET_RESOLVED]->handle,
                   &pass));
    SDL_BindGPUComputeStorageTextures(pass, 0, &targets[TARGET_RADIANCE]->handle, 1);
    push_shade_constants(recording, 0);
    SDL_DispatchGPUCompute(pass, divide_up(packet->width, GROUP_SIZE), divide_up(packet->height, GROUP_SIZE), 1);
    SDL_EndGPUComputePass(pass);
    targets[TARGET_RADIANCE] = targets[TARGET_RESOLVED];
    return SAND_OK;
}

static sand_Status composite_into(const Recording *recording, SDL_GPUTexture *texture, uint32_t x, uint32_t y) {
    const FramePacket *packet = recording->packet;
    const Image *const *targets = recording->targets;
    const bool has_units = targets[TARGET_UNITS] != NULL;
    const bool has_ink = targets[TARGET_INK] != NULL;
    const CompositeConstants constants = {
        .rectangle = {(int)x, (int)y, (int)packet->width, (int)packet->height},
        .switches = {.x = recording->order == SAND_PIXELS_BGRA, .y = has_units, .z = has_ink},
        .post = packet->passes.post,
    };
    static const Target inputs[] = {TARGET_RADIANCE, TARGET_VISIBILITY, TARGET_UNITS, TARGET_INK};
    SDL_GPUTexture *sources[SDL_arraysize(inputs) + 1];
    for (size_t index = 0; index < SDL_arraysize(inputs); index++) {
        TRY(sand_target_or_stand_in(recording, inputs[index], &sources[index]));
    }
    if (packet->passes.count > 0) {
        sources[0] = sand_pass_texture(recording, packet->passes.picture, 0);
    }
    sources[SDL_arraysize(inputs)] = sand_pass_texture(recording, packet->passes.glow, 0);
    SDL_GPUComputePass *pass = NULL;
    TRY(begin_pass(recording, recording->gpu->pipelines.compute[KERNEL_COMPOSITE], texture, &pass));
    SDL_BindGPUComputeStorageTextures(pass, 0, sources, SDL_arraysize(sources));
    SDL_PushGPUComputeUniformData(recording->output.commands, 1, &constants, sizeof constants);
    dispatch_picture(recording, pass, NONE);
    SDL_EndGPUComputePass(pass);
    return SAND_OK;
}

sand_Status sand_record_composite(Recording *recording) {
    const sand_GpuTarget *output = &recording->output;
    if (output->storage) {
        return composite_into(recording, output->texture, output->x, output->y);
    }
    TRY(sand_acquire_target(recording, TARGET_PICTURE));
    return composite_into(recording, recording->targets[TARGET_PICTURE]->handle, 0, 0);
}

sand_Status sand_record_delivery(Recording *recording) {
    const sand_GpuTarget *output = &recording->output;
    if (output->texture && !output->storage) {
        SDL_GPUTexture *picture = recording->targets[TARGET_PICTURE]->handle;
        const SDL_GPUBlitInfo blit = {
            .source = {.texture = picture, .w = output->width, .h = output->height},
            .destination = {output->texture, 0, 0, output->x, output->y, output->width, output->height},
            .load_op = SDL_GPU_LOADOP_LOAD,
            .filter = SDL_GPU_FILTER_NEAREST,
        };
        SDL_BlitGPUTexture(output->commands, &blit);
    }
    return SAND_OK;
}
