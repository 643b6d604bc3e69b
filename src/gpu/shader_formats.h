// Hands an embedded shader to SDL, in the format that the device takes.
#pragma once

#include "gpu/device.h"

#include <sandtable/pass/shader.h>

SDL_GPUShaderFormat sand_formats_of(const ShaderCode *code);

// Null on failure, with SDL's error set.
SDL_GPUShader *sand_shader_create(const Device *device, const ShaderCode *code, SDL_GPUShaderStage stage);

sand_Status sand_compute_pipeline_create(const Device *device, const ShaderCode *code,
                                         SDL_GPUComputePipeline **pipeline);
