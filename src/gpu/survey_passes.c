// The stages that make something of the visibility buffer besides its shading.
#include "gpu/commands.h"

static sand_Status survey(const Recording *recording, int32_t kind, SDL_GPUTexture *result, uint32_t width,
                          uint32_t height) {
    static const Target inputs[] = {TARGET_VISIBILITY, TARGET_UNITS, TARGET_RADIANCE};
    const Gpu *gpu = recording->gpu;
    SDL_GPUTexture *sources[SDL_arraysize(inputs)];
    for (size_t index = 0; index < SDL_arraysize(inputs); index++) {
        TRY(sand_target_or_stand_in(recording, inputs[index], &sources[index]));
    }
    SDL_GPUComputePass *pass = NULL;
    TRY(sand_begin_frame_pass(recording, KERNEL_SURVEY, result, &pass));
    sand_bind_compute_scene(recording, pass, NONE);
    SDL_BindGPUComputeStorageTextures(pass, 0, sources, SDL_arraysize(sources));
    SDL_BindGPUComputeStorageBuffers(pass, SCENE_TABLES, &gpu->tables[FRAME_EARLIER].handle, 1);
    SDL_PushGPUComputeUniformData(recording->output.commands, 1, &(word4){(int32_t)width, (int32_t)height, kind, 0},
                                  sizeof(word4));
    sand_dispatch_texels(pass, width, height);
    SDL_EndGPUComputePass(pass);
    return SAND_OK;
}

static sand_Status survey_image(const Recording *recording, int32_t kind, PassImage image) {
    TRY(sand_pass_image_reserve(recording->gpu, image));
    return survey(recording, kind, sand_pass_texture(recording, image, 0), image.width, image.height);
}

sand_Status sand_record_occlusion(Recording *recording) {
    const ImagePasses *passes = &recording->packet->passes;
    TRY(survey_image(recording, SURVEY_FACETS, passes->facets));
    return sand_record_pass_range(recording, 0, passes->before_shading);
}

sand_Status sand_record_motion(Recording *recording) {
    return survey_image(recording, SURVEY_MOTION, recording->packet->passes.motion);
}

sand_Status sand_record_silhouettes(Recording *recording) {
    const Image **targets = recording->targets;
    TRY(sand_acquire_target(recording, TARGET_MARKED));
    TRY(survey(recording, SURVEY_SILHOUETTES, targets[TARGET_MARKED]->handle, recording->packet->width,
               recording->packet->height));
    targets[TARGET_RADIANCE] = targets[TARGET_MARKED];
    return SAND_OK;
}
