// Gathers scattered fragments until they fill a register, so that the shading code never runs on idle lanes.
#pragma once

#include "cpu/kernels/tile.h"

typedef enum FragmentUse {
    FRAGMENTS_BLEND,  // Their radiance is blended with what is there, in order.
    FRAGMENTS_CUTOFF, // Masked: those that pass the cutoff go into the depths and ids.
    FRAGMENTS_SHADOW, // Masked casters: those that pass it go into the sun mask.
} FragmentUse;

// Stands for a material where nothing was drawn.
enum { BACKGROUND = -1 };

// Fragments that share their maps. To shade or blend them, all must lie in one light cell too.
typedef struct FragmentRun {
    const int32_t *pixels; // In the tile, counted along its rows, plus TILE_PIXELS times Block.covered.
    const int32_t *instances, *triangles;
    uint32_t count;
    int32_t material;
} FragmentRun;

// The parts of one of its `pixels`, or of a register of them.
#define entry_columns(entries) ((entries) & (TILE_SIZE - 1))
#define entry_rows(entries) ((entries) >> lowest_bit(TILE_SIZE) & (TILE_SIZE - 1))
#define entry_samples(entries) ((entries) >> lowest_bit(TILE_PIXELS))

// Appends some lanes to a list of `count`, and returns its new count.
FN uint32_t append_fragments(CellFragments *list, uint32_t count, whole entries, whole instances, whole triangles,
                             uint32_t lanes) {
    lanes_compress(&list->pixels[count], entries, lanes);
    lanes_compress(&list->instances[count], instances, lanes);
    lanes_compress(&list->triangles[count], triangles, lanes);
    return count + (uint32_t)__builtin_popcount(lanes);
}

// Stores the radiance of opaque fragments.
void KERNEL(shade_fragments)(const Tile *tile, FragmentRun run);

// A FragmentRun that is being collected.
typedef struct FragmentQueue {
    int32_t pixels[2 * LANES], instances[2 * LANES], triangles[2 * LANES];
    int32_t depths[2 * LANES]; // As bits.
    uint32_t count;
    int32_t material;
} FragmentQueue;

// Takes one register of fragments, or fewer if that is all, off the queue. `rays` are those of the view.
void KERNEL(drain_fragments)(const Tile *tile, const Rays *rays, FragmentQueue *queue, FragmentUse use);

typedef struct Block {
    int32_t x, y; // In the tile.
    real depths;
    whole instances, triangles;
    whole covered; // A bit for each sample that the fragment is for, or 0 if the first stands for them all.
} Block;

FN whole block_entries(Block block) {
    return block_pixels(block.x, block.y) + block.covered * TILE_PIXELS;
}

// Queues the block's lanes that have a bit in `lanes`. Drain the queue first if it holds another material.
FN void queue_fragments(const Tile *tile, const Rays *rays, FragmentQueue *queue, FragmentUse use, Block block,
                        uint32_t lanes) {
    lanes_compress(&queue->pixels[queue->count], block_entries(block), lanes);
    lanes_compress(&queue->instances[queue->count], block.instances, lanes);
    lanes_compress(&queue->triangles[queue->count], block.triangles, lanes);
    if (use == FRAGMENTS_CUTOFF) {
        lanes_compress(&queue->depths[queue->count], (whole)block.depths, lanes);
    }
    queue->count += (uint32_t)__builtin_popcount(lanes);
    if (queue->count >= LANES) {
        KERNEL(drain_fragments)(tile, rays, queue, use);
    }
}

// Makes the queue ready for fragments of `material`.
FN void switch_fragments(const Tile *tile, const Rays *rays, FragmentQueue *queue, FragmentUse use,
                         int32_t material) {
    if (queue->count > 0 && queue->material != material) {
        KERNEL(drain_fragments)(tile, rays, queue, use);
    }
    queue->material = material;
}

FN void finish_fragments(const Tile *tile, const Rays *rays, FragmentQueue *queues, size_t count, FragmentUse use) {
    for (size_t i = 0; i < count; i++) {
        if (queues[i].count > 0) {
            KERNEL(drain_fragments)(tile, rays, &queues[i], use);
        }
    }
}
