#include "gpu/shader_formats.h"

typedef struct Variant {
    SDL_GPUShaderFormat format;
    ShaderBytes bytes;
    const char *entry;
} Variant;

SDL_GPUShaderFormat sand_formats_of(const ShaderCode *code) {
    return SDL_GPU_SHADERFORMAT_SPIRV | (code->msl.data ? SDL_GPU_SHADERFORMAT_MSL : 0) |
           (code->dxil.data ? SDL_GPU_SHADERFORMAT_DXIL : 0);
}

static bool choose_variant(const Device *device, const ShaderCode *code, Variant *chosen) {
    const Variant variants[] = {
        {SDL_GPU_SHADERFORMAT_SPIRV, code->spirv, "main"},
        {SDL_GPU_SHADERFORMAT_MSL, code->msl, "main0"}, // Metal reserves "main".
        {SDL_GPU_SHADERFORMAT_DXIL, code->dxil, "main"},
    };
    const SDL_GPUShaderFormat shared = SDL_GetGPUShaderFormats(device->handle) & sand_formats_of(code);
    for (size_t index = 0; index < SDL_arraysize(variants); index++) {
        if (shared & variants[index].format) {
            *chosen = variants[index];
            return true;
        }
    }
    SDL_SetError("%s was not built for %s", code->name, SDL_GetGPUDeviceDriver(device->handle));
    return false;
}

SDL_GPUShader *sand_shader_create(const Device *device, const ShaderCode *code, SDL_GPUShaderStage stage) {
    Variant variant;
    if (!choose_variant(device, code, &variant)) {
        return NULL;
    }
    const SDL_GPUShaderCreateInfo info = {
        .code = variant.bytes.data,
        .code_size = variant.bytes.size,
        .entrypoint = variant.entry,
        .format = variant.format,
        .stage = stage,
        .num_samplers = code->samplers,
        .num_storage_textures = code->read_textures,
        .num_storage_buffers = code->read_buffers,
        .num_uniform_buffers = code->uniform_buffers,
    };
    return SDL_CreateGPUShader(device->handle, &info);
}

sand_Status sand_compute_pipeline_create(const Device *device, const ShaderCode *code,
                                         SDL_GPUComputePipeline **pipeline) {
    Variant variant;
    if (!choose_variant(device, code, &variant)) {
        return DEVICE_FAILURE("create a compute pipeline");
    }
    const SDL_GPUComputePipelineCreateInfo info = {
        .code = variant.bytes.data,
        .code_size = variant.bytes.size,
        .entrypoint = variant.entry,
        .format = variant.format,
        .num_samplers = code->samplers,
        .num_readonly_storage_textures = code->read_textures,
        .num_readonly_storage_buffers = code->read_buffers,
        .num_readwrite_storage_textures = code->written_textures,
        .num_readwrite_storage_buffers = code->written_buffers,
        .num_uniform_buffers = code->uniform_buffers,
        .threadcount_x = code->group_size[0],
        .threadcount_y = code->group_size[1],
        .threadcount_z = code->group_size[2],
    };
    *pipeline = SDL_CreateGPUComputePipeline(device->handle, &info);
    return *pipeline
               ? SAND_OK
               : FAIL(SAND_ERROR_DEVICE, "GPU: cannot create a pipeline of %s: %s", code->name, SDL_GetError());
}
