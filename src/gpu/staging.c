#include "gpu/staging.h"

#include "base/jobs.h"
#include "base/maths.h"

#include <string.h>

enum {
    PIXEL_BYTES = 4,
    TASK_BYTES = 256 << 10, // Less is not worth waking a thread for.
    REFILL_BYTES = 8 << 20, // The least that replaces a full transfer buffer.
};

// Rows that follow each other in the source, and lie `pitch` apart in the destination. The last may be short.
typedef struct Copy {
    uint8_t *to;
    const uint8_t *from;
    size_t size, row_size, pitch;
} Copy;

static void copy_piece(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    const Copy *copy = context;
    size_t at = (size_t)index * TASK_BYTES;
    const size_t end = SDL_min(at + TASK_BYTES, copy->size);
    while (at < end) {
        const size_t column = at % copy->row_size;
        const size_t size = SDL_min(copy->row_size - column, end - at);
        memcpy(copy->to + at / copy->row_size * copy->pitch + column, copy->from + at, size);
        at += size;
    }
}

static void copy_in_parallel(const sand_Jobs *jobs, Copy copy) {
    sand_run(jobs, copy_piece, &copy, (uint32_t)((copy.size + TASK_BYTES - 1) / TASK_BYTES));
}

static sand_Status stage(Staging *staging, const void *data, size_t size, uint32_t *offset) {
    Device *device = staging->device;
    Transfer *transfer = staging->transfer;
    if (staging->used + size > transfer->capacity) {
        sand_transfer_free(device, transfer);
        staging->used = 0;
        TRY(sand_transfer_reserve(device, transfer, SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD,
                                  SDL_max(size, REFILL_BYTES)));
    }
    // Earlier frames may still be reading, so the first write cycles. The later ones go beside it.
    uint8_t *bytes = SDL_MapGPUTransferBuffer(device->handle, transfer->handle, staging->used == 0);
    if (!bytes) {
        return DEVICE_FAILURE("map an upload");
    }
    copy_in_parallel(staging->jobs, (Copy){bytes + staging->used, data, size, size, size});
    SDL_UnmapGPUTransferBuffer(device->handle, transfer->handle);
    *offset = (uint32_t)staging->used;
    staging->used += (size + UPLOAD_ALIGNMENT - 1) / UPLOAD_ALIGNMENT * UPLOAD_ALIGNMENT;
    return SAND_OK;
}

sand_Status sand_upload_buffer(Staging *staging, const Buffer *buffer, size_t offset, const void *data,
                               size_t size) {
    if (size == 0) {
        return SAND_OK;
    }
    SDL_GPUTransferBufferLocation source = {0};
    TRY(stage(staging, data, size, &source.offset));
    source.transfer_buffer = staging->transfer->handle;
    const SDL_GPUBufferRegion region = {buffer->handle, (uint32_t)offset, (uint32_t)size};
    SDL_UploadToGPUBuffer(staging->pass, &source, &region, false);
    return SAND_OK;
}

static sand_Status upload_texels(Staging *staging, const SDL_GPUTextureRegion *region, const void *data,
                                 size_t size) {
    SDL_GPUTextureTransferInfo source = {0};
    TRY(stage(staging, data, size, &source.offset));
    source.transfer_buffer = staging->transfer->handle;
    SDL_UploadToGPUTexture(staging->pass, &source, region, false);
    return SAND_OK;
}

sand_Status sand_upload_mip(Staging *staging, const Image *image, uint32_t level, MipView mip) {
    // Direct3D 12 copies whole blocks, where the others want the mip's own size.
    const bool whole_blocks = format_has_blocks(mip.format) &&
                              SDL_strcmp(SDL_GetGPUDeviceDriver(staging->device->handle), "direct3d12") == 0;
    const uint32_t step = whole_blocks ? BLOCK_SIDE : 1;
    const SDL_GPUTextureRegion region = {
        .texture = image->handle,
        .mip_level = level,
        .w = divide_up(mip.width, step) * step,
        .h = divide_up(mip.height, step) * step,
        .d = 1,
    };
    return upload_texels(staging, &region, mip.data, sand_mip_size(mip.format, mip.width, mip.height));
}

sand_Status sand_upload_region(Staging *staging, const SDL_GPUTextureRegion *region, const void *pixels) {
    return upload_texels(staging, region, pixels, (size_t)region->w * region->h * PIXEL_BYTES);
}

sand_Status sand_download_start(Device *device, SDL_GPUCommandBuffer *commands, const Image *image,
                                Transfer *transfer, const sand_Pixels *target) {
    TRY(sand_transfer_reserve(device, transfer, SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD,
                              (size_t)target->width * target->height * PIXEL_BYTES));
    SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(commands);
    if (!pass) {
        return DEVICE_FAILURE("begin the download");
    }
    const SDL_GPUTextureRegion region = {.texture = image->handle, .w = target->width, .h = target->height, .d = 1};
    SDL_DownloadFromGPUTexture(pass, &region, &(SDL_GPUTextureTransferInfo){.transfer_buffer = transfer->handle});
    SDL_EndGPUCopyPass(pass);
    return SAND_OK;
}

sand_Status sand_download_finish(Device *device, const sand_Jobs *jobs, const Transfer *transfer,
                                 const sand_Pixels *target) {
    const uint8_t *bytes = SDL_MapGPUTransferBuffer(device->handle, transfer->handle, false);
    if (!bytes) {
        return DEVICE_FAILURE("map a download");
    }
    const size_t row_size = (size_t)target->width * PIXEL_BYTES;
    copy_in_parallel(jobs, (Copy){target->data, bytes, row_size * target->height, row_size, target->pitch});
    SDL_UnmapGPUTransferBuffer(device->handle, transfer->handle);
    return SAND_OK;
}
