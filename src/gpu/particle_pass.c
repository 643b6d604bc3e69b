// The stage that blends all of a packet's particles, in one dispatch. Not every device can read and write one
// half-float texture in a pass, so the result is a second target, which takes the radiance's place.
#include "gpu/commands.h"

_Static_assert(PARTICLE_TEXTURES <= PAGE_SLOTS, "particles' textures are bound as a page");

static SceneBindings bind_scene(const Recording *recording) {
    SceneBindings scene = sand_scene_bindings(recording, NONE, NULL);
    for (uint32_t slot = 0; slot < PARTICLE_TEXTURES; slot++) {
        const uint32_t index = recording->packet->particles.textures[slot];
        if (index != NONE) {
            const MirrorTexture *texture = &recording->gpu->mirror.textures.items[index];
            scene.samplers[slot] = (SDL_GPUTextureSamplerBinding){texture->image.handle, texture->sampler};
        }
    }
    return scene;
}

sand_Status sand_record_particles(Recording *recording) {
    const Gpu *gpu = recording->gpu;
    const FramePacket *packet = recording->packet;
    SDL_GPUCommandBuffer *commands = recording->output.commands;
    const SceneBindings scene = bind_scene(recording);
    TRY(sand_acquire_target(recording, TARGET_WITH_PARTICLES));
    const Image *blended = recording->targets[TARGET_WITH_PARTICLES];
    SDL_GPUComputePass *pass = NULL;
    TRY(sand_begin_frame_pass(recording, KERNEL_PARTICLES, blended->handle, &pass));
    SDL_GPUTexture *const sources[] = {recording->targets[TARGET_RADIANCE]->handle,
                                       recording->targets[TARGET_VISIBILITY]->handle};
    SDL_BindGPUComputeSamplers(pass, 0, scene.samplers, SCENE_SAMPLERS);
    SDL_BindGPUComputeStorageTextures(pass, 0, sources, SDL_arraysize(sources));
    SDL_BindGPUComputeStorageBuffers(pass, 0, scene.tables, SCENE_TABLES);
    SDL_BindGPUComputeStorageBuffers(pass, SCENE_TABLES, &gpu->tables[FRAME_PARTICLES].handle, 1);
    SDL_PushGPUComputeUniformData(commands, 1, &packet->particles.constants, sizeof(ParticleConstants));
    SDL_PushGPUComputeUniformData(commands, 2, &(word4){.x = (int32_t)packet->solid.samples}, sizeof(word4));
    sand_dispatch_texels(pass, packet->width, packet->height);
    SDL_EndGPUComputePass(pass);
    recording->targets[TARGET_RADIANCE] = blended;
    return SAND_OK;
}
