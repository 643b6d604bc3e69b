// A tile's mask of planar or stencil shadows: see shading/sun_mask.h.
//
// Planar shadows go through the rasteriser, flattened. For stencil shadows the tile's samples are moved into sun
// space instead, and each triangle looks for those beneath it, so a long shadow costs no more than a short one.
#pragma once

#include "cpu/kernels/raster.h"
#include "cpu/kernels/scene.h"

#include "shading/geometry.h"
#include "shading/sun_mask.h"

// A tile has square patches of blocks.
enum {
    PATCH_SIZE = 16,
    TILE_PATCHES = TILE_PIXELS / (PATCH_SIZE * PATCH_SIZE),
    PATCH_BLOCKS = PATCH_SIZE * PATCH_SIZE / LANES,
    TILE_BLOCKS = TILE_PATCHES * PATCH_BLOCKS,
};

// Boxes round samples in sun space: one for each block, by patch, and then one for each patch. Each side is a least
// value: of x, y, -x, -y and z.
enum { BOX_SIDES = 5 };

typedef struct ReceiverBoxes {
    _Alignas(64) float sides[BOX_SIDES][TILE_BLOCKS + TILE_PATCHES];
    Vec4 bounds; // Of the whole tile: the least x and y, and the greatest.
} ReceiverBoxes;

// After visibility. The first fills the workspace's mask if shadows are sharp, and the second the tile's part of
// ImagePasses.sun if they are soft.
void KERNEL(mask_sun)(const Tile *tile);
void KERNEL(survey_sun)(const Tile *tile);

// Casts the shadows of consecutive triangles. For `facing`, see may_cover().
void KERNEL(cast_prisms)(Raster *raster, const real3 corners[3], float facing, int32_t instance,
                         int32_t first_triangle, uint32_t lanes);

// Replaces the fragments' pixels with where the light that reaches them passes through sun space.
void KERNEL(move_into_sun)(const Tile *tile, whole entries, Fragment *fragment);

static inline bool casts_into_mask(RasterOutput output) {
    return output == RASTER_PLANAR || output == RASTER_PRISMS;
}

// Stencil: in sun space. Planar: in the world, with a w of 1 for the ground.
FN real4 load_receivers(const Workspace *workspace, int32_t at) {
    return make4(load_real(&workspace->receivers[0][at]), load_real(&workspace->receivers[1][at]),
                 load_real(&workspace->receivers[2][at]), load_real(&workspace->receivers[3][at]));
}

// As block_order(), for the entries of a FragmentQueue.
FN whole entry_places(whole entries) {
    const whole x = entry_columns(entries);
    const whole y = entry_rows(entries);
    return (y & -BLOCK_HEIGHT) * TILE_SIZE + (x & -BLOCK_WIDTH) * BLOCK_HEIGHT +
           (y & (BLOCK_HEIGHT - 1)) * BLOCK_WIDTH + (x & (BLOCK_WIDTH - 1));
}

// A masked caster has yet to pass its cutoff.
FN void darken_block(Raster *raster, Block block, mask dark) {
    int32_t *shadowed = &raster->tile->workspace->shadowed[block.y * TILE_SIZE + block.x * BLOCK_HEIGHT];
    const whole before = load_whole(shadowed);
    if (raster->material == DEFAULT_MATERIAL) {
        store_whole(shadowed, before | (dark & block.covered));
        return;
    }
    const uint32_t lanes = lanes_bits(dark & ((before & block.covered) == 0));
    if (lanes != 0) {
        switch_fragments(raster->tile, NULL, raster->fragments, FRAGMENTS_SHADOW, raster->material);
        queue_fragments(raster->tile, NULL, raster->fragments, FRAGMENTS_SHADOW, block, lanes);
    }
}
