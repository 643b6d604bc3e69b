#include "cpu/images.h"

#include "base/error.h"
#include "cpu/kernels.h"

#include <SDL3/SDL_stdinc.h>

// The spare register also keeps a column's texels out of one cache set.
static uint32_t pitch_of(PassImage image) {
    return divide_up(image.width, MAX_LANES) * MAX_LANES + MAX_LANES;
}

static sand_Status reserve(CpuImages *images, Memory *memory, PassImage image) {
    TRY(ARRAY_RESIZE_ZEROED(memory, &images->slots, SDL_max(images->slots.count, image.slot + 1)));
    return ARRAY_RESERVE(memory, &images->slots.items[image.slot],
                         (size_t)4 * pitch_of(image) * image.height + MAX_LANES);
}

sand_Status sand_cpu_images_reserve(CpuImages *images, Memory *memory, const FramePacket *packet) {
    TRY(reserve(images, memory, (PassImage){SLOT_RADIANCE, packet->width, packet->height}));
    TRY(reserve(images, memory, packet->passes.facets));
    TRY(reserve(images, memory, packet->passes.sun));
    TRY(reserve(images, memory, packet->passes.motion));
    for (uint32_t i = 0; i < packet->passes.count; i++) {
        TRY(reserve(images, memory, packet->passes.items[i].output));
    }
    const size_t tiles = (size_t)divide_up(packet->width, TILE_SIZE) * divide_up(packet->height, TILE_SIZE);
    return ARRAY_RESERVE(memory, &images->ids, tiles);
}

PassTexels sand_cpu_image(const CpuImages *images, PassImage image) {
    static const uint16_t blank[2 * MAX_LANES] = {0};
    if (image.width == 0) {
        return (PassTexels){(uint16_t *)blank, 1, 1, 0};
    }
    return (PassTexels){images->slots.items[image.slot].items, (int32_t)image.width, (int32_t)image.height,
                        (int32_t)pitch_of(image)};
}

void sand_cpu_run_passes(const CpuImages *images, const ImagePass *passes, uint32_t count, const sand_Jobs *jobs,
                         sand_Simd simd) {
    for (const ImagePass *pass = passes; pass < passes + count; pass++) {
        PassJob job = {.constants = sand_pass_constants(pass), .output = sand_cpu_image(images, pass->output)};
        for (uint32_t input = 0; input < PASS_INPUTS; input++) {
            job.inputs[input] = sand_cpu_image(images, pass->inputs[input]);
        }
        sand_run(jobs, pass->code->kernels[simd], &job, divide_up(pass->output.height, PASS_TASK_ROWS));
    }
}

void sand_cpu_images_free(CpuImages *images, Memory *memory) {
    for (size_t i = 0; i < images->slots.count; i++) {
        ARRAY_FREE(memory, &images->slots.items[i]);
    }
    ARRAY_FREE(memory, &images->slots);
    ARRAY_FREE(memory, &images->ids);
}
