// The compute rasteriser, for "fine" batches. A graphics pipeline sets up a few triangles a clock however large the
// GPU is, and an army's triangles cover a pixel or two each, so threads draw them faster.
//
// SDL promises no 64-bit atomics, so depth and id cannot be written together. Every triangle of the frame gets a
// number, in drawing order. One pass keeps each pixel's nearest depth, and a second the highest number that has it.
// The result does not depend on how the threads are scheduled, and ties break as in the packet.
#pragma once

#include "frame/packet.h"
#include "gpu/shaders/interface.h"

// Consecutive fine batches, and the numbers of their triangles.
typedef struct FineRun {
    Range batches, numbers;
} FineRun;

// Zeroed is empty.
typedef struct FineDraws {
    ARRAY(FineBatch) batches;
    uint32_t last_number;
    FineRun shadows, units, solid;
} FineDraws;

// Whether the lists have enough fine triangles to pay for clearing and merging a target of `pixels`.
bool sand_fine_pays(const Assets *assets, const DrawList *lists, uint32_t list_count, size_t pixels);

bool sand_fine_takes(const FineDraws *fine, const Assets *assets, const Batch *batch);

// `run` is the last. `view` is the cascade, or 0.
sand_Status sand_fine_add(FineDraws *fine, Memory *memory, const Assets *assets, FineRun *run, const Batch *batch,
                          uint32_t view);

static inline FineRun sand_fine_begin_run(const FineDraws *fine) {
    return (FineRun){{(uint32_t)fine->batches.count, 0}, {fine->last_number + 1, 0}};
}
