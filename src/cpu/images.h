// The images of a frame's passes, and running those passes.
#pragma once

#include "cpu/bins.h"

#include <sandtable/renderer.h>

// What sprites on the ground need of a tile's Workspace, once the passes have run.
typedef struct KeptIds {
    int32_t instances[TILE_PIXELS], triangles[TILE_PIXELS];
} KeptIds;

typedef ARRAY(uint16_t) SlotTexels;

// Zeroed is empty.
typedef struct CpuImages {
    ARRAY(SlotTexels) slots;
    ARRAY(KeptIds) ids; // By tile.
} CpuImages;

// Makes room for all that a packet with passes writes.
sand_Status sand_cpu_images_reserve(CpuImages *images, Memory *memory, const FramePacket *packet);

// No image is one texel of zeros.
PassTexels sand_cpu_image(const CpuImages *images, PassImage image);

void sand_cpu_run_passes(const CpuImages *images, const ImagePass *passes, uint32_t count, const sand_Jobs *jobs,
                         sand_Simd simd);
void sand_cpu_images_free(CpuImages *images, Memory *memory);
