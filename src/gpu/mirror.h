// The device's copy of the assets.
#pragma once

#include "assets/assets.h"
#include "gpu/raster_section.h"
#include "gpu/staging.h"

// For a table that both fragment and compute shaders read.
#define TABLE_USAGE (SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ | SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ)

enum {
    WRAP_COUNT = SAND_WRAP_MIRROR + 1,
    FILTER_COUNT = SAND_FILTER_NEAREST + 1,
    SAMPLER_COUNT = FILTER_COUNT * WRAP_COUNT * WRAP_COUNT,
};

typedef struct MirrorTexture {
    uint64_t serial; // As in Texture, once all of it has been uploaded.
    Image image;
    SDL_GPUSampler *sampler; // One of Mirror.samplers.
} MirrorTexture;

// Zeroed is empty.
typedef struct Mirror {
    bool filled;
    uint64_t revision;

    // By the same indices as in Assets.
    ARRAY(MirrorTexture) textures;
    ARRAY(uint64_t) mesh_serials;
    Buffer vertices, triangles, materials;

    Buffer raster_vertices, raster_indices;  // See raster_section.h.
    MirrorTexture blank;                     // One texel of zeros, for slots with nothing to bind.
    SDL_GPUSampler *samplers[SAMPLER_COUNT]; // Each is made when a texture first needs it.
    RasterSection raster;                    // Working space.
} Mirror;

// Uploads what is new and frees what is gone. After a failure, the next call carries on where this one stopped.
sand_Status sand_mirror_update(Mirror *mirror, Staging *staging, Memory *memory, const Assets *assets);
void sand_mirror_free(Mirror *mirror, Device *device, Memory *memory);
