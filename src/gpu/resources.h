// Buffers and textures on the device, counted in Device.bytes. Zeroed is empty, and a call that fails leaves its
// resource as it was. SDL keeps whatever is released alive until the commands that use it have run.
#pragma once

#include "gpu/device.h"

typedef struct Buffer {
    SDL_GPUBuffer *handle;
    uint32_t capacity;
} Buffer;

// Makes room for `size` bytes, and never leaves the handle null. Growing loses the content, unless there is a
// copy pass to `keep` it in.
sand_Status sand_buffer_reserve(Device *device, Buffer *buffer, SDL_GPUBufferUsageFlags usage, size_t size,
                                SDL_GPUCopyPass *keep);
void sand_buffer_free(Device *device, Buffer *buffer);

typedef struct Transfer {
    SDL_GPUTransferBuffer *handle;
    uint32_t capacity;
} Transfer;

// Growing loses the content.
sand_Status sand_transfer_reserve(Device *device, Transfer *transfer, SDL_GPUTransferBufferUsage usage,
                                  size_t size);
void sand_transfer_free(Device *device, Transfer *transfer);

typedef struct ImageKind {
    SDL_GPUTextureFormat format;
    SDL_GPUTextureUsageFlags usage;
    uint32_t mip_count;
} ImageKind;

typedef struct Image {
    SDL_GPUTexture *handle;
    uint32_t width, height;
    size_t bytes;
} Image;

// Makes the image at least this wide and high. Growing loses the content.
sand_Status sand_image_reserve(Device *device, Image *image, ImageKind kind, uint32_t width, uint32_t height);
void sand_image_free(Device *device, Image *image);
