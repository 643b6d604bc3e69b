// The stage that draws all of a packet's sprites, in one instanced draw call.
#include "gpu/commands.h"

static void bind_scene(const Recording *recording, SDL_GPURenderPass *pass) {
    const Gpu *gpu = recording->gpu;
    const FramePacket *packet = recording->packet;
    SceneBindings scene = sand_scene_bindings(recording, NONE, NULL);
    if (packet->has_sprite_texture) {
        const MirrorTexture *texture = &gpu->mirror.textures.items[packet->sprite_texture];
        scene.samplers[0] = (SDL_GPUTextureSamplerBinding){texture->image.handle, texture->sampler};
    }
    if (packet->layer.shown) {
        scene.samplers[1].texture = gpu->layers.items[packet->layer.slot].handle;
    }
    SDL_BindGPUFragmentSamplers(pass, 0, scene.samplers, SCENE_SAMPLERS);
    SDL_BindGPUFragmentStorageTextures(pass, 0, &recording->targets[TARGET_VISIBILITY]->handle, 1);
    SDL_BindGPUFragmentStorageBuffers(pass, 0, scene.tables, SCENE_TABLES);
}

static sand_Status draw_sprites(Recording *recording, const sand_GpuTarget *target, SDL_GPULoadOp load,
                                bool swaps_red_and_blue) {
    const FramePacket *packet = recording->packet;
    SDL_GPUCommandBuffer *commands = recording->output.commands;
    const SDL_GPUColorTargetInfo color = {
        .texture = target->texture, .load_op = load, .store_op = SDL_GPU_STOREOP_STORE};
    SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(commands, &color, 1, NULL);
    if (!pass) {
        return DEVICE_FAILURE("begin the overlay's pass");
    }
    const SDL_Rect area = {(int)target->x, (int)target->y, (int)packet->picture.width, (int)packet->picture.height};
    const CompositeConstants constants = {
        {area.x, area.y, area.w, area.h},
        .switches_scene = {swaps_red_and_blue, 0, (int)packet->width, (int)packet->height}};
    SDL_BindGPUGraphicsPipeline(pass, recording->gpu->pipelines.sprites);
    SDL_SetGPUViewport(pass, &(SDL_GPUViewport){(float)area.x, (float)area.y, (float)area.w, (float)area.h, 0, 1});
    SDL_SetGPUScissor(pass, &area);
    SDL_BindGPUVertexBuffers(pass, 0, &(SDL_GPUBufferBinding){recording->gpu->tables[FRAME_SPRITES].handle, 0}, 1);
    bind_scene(recording, pass);
    SDL_PushGPUVertexUniformData(commands, 0, &constants.rectangle, sizeof constants.rectangle);
    const FrameConstants frame = sand_picture_constants(packet);
    SDL_PushGPUFragmentUniformData(commands, 0, &frame, sizeof frame);
    SDL_PushGPUFragmentUniformData(commands, 1, &constants, sizeof constants);
    SDL_DrawGPUPrimitives(pass, 4, packet->sprite_count, 0, 0);
    SDL_EndGPURenderPass(pass);
    recording->stats->draw_calls++;
    return SAND_OK;
}

sand_Status sand_record_sprites(Recording *recording) {
    const sand_GpuTarget *output = &recording->output;
    const sand_GpuTarget picture =
        output->storage ? *output : (sand_GpuTarget){.texture = recording->targets[TARGET_PICTURE]->handle};
    return draw_sprites(recording, &picture, SDL_GPU_LOADOP_LOAD, recording->order == SAND_PIXELS_BGRA);
}

sand_Status sand_record_ink(Recording *recording) {
    TRY(sand_acquire_target(recording, TARGET_INK));
    return draw_sprites(recording, &(sand_GpuTarget){.texture = recording->targets[TARGET_INK]->handle},
                        SDL_GPU_LOADOP_CLEAR, false);
}
