// The rasteriser: setup.c turns a tile's draws into a queue of snapped triangles, and scan.c finds their pixels.
#pragma once

#include "cpu/kernels/fragments.h"
#include "shading/edges.h"

typedef enum RasterOutput {
    RASTER_DEPTH,      // Opaque shadow casters.
    RASTER_VISIBILITY, // Depths and ids.
    RASTER_CUTOFF,     // Masked fragments, to be queued.
    RASTER_BLEND,      // Blended fragments, likewise.
    RASTER_PLANAR,     // Planar shadows, masked or not, into the sun mask.
    RASTER_PRISMS,     // Stencil shadows, likewise. They take no snapping or scanning.
} RasterOutput;

enum {
    TRIANGLE_QUEUE_SIZE = 128,
    TILE_CELLS = TILE_SIZE / LIGHT_CELL_SIZE, // Along a side.
};

// A triangle's corners: x and y in pixels of the tile, on the subpixel grid, and depth. Stored as bits.
typedef struct TriangleQueue {
    int32_t x[3][TRIANGLE_QUEUE_SIZE + LANES];
    int32_t y[3][TRIANGLE_QUEUE_SIZE + LANES];
    int32_t depth[3][TRIANGLE_QUEUE_SIZE + LANES];
    int32_t instances[TRIANGLE_QUEUE_SIZE + LANES];
    int32_t triangles[TRIANGLE_QUEUE_SIZE + LANES];
    uint32_t count;
} TriangleQueue;

typedef struct Raster {
    _Alignas(64) TriangleQueue queue;
    const Tile *tile;
    const Bins *bins;
    struct ReceiverBoxes *boxes; // For RASTER_PRISMS.
    RasterOutput output;         // These two hold for all that is in the queue.
    int32_t material;
    FragmentQueue fragments[TILE_CELLS * TILE_CELLS]; // By light cell.
} Raster;

// Draws a tile's share of `bins`. Its opaque sections go to `opaque_output`.
void KERNEL(rasterize)(const Tile *tile, const Bins *bins, RasterOutput opaque_output);

// The same, for a raster that has only its tile, bins, boxes and opaque output set.
void KERNEL(run_raster)(Raster *raster);

// From one of a section's meshlets to the section's end.
static inline Range meshlet_triangles(const Section *section, uint32_t meshlet) {
    const uint32_t skipped = meshlet * MESHLET_TRIANGLES;
    return (Range){section->first_triangle + skipped, section->triangle_count - skipped};
}

// Fills a meshlet with the first of `triangles`, posed.
void KERNEL(pose_meshlet)(const CpuFrame *frame, word4 palette, Range triangles, Meshlet *meshlet);

// Empties the triangle queue.
void KERNEL(scan_triangles)(Raster *raster);
