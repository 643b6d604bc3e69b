#include "cpu/kernels/particles.h"

#include "cpu/kernels/scene.h"

#define particle_bin(scene, index) ((int)(scene)->particles.bins[index])
#define particle_at(scene, index) ((scene)->particles.items[index])

FN real4 sample_particle(Scene scene, int slot, int mip, real2 uv) {
    const CpuTexture *texture = &scene->textures[scene->particles.textures[slot]];
    const real4 none = make4(0.0f, 0.0f, 0.0f, 0.0f);
    const whole level = wide_whole(mip);
    const real one = wide(1.0f);
    return texture->roots
               ? scale_texels(add_bilinear(none, texture, level, uv, one, (mask){0}, true, true), true, true)
               : scale_texels(add_bilinear(none, texture, level, uv, one, (mask){0}, false, true), false, true);
}

#include "shading/particles.h"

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

FN void draw_block(const Tile *tile, Daylight daylight, int cell, int32_t x, int32_t y) {
    const ParticleConstants layer = tile->frame->particles.constants;
    const real2 pixel =
        make2(to_real(tile->x + x + block_columns()) + 0.5f, to_real(tile->y + y + block_rows()) + 0.5f);
    const real surface = buffer_to_depth(layer, load_real(&tile->workspace->depths[block_order(x, y)]));
    const real4 particles =
        shade_particles(tile->frame, daylight, cell, pixel, surface, unit_share(tile, block_order(x, y)));

    Vec4 *corner = &tile->workspace->radiance[y * TILE_SIZE + x];
    const Places places = lanes_places(block_pixels(0, 0) * (int32_t)sizeof(Vec4));
    const Quads sums = split_lanes(blend_particles(lanes_gather_reals(corner, &places), particles));
    UNROLLED for (uint32_t lane = 0; lane < LANES; lane++) {
        memcpy(&corner[lane / BLOCK_WIDTH * TILE_SIZE + lane % BLOCK_WIDTH], lane_quad(&sums, lane), sizeof(quad));
    }
}

static void draw_cell(const Tile *tile, int32_t left, int32_t top) {
    const int cell = particle_cell(tile->frame->particles.constants, tile->x + left, tile->y + top);
    if (!has_particles(tile->frame, cell)) {
        return;
    }
    const Daylight daylight = find_daylight(tile->frame, tile->frame->particles.constants);
    for (int32_t y = top; y < top + PARTICLE_CELL_SIZE; y += BLOCK_HEIGHT) {
        for (int32_t x = left; x < left + PARTICLE_CELL_SIZE; x += BLOCK_WIDTH) {
            draw_block(tile, daylight, cell, x, y);
        }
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
