// From snapped triangles to pixels. They are set up a register at a time, and then each is walked block by block.
#include "cpu/kernels/sun_mask.h"
#include "shading/stealth.h"

// Most triangles lie within a square of so many blocks along a side.
enum { SMALL_SIDE = 4, SMALL_BLOCKS = SMALL_SIDE * SMALL_SIDE };

// An Edge that is small enough for floats to be exact.
typedef struct SmallEdge {
    real value, dx, dy;
} SmallEdge;

// A register of triangles, whose origins are the corners of their first blocks.
typedef struct Walk {
    Scan scan;
    SmallEdge small_edges[3];
    whole first_x, first_y, last_x, last_y;
    whole small_blocks; // A bit for each block of the square that it may touch, or 0 if it is not small.
    whole instances, triangles;
} Walk;

FN void find_small_blocks(Walk *walk) {
    const Edge edges[3] = {walk->scan.ab, walk->scan.bc, walk->scan.ca};
    const whole right = walk->last_x - walk->first_x;
    const whole below = walk->last_y - walk->first_y;
    mask small = both(right < SMALL_SIDE * BLOCK_WIDTH, below < SMALL_SIDE * BLOCK_HEIGHT);
    UNROLLED for (int i = 0; i < 3; i++) {
        const SmallEdge edge = {to_real(edges[i].value), to_real(edges[i].dx), to_real(edges[i].dy)};
        walk->small_edges[i] = edge;
        small &= abs(edge.value) + (abs(edge.dx) + abs(edge.dy)) * (float)(SMALL_SIDE * BLOCK_WIDTH) < 0x1p23f;
    }
    whole columns = wide_whole(0x1111);
    whole rows = wide_whole(0xf);
    UNROLLED for (int i = 1; i < SMALL_SIDE; i++) {
        columns |= (right >= i * BLOCK_WIDTH) & (0x1111 * (first_bits(i) + 1));
        rows |= (below >= i * BLOCK_HEIGHT) & (0xf * (first_bits(i * SMALL_SIDE) + 1));
    }
    walk->small_blocks = small & columns & rows;
}

// Returns the lanes that may cover a sample.
FN uint32_t set_up_walk(Walk *walk, const Raster *raster, uint32_t first, int sample) {
    const TriangleQueue *queue = &raster->queue;
    real3 corners[3];
    UNROLLED for (int i = 0; i < 3; i++) {
        corners[i] = make3(load_real(&queue->x[i][first]), load_real(&queue->y[i][first]),
                           load_real(&queue->depth[i][first]));
        corners[i] = corner_for_sample(corners[i], raster->tile->samples, sample);
    }
    const Span across = pixel_span(corners[0].x, corners[1].x, corners[2].x, raster->tile->width, 0.0f);
    const Span down = pixel_span(corners[0].y, corners[1].y, corners[2].y, raster->tile->height, 0.0f);
    walk->first_x = to_whole(across.first) & -BLOCK_WIDTH;
    walk->first_y = to_whole(down.first) & -BLOCK_HEIGHT;
    walk->last_x = to_whole(across.last);
    walk->last_y = to_whole(down.last);
    walk->scan = set_up_scan(corners[0], corners[1], corners[2], walk->first_x, walk->first_y);
    walk->instances = load_whole(&queue->instances[first]);
    walk->triangles = load_whole(&queue->triangles[first]);
    find_small_blocks(walk);
    return lanes_bits(walk->scan.has_area & (across.first <= across.last) & (down.first <= down.last)) &
           first_lanes(queue->count - first);
}

// A copy, which no store can change.
typedef struct Target {
    Workspace *workspace;
    const Instance *stealthy; // The frame's instances, if any has stealth.
    int sample;
} Target;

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

// `at` is each pixel's place from the triangle's origin, and `x` and `y` are the block's.
FN void draw_block(Raster *raster, Target target, const Walk *walk, uint32_t lane, int32_t x, int32_t y, real2 at,
                   mask inside, RasterOutput output) {
    const Scan *scan = &walk->scan;
    const int32_t instance = walk->instances[lane];
    const Block block = {
        .x = walk->first_x[lane] + x,
        .y = walk->first_y[lane] + y,
        .depths = lanes_mul_add(wide(scan->depth_dx[lane]), at.x,
                                lanes_mul_add(wide(scan->depth_dy[lane]), at.y, wide(scan->depth[lane]))),
        .instances = wide_whole(instance),
        .triangles = wide_whole(walk->triangles[lane]),
        .covered = wide_whole(first_bits(target.sample) + 1),
    };
    if (target.stealthy && output != RASTER_BLEND) {
        const int stealth = INSTANCE_STEALTH(target.stealthy[instance].look.y);
        if (stealth != 0) {
            const whole columns = block.x + block_columns();
            const whole rows = block.y + block_rows();
            inside &= output == RASTER_PLANAR ? shadow_survives_stealth(columns, rows, stealth)
                                              : survives_stealth(columns, rows, stealth);
        }
    }
    write_block(raster, target.workspace, block, target.sample, inside, output);
}

FN void scan_large(Raster *raster, Target target, const Walk *walk, uint32_t lane, RasterOutput output) {
    const Edge *const sides[3] = {&walk->scan.ab, &walk->scan.bc, &walk->scan.ca};
    whole row_edges[3];
    UNROLLED for (int i = 0; i < 3; i++) {
        const Edge *edge = sides[i];
        row_edges[i] = edge->value[lane] + edge->dx[lane] * block_columns() + edge->dy[lane] * block_rows();
    }
    const int32_t right = walk->last_x[lane] - walk->first_x[lane];
    const int32_t below = walk->last_y[lane] - walk->first_y[lane];
    real2 at = make2(0.0f, to_real(block_rows()));
    for (int32_t y = 0; y <= below; y += BLOCK_HEIGHT, at.y += (float)BLOCK_HEIGHT) {
        whole edges[3] = {row_edges[0], row_edges[1], row_edges[2]};
        at.x = to_real(block_columns());
        for (int32_t x = 0; x <= right; x += BLOCK_WIDTH, at.x += (float)BLOCK_WIDTH) {
            draw_block(raster, target, walk, lane, x, y, at, (edges[0] | edges[1] | edges[2]) >= 0, output);
            UNROLLED for (int i = 0; i < 3; i++) {
                edges[i] += sides[i]->dx[lane] * BLOCK_WIDTH;
            }
        }
        UNROLLED for (int i = 0; i < 3; i++) {
            row_edges[i] += sides[i]->dy[lane] * BLOCK_HEIGHT;
        }
    }
}

// Loops over each triangle's few blocks would end at a mispredicted branch, so all the queue's blocks make one
// list. A step is a triangle's place in the queue times SMALL_BLOCKS, plus one of its blocks. A large triangle has
// one.
typedef struct Route {
    Walk walks[TRIANGLE_QUEUE_SIZE / LANES];
    int32_t steps[TRIANGLE_QUEUE_SIZE * SMALL_BLOCKS];
} Route;

// Keeps the queue's order, which breaks ties of depth. Returns the number of steps.
static uint32_t plan_route(Route *route, const Raster *raster, int sample) {
    uint32_t covering[TRIANGLE_QUEUE_SIZE / LANES] = {0};
    const uint32_t walks = divide_up(raster->queue.count, LANES);
    for (uint32_t i = 0; i < walks; i++) {
        covering[i] = set_up_walk(&route->walks[i], raster, i * LANES, sample);
    }
    uint32_t count = 0;
    for (uint32_t place = 0; place < raster->queue.count; place++) {
        const uint32_t covers = covering[place / LANES] >> place % LANES & 1;
        const uint32_t blocks = ((uint32_t)route->walks[place / LANES].small_blocks[place % LANES] | 1) & -covers;
        UNROLLED for (uint32_t first = 0; first < SMALL_BLOCKS; first += LANES) {
            const uint32_t lanes = blocks >> first & ALL_LANES;
            lanes_compress(&route->steps[count], (int32_t)(place * SMALL_BLOCKS + first) + lane_numbers(), lanes);
            count += (uint32_t)__builtin_popcount(lanes);
        }
    }
    return count;
}

FN void follow_route(Raster *raster, Target target, const Route *route, uint32_t count, RasterOutput output) {
    real2 places[SMALL_SIDE];
    UNROLLED for (int i = 0; i < SMALL_SIDE; i++) {
        places[i] = make2(to_real(i * BLOCK_WIDTH + block_columns()), to_real(i * BLOCK_HEIGHT + block_rows()));
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t step = (uint32_t)route->steps[i];
        const Walk *walk = &route->walks[step / SMALL_BLOCKS / LANES];
        const uint32_t lane = step / SMALL_BLOCKS % LANES;
        if (walk->small_blocks[lane] == 0) {
            scan_large(raster, target, walk, lane, output);
            continue;
        }
        const int32_t column = (int32_t)(step % SMALL_SIDE);
        const int32_t row = (int32_t)(step / SMALL_SIDE % SMALL_SIDE);
        const real2 at = {places[column].x, places[row].y};
        whole signs = {0};
        UNROLLED for (int k = 0; k < 3; k++) {
            const SmallEdge *edge = &walk->small_edges[k];
            signs |= (whole)(edge->value[lane] + edge->dx[lane] * at.x + edge->dy[lane] * at.y);
        }
        draw_block(raster, target, walk, lane, column * BLOCK_WIDTH, row * BLOCK_HEIGHT, at, signs >= 0, output);
    }
}

FN void scan_queue(Raster *raster, RasterOutput output) {
    const CpuFrame *frame = raster->tile->frame;
    Route route;
    for (int sample = 0; sample < raster->tile->planes; sample++) {
        const Target target = {raster->tile->workspace, frame->stealth ? frame->instances : NULL, sample};
        follow_route(raster, target, &route, plan_route(&route, raster, sample), output);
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
