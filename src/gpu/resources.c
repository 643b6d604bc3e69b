#include "gpu/resources.h"

enum { MIN_CAPACITY = 4096 };

// As for arrays: the slack absorbs small swings from frame to frame, and the factor keeps growth linear.
static sand_Status grow_capacity(uint32_t *capacity, size_t size) {
    if (size > UINT32_MAX) {
        return FAIL(SAND_ERROR_LIMIT, "GPU: a buffer of %zu bytes is beyond SDL's limit of 4 GiB", size);
    }
    const uint64_t wanted = SDL_max((uint64_t)size + size / 8, (uint64_t)*capacity + *capacity / 2);
    const uint64_t whole_pages = (wanted / MIN_CAPACITY + 1) * MIN_CAPACITY;
    *capacity = (uint32_t)SDL_min(whole_pages, UINT32_MAX);
    return SAND_OK;
}

sand_Status sand_buffer_reserve(Device *device, Buffer *buffer, SDL_GPUBufferUsageFlags usage, size_t size,
                                SDL_GPUCopyPass *keep) {
    if (buffer->handle && size <= buffer->capacity) {
        return SAND_OK;
    }
    SDL_GPUBufferCreateInfo info = {.usage = usage, .size = buffer->capacity};
    TRY(grow_capacity(&info.size, size));
    if (usage & SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ && !sand_device_binds(device, info.size)) {
        if (size > device->table_limit) {
            return FAIL(SAND_ERROR_DEVICE, "GPU: the frame needs a buffer of %zu MiB, but %s binds only %zu MiB",
                        (size >> 20) + 1, sand_device_name(device), device->table_limit >> 20);
        }
        info.size = (uint32_t)device->table_limit;
    }
    SDL_GPUBuffer *handle = SDL_CreateGPUBuffer(device->handle, &info);
    if (!handle) {
        return DEVICE_FAILURE("create a buffer");
    }
    if (keep && buffer->handle) {
        SDL_CopyGPUBufferToBuffer(keep, &(SDL_GPUBufferLocation){.buffer = buffer->handle},
                                  &(SDL_GPUBufferLocation){.buffer = handle}, buffer->capacity, false);
    }
    sand_buffer_free(device, buffer);
    *buffer = (Buffer){handle, info.size};
    device->bytes += buffer->capacity;
    return SAND_OK;
}

void sand_buffer_free(Device *device, Buffer *buffer) {
    if (buffer->handle) {
        SDL_ReleaseGPUBuffer(device->handle, buffer->handle);
        device->bytes -= buffer->capacity;
        *buffer = (Buffer){0};
    }
}

sand_Status sand_transfer_reserve(Device *device, Transfer *transfer, SDL_GPUTransferBufferUsage usage,
                                  size_t size) {
    if (transfer->handle && size <= transfer->capacity) {
        return SAND_OK;
    }
    SDL_GPUTransferBufferCreateInfo info = {.usage = usage, .size = transfer->capacity};
    TRY(grow_capacity(&info.size, size));
    SDL_GPUTransferBuffer *handle = SDL_CreateGPUTransferBuffer(device->handle, &info);
    if (!handle) {
        return DEVICE_FAILURE("create a transfer buffer");
    }
    sand_transfer_free(device, transfer);
    *transfer = (Transfer){handle, info.size};
    device->bytes += transfer->capacity;
    return SAND_OK;
}

void sand_transfer_free(Device *device, Transfer *transfer) {
    if (transfer->handle) {
        SDL_ReleaseGPUTransferBuffer(device->handle, transfer->handle);
        device->bytes -= transfer->capacity;
        *transfer = (Transfer){0};
    }
}

static size_t texture_bytes(const SDL_GPUTextureCreateInfo *info) {
    size_t bytes = 0;
    for (uint32_t mip = 0; mip < info->num_levels; mip++) {
        bytes += SDL_CalculateGPUTextureFormatSize(info->format, SDL_max(info->width >> mip, 1),
                                                   SDL_max(info->height >> mip, 1), 1);
    }
    return bytes;
}

sand_Status sand_image_reserve(Device *device, Image *image, ImageKind kind, uint32_t width, uint32_t height) {
    if (width <= image->width && height <= image->height) {
        return SAND_OK;
    }
    const SDL_GPUTextureCreateInfo info = {
        .type = SDL_GPU_TEXTURETYPE_2D,
        .format = kind.format,
        .usage = kind.usage,
        .width = SDL_max(width, image->width),
        .height = SDL_max(height, image->height),
        .layer_count_or_depth = 1,
        .num_levels = kind.mip_count,
    };
    SDL_GPUTexture *handle = SDL_CreateGPUTexture(device->handle, &info);
    if (!handle) {
        return FAIL(SAND_ERROR_DEVICE, "GPU: cannot create a %ux%u texture: %s", info.width, info.height,
                    SDL_GetError());
    }
    sand_image_free(device, image);
    *image = (Image){handle, info.width, info.height, texture_bytes(&info)};
    device->bytes += image->bytes;
    return SAND_OK;
}

void sand_image_free(Device *device, Image *image) {
    if (image->handle) {
        SDL_ReleaseGPUTexture(device->handle, image->handle);
        device->bytes -= image->bytes;
        *image = (Image){0};
    }
}
