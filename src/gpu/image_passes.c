// The stage that runs a packet's image passes. Each is a compute pass of its own, which is where SDL puts barriers.
#include "gpu/image_passes.h"

#include "gpu/commands.h"
#include "gpu/shader_formats.h"

static const ImageKind PASS_IMAGE = {
    RADIANCE_FORMAT, SDL_GPU_TEXTUREUSAGE_COMPUTE_STORAGE_READ | SDL_GPU_TEXTUREUSAGE_COMPUTE_STORAGE_WRITE, 1};

static SDL_GPUComputePipeline *find_pipeline(const PassResources *resources, const sand_PassCode *code) {
    for (size_t i = 0; i < resources->pipelines.count; i++) {
        if (resources->pipelines.items[i].code == code) {
            return resources->pipelines.items[i].handle;
        }
    }
    return NULL;
}

sand_Status sand_pass_pipeline_load(PassResources *resources, const Device *device, Memory *memory,
                                    const sand_PassCode *code) {
    if (find_pipeline(resources, code)) {
        return SAND_OK;
    }
    TRY(ARRAY_RESERVE(memory, &resources->pipelines, resources->pipelines.count + 1));
    SDL_GPUComputePipeline *handle = NULL;
    TRY(sand_compute_pipeline_create(device, code->shader, &handle));
    resources->pipelines.items[resources->pipelines.count++] = (PassPipeline){code, handle};
    return SAND_OK;
}

#define LIST_PASS(name) &sand_pass_##name,

sand_Status sand_pass_resources_create(PassResources *resources, Device *device, Memory *memory) {
    static const sand_PassCode *const built_in[] = {BUILT_IN_PASSES(LIST_PASS)};
    for (size_t i = 0; i < SDL_arraysize(built_in); i++) {
        TRY(sand_pass_pipeline_load(resources, device, memory, built_in[i]));
    }
    for (uint32_t input = 0; input < PASS_INPUTS; input++) {
        TRY(sand_image_reserve(device, &resources->stand_ins[input], PASS_IMAGE, 1, 1));
    }
    return SAND_OK;
}

void sand_pass_resources_free(PassResources *resources, Device *device, Memory *memory) {
    for (size_t i = 0; i < resources->pipelines.count; i++) {
        SDL_ReleaseGPUComputePipeline(device->handle, resources->pipelines.items[i].handle);
    }
    for (size_t i = 0; i < resources->slots.count; i++) {
        sand_image_free(device, &resources->slots.items[i]);
    }
    for (uint32_t input = 0; input < PASS_INPUTS; input++) {
        sand_image_free(device, &resources->stand_ins[input]);
    }
    ARRAY_FREE(memory, &resources->pipelines);
    ARRAY_FREE(memory, &resources->slots);
}

SDL_GPUTexture *sand_pass_texture(const Recording *recording, PassImage image, uint32_t input) {
    const PassResources *resources = &recording->gpu->passes;
    if (image.width == 0) {
        return resources->stand_ins[input].handle;
    }
    return image.slot == SLOT_RADIANCE ? recording->targets[TARGET_RADIANCE]->handle
                                       : resources->slots.items[image.slot].handle;
}

sand_Status sand_pass_image_reserve(Gpu *gpu, PassImage image) {
    PassResources *resources = &gpu->passes;
    TRY(ARRAY_RESIZE_ZEROED(gpu->memory, &resources->slots, SDL_max(resources->slots.count, image.slot + 1)));
    return sand_image_reserve(&gpu->device, &resources->slots.items[image.slot], PASS_IMAGE, image.width,
                              image.height);
}

static sand_Status record_pass(const Recording *recording, const ImagePass *pass) {
    SDL_GPUCommandBuffer *commands = recording->output.commands;
    TRY(pass->output.slot == SLOT_RADIANCE ? SAND_OK : sand_pass_image_reserve(recording->gpu, pass->output));
    SDL_GPUTexture *inputs[PASS_INPUTS];
    for (uint32_t input = 0; input < PASS_INPUTS; input++) {
        inputs[input] = sand_pass_texture(recording, pass->inputs[input], input);
    }
    const SDL_GPUStorageTextureReadWriteBinding output = {.texture = sand_pass_texture(recording, pass->output, 0)};
    SDL_GPUComputePass *compute = SDL_BeginGPUComputePass(commands, &output, 1, NULL, 0);
    if (!compute) {
        return DEVICE_FAILURE("begin an image pass");
    }
    const PassConstants constants = sand_pass_constants(pass);
    SDL_BindGPUComputePipeline(compute, find_pipeline(&recording->gpu->passes, pass->code));
    SDL_BindGPUComputeStorageTextures(compute, 0, inputs, PASS_INPUTS);
    SDL_PushGPUComputeUniformData(commands, 0, &constants, sizeof constants);
    SDL_DispatchGPUCompute(compute, divide_up(pass->output.width, PASS_GROUP_SIZE),
                           divide_up(pass->output.height, PASS_GROUP_SIZE), 1);
    SDL_EndGPUComputePass(compute);
    return SAND_OK;
}

sand_Status sand_record_pass_range(const Recording *recording, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        TRY(record_pass(recording, &recording->packet->passes.items[i]));
    }
    return SAND_OK;
}

sand_Status sand_record_image_passes(Recording *recording) {
    const ImagePasses *passes = &recording->packet->passes;
    return sand_record_pass_range(recording, passes->before_shading, passes->count);
}
