// Every pipeline, made when the back end starts so that no frame waits for a compiler.
#pragma once

#include "frame/packet.h"
#include "gpu/device.h"

// See shaders/ids.glsl.
#define VISIBILITY_FORMAT SDL_GPU_TEXTUREFORMAT_R16G16B16A16_UINT
#define RADIANCE_FORMAT SDL_GPU_TEXTUREFORMAT_R16G16B16A16_FLOAT
#define SHADOW_FORMAT SDL_GPU_TEXTUREFORMAT_D16_UNORM
#define PICTURE_FORMAT SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM
#define PICTURE_USAGE (SDL_GPU_TEXTUREUSAGE_COMPUTE_STORAGE_WRITE | SDL_GPU_TEXTUREUSAGE_SAMPLER)

// A pair of shaders, with the targets that they draw to.
typedef enum Program {
    PROGRAM_SHADOW,
    PROGRAM_SHADOW_MASKED,
    PROGRAM_SHADOW_STEALTH,
    PROGRAM_VISIBILITY,
    PROGRAM_VISIBILITY_MASKED,
    PROGRAM_VISIBILITY_STEALTH,
    PROGRAM_BLENDED, // For WINDING_EITHER only: its shader leaves faces out, by flags in the entries.
    PROGRAM_COUNT
} Program;

typedef enum Kernel {
    KERNEL_FINE_CLEAR,
    KERNEL_FINE_RASTER,
    KERNEL_FINE_IDS,
    KERNEL_FINE_SHADOWS,
    KERNEL_RECEIVERS,
    KERNEL_CAST,
    KERNEL_SHADE,
    KERNEL_RESOLVE,
    KERNEL_SURVEY,
    KERNEL_PARTICLES,
    KERNEL_COMPOSITE,
    KERNEL_COUNT
} Kernel;

// Zeroed is empty.
typedef struct Pipelines {
    SDL_GPUTextureFormat depth_format; // Of the camera's view.
    bool depth_readable;               // The compute rasteriser needs that to merge with it.
    SDL_GPUGraphicsPipeline *graphics[PROGRAM_COUNT][WINDING_COUNT];
    SDL_GPUGraphicsPipeline *sprites;
    SDL_GPUComputePipeline *compute[KERNEL_COUNT];
} Pipelines;

// They must be freed after a failure too.
sand_Status sand_pipelines_create(Pipelines *pipelines, const Device *device);
void sand_pipelines_free(Pipelines *pipelines, const Device *device);

// Whether its fragment shader has the bindings of shaders/scene.glsl.
bool sand_program_reads_scene(Program program);
