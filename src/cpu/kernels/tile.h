// What all kernels share: a tile, its blocks, and moving registers in and out of memory.
#pragma once

#include "base/simd.h"
#include "cpu/kernels.h"

#include "base/lanes.h"

// Each kernel file is compiled once for each SIMD_BITS, so its functions carry that in their names.
#define KERNEL(name) FOR_THIS_WIDTH(sand_cpu_##name)

// A block is the pixels of one register.
enum {
    BLOCK_WIDTH = LANES == 4 ? 2 : 4,
    BLOCK_HEIGHT = LANES / BLOCK_WIDTH,
    ALL_LANES = (1 << LANES) - 1,
    NO_TRIANGLE = -1,
};

typedef struct Tile {
    const CpuFrame *frame;
    Workspace *workspace;
    int32_t x, y;          // Of its top left pixel.
    int32_t width, height; // Less than TILE_SIZE at the target's right and bottom edges.
    uint32_t number;
    int samples, planes; // Only so many of the first samples are rasterised.
} Tile;

static inline Tile tile_of(const CpuFrame *frame, uint32_t width, uint32_t height, uint32_t number,
                           uint32_t worker) {
    const int32_t x = (int32_t)(number % divide_up(width, TILE_SIZE)) * TILE_SIZE;
    const int32_t y = (int32_t)(number / divide_up(width, TILE_SIZE)) * TILE_SIZE;
    const int32_t right = (int32_t)width - x;
    const int32_t below = (int32_t)height - y;
    return (Tile){frame,
                  &frame->workspaces[worker],
                  x,
                  y,
                  right < TILE_SIZE ? right : TILE_SIZE,
                  below < TILE_SIZE ? below : TILE_SIZE,
                  number,
                  1,
                  1};
}

static inline Tile make_tile(const CpuFrame *frame, const Bins *bins, uint32_t number, uint32_t worker) {
    Tile tile = tile_of(frame, bins->width, bins->height, number, worker);
    tile.samples = tile.planes = (int)bins->list->samples;
    return tile;
}

static inline bool tile_has_draws(const Tile *tile, const Bins *bins) {
    return bins->starts.items[tile->number + 1] > bins->starts.items[tile->number];
}

// Where a pixel of a tile is among the depths and ids.
FN int32_t block_order(int32_t x, int32_t y) {
    const int32_t in_block = (y & (BLOCK_HEIGHT - 1)) * BLOCK_WIDTH + (x & (BLOCK_WIDTH - 1));
    return (y & -BLOCK_HEIGHT) * TILE_SIZE + (x & -BLOCK_WIDTH) * BLOCK_HEIGHT + in_block;
}

// Each lane's place in a block.
FN whole block_columns(void) {
    return lane_numbers() % BLOCK_WIDTH;
}

FN whole block_rows(void) {
    return lane_numbers() / BLOCK_WIDTH;
}

// A function, as Clang takes a shift that meets a vector for unsigned.
FN int32_t first_bits(int count) {
    return (1 << count) - 1;
}

// Bits for the first `count` lanes, or for all if there are no more.
FN uint32_t first_lanes(uint32_t count) {
    return count < LANES ? (1u << count) - 1 : ALL_LANES;
}

FN whole load_active(const int32_t *values, uint32_t count) {
    return choose_whole(lane_numbers() < (int32_t)count, load_whole(values), wide_whole(values[0]));
}

// Counted along the tile's rows.
FN whole block_pixels(int32_t x, int32_t y) {
    return (y + block_rows()) * TILE_SIZE + x + block_columns();
}
