#include "cpu/kernels/particles.h"

#include "cpu/kernels/scene.h"

FN real4 sample_particle(Scene scene, int slot, int mip, real2 uv) {
    const CpuTexture *texture = &scene->textures[scene->particles.textures[slot]];
    const real4 none = make4(0.0f, 0.0f, 0.0f, 0.0f);
    const whole level = wide_whole(mip);
    const real one = wide(1.0f);
    if (texture->coding == CODING_ROOTS) {
        const real4 sum = add_bilinear(none, texture, level, uv, one, CODING_ROOTS, true);
        return scale_texels(sum, CODING_ROOTS, true);
    }
    const real4 sum = add_bilinear(none, texture, level, uv, one, texture->coding, true);
    return scale_texels(sum, texture->coding, true);
}

#include "shading/particles.h"

enum {
    BLOCKS_ACROSS = PARTICLE_CELL_SIZE / BLOCK_WIDTH,
    CELL_BLOCKS = BLOCKS_ACROSS * PARTICLE_CELL_SIZE / BLOCK_HEIGHT
};

// One particle at a time goes over all of a cell's blocks, while its texels are in the cache.
typedef struct Cell {
    Veil veils[CELL_BLOCKS];
    real2 pixels[CELL_BLOCKS];
    real surfaces[CELL_BLOCKS];
    int32_t left, top; // In the tile.
} Cell;

#define BLOCK_X(cell, block) ((cell)->left + (block) % BLOCKS_ACROSS * BLOCK_WIDTH)
#define BLOCK_Y(cell, block) ((cell)->top + (block) / BLOCKS_ACROSS * BLOCK_HEIGHT)

FN mask shows_unit(const Tile *tile, int32_t at) {
    const mask drawn = load_whole(&tile->workspace->triangles[at]) != NO_TRIANGLE;
    if (!any_lane(drawn)) {
        return drawn;
    }
    LOCATE(Instance, instance, tile->frame->instances,
           fill_idle_lanes(load_whole(&tile->workspace->instances[at]), drawn));
    return both(drawn, is_unit(wholes(instance, look)));
}

FN real unit_share(const Tile *tile, int32_t at) {
    real sum = wide(0.0f);
    for (int sample = 0; sample < tile->samples; sample++) {
        sum += choose(shows_unit(tile, sample * TILE_PIXELS + at), 1.0f, 0.0f);
    }
    return sum / (float)tile->samples;
}

FN void begin_block(const Tile *tile, Cell *cell, int block) {
    const int32_t x = BLOCK_X(cell, block);
    const int32_t y = BLOCK_Y(cell, block);
    const real2 pixel =
        make2(to_real(tile->x + x + block_columns()) + 0.5f, to_real(tile->y + y + block_rows()) + 0.5f);
    const real stored = load_real(&tile->workspace->depths[block_order(x, y)]);
    cell->veils[block] = clear_veil();
    cell->pixels[block] = pixel;
    cell->surfaces[block] =
        depth_above_water(tile->frame, pixel, buffer_to_depth(tile->frame->particles.constants, stored));
}

FN void finish_block(const Tile *tile, const Cell *cell, int block) {
    const int32_t x = BLOCK_X(cell, block);
    const int32_t y = BLOCK_Y(cell, block);
    Vec4 *corner = &tile->workspace->radiance[y * TILE_SIZE + x];
    const Places places = lanes_grid(BLOCK_WIDTH, TILE_SIZE);
    lanes_scatter_reals(corner, &places,
                        draw_veil(tile->frame, cell->veils[block], cell->pixels[block],
                                  unit_share(tile, block_order(x, y)), lanes_gather_reals(corner, &places)));
}

// A bit for each block that the particle may touch, from a register of their centres at a time.
FN uint64_t blocks_under(const Tile *tile, const Cell *cell, const Particle *particle) {
    const float4 axes = particle->axes;
    const Vec2 slack = {0.5f * (BLOCK_WIDTH * fabsf(axes.x) + BLOCK_HEIGHT * fabsf(axes.y)),
                        0.5f * (BLOCK_WIDTH * fabsf(axes.z) + BLOCK_HEIGHT * fabsf(axes.w))};
    uint64_t blocks = 0;
    UNROLLED for (int first = 0; first < CELL_BLOCKS; first += LANES) {
        const whole numbers = first + lane_numbers();
        const real2 at =
            particle_coordinates(*particle, make2(to_real(tile->x + BLOCK_X(cell, numbers)) + 0.5f * BLOCK_WIDTH,
                                                  to_real(tile->y + BLOCK_Y(cell, numbers)) + 0.5f * BLOCK_HEIGHT));
        const mask near =
            within_particle(*particle, max(abs(at.x) - slack.x, 0.0f), max(abs(at.y) - slack.y, 0.0f));
        blocks |= (uint64_t)lanes_bits(near) << first;
    }
    return blocks;
}

static void draw_cell(const Tile *tile, int32_t left, int32_t top) {
    const ParticleLayer *layer = &tile->frame->particles;
    const uint32_t *starts = &layer->bins[particle_cell(layer->constants, tile->x + left, tile->y + top)];
    if (starts[0] == starts[1]) {
        return;
    }
    Cell cell;
    cell.left = left;
    cell.top = top;
    for (int block = 0; block < CELL_BLOCKS; block++) {
        begin_block(tile, &cell, block);
    }
    const Daylight daylight = find_daylight(tile->frame, layer->constants);
    uint64_t open = UINT64_MAX >> (64 - CELL_BLOCKS);
    uint64_t touched = 0;
    for (uint32_t at = starts[0]; at < starts[1] && open != 0; at++) {
        const Particle particle = layer->items[layer->bins[at]];
        uint64_t blocks = blocks_under(tile, &cell, &particle) & open;
        for (touched |= blocks; blocks != 0; blocks &= blocks - 1) {
            const int block = __builtin_ctzll(blocks);
            Veil *veil = &cell.veils[block];
            *veil = add_particle(tile->frame, *veil, particle, cell.pixels[block], cell.surfaces[block], daylight);
            open ^= (uint64_t)!any_lane(sees_through(*veil)) << block;
        }
    }
    for (; touched != 0; touched &= touched - 1) {
        finish_block(tile, &cell, __builtin_ctzll(touched));
    }
}

void KERNEL(draw_particles)(const Tile *tile) {
    if (tile->frame->particles.count == 0) {
        return;
    }
    for (int32_t top = 0; top < tile->height; top += PARTICLE_CELL_SIZE) {
        for (int32_t left = 0; left < tile->width; left += PARTICLE_CELL_SIZE) {
            draw_cell(tile, left, top);
        }
    }
}
