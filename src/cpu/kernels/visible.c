#include "cpu/kernels/visible.h"

#include "cpu/kernels/fragments.h"
#include "shading/samples.h"

FN Block load_block(const Workspace *workspace, int32_t x, int32_t y, int sample) {
    const int32_t at = sample * TILE_PIXELS + block_order(x, y);
    return (Block){x, y, .instances = load_whole(&workspace->instances[at]),
                   .triangles = load_whole(&workspace->triangles[at])};
}

// A pixel that one triangle fills needs only its first plane, unless something is to be blended over it. The others
// are listed for the resolve.
FN uint32_t list_block(const Tile *tile, uint32_t count, int32_t x, int32_t y, int samples, bool blends) {
    Workspace *workspace = tile->workspace;
    const mask in_target = both(x + block_columns() < tile->width, y + block_rows() < tile->height);
    whole unshaded = in_target & first_bits(samples);
    for (int sample = 0; sample < samples && any_lane(unshaded != 0); sample++) {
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
        count = append_fragments(&workspace->unsorted, count, block_entries(block), block.instances,
                                 block.triangles, lanes);
    }
    return count;
}

FN uint32_t list_cell(const Tile *tile, int32_t left, int32_t top, int samples) {
    const bool blends = tile_has_draws(tile, tile->frame->blended);
    uint32_t count = 0;
    for (int32_t y = top; y < top + LIGHT_CELL_SIZE && y < tile->height; y += BLOCK_HEIGHT) {
        for (int32_t x = left; x < left + LIGHT_CELL_SIZE && x < tile->width; x += BLOCK_WIDTH) {
            count = list_block(tile, count, x, y, samples, blends);
        }
    }
    return count;
}

// The lanes that equal the one to their left or the one above.
FN mask repeats_in_block(whole values) {
    float stored[LANES];
    store_whole(stored, values);
    const whole left = (whole)lanes_pick(stored, (lane_numbers() - 1) & (LANES - 1));
    const whole above = (whole)lanes_pick(stored, (lane_numbers() - BLOCK_WIDTH) & (LANES - 1));
    return ((values == left) & (lane_numbers() >= 1)) | ((values == above) & (lane_numbers() >= BLOCK_WIDTH));
}

FN void prefetch_vertex(const Vertex *vertex) {
    __builtin_prefetch(&vertex->position_normal);
    __builtin_prefetch(&vertex->uv_tangent_color);
}

// Finds each fragment's maps. Shading would wait for its triangle, and then again for the corners, a register at a
// time. Here the whole cell's are on their way together.
static void look_up_triangles(const Tile *tile, uint32_t count) {
    Workspace *workspace = tile->workspace;
    const CpuFrame *frame = tile->frame;
    int32_t *distinct = workspace->sorted.triangles;
    uint32_t distinct_count = 0;
    for (uint32_t i = 0; i < count; i += LANES) {
        const whole triangles = load_active(&workspace->unsorted.triangles[i], count - i);
        const mask drawn = triangles != NO_TRIANGLE;
        whole materials = wide_whole(BACKGROUND);
        if (any_lane(drawn)) {
            const Places places = lanes_places((triangles & drawn) * (int32_t)sizeof *frame->mapped);
            materials = choose_whole(drawn, lanes_gather_words(frame->mapped, &places), materials);
        }
        store_whole(&workspace->materials[i], materials);
        const uint32_t lanes = lanes_bits(drawn & ~repeats_in_block(triangles));
        lanes_compress(&distinct[distinct_count], triangles, lanes);
        distinct_count += (uint32_t)__builtin_popcount(lanes);
    }
    for (uint32_t i = 0; i < distinct_count; i++) {
        const word4 corners = frame->triangles[distinct[i]].corners_material;
        prefetch_vertex(&frame->vertices[corners.x]);
        prefetch_vertex(&frame->vertices[corners.y]);
        prefetch_vertex(&frame->vertices[corners.z]);
    }
}

// Moves all that share the first fragment's maps out of the unsorted list, and closes the gaps.
static FragmentRun take_run(Workspace *workspace, uint32_t count) {
    CellFragments *unsorted = &workspace->unsorted;
    CellFragments *sorted = &workspace->sorted;
    const int32_t material = workspace->materials[0];
    uint32_t taken = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i += LANES) {
        const whole materials = load_whole(&workspace->materials[i]);
        const whole entries = load_whole(&unsorted->pixels[i]);
        const whole instances = load_whole(&unsorted->instances[i]);
        const whole triangles = load_whole(&unsorted->triangles[i]);
        const uint32_t lanes = first_lanes(count - i);
        const uint32_t others = lanes_bits(materials != material) & lanes;
        taken = append_fragments(sorted, taken, entries, instances, triangles, lanes & ~others);
        lanes_compress(&workspace->materials[kept], materials, others);
        kept = append_fragments(unsorted, kept, entries, instances, triangles, others);
    }
    return (FragmentRun){sorted->pixels, sorted->instances, sorted->triangles, taken, material};
}

// A light cell at a time, sorted by the maps that each fragment needs.
void KERNEL(shade_visible)(const Tile *tile) {
    tile->workspace->mixed_count = 0;
    for (int32_t top = 0; top < tile->height; top += LIGHT_CELL_SIZE) {
        for (int32_t left = 0; left < tile->width; left += LIGHT_CELL_SIZE) {
            uint32_t count =
                tile->samples == 1 ? list_cell(tile, left, top, 1) : list_cell(tile, left, top, tile->samples);
            look_up_triangles(tile, count);
            while (count > 0) {
                const FragmentRun run = take_run(tile->workspace, count);
                KERNEL(shade_fragments)(tile, run);
                count -= run.count;
            }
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
        lanes_scatter_reals(workspace->radiance, &places, finish_resolve(resolve, tile->samples));
    }
}
