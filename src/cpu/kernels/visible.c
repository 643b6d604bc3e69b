#include "cpu/kernels/visible.h"

#include "cpu/kernels/fragments.h"
#include "shading/samples.h"

// Materials share these by the low bits of their indices.
enum { OPEN_QUEUES = 32 };

FN Block load_block(const Workspace *workspace, int32_t x, int32_t y, int sample) {
    const int32_t at = sample * TILE_PIXELS + block_order(x, y);
    return (Block){x, y, .instances = load_whole(&workspace->instances[at]),
                   .triangles = load_whole(&workspace->triangles[at])};
}

FN void sort_block(const Tile *tile, FragmentQueue *queues, Block block, const int32_t *triangles, uint32_t left) {
    whole materials;
    UNROLLED for (int lane = 0; lane < LANES; lane++) {
        materials[lane] = triangles[lane] == NO_TRIANGLE ? BACKGROUND : tile->frame->mapped[triangles[lane]];
    }
    while (left != 0) {
        const int32_t material = materials[lowest_bit(left)];
        const uint32_t lanes = left & lanes_bits(materials == material);
        FragmentQueue *queue = &queues[(uint32_t)material % OPEN_QUEUES];
        switch_fragments(tile, NULL, queue, FRAGMENTS_SHADE, material);
        queue_fragments(tile, NULL, queue, FRAGMENTS_SHADE, block, lanes);
        left &= ~lanes;
    }
}

// A pixel that one triangle fills needs only its first plane, unless something is to be blended over it. The others
// are listed for the resolve.
FN void sort_samples(const Tile *tile, FragmentQueue *queues, int32_t x, int32_t y, bool blends) {
    Workspace *workspace = tile->workspace;
    const int samples = tile->samples;
    const mask in_target = both(x + block_columns() < tile->width, y + block_rows() < tile->height);
    whole unshaded = in_target & first_bits(samples);
    for (int sample = 0; any_lane(unshaded != 0); sample++) {
        const int32_t bit = 1 << sample;
        const uint32_t lanes = lanes_bits((unshaded & bit) != 0);
        Block block = load_block(workspace, x, y, sample);
        block.covered = unshaded & bit;
        for (int later = sample + 1; later < samples; later++) {
            const int32_t later_bit = 1 << later;
            const Block other = load_block(workspace, x, y, later);
            block.covered |= same_surface(block.instances, block.triangles, other.instances, other.triangles) &
                             unshaded & later_bit;
        }
        unshaded &= ~block.covered;
        if (sample == 0 && samples > 1) {
            const mask mixed = blends ? in_target : unshaded != 0;
            lanes_compress(&workspace->mixed[workspace->mixed_count], block_pixels(x, y), lanes_bits(mixed));
            workspace->mixed_count += (uint32_t)__builtin_popcount(lanes_bits(mixed));
            block.covered &= mixed;
        }
        sort_block(tile, queues, block, &workspace->triangles[sample * TILE_PIXELS + block_order(x, y)], lanes);
    }
}

// A light cell at a time, sorted by the maps that each fragment needs.
void KERNEL(shade_visible)(const Tile *tile) {
    const bool blends = tile_has_draws(tile, tile->frame->blended);
    FragmentQueue queues[OPEN_QUEUES] = {0};
    tile->workspace->mixed_count = 0;
    for (int32_t top = 0; top < tile->height; top += LIGHT_CELL_SIZE) {
        for (int32_t left = 0; left < tile->width; left += LIGHT_CELL_SIZE) {
            for (int32_t y = top; y < top + LIGHT_CELL_SIZE && y < tile->height; y += BLOCK_HEIGHT) {
                for (int32_t x = left; x < left + LIGHT_CELL_SIZE && x < tile->width; x += BLOCK_WIDTH) {
                    sort_samples(tile, queues, x, y, blends);
                }
            }
            finish_fragments(tile, NULL, queues, OPEN_QUEUES, FRAGMENTS_SHADE);
        }
    }
}

void KERNEL(resolve_samples)(const Tile *tile) {
    Workspace *workspace = tile->workspace;
    for (uint32_t first = 0; first < workspace->mixed_count; first += LANES) {
        const uint32_t count = workspace->mixed_count - first;
        const Places places = lanes_places(load_active(&workspace->mixed[first], count) * (int32_t)sizeof(Vec4));
        Resolve resolve = begin_resolve();
        for (int sample = 0; sample < tile->samples; sample++) {
            resolve = add_sample(resolve, lanes_gather_reals(&workspace->radiance[sample * TILE_PIXELS], &places),
                                 tile->frame->constants.tone.x);
        }
        const Quads means = split_lanes(finish_resolve(resolve, tile->samples));
        for (uint32_t lane = 0; lane < count && lane < LANES; lane++) {
            memcpy(&workspace->radiance[workspace->mixed[first + lane]], lane_quad(&means, lane), sizeof(quad));
        }
    }
}
