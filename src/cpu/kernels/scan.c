// From snapped triangles to pixels. They are set up a register at a time, and then each is walked block by block.
#include "cpu/kernels/sun_mask.h"
#include "shading/stealth.h"

// A register of triangles, whose origins are the corners of their first blocks.
typedef struct Walk {
    Scan scan;
    whole first_x, first_y, last_x, last_y;
    mask may_cover;
    int sample;
} Walk;

FN Walk set_up_walk(const Raster *raster, uint32_t first, int sample) {
    const TriangleQueue *queue = &raster->queue;
    real3 corners[3];
    UNROLLED for (int i = 0; i < 3; i++) {
        corners[i] = make3(load_real(&queue->x[i][first]), load_real(&queue->y[i][first]),
                           load_real(&queue->depth[i][first]));
        corners[i] = corner_for_sample(corners[i], raster->tile->samples, sample);
    }
    const Span across = pixel_span(corners[0].x, corners[1].x, corners[2].x, raster->tile->width, 0.0f);
    const Span down = pixel_span(corners[0].y, corners[1].y, corners[2].y, raster->tile->height, 0.0f);
    const whole first_x = to_whole(across.first) & -BLOCK_WIDTH;
    const whole first_y = to_whole(down.first) & -BLOCK_HEIGHT;
    return (Walk){set_up_scan(corners[0], corners[1], corners[2], first_x, first_y),
                  first_x,
                  first_y,
                  to_whole(across.last),
                  to_whole(down.last),
                  both(across.first <= across.last, down.first <= down.last),
                  sample};
}

FN void queue_block(Raster *raster, Block block, mask passes, FragmentUse use) {
    const Tile *tile = raster->tile;
    const uint32_t lanes =
        lanes_bits(passes & (block.x + block_columns() < tile->width) & (block.y + block_rows() < tile->height));
    if (lanes != 0) {
        const Rays *rays = &raster->bins->list->rays;
        const int32_t cell =
            use == FRAGMENTS_BLEND ? block.y / LIGHT_CELL_SIZE * TILE_CELLS + block.x / LIGHT_CELL_SIZE : 0;
        switch_fragments(tile, rays, &raster->fragments[cell], use, raster->material);
        queue_fragments(tile, rays, &raster->fragments[cell], use, block, lanes);
    }
}

// Opaque blocks are written without a branch: most triangles are tiny, and it would be mispredicted.
FN void write_block(Raster *raster, Workspace *workspace, Block block, int sample, mask inside,
                    RasterOutput output) {
    const int32_t at = sample * TILE_PIXELS + block.y * TILE_SIZE + block.x * BLOCK_HEIGHT;
    if (output == RASTER_PLANAR) {
        const real4 receiver = load_receivers(workspace, at);
        const CasterPlane *plane = &raster->tile->frame->planes[block.instances[0]];
        darken_block(raster, block,
                     inside & (block.depths > 0.0f) & lies_on_plane(*plane, xyz(receiver), receiver.w));
        return;
    }
    const real before = load_real(&workspace->depths[at]);
    const mask passes = both(inside, block.depths >= before);
    if (output == RASTER_CUTOFF || output == RASTER_BLEND) {
        queue_block(raster, block, passes, output == RASTER_BLEND ? FRAGMENTS_BLEND : FRAGMENTS_CUTOFF);
        return;
    }
    store_real(&workspace->depths[at], choose(passes, block.depths, before));
    if (output == RASTER_VISIBILITY) {
        store_whole(&workspace->instances[at],
                    choose_whole(passes, block.instances, load_whole(&workspace->instances[at])));
        store_whole(&workspace->triangles[at],
                    choose_whole(passes, block.triangles, load_whole(&workspace->triangles[at])));
    }
}

FN void scan_triangle(Raster *raster, const Walk *walk, int lane, uint32_t index, RasterOutput output) {
    const Scan *scan = &walk->scan;
    const Edge *const sides[3] = {&scan->ab, &scan->bc, &scan->ca};
    Workspace *workspace = raster->tile->workspace;
    whole row_edges[3];
    UNROLLED for (int i = 0; i < 3; i++) {
        const Edge *edge = sides[i];
        row_edges[i] = edge->value[lane] + edge->dx[lane] * block_columns() + edge->dy[lane] * block_rows();
    }
    const int32_t covered = 1 << walk->sample;
    Block block = {.instances = wide_whole(raster->queue.instances[index]),
                   .triangles = wide_whole(raster->queue.triangles[index]),
                   .covered = wide_whole(covered)};
    const CpuFrame *frame = raster->tile->frame;
    const int stealth = frame->stealth && output != RASTER_BLEND
                            ? INSTANCE_STEALTH(frame->instances[raster->queue.instances[index]].look.y)
                            : 0;
    real rows = to_real(block_rows());
    for (block.y = walk->first_y[lane]; block.y <= walk->last_y[lane]; block.y += BLOCK_HEIGHT) {
        whole edges[3] = {row_edges[0], row_edges[1], row_edges[2]};
        const real row_depths = scan->depth[lane] + scan->depth_dy[lane] * rows;
        real columns = to_real(block_columns());
        for (block.x = walk->first_x[lane]; block.x <= walk->last_x[lane]; block.x += BLOCK_WIDTH) {
            block.depths = row_depths + scan->depth_dx[lane] * columns;
            mask inside = (edges[0] | edges[1] | edges[2]) >= 0;
            if (stealth != 0) {
                const whole x = block.x + block_columns();
                const whole y = block.y + block_rows();
                inside &= output == RASTER_PLANAR ? shadow_survives_stealth(x, y, stealth)
                                                  : survives_stealth(x, y, stealth);
            }
            write_block(raster, workspace, block, walk->sample, inside, output);
            UNROLLED for (int i = 0; i < 3; i++) {
                edges[i] += sides[i]->dx[lane] * BLOCK_WIDTH;
            }
            columns += (float)BLOCK_WIDTH;
        }
        UNROLLED for (int i = 0; i < 3; i++) {
            row_edges[i] += sides[i]->dy[lane] * BLOCK_HEIGHT;
        }
        rows += (float)BLOCK_HEIGHT;
    }
}

FN void scan_queue(Raster *raster, RasterOutput output) {
    const uint32_t count = raster->queue.count;
    for (int sample = 0; sample < raster->tile->planes; sample++) {
        for (uint32_t first = 0; first < count; first += LANES) {
            const Walk walk = set_up_walk(raster, first, sample);
            for (uint32_t lanes = lanes_bits(walk.scan.has_area & walk.may_cover) & first_lanes(count - first);
                 lanes != 0; lanes &= lanes - 1) {
                scan_triangle(raster, &walk, lowest_bit(lanes), first + (uint32_t)lowest_bit(lanes), output);
            }
        }
    }
    raster->queue.count = 0;
}

// Each output gets a loop of its own.
void KERNEL(scan_triangles)(Raster *raster) {
    switch (raster->output) {
    case RASTER_DEPTH:
        scan_queue(raster, RASTER_DEPTH);
        break;
    case RASTER_VISIBILITY:
        scan_queue(raster, RASTER_VISIBILITY);
        break;
    case RASTER_CUTOFF:
        scan_queue(raster, RASTER_CUTOFF);
        break;
    case RASTER_BLEND:
        scan_queue(raster, RASTER_BLEND);
        break;
    case RASTER_PLANAR:
        scan_queue(raster, RASTER_PLANAR);
        break;
    case RASTER_PRISMS:
        break;
    }
}
