// From snapped triangles to pixels, by edge functions (Pineda, "A Parallel Algorithm for Polygon Rasterization",
// 1988). They are set up for a register of triangles at once, and then walked a block at a time. They are exact
// integers and follow the GPU's top-left rule, so that a pixel on a shared edge belongs to exactly one triangle.
#include "cpu/kernels/raster.h"
#include "shading/stealth.h"

// An edge function this far from 0 cannot change its sign within a tile.
#define FAR_FROM_EDGE 0x1p30f

// value + x * dx + y * dy, at x and y pixels from the corner of the triangle's first block.
typedef struct EdgeLanes {
    int32_t value[LANES], dx[LANES], dy[LANES];
} EdgeLanes;

typedef struct ScanLanes {
    EdgeLanes edges[3]; // Not negative inside.
    float depth[LANES], depth_dx[LANES], depth_dy[LANES];
    int32_t first_x[LANES], first_y[LANES], last_x[LANES], last_y[LANES];
} ScanLanes;

// a * b + c * d: exact while it is near 0, where the overflows of 32 bits cancel, and in floats otherwise.
typedef struct Products {
    whole exact;
    real estimate;
    mask near_zero;
} Products;

FN Products add_products(whole a, whole b, whole c, whole d) {
    const real estimate = to_real(a) * to_real(b) + to_real(c) * to_real(d);
    return (Products){a * b + c * d, estimate, abs(estimate) < FAR_FROM_EDGE};
}

// The edge passes through (x, y), in subpixels from the first block's corner. Pixel centres are whole multiples of
// SUBPIXELS apart, so the function can be divided by that, rounding down, without changing any sign.
FN void set_up_edge(EdgeLanes *edge, whole x, whole y, whole dx, whole dy) {
    const whole column = (x + SUBPIXELS / 2) >> 8;
    const whole row = (y + SUBPIXELS / 2) >> 8;
    const mask top_or_left = either(dx > 0, both(dx == 0, dy > 0));
    const whole fine = dx * (column * SUBPIXELS - x) + dy * (row * SUBPIXELS - y) + negate(top_or_left);
    const Products coarse = add_products(dx, -column, dy, -row);
    const whole saturated = to_whole(clamp(coarse.estimate, -FAR_FROM_EDGE, FAR_FROM_EDGE));
    store_whole(edge->value, choose_whole(coarse.near_zero, coarse.exact + (fine >> 8), saturated));
    store_whole(edge->dx, dx);
    store_whole(edge->dy, dy);
}

// The plane is anchored at the farthest corner, since reversed depth needs its precision there.
FN void set_up_depth(ScanLanes *scan, const real x[3], const real y[3], const real depth[3], real area,
                     real2 origin) {
    const real inverse_area = (float)(SUBPIXELS * SUBPIXELS) / area;
    const real dx = ((depth[1] - depth[0]) * (y[2] - y[0]) - (depth[2] - depth[0]) * (y[1] - y[0])) * inverse_area;
    const real dy = ((depth[2] - depth[0]) * (x[1] - x[0]) - (depth[1] - depth[0]) * (x[2] - x[0])) * inverse_area;
    real3 anchor = make3(x[0], y[0], depth[0]);
    UNROLLED for (int i = 1; i < 3; i++) {
        anchor = choose3(depth[i] < anchor.z, make3(x[i], y[i], depth[i]), anchor);
    }
    store_real(scan->depth, anchor.z + dx * (origin.x - anchor.x) + dy * (origin.y - anchor.y));
    store_real(scan->depth_dx, dx);
    store_real(scan->depth_dy, dy);
}

// Sets up the queue's triangles from `first` on, and returns the lanes of those that have any area.
FN uint32_t set_up_scan(ScanLanes *scan, const Raster *raster, uint32_t first) {
    real x[3];
    real y[3];
    real depth[3];
    UNROLLED for (int i = 0; i < 3; i++) {
        x[i] = load_real(&raster->queue.x[i][first]);
        y[i] = load_real(&raster->queue.y[i][first]);
        depth[i] = load_real(&raster->queue.depth[i][first]);
    }
    const Span across = pixel_span(x, raster->tile->width);
    const Span down = pixel_span(y, raster->tile->height);
    const whole first_x = to_whole(across.first) & -BLOCK_WIDTH;
    const whole first_y = to_whole(down.first) & -BLOCK_HEIGHT;
    store_whole(scan->first_x, first_x);
    store_whole(scan->first_y, first_y);
    store_whole(scan->last_x, to_whole(across.last));
    store_whole(scan->last_y, to_whole(down.last));

    whole fine_x[3];
    whole fine_y[3];
    UNROLLED for (int i = 0; i < 3; i++) {
        fine_x[i] = to_whole(x[i] * (float)SUBPIXELS) - first_x * SUBPIXELS;
        fine_y[i] = to_whole(y[i] * (float)SUBPIXELS) - first_y * SUBPIXELS;
    }
    const Products products =
        add_products(fine_x[1] - fine_x[0], fine_y[2] - fine_y[0], fine_x[2] - fine_x[0], fine_y[0] - fine_y[1]);
    const real area = choose(products.near_zero, to_real(products.exact), products.estimate);
    const mask flip = area < 0.0f;
    UNROLLED for (int i = 0; i < 3; i++) {
        const int next = (i + 1) % 3;
        const whole dx = fine_y[i] - fine_y[next];
        const whole dy = fine_x[next] - fine_x[i];
        set_up_edge(&scan->edges[i], fine_x[i], fine_y[i], (dx ^ flip) - flip, (dy ^ flip) - flip);
    }
    set_up_depth(scan, x, y, depth, area, make2(to_real(first_x), to_real(first_y)));
    return lanes_bits(area != 0.0f) & first_lanes(raster->queue.count - first);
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
FN void write_block(Raster *raster, Workspace *workspace, Block block, mask inside, RasterOutput output) {
    const int32_t at = block.y * TILE_SIZE + block.x * BLOCK_HEIGHT;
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

FN void scan_triangle(Raster *raster, const ScanLanes *scan, int lane, uint32_t index, RasterOutput output) {
    Workspace *workspace = raster->tile->workspace;
    whole row_edges[3];
    UNROLLED for (int i = 0; i < 3; i++) {
        const EdgeLanes *edge = &scan->edges[i];
        row_edges[i] = edge->value[lane] + edge->dx[lane] * block_columns() + edge->dy[lane] * block_rows();
    }
    Block block = {.instances = wide_whole(raster->queue.instances[index]),
                   .triangles = wide_whole(raster->queue.triangles[index])};
    const CpuFrame *frame = raster->tile->frame;
    const int stealth = frame->stealth && output != RASTER_BLEND
                            ? INSTANCE_STEALTH(frame->instances[raster->queue.instances[index]].look.y)
                            : 0;
    real rows = to_real(block_rows());
    for (block.y = scan->first_y[lane]; block.y <= scan->last_y[lane]; block.y += BLOCK_HEIGHT) {
        whole edges[3] = {row_edges[0], row_edges[1], row_edges[2]};
        const real row_depths = scan->depth[lane] + scan->depth_dy[lane] * rows;
        real columns = to_real(block_columns());
        for (block.x = scan->first_x[lane]; block.x <= scan->last_x[lane]; block.x += BLOCK_WIDTH) {
            block.depths = row_depths + scan->depth_dx[lane] * columns;
            mask inside = (edges[0] | edges[1] | edges[2]) >= 0;
            if (stealth != 0) {
                inside &= survives_stealth(block.x + block_columns(), block.y + block_rows(), stealth);
            }
            write_block(raster, workspace, block, inside, output);
            UNROLLED for (int i = 0; i < 3; i++) {
                edges[i] += scan->edges[i].dx[lane] * BLOCK_WIDTH;
            }
            columns += (float)BLOCK_WIDTH;
        }
        UNROLLED for (int i = 0; i < 3; i++) {
            row_edges[i] += scan->edges[i].dy[lane] * BLOCK_HEIGHT;
        }
        rows += (float)BLOCK_HEIGHT;
    }
}

FN void scan_queue(Raster *raster, RasterOutput output) {
    for (uint32_t first = 0; first < raster->queue.count; first += LANES) {
        _Alignas(64) ScanLanes scan;
        for (uint32_t lanes = set_up_scan(&scan, raster, first); lanes != 0; lanes &= lanes - 1) {
            scan_triangle(raster, &scan, lowest_bit(lanes), first + (uint32_t)lowest_bit(lanes), output);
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
    }
}
