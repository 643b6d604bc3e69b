// The compute rasteriser, for "fine" batches. A graphics pipeline sets up a few triangles a clock however large the
// GPU is, and an army's triangles cover a pixel or two each, so threads draw them faster.
//
// SDL promises no 64-bit atomics, so depth and id cannot be written together. Every triangle of the frame gets a
// number, in drawing order. One pass keeps each pixel's nearest depth, and a second the highest number that has it.
// The result does not depend on how the threads are scheduled, and ties break as in the packet.
#pragma once

#include "gpu/pieces.h"
#include "gpu/shaders/interface.h"

// The most that its target may have. With the room that it keeps to grow, a buffer of them then stays within the
// 128 MiB that every Vulkan device can bind. SDL does not tell a device's own limit.
enum { MAX_FINE_PIXELS = 20 << 20 };

// Consecutive fine batches, and the numbers of their triangles.
typedef struct FineRun {
    Range batches, numbers;
} FineRun;

// Zeroed is empty.
typedef struct FineDraws {
    ARRAY(FineBatch) batches;
    uint32_t last_number;
    FineRun cascades[MAX_CASCADES], units, solid;
} FineDraws;

typedef enum FineShare { FINE_NONE, FINE_SMALL, FINE_ALL } FineShare;

// Which of the lists' batches have enough triangles to pay for clearing and merging a target of `pixels`.
FineShare sand_fine_share(const Assets *assets, const DrawList *lists, uint32_t list_count, size_t pixels);

bool sand_fine_takes(const FineDraws *fine, const Assets *assets, const Batch *batch, FineShare share);

// `run` is the last. `view` is its place among those that share the target.
sand_Status sand_fine_add(FineDraws *fine, Memory *memory, const Assets *assets, FineRun *run, const Batch *batch,
                          Piece piece, uint32_t view);

// The height of a target that has all the planes of the camera's samples.
static inline uint32_t sand_sample_rows(const FramePacket *packet) {
    return (packet->solid.samples - 1) * PLANE_ROWS(packet->height) + packet->height;
}

// How many cascades share the target at a time.
static inline uint32_t sand_fine_cascades_at_once(uint32_t size) {
    return MAX_FINE_PIXELS / (size * size) >= MAX_CASCADES ? MAX_CASCADES : 1;
}

static inline FineRun sand_fine_begin_run(const FineDraws *fine) {
    return (FineRun){{(uint32_t)fine->batches.count, 0}, {fine->last_number + 1, 0}};
}
