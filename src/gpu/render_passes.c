// The stages that rasterise: shadows, visibility and blending.
#include "gpu/commands.h"

static sand_Status begin_pass(const Recording *recording, const SDL_GPUColorTargetInfo *color,
                              const SDL_GPUDepthStencilTargetInfo *depth, SDL_GPURenderPass **pass) {
    const Gpu *gpu = recording->gpu;
    *pass = SDL_BeginGPURenderPass(recording->output.commands, color, color ? 1 : 0, depth);
    if (!*pass) {
        return DEVICE_FAILURE("begin a render pass");
    }
    const SDL_GPUBufferBinding streams[] = {{gpu->mirror.raster_vertices.handle, 0},
                                            {gpu->tables[FRAME_ENTRIES].handle, 0}};
    SDL_BindGPUVertexBuffers(*pass, 0, streams, SDL_arraysize(streams));
    SDL_BindGPUIndexBuffer(*pass, &(SDL_GPUBufferBinding){gpu->mirror.raster_indices.handle, 0},
                           SDL_GPU_INDEXELEMENTSIZE_32BIT);
    return SAND_OK;
}

// Clearing is to 0, which is the farthest.
static SDL_GPUDepthStencilTargetInfo depth_target(const Image *image, SDL_GPULoadOp load, SDL_GPUStoreOp store) {
    return (SDL_GPUDepthStencilTargetInfo){
        .texture = image->handle,
        .load_op = load,
        .store_op = store,
        .stencil_load_op = SDL_GPU_LOADOP_DONT_CARE,
        .stencil_store_op = SDL_GPU_STOREOP_DONT_CARE,
    };
}

static void multi_draw(Recording *recording, SDL_GPURenderPass *pass, const MultiDraw *draw) {
    const Gpu *gpu = recording->gpu;
    SDL_BindGPUGraphicsPipeline(pass, gpu->pipelines.graphics[draw->program][draw->winding]);
    SDL_GPUBuffer *const tables[] = {gpu->tables[FRAME_INSTANCES].handle, gpu->mirror.vertices.handle,
                                     gpu->tables[FRAME_BONES].handle};
    SDL_BindGPUVertexStorageBuffers(pass, 0, tables, SDL_arraysize(tables));
    if (sand_program_reads_scene(draw->program)) {
        // The alpha test needs no shadows, and may be drawing to their atlas.
        const Image *shadows = draw->program == PROGRAM_BLENDED ? recording->targets[TARGET_SHADOWS] : NULL;
        const SceneBindings scene = sand_scene_bindings(recording, draw->page, shadows);
        SDL_BindGPUFragmentSamplers(pass, 0, scene.samplers, SCENE_SAMPLERS);
        SDL_BindGPUFragmentStorageBuffers(pass, 0, scene.tables, SCENE_TABLES);
    }
    if (draw->program == PROGRAM_BLENDED) {
        // Any table will do where the shader is not to read it.
        const Buffer *depths = recording->has_fine_depths ? &gpu->fine_depths : &gpu->tables[FRAME_FINE_BATCHES];
        SDL_BindGPUFragmentStorageBuffers(pass, SCENE_TABLES, &depths->handle, 1);
    }
    const uint32_t offset = draw->commands.first * (uint32_t)sizeof(SDL_GPUIndexedIndirectDrawCommand);
    SDL_DrawGPUIndexedPrimitivesIndirect(pass, gpu->tables[FRAME_COMMANDS].handle, offset, draw->commands.count);
    recording->stats->draw_calls++;
}

// Once for each sample. A multisampled target would not do: SDL can neither resolve nor sample its depths.
static void draw_view(Recording *recording, SDL_GPURenderPass *pass, const DrawList *list, Range multi_draws,
                      SDL_Rect area) {
    SDL_GPUCommandBuffer *commands = recording->output.commands;
    const int samples = (int)list->samples;
    SDL_PushGPUFragmentUniformData(commands, 0, &recording->packet->constants, sizeof(FrameConstants));
    for (int sample = 0; sample < samples; sample++, area.y += PLANE_ROWS(area.h)) {
        const Vec2 offset = {SAMPLE_X(samples, sample), SAMPLE_Y(samples, sample)};
        const Matrix matrix = sand_offset_matrix(list->clip_from_world, offset, (uint32_t)area.w, (uint32_t)area.h);
        const SDL_GPUViewport viewport = {(float)area.x, (float)area.y, (float)area.w, (float)area.h, 0.0f, 1.0f};
        const ViewConstants view = {list->rays,
                                    {viewport.x - offset.x, viewport.y - offset.y, 0.0f, 0.0f},
                                    {.x = recording->has_fine_depths ? area.w : 0}};
        SDL_SetGPUViewport(pass, &viewport);
        SDL_SetGPUScissor(pass, &area);
        SDL_PushGPUVertexUniformData(commands, 0, &matrix, sizeof matrix);
        SDL_PushGPUFragmentUniformData(commands, 1, &view, sizeof view);
        for (uint32_t index = 0; index < multi_draws.count; index++) {
            multi_draw(recording, pass, &recording->gpu->draws.multi_draws.items[multi_draws.first + index]);
        }
    }
}

static SDL_Rect picture_area(const FramePacket *packet) {
    return (SDL_Rect){0, 0, (int)packet->width, (int)packet->height};
}

static sand_Status draw_shadows(Recording *recording) {
    const FramePacket *packet = recording->packet;
    TRY(sand_acquire_target(recording, TARGET_SHADOWS));
    const SDL_GPUDepthStencilTargetInfo atlas =
        depth_target(recording->targets[TARGET_SHADOWS], SDL_GPU_LOADOP_CLEAR, SDL_GPU_STOREOP_STORE);
    SDL_GPURenderPass *pass = NULL;
    TRY(begin_pass(recording, NULL, &atlas, &pass));
    const int size = packet->constants.shadows.y;
    for (int cascade = 0; cascade < packet->constants.shadows.x; cascade++) {
        draw_view(recording, pass, &packet->cascades[cascade], recording->gpu->draws.cascades[cascade],
                  (SDL_Rect){0, cascade * size, size, size});
    }
    SDL_EndGPURenderPass(pass);
    return SAND_OK;
}

sand_Status sand_record_shadows(Recording *recording) {
    const Draws *draws = &recording->gpu->draws;
    uint32_t multi_draws = 0;
    uint32_t fine_batches = 0;
    for (int cascade = 0; cascade < recording->packet->constants.shadows.x; cascade++) {
        multi_draws += draws->cascades[cascade].count;
        fine_batches += draws->fine.cascades[cascade].batches.count;
    }
    if (multi_draws > 0) {
        TRY(draw_shadows(recording));
    }
    return fine_batches > 0 ? sand_record_fine_shadows(recording) : SAND_OK;
}

// The first pass that needs the depth target clears it.
static sand_Status acquire_depth(Recording *recording, SDL_GPULoadOp *load) {
    *load = recording->targets[TARGET_DEPTH] ? SDL_GPU_LOADOP_LOAD : SDL_GPU_LOADOP_CLEAR;
    return sand_acquire_target(recording, TARGET_DEPTH);
}

static sand_Status draw_visibility(Recording *recording, const DrawList *list, Range multi_draws) {
    SDL_GPULoadOp load;
    TRY(acquire_depth(recording, &load));
    const SDL_GPUColorTargetInfo ids = {
        .texture = recording->targets[TARGET_VISIBILITY]->handle,
        .load_op = load,
        .store_op = SDL_GPU_STOREOP_STORE,
    };
    const SDL_GPUDepthStencilTargetInfo depth =
        depth_target(recording->targets[TARGET_DEPTH], load, SDL_GPU_STOREOP_STORE);
    SDL_GPURenderPass *pass = NULL;
    TRY(begin_pass(recording, &ids, &depth, &pass));
    draw_view(recording, pass, list, multi_draws, picture_area(recording->packet));
    SDL_EndGPURenderPass(pass);
    return SAND_OK;
}

static sand_Status copy_to_units(Recording *recording) {
    SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(recording->output.commands);
    if (!pass) {
        return DEVICE_FAILURE("begin a copy pass");
    }
    const SDL_GPUTextureLocation from = {.texture = recording->targets[TARGET_VISIBILITY]->handle};
    const SDL_GPUTextureLocation to = {.texture = recording->targets[TARGET_UNITS]->handle};
    SDL_CopyGPUTextureToTexture(pass, &from, &to, recording->packet->width, recording->packet->height, 1, false);
    SDL_EndGPUCopyPass(pass);
    return SAND_OK;
}

static sand_Status record_units(Recording *recording) {
    const Draws *draws = &recording->gpu->draws;
    TRY(sand_acquire_target(recording, TARGET_UNITS));
    if (draws->units.count > 0) {
        TRY(draw_visibility(recording, &recording->packet->units, draws->units));
        TRY(copy_to_units(recording));
    }
    return draws->fine.units.batches.count > 0
               ? sand_record_fine_visibility(recording, draws->fine.units, TARGET_UNITS)
               : SAND_OK;
}

sand_Status sand_record_visibility(Recording *recording) {
    const Draws *draws = &recording->gpu->draws;
    const bool has_fine = draws->fine.units.batches.count + draws->fine.solid.batches.count > 0;
    TRY(sand_acquire_target(recording, TARGET_VISIBILITY));
    if (recording->packet->units.batch_count > 0) {
        TRY(record_units(recording));
    }
    // With nothing to draw at all, this is still what clears the ids.
    if (draws->solid.count > 0 || !has_fine) {
        TRY(draw_visibility(recording, &recording->packet->solid, draws->solid));
    }
    return has_fine ? sand_record_fine_visibility(recording, draws->fine.solid, TARGET_VISIBILITY) : SAND_OK;
}

sand_Status sand_record_blending(Recording *recording) {
    const FramePacket *packet = recording->packet;
    const SDL_GPUColorTargetInfo radiance = {
        .texture = recording->targets[TARGET_RADIANCE]->handle,
        .load_op = SDL_GPU_LOADOP_LOAD,
        .store_op = SDL_GPU_STOREOP_STORE,
    };
    SDL_GPULoadOp load;
    TRY(acquire_depth(recording, &load));
    const SDL_GPUDepthStencilTargetInfo depth =
        depth_target(recording->targets[TARGET_DEPTH], load, SDL_GPU_STOREOP_DONT_CARE);
    SDL_GPURenderPass *pass = NULL;
    TRY(begin_pass(recording, &radiance, &depth, &pass));
    draw_view(recording, pass, &packet->blended, recording->gpu->draws.blended, picture_area(packet));
    SDL_EndGPURenderPass(pass);
    return SAND_OK;
}
