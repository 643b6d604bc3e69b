// Moving bytes between the host's memory and the device, through transfer buffers.
#pragma once

#include "assets/textures/formats.h"
#include "gpu/resources.h"

#include <sandtable/frame.h>

// Every upload starts at a multiple of this, which is what Direct3D 12 wants for textures.
enum { UPLOAD_ALIGNMENT = 512 };

// The uploads of one copy pass. They fill `transfer` from its start, and replace it when it is full.
typedef struct Staging {
    Device *device;
    const sand_Jobs *jobs;
    SDL_GPUCopyPass *pass;
    Transfer *transfer;
    size_t used;
} Staging;

sand_Status sand_upload_buffer(Staging *staging, const Buffer *buffer, size_t offset, const void *data,
                               size_t size);

sand_Status sand_upload_mip(Staging *staging, const Image *image, uint32_t level, MipView mip);

// `pixels` have four bytes each, and no padding.
sand_Status sand_upload_region(Staging *staging, const SDL_GPUTextureRegion *region, const void *pixels);

// Records a copy of the image's top left corner, which has the size of `target`.
sand_Status sand_download_start(Device *device, SDL_GPUCommandBuffer *commands, const Image *image,
                                Transfer *transfer, const sand_Pixels *target);

// Call once the commands have run.
sand_Status sand_download_finish(Device *device, const sand_Jobs *jobs, const Transfer *transfer,
                                 const sand_Pixels *target);
