// The back end's state, and the stages that record a frame with it.
#pragma once

#include "gpu/draws.h"
#include "gpu/gpu.h"
#include "gpu/image_passes.h"
#include "gpu/mirror.h"
#include "gpu/sheets.h"

// What each frame uploads.
typedef enum FrameTable {
    FRAME_INSTANCES,
    FRAME_EARLIER,
    FRAME_LIGHTS,
    FRAME_LIGHT_BITS, // The placements follow them.
    FRAME_BONES,
    FRAME_PARTICLES, // Their bins follow them.
    FRAME_ENTRIES,   // The blended ones follow them, and then the casters' planes.
    FRAME_FINE_BATCHES,
    FRAME_COMMANDS,
    FRAME_SPRITES,
    FRAME_TABLE_COUNT
} FrameTable;

typedef enum Target {
    TARGET_SHADOWS,
    TARGET_MERGED_SHADOWS, // It takes the place of TARGET_SHADOWS when the compute rasteriser has drawn casters.
    TARGET_VISIBILITY,
    TARGET_UNITS, // The visibility buffer as it was after FramePacket.units.
    TARGET_DEPTH,
    TARGET_RECEIVERS, // See shaders/receivers.glsl.
    TARGET_SUN_MASK,  // Its x is 1 where a sample is lit. A soft mask is an image of the passes instead.
    TARGET_RADIANCE,
    TARGET_RESOLVED,       // It takes the place of TARGET_RADIANCE, if that has several planes.
    TARGET_MARKED,         // Likewise, with silhouettes.
    TARGET_WITH_PARTICLES, // It takes the place of TARGET_RADIANCE once they are in.
    TARGET_PICTURE,        // What the composite writes, unless it can write to the host's texture.
    TARGET_INK,            // The sprites of a transparent frame.
    TARGET_COUNT
} Target;

// Sizes whose longer sides round up to one power of two share their targets, which only ever grow. So sizes can
// alternate without anything being made anew, and a portrait does not pay for clearing a whole screen.
enum { SIZE_CLASSES = 16 };

struct Gpu {
    Memory *memory;
    const sand_Jobs *jobs;
    const Assets *assets;

    Device device;
    Pipelines pipelines;
    PassResources passes;
    Mirror mirror;
    SheetCopies fog_sheets;
    SheetCopies environment_sheets;
    ARRAY(Image) layers; // By slot.

    // Every frame reuses these. The device runs commands in order, so only the uploads have to be cycled.
    Pages pages;
    Draws draws;
    Transfer upload, asset_upload, download;
    Buffer tables[FRAME_TABLE_COUNT];
    Buffer fine_depths, fine_numbers, sun_grids;
    Image targets[TARGET_COUNT][SIZE_CLASSES];
};

// One frame on its way into a command buffer.
typedef struct Recording {
    Gpu *gpu;
    const FramePacket *packet;
    sand_GpuTarget output; // With no texture, the frame stays in TARGET_PICTURE.
    sand_PixelOrder order;
    sand_Stats *stats;
    const Image *targets[TARGET_COUNT]; // Null until a stage has written it.
    bool has_fine_depths;               // Of the camera's view.
} Recording;

// Readies a target for a stage that writes it, and enters it in `recording->targets`.
sand_Status sand_acquire_target(Recording *recording, Target target);

// The target's texture, or one texel of its kind if no stage has written it. SDL's barriers go wrong when one
// texture fills two slots.
sand_Status sand_target_or_stand_in(const Recording *recording, Target target, SDL_GPUTexture **texture);

// In upload.c.
sand_Status sand_record_upload(Recording *recording);

// In render_passes.c.
sand_Status sand_record_shadows(Recording *recording);
sand_Status sand_record_visibility(Recording *recording);
sand_Status sand_record_blending(Recording *recording);

// In fine_passes.c. Each adds to what the graphics pipeline has drawn, if that has drawn anything.
sand_Status sand_record_fine_shadows(Recording *recording);
sand_Status sand_record_fine_visibility(Recording *recording, FineRun run, Target target);

// In particle_pass.c.
sand_Status sand_record_particles(Recording *recording);

// In sun_mask_passes.c.
sand_Status sand_record_sun_mask(Recording *recording);

// In survey_passes.c.
sand_Status sand_record_occlusion(Recording *recording);
sand_Status sand_record_silhouettes(Recording *recording);
sand_Status sand_record_motion(Recording *recording);

// In compute_passes.c.
sand_Status sand_record_shading(Recording *recording);
sand_Status sand_record_resolve(Recording *recording);
sand_Status sand_record_composite(Recording *recording);
sand_Status sand_record_delivery(Recording *recording); // From TARGET_PICTURE to the host's texture.

// In image_passes.c. No image gives the stand-in for that input.
sand_Status sand_record_image_passes(Recording *recording);
sand_Status sand_record_pass_range(const Recording *recording, uint32_t first, uint32_t end);
sand_Status sand_pass_image_reserve(Gpu *gpu, PassImage image);
SDL_GPUTexture *sand_pass_texture(const Recording *recording, PassImage image, uint32_t input);

// In sprite_pass.c. Sprites are drawn on the composite's picture. But no blend state keeps alpha straight, so for
// a transparent frame they are drawn beforehand to TARGET_INK, which the composite then adds.
sand_Status sand_record_sprites(Recording *recording);
sand_Status sand_record_ink(Recording *recording);

// What shaders/scene.glsl binds, in its order.
typedef struct SceneBindings {
    SDL_GPUTextureSamplerBinding samplers[SCENE_SAMPLERS];
    SDL_GPUBuffer *tables[SCENE_TABLES];
} SceneBindings;

// `page` may be NONE, and `shadows` null.
SceneBindings sand_scene_bindings(const Recording *recording, uint32_t page, const Image *shadows);

// A compute pass that writes one texture, with the frame's constants in its first uniform slot.
sand_Status sand_begin_frame_pass(const Recording *recording, Kernel kernel, SDL_GPUTexture *destination,
                                  SDL_GPUComputePass **pass);
void sand_bind_compute_scene(const Recording *recording, SDL_GPUComputePass *pass, uint32_t page);

static inline void sand_dispatch_texels(SDL_GPUComputePass *pass, uint32_t width, uint32_t height) {
    SDL_DispatchGPUCompute(pass, divide_up(width, GROUP_SIZE), divide_up(height, GROUP_SIZE), 1);
}

// A thread for each triangle in each layer. The groups wrap into rows, as a dispatch's side is limited.
static inline void sand_dispatch_triangles(SDL_GPUComputePass *pass, uint32_t triangles, uint32_t layers) {
    const uint32_t groups = divide_up(triangles, GROUP_SIZE * GROUP_SIZE);
    SDL_DispatchGPUCompute(pass, SDL_min(groups, FINE_GROUPS_ACROSS), divide_up(groups, FINE_GROUPS_ACROSS),
                           layers);
}
