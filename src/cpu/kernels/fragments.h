// Gathers scattered fragments until they fill a register, so that the shading code never runs on idle lanes.
#pragma once

#include "cpu/kernels/tile.h"

typedef enum FragmentUse {
    FRAGMENTS_SHADE,  // Opaque: their radiance is stored.
    FRAGMENTS_BLEND,  // Their radiance is blended with what is there, in order.
    FRAGMENTS_CUTOFF, // Masked: those that pass the cutoff go into the depths and ids.
    FRAGMENTS_SHADOW, // Masked casters: those that pass it go into the sun mask.
} FragmentUse;

// Stands for a material where nothing was drawn.
enum { BACKGROUND = -1 };

typedef struct FragmentQueue {
    int32_t pixels[2 * LANES]; // In the tile, counted along its rows, plus TILE_PIXELS times Block.covered.
    int32_t depths[2 * LANES]; // As bits.
    int32_t instances[2 * LANES];
    int32_t triangles[2 * LANES];
    uint32_t count;
    int32_t material; // The one whose maps all share. To shade or blend them, all must lie in one light cell too.
} FragmentQueue;

// Takes one register of fragments, or fewer if that is all, off the queue. `rays` are those of the view.
void KERNEL(drain_fragments)(const Tile *tile, const Rays *rays, FragmentQueue *queue, FragmentUse use);

typedef struct Block {
    int32_t x, y; // In the tile.
    real depths;
    whole instances, triangles;
    whole covered; // A bit for each sample that the fragment is for, or 0 if the first stands for them all.
} Block;

// Queues the block's lanes that have a bit in `lanes`. Drain the queue first if it holds another material.
FN void queue_fragments(const Tile *tile, const Rays *rays, FragmentQueue *queue, FragmentUse use, Block block,
                        uint32_t lanes) {
    lanes_compress(&queue->pixels[queue->count], block_pixels(block.x, block.y) + block.covered * TILE_PIXELS,
                   lanes);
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
