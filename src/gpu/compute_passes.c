// The stages that run once for each pixel: shading and the composite.
#include "gpu/commands.h"

sand_Status sand_begin_frame_pass(const Recording *recording, Kernel kernel, SDL_GPUTexture *destination,
                                  SDL_GPUComputePass **pass) {
    const SDL_GPUStorageTextureReadWriteBinding written = {.texture = destination};
    *pass = SDL_BeginGPUComputePass(recording->output.commands, &written, 1, NULL, 0);
    if (!*pass) {
        return DEVICE_FAILURE("begin a compute pass");
    }
    SDL_BindGPUComputePipeline(*pass, recording->gpu->pipelines.compute[kernel]);
    SDL_PushGPUComputeUniformData(recording->output.commands, 0, &recording->packet->constants,
                                  sizeof(FrameConstants));
    return SAND_OK;
}

void sand_bind_compute_scene(const Recording *recording, SDL_GPUComputePass *pass, uint32_t page) {
    const SceneBindings scene = sand_scene_bindings(recording, page, recording->targets[TARGET_SHADOWS]);
    // SDL 3.4's Vulkan barriers for sampled textures name only the graphics stages. The tables, which those stages
    // share, are what makes this pass wait for them, and so for the textures.
    SDL_BindGPUComputeSamplers(pass, 0, scene.samplers, SCENE_SAMPLERS);
    SDL_BindGPUComputeStorageBuffers(pass, 0, scene.tables, SCENE_TABLES);
}

static void push_shade_constants(const Recording *recording, uint32_t page) {
    const FramePacket *packet = recording->packet;
    const ShadeConstants constants = {
        {(int)packet->width, (int)packet->height, (int)page, (int)packet->solid.samples},
        {(int)packet->passes.occlusion.width, (int)packet->passes.occlusion.height, 0, 0}};
    SDL_PushGPUComputeUniformData(recording->output.commands, 1, &constants, sizeof constants);
}

sand_Status sand_record_shading(Recording *recording) {
    const Gpu *gpu = recording->gpu;
    TRY(sand_acquire_target(recording, TARGET_RADIANCE));
    SDL_GPUComputePass *pass = NULL;
    TRY(sand_begin_frame_pass(recording, KERNEL_SHADE, recording->targets[TARGET_RADIANCE]->handle, &pass));
    const Image *sharp_sun = recording->targets[TARGET_SUN_MASK];
    SDL_GPUTexture *const sources[] = {
        recording->targets[TARGET_VISIBILITY]->handle,
        sand_pass_texture(recording, recording->packet->passes.occlusion, 0),
        sharp_sun ? sharp_sun->handle : sand_pass_texture(recording, recording->packet->passes.soft_sun, 1)};
    SDL_BindGPUComputeStorageTextures(pass, 0, sources, SDL_arraysize(sources));
    for (uint32_t page = 0; page < gpu->pages.list.count; page++) {
        if (gpu->pages.list.items[page].solid) {
            push_shade_constants(recording, page);
            sand_bind_compute_scene(recording, pass, page);
            sand_dispatch_texels(pass, recording->packet->width, recording->packet->height);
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
    TRY(sand_begin_frame_pass(recording, KERNEL_RESOLVE, targets[TARGET_RESOLVED]->handle, &pass));
    SDL_BindGPUComputeStorageTextures(pass, 0, &targets[TARGET_RADIANCE]->handle, 1);
    push_shade_constants(recording, 0);
    sand_dispatch_texels(pass, packet->width, packet->height);
    SDL_EndGPUComputePass(pass);
    targets[TARGET_RADIANCE] = targets[TARGET_RESOLVED];
    return SAND_OK;
}

static sand_Status composite_into(const Recording *recording, SDL_GPUTexture *texture, uint32_t x, uint32_t y) {
    const FramePacket *packet = recording->packet;
    const CompositeConstants constants = {
        .rectangle = {(int)x, (int)y, (int)packet->picture.width, (int)packet->picture.height},
        .switches_scene = {.x = recording->order == SAND_PIXELS_BGRA, .y = recording->targets[TARGET_INK] != NULL},
        .post = packet->passes.post,
    };
    SDL_GPUTexture *sources[3] = {packet->passes.count > 0 ? sand_pass_texture(recording, packet->passes.picture, 0)
                                                           : recording->targets[TARGET_RADIANCE]->handle,
                                  sand_pass_texture(recording, packet->passes.glow, 0)};
    TRY(sand_target_or_stand_in(recording, TARGET_INK, &sources[2]));
    SDL_GPUComputePass *pass = NULL;
    TRY(sand_begin_frame_pass(recording, KERNEL_COMPOSITE, texture, &pass));
    SDL_BindGPUComputeStorageTextures(pass, 0, sources, SDL_arraysize(sources));
    SDL_PushGPUComputeUniformData(recording->output.commands, 1, &constants, sizeof constants);
    sand_dispatch_texels(pass, packet->picture.width, packet->picture.height);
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
