#include "gpu/pipelines.h"

#include "gpu/raster_section.h"
#include "gpu/shader_formats.h"
#include "gpu/shaders/interface.h"

#include "blended.frag.h"
#include "cast.comp.h"
#include "composite.comp.h"
#include "depth.vert.h"
#include "fine_clear.comp.h"
#include "fine_ids.comp.h"
#include "fine_raster.comp.h"
#include "fine_shadows.comp.h"
#include "ids.vert.h"
#include "particles.comp.h"
#include "receivers.comp.h"
#include "resolve.comp.h"
#include "shade.comp.h"
#include "shadow.frag.h"
#include "shadow_masked.frag.h"
#include "shadow_stealth.frag.h"
#include "sprite.frag.h"
#include "sprite.vert.h"
#include "survey.comp.h"
#include "visibility.frag.h"
#include "visibility_masked.frag.h"
#include "visibility_stealth.frag.h"

typedef struct ProgramDesc {
    const ShaderCode *vertex, *fragment;
    SDL_GPUTextureFormat color_format; // None when drawing to the shadow atlas.
} ProgramDesc;

static const ProgramDesc PROGRAMS[PROGRAM_COUNT] = {
    [PROGRAM_SHADOW] = {&depth_vert, &shadow_frag, SDL_GPU_TEXTUREFORMAT_INVALID},
    [PROGRAM_SHADOW_MASKED] = {&ids_vert, &shadow_masked_frag, SDL_GPU_TEXTUREFORMAT_INVALID},
    [PROGRAM_SHADOW_STEALTH] = {&ids_vert, &shadow_stealth_frag, SDL_GPU_TEXTUREFORMAT_INVALID},
    [PROGRAM_VISIBILITY] = {&ids_vert, &visibility_frag, VISIBILITY_FORMAT},
    [PROGRAM_VISIBILITY_MASKED] = {&ids_vert, &visibility_masked_frag, VISIBILITY_FORMAT},
    [PROGRAM_VISIBILITY_STEALTH] = {&ids_vert, &visibility_stealth_frag, VISIBILITY_FORMAT},
    [PROGRAM_BLENDED] = {&ids_vert, &blended_frag, RADIANCE_FORMAT},
};

static const ShaderCode *const KERNELS[KERNEL_COUNT] = {
    [KERNEL_PARTICLES] = &particles_comp,
    [KERNEL_FINE_CLEAR] = &fine_clear_comp,
    [KERNEL_FINE_RASTER] = &fine_raster_comp,
    [KERNEL_FINE_IDS] = &fine_ids_comp,
    [KERNEL_FINE_SHADOWS] = &fine_shadows_comp,
    [KERNEL_RECEIVERS] = &receivers_comp,
    [KERNEL_CAST] = &cast_comp,
    [KERNEL_SHADE] = &shade_comp,
    [KERNEL_COMPOSITE] = &composite_comp,
    [KERNEL_SURVEY] = &survey_comp,
    [KERNEL_RESOLVE] = &resolve_comp,
};

static const SDL_GPUVertexBufferDescription VERTEX_BUFFERS[] = {
    {.slot = 0, .pitch = sizeof(RasterVertex), .input_rate = SDL_GPU_VERTEXINPUTRATE_VERTEX},
    {.slot = 1, .pitch = sizeof(uint32_t), .input_rate = SDL_GPU_VERTEXINPUTRATE_INSTANCE},
};

// A position, an entry, a vertex and a triangle. Opaque shadow casters do without the last.
static const SDL_GPUVertexAttribute VERTEX_ATTRIBUTES[] = {
    {0, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT3, offsetof(RasterVertex, position)},
    {1, 1, SDL_GPU_VERTEXELEMENTFORMAT_INT, 0},
    {2, 0, SDL_GPU_VERTEXELEMENTFORMAT_INT, offsetof(RasterVertex, vertex)},
    {3, 0, SDL_GPU_VERTEXELEMENTFORMAT_INT, offsetof(RasterVertex, triangle)},
};

static const SDL_GPUColorTargetBlendState PREMULTIPLIED_OVER = {
    .enable_blend = true,
    .src_color_blendfactor = SDL_GPU_BLENDFACTOR_ONE,
    .dst_color_blendfactor = SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
    .color_blend_op = SDL_GPU_BLENDOP_ADD,
    .src_alpha_blendfactor = SDL_GPU_BLENDFACTOR_ONE,
    .dst_alpha_blendfactor = SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
    .alpha_blend_op = SDL_GPU_BLENDOP_ADD,
};

static const SDL_GPUCullMode CULL_MODES[WINDING_COUNT] = {
    [WINDING_COUNTER_CLOCKWISE] = SDL_GPU_CULLMODE_BACK,
    [WINDING_CLOCKWISE] = SDL_GPU_CULLMODE_FRONT,
    [WINDING_EITHER] = SDL_GPU_CULLMODE_NONE,
};

// A triangle's depths round differently in the compute rasteriser, and when it starts at another corner. So a
// masked or blended decal that lies exactly on an opaque surface gets the benefit of the doubt.
#define DECAL_BIAS_STEPS 8.0f
#define DECAL_BIAS_PIXELS (1.0f / 128.0f)

// Every built-in shader has the same.
uint32_t sand_shader_formats(void) {
    return sand_formats_of(&shade_comp);
}

bool sand_program_reads_scene(Program program) {
    return PROGRAMS[program].fragment->samplers > 0;
}

static sand_Status create_windings(Pipelines *pipelines, const Device *device, Program program,
                                   SDL_GPUShader *vertex_shader, SDL_GPUShader *fragment_shader) {
    const bool blended = program == PROGRAM_BLENDED;
    const bool shadow = PROGRAMS[program].color_format == SDL_GPU_TEXTUREFORMAT_INVALID;
    const SDL_GPUColorTargetDescription color = {
        .format = PROGRAMS[program].color_format,
        .blend_state = blended ? PREMULTIPLIED_OVER : (SDL_GPUColorTargetBlendState){0},
    };
    SDL_GPUGraphicsPipelineCreateInfo info = {
        .vertex_shader = vertex_shader,
        .fragment_shader = fragment_shader,
        .vertex_input_state = {VERTEX_BUFFERS, SDL_arraysize(VERTEX_BUFFERS), VERTEX_ATTRIBUTES,
                               SDL_arraysize(VERTEX_ATTRIBUTES) - (program == PROGRAM_SHADOW ? 1 : 0)},
        .primitive_type = SDL_GPU_PRIMITIVETYPE_TRIANGLELIST,
        .rasterizer_state = {.front_face = SDL_GPU_FRONTFACE_COUNTER_CLOCKWISE,
                             .depth_bias_constant_factor = DECAL_BIAS_STEPS,
                             .depth_bias_slope_factor = DECAL_BIAS_PIXELS,
                             .enable_depth_bias = blended || program == PROGRAM_VISIBILITY_MASKED,
                             .enable_depth_clip = !shadow},
        .depth_stencil_state = {.compare_op = SDL_GPU_COMPAREOP_GREATER_OR_EQUAL,
                                .enable_depth_test = true,
                                .enable_depth_write = !blended},
        .target_info = {.color_target_descriptions = &color,
                        .num_color_targets = shadow ? 0 : 1,
                        .depth_stencil_format = shadow ? SHADOW_FORMAT : pipelines->depth_format,
                        .has_depth_stencil_target = true},
    };
    for (uint32_t winding = blended ? WINDING_EITHER : 0; winding < WINDING_COUNT; winding++) {
        info.rasterizer_state.cull_mode = CULL_MODES[winding];
        pipelines->graphics[program][winding] = SDL_CreateGPUGraphicsPipeline(device->handle, &info);
        if (!pipelines->graphics[program][winding]) {
            return DEVICE_FAILURE("create a graphics pipeline");
        }
    }
    return SAND_OK;
}

static sand_Status create_program(Pipelines *pipelines, const Device *device, Program program) {
    SDL_GPUShader *vertex = sand_shader_create(device, PROGRAMS[program].vertex, SDL_GPU_SHADERSTAGE_VERTEX);
    SDL_GPUShader *fragment = sand_shader_create(device, PROGRAMS[program].fragment, SDL_GPU_SHADERSTAGE_FRAGMENT);
    const sand_Status status = vertex && fragment ? create_windings(pipelines, device, program, vertex, fragment)
                                                  : DEVICE_FAILURE("create a shader");
    SDL_ReleaseGPUShader(device->handle, vertex);
    SDL_ReleaseGPUShader(device->handle, fragment);
    return status;
}

static sand_Status create_sprites(Pipelines *pipelines, const Device *device) {
    static const SDL_GPUVertexBufferDescription buffer = {.pitch = sizeof(Sprite),
                                                          .input_rate = SDL_GPU_VERTEXINPUTRATE_INSTANCE};
    static const SDL_GPUVertexAttribute attributes[] = {
        {0, 0, SDL_GPU_VERTEXELEMENTFORMAT_INT4, offsetof(Sprite, bounds)},
        {1, 0, SDL_GPU_VERTEXELEMENTFORMAT_INT4, offsetof(Sprite, look)},
        {2, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, offsetof(Sprite, place)},
        {3, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, offsetof(Sprite, detail)},
    };
    const SDL_GPUGraphicsPipelineCreateInfo info = {
        .vertex_shader = sand_shader_create(device, &sprite_vert, SDL_GPU_SHADERSTAGE_VERTEX),
        .fragment_shader = sand_shader_create(device, &sprite_frag, SDL_GPU_SHADERSTAGE_FRAGMENT),
        .vertex_input_state = {&buffer, 1, attributes, SDL_arraysize(attributes)},
        .primitive_type = SDL_GPU_PRIMITIVETYPE_TRIANGLESTRIP,
        .rasterizer_state.enable_depth_clip = true,
        .target_info = {&(SDL_GPUColorTargetDescription){PICTURE_FORMAT, PREMULTIPLIED_OVER},
                        .num_color_targets = 1},
    };
    if (info.vertex_shader && info.fragment_shader) {
        pipelines->sprites = SDL_CreateGPUGraphicsPipeline(device->handle, &info);
    }
    const sand_Status status = pipelines->sprites ? SAND_OK : DEVICE_FAILURE("create the sprites' pipeline");
    SDL_ReleaseGPUShader(device->handle, info.vertex_shader);
    SDL_ReleaseGPUShader(device->handle, info.fragment_shader);
    return status;
}

sand_Status sand_pipelines_create(Pipelines *pipelines, const Device *device) {
    // Every device has one of these two.
    const bool has_float_depth =
        SDL_GPUTextureSupportsFormat(device->handle, SDL_GPU_TEXTUREFORMAT_D32_FLOAT, SDL_GPU_TEXTURETYPE_2D,
                                     SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET);
    pipelines->depth_format = has_float_depth ? SDL_GPU_TEXTUREFORMAT_D32_FLOAT : SDL_GPU_TEXTUREFORMAT_D24_UNORM;
    pipelines->depth_readable =
        SDL_GPUTextureSupportsFormat(device->handle, pipelines->depth_format, SDL_GPU_TEXTURETYPE_2D,
                                     SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET | SDL_GPU_TEXTUREUSAGE_SAMPLER);
    for (Program program = 0; program < PROGRAM_COUNT; program++) {
        TRY(create_program(pipelines, device, program));
    }
    for (Kernel kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        TRY(sand_compute_pipeline_create(device, KERNELS[kernel], &pipelines->compute[kernel]));
    }
    return create_sprites(pipelines, device);
}

// SDL lets null be released.
void sand_pipelines_free(Pipelines *pipelines, const Device *device) {
    for (Program program = 0; program < PROGRAM_COUNT; program++) {
        for (Winding winding = 0; winding < WINDING_COUNT; winding++) {
            SDL_ReleaseGPUGraphicsPipeline(device->handle, pipelines->graphics[program][winding]);
        }
    }
    for (Kernel kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        SDL_ReleaseGPUComputePipeline(device->handle, pipelines->compute[kernel]);
    }
    SDL_ReleaseGPUGraphicsPipeline(device->handle, pipelines->sprites);
}
