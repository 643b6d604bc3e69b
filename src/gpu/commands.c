#include "gpu/commands.h"

#include <SDL3/SDL_bits.h>

static ImageKind target_kind(const Gpu *gpu, Target target) {
    const SDL_GPUTextureUsageFlags drawn_and_read = SDL_GPU_TEXTUREUSAGE_COLOR_TARGET |
                                                    SDL_GPU_TEXTUREUSAGE_COMPUTE_STORAGE_READ |
                                                    SDL_GPU_TEXTUREUSAGE_COMPUTE_STORAGE_WRITE;
    const ImageKind kinds[TARGET_COUNT] = {
        [TARGET_SHADOWS] = {SHADOW_FORMAT, SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET | SDL_GPU_TEXTUREUSAGE_SAMPLER,
                            1},
        [TARGET_MERGED_SHADOWS] = {SDL_GPU_TEXTUREFORMAT_R32_FLOAT,
                                   SDL_GPU_TEXTUREUSAGE_COMPUTE_STORAGE_WRITE | SDL_GPU_TEXTUREUSAGE_SAMPLER, 1},
        [TARGET_VISIBILITY] = {VISIBILITY_FORMAT, drawn_and_read | SDL_GPU_TEXTUREUSAGE_GRAPHICS_STORAGE_READ, 1},
        [TARGET_UNITS] = {VISIBILITY_FORMAT, drawn_and_read, 1},
        [TARGET_DEPTH] = {gpu->pipelines.depth_format,
                          SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET |
                              (gpu->pipelines.depth_readable ? SDL_GPU_TEXTUREUSAGE_SAMPLER : 0),
                          1},
        [TARGET_RECEIVERS] = {VISIBILITY_FORMAT, drawn_and_read, 1},
        [TARGET_SUN_MASK] = {RADIANCE_FORMAT, drawn_and_read, 1},
        [TARGET_RADIANCE] = {RADIANCE_FORMAT, drawn_and_read, 1},
        [TARGET_RESOLVED] = {RADIANCE_FORMAT, drawn_and_read, 1},
        [TARGET_MARKED] = {RADIANCE_FORMAT, drawn_and_read, 1},
        [TARGET_WITH_PARTICLES] = {RADIANCE_FORMAT, drawn_and_read, 1},
        [TARGET_PICTURE] = {PICTURE_FORMAT, PICTURE_USAGE | SDL_GPU_TEXTUREUSAGE_COLOR_TARGET, 1},
        [TARGET_INK] = {PICTURE_FORMAT, drawn_and_read, 1},
    };
    return kinds[target];
}

typedef struct Size {
    uint32_t width, height;
} Size;

static Size target_size(const FramePacket *packet, Target target) {
    const word4 shadows = packet->constants.shadows;
    switch (target) {
    case TARGET_SHADOWS:
    case TARGET_MERGED_SHADOWS:
        return (Size){(uint32_t)shadows.y, (uint32_t)(shadows.x * shadows.y)};
    case TARGET_VISIBILITY:
    case TARGET_DEPTH:
    case TARGET_RECEIVERS:
    case TARGET_SUN_MASK:
    case TARGET_RADIANCE:
        return (Size){packet->width, sand_sample_rows(packet)};
    case TARGET_PICTURE:
    case TARGET_INK:
        return (Size){packet->picture.width, packet->picture.height};
    default:
        return (Size){packet->width, packet->height};
    }
}

sand_Status sand_acquire_target(Recording *recording, Target target) {
    Gpu *gpu = recording->gpu;
    const Size size = target_size(recording->packet, target);
    const int size_class = SDL_MostSignificantBitIndex32(SDL_max(size.width, size.height) - 1) + 1;
    Image *image = &gpu->targets[target][size_class];
    TRY(sand_image_reserve(&gpu->device, image, target_kind(gpu, target), size.width, size.height));
    recording->targets[target] = image;
    return SAND_OK;
}

sand_Status sand_target_or_stand_in(const Recording *recording, Target target, SDL_GPUTexture **texture) {
    Gpu *gpu = recording->gpu;
    Image *stand_in = &gpu->targets[target][0];
    TRY(sand_image_reserve(&gpu->device, stand_in, target_kind(gpu, target), 1, 1));
    *texture = recording->targets[target] ? recording->targets[target]->handle : stand_in->handle;
    return SAND_OK;
}

SceneBindings sand_scene_bindings(const Recording *recording, uint32_t page, const Image *shadows) {
    const Gpu *gpu = recording->gpu;
    const Sheet *fog = &recording->packet->fog;
    const Mirror *mirror = &gpu->mirror;
    SceneBindings bindings = {
        .tables = {mirror->vertices.handle, mirror->triangles.handle, mirror->materials.handle,
                   gpu->tables[FRAME_INSTANCES].handle, gpu->tables[FRAME_LIGHTS].handle,
                   gpu->tables[FRAME_LIGHT_BITS].handle, gpu->tables[FRAME_BONES].handle},
    };
    for (uint32_t slot = 0; slot < SCENE_SAMPLERS; slot++) {
        const bool used = page != NONE && slot < gpu->pages.list.items[page].texture_count;
        const MirrorTexture *texture =
            used ? &mirror->textures.items[gpu->pages.list.items[page].textures[slot]] : &mirror->blank;
        bindings.samplers[slot] = (SDL_GPUTextureSamplerBinding){texture->image.handle, texture->sampler};
    }
    if (shadows) {
        bindings.samplers[PAGE_SLOTS].texture = shadows->handle;
    }
    if (fog->texels || recording->packet->zones.texels || recording->packet->pictures.texels) {
        bindings.samplers[PAGE_SLOTS + 1].texture = gpu->fog_sheets.items[fog->slot].image.handle;
    }
    const Sheet *environment = &recording->packet->environment;
    if (environment->texels) {
        bindings.samplers[PAGE_SLOTS + 2].texture = gpu->environment_sheets.items[environment->slot].image.handle;
    }
    return bindings;
}
