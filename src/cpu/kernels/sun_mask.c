#include "cpu/kernels/sun_mask.h"

// Without perspective, a depth's last bits are millimetres. They are rounded towards the eye.
#define NEARER_DEPTH (1.0f + 0x1p-21f)

FN real view_depths(const CpuFrame *frame, real depths) {
    const Vec4 *rows = frame->solid->list->clip_from_world.rows;
    const Vec3 forward = vec4_xyz(frame->constants.forward);
    const real nearer = depths * NEARER_DEPTH;
    return (rows[2].w - nearer * rows[3].w) /
           (nearer * vec3_dot(vec4_xyz(rows[3]), forward) - vec3_dot(vec4_xyz(rows[2]), forward));
}

FN real ground_flags(const Tile *tile, int32_t at, mask drawn) {
    LOCATE(Instance, instance, tile->frame->instances, drawn & load_whole(&tile->workspace->instances[at]));
    return choose(has_flag(wholes(instance, look).y, INSTANCE_GROUND), 1.0f, 0.0f);
}

// The background lies above every caster.
FN void store_receivers(const Tile *tile, int32_t x, int32_t y, int sample) {
    Workspace *workspace = tile->workspace;
    const CpuFrame *frame = tile->frame;
    const int32_t at = sample * TILE_PIXELS + block_order(x, y);
    const mask drawn = load_whole(&workspace->triangles[at]) != NO_TRIANGLE;
    const Sightline line =
        sightline(frame, make2(to_real(tile->x + x + block_columns()) + (0.5f + SAMPLE_X(tile->samples, sample)),
                               to_real(tile->y + y + block_rows()) + (0.5f + SAMPLE_Y(tile->samples, sample))));
    real3 point = add_scaled3(line.origin, line.direction,
                              receiver_depth(frame, line, view_depths(frame, load_real(&workspace->depths[at]))));
    if (frame->planes) {
        store_real(&workspace->receivers[3][at], ground_flags(tile, at, drawn));
    } else {
        point = to_sun_space(frame, point);
        point.z = choose(drawn, point.z, INFINITY);
    }
    store_real(&workspace->receivers[0][at], point.x);
    store_real(&workspace->receivers[1][at], point.y);
    store_real(&workspace->receivers[2][at], point.z);
}

// The pixel at the top left of a block, by its place among the boxes.
FN Block block_at(uint32_t box) {
    const int32_t patch = (int32_t)box / PATCH_BLOCKS;
    const int32_t block = (int32_t)box % PATCH_BLOCKS;
    return (Block){
        .x = patch % (TILE_SIZE / PATCH_SIZE) * PATCH_SIZE + block % (PATCH_SIZE / BLOCK_WIDTH) * BLOCK_WIDTH,
        .y = patch / (TILE_SIZE / PATCH_SIZE) * PATCH_SIZE + block / (PATCH_SIZE / BLOCK_WIDTH) * BLOCK_HEIGHT};
}

FN float least_lane(real values) {
    UNROLLED for (int step = LANES / 2; step > 0; step /= 2) {
        real others;
        UNROLLED for (int lane = 0; lane < LANES; lane++) {
            others[lane] = values[lane ^ step];
        }
        values = min(values, others);
    }
    return values[0];
}

FN float least_of(const float *values, uint32_t count) {
    real least = wide(INFINITY);
    for (uint32_t i = 0; i < count; i += LANES) {
        least = min(least, load_real(&values[i]));
    }
    return least_lane(least);
}

static void bound_block(const Tile *tile, ReceiverBoxes *boxes, uint32_t box) {
    const Block block = block_at(box);
    const int planes = block.x < tile->width && block.y < tile->height ? tile->planes : 0;
    real least[BOX_SIDES] = {wide(INFINITY), wide(INFINITY), wide(INFINITY), wide(INFINITY), wide(INFINITY)};
    for (int sample = 0; sample < planes; sample++) {
        const real4 point = load_receivers(tile->workspace, sample * TILE_PIXELS + block_order(block.x, block.y));
        const real values[BOX_SIDES] = {point.x, point.y, -point.x, -point.y, point.z};
        UNROLLED for (int side = 0; side < BOX_SIDES; side++) {
            least[side] = choose(point.z < INFINITY, min(least[side], values[side]), least[side]);
        }
    }
    UNROLLED for (int side = 0; side < BOX_SIDES; side++) {
        boxes->sides[side][box] = least_lane(least[side]);
    }
}

// False if the tile has only background.
static bool bound_receivers(const Tile *tile, ReceiverBoxes *boxes) {
    for (uint32_t box = 0; box < TILE_BLOCKS; box++) {
        bound_block(tile, boxes, box);
    }
    float least[BOX_SIDES];
    for (int side = 0; side < BOX_SIDES; side++) {
        float *values = boxes->sides[side];
        for (size_t patch = 0; patch < TILE_PATCHES; patch++) {
            values[TILE_BLOCKS + patch] = least_of(&values[patch * PATCH_BLOCKS], PATCH_BLOCKS);
        }
        least[side] = least_of(&values[TILE_BLOCKS], TILE_PATCHES);
    }
    boxes->bounds = (Vec4){least[0], least[1], -least[2], -least[3]};
    return least[4] < INFINITY;
}

// A bit for each of `count` boxes that has samples within `reach`: a triangle's greatest x, y, -x, -y and z.
FN uint64_t boxes_reached(const ReceiverBoxes *boxes, uint32_t first, uint32_t count,
                          const float reach[BOX_SIDES]) {
    uint64_t bits = 0;
    UNROLLED for (uint32_t i = 0; i < count; i += LANES) {
        mask within = wide_whole(-1);
        UNROLLED for (int side = 0; side < BOX_SIDES; side++) {
            within &= load_real(&boxes->sides[side][first + i]) <= reach[side];
        }
        bits |= (uint64_t)lanes_bits(within) << i;
    }
    return bits;
}

// One triangle, in every lane.
typedef struct Prism {
    real3 a, b, c;
    float reach[BOX_SIDES];
    int32_t instance, triangle, stealth;
} Prism;

FN void cast_on_block(Raster *raster, const Prism *prism, uint32_t box) {
    const Tile *tile = raster->tile;
    Block block = block_at(box);
    block.instances = wide_whole(prism->instance);
    block.triangles = wide_whole(prism->triangle);
    const int32_t at = block_order(block.x, block.y);
    const mask casts = prism->stealth != 0 ? shadow_survives_stealth(block.x + block_columns(),
                                                                     block.y + block_rows(), prism->stealth)
                                           : wide_whole(-1);
    for (int sample = 0; sample < tile->planes; sample++) {
        const real4 point = load_receivers(tile->workspace, sample * TILE_PIXELS + at);
        block.covered = wide_whole(first_bits(sample) + 1);
        darken_block(raster, block, casts & in_prism(prism->a, prism->b, prism->c, xyz(point)));
    }
    // No later triangle need visit a block that is dark all over.
    const bool any_lit = any_lane(load_whole(&tile->workspace->shadowed[at]) != first_bits(tile->planes));
    raster->boxes->sides[4][box] = any_lit ? raster->boxes->sides[4][box] : INFINITY;
}

FN void cast_prism(Raster *raster, const Prism *prism) {
    for (uint64_t patches = boxes_reached(raster->boxes, TILE_BLOCKS, TILE_PATCHES, prism->reach); patches != 0;
         patches &= patches - 1) {
        const uint32_t first = (uint32_t)__builtin_ctzll(patches) * PATCH_BLOCKS;
        for (uint64_t blocks = boxes_reached(raster->boxes, first, PATCH_BLOCKS, prism->reach); blocks != 0;
             blocks &= blocks - 1) {
            cast_on_block(raster, prism, first + (uint32_t)__builtin_ctzll(blocks));
        }
    }
}

FN real3 repeat_lane(real3 points, int lane) {
    return make3(points.x[lane], points.y[lane], points.z[lane]);
}

void KERNEL(cast_prisms)(Raster *raster, const real3 corners[3], float facing, int32_t instance,
                         int32_t first_triangle, uint32_t lanes) {
    const real3 a = corners[0];
    const real area = twice_area(a, corners[1], corners[2]);
    const real3 b = choose3(area > 0.0f, corners[1], corners[2]);
    const real3 c = choose3(area > 0.0f, corners[2], corners[1]);
    const real reach[BOX_SIDES] = {max(max(a.x, b.x), c.x), max(max(a.y, b.y), c.y), -min(min(a.x, b.x), c.x),
                                   -min(min(a.y, b.y), c.y), max(max(a.z, b.z), c.z)};
    const Vec4 bounds = raster->boxes->bounds;
    lanes &= lanes_bits((area != 0.0f) & (area * facing >= 0.0f) & (reach[0] >= bounds.x) & (reach[1] >= bounds.y) &
                        (reach[2] >= -bounds.z) & (reach[3] >= -bounds.w));
    const int32_t stealth = INSTANCE_STEALTH(raster->tile->frame->instances[instance].look.y);
    for (; lanes != 0; lanes &= lanes - 1) {
        const int lane = lowest_bit(lanes);
        const Prism prism = {repeat_lane(a, lane),
                             repeat_lane(b, lane),
                             repeat_lane(c, lane),
                             {reach[0][lane], reach[1][lane], reach[2][lane], reach[3][lane], reach[4][lane]},
                             instance,
                             first_triangle + lane,
                             stealth};
        cast_prism(raster, &prism);
    }
}

void KERNEL(move_into_sun)(const Tile *tile, whole entries, Fragment *fragment) {
    const CpuFrame *frame = tile->frame;
    if (frame->planes) {
        LOCATE(CasterPlane, plane, frame->planes, fragment->instance);
        const Sightline line = sightline(frame, fragment->pixel);
        const real3 point = to_sun_space(
            frame, add_scaled3(line.origin, line.direction, travel_to_plane(line, reals(plane, height_row))));
        fragment->pixel = make2(point.x, point.y);
        return;
    }
    const whole places = entry_places(entries);
    for (int lane = 0; lane < LANES; lane++) {
        const int32_t at = lowest_bit(entry_samples(entries[lane])) * TILE_PIXELS + places[lane];
        fragment->pixel.x[lane] = tile->workspace->receivers[0][at];
        fragment->pixel.y[lane] = tile->workspace->receivers[1][at];
    }
}

// False, with the mask left as it was, if no shadow can fall on the tile.
static bool cast_shadows(const Tile *tile) {
    const CpuFrame *frame = tile->frame;
    if (sand_sun_mask_kind(&frame->constants) == SUN_MASK_NONE || !tile_has_draws(tile, frame->casters)) {
        return false;
    }
    for (int sample = 0; sample < tile->planes; sample++) {
        for (int32_t y = 0; y < tile->height; y += BLOCK_HEIGHT) {
            for (int32_t x = 0; x < tile->width; x += BLOCK_WIDTH) {
                store_receivers(tile, x, y, sample);
            }
        }
    }
    memset(tile->workspace->shadowed, 0, sizeof tile->workspace->shadowed);
    ReceiverBoxes boxes;
    if (frame->planes) {
        KERNEL(rasterize)(tile, frame->casters, RASTER_PLANAR);
    } else if (bound_receivers(tile, &boxes)) {
        KERNEL(run_raster)
        (&(Raster){.tile = tile, .bins = frame->casters, .boxes = &boxes, .output = RASTER_PRISMS});
    }
    return true;
}

void KERNEL(mask_sun)(const Tile *tile) {
    tile->workspace->has_sun_mask = tile->frame->passes->sun.width == 0 && cast_shadows(tile);
}

void KERNEL(survey_sun)(const Tile *tile) {
    if (tile->frame->passes->sun.width == 0) {
        return;
    }
    const bool has_mask = cast_shadows(tile);
    const uint16_t lit = lanes_to_halves(wide(1.0f))[0];
    for (int32_t y = 0; y < tile->height; y += 2) {
        uint16_t *row = pass_row(&tile->frame->sun, (tile->y + y) / 2) + tile->x / 2;
        for (int32_t x = 0; x < tile->width; x += 2) {
            row[x / 2] = has_mask && tile->workspace->shadowed[block_order(x, y)] != 0 ? 0 : lit;
        }
    }
}
