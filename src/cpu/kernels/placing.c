// Finding the tiles that each draw's box touches, a register of draws at a time.
#include "cpu/kernels/tile.h"

// So many draws are described before any is placed, so that their stores are done before the wide loads.
enum { RUN_DRAWS = 4 * MAX_LANES };

// A draw's box, and the way from its mesh to the screen.
typedef struct Crate {
    Matrix matrix;
    Vec4 center, half_size;
    float sweep[4]; // Of a shadow volume: how far the box moves in the screen's space.
} Crate;

typedef struct Crates {
    real4 rows[4];
    real3 center, half_size;
} Crates;

// In pixels, along one axis of the screen.
typedef struct Extent {
    real middle, reach;
} Extent;

// A shadow volume reaches from its caster down to the lowest receiver.
static void describe_sweep(const Bins *bins, const Instance *instance, Vec4 direction_floor, Crate *crate) {
    const Vec3 direction = vec4_xyz(direction_floor);
    const float top = vec4_apply(instance->row_y, vec4_xyz(crate->center)) +
                      vec3_dot(vec3_abs(vec4_xyz(instance->row_y)), vec4_xyz(crate->half_size));
    const float length = direction.y < -1e-6f ? float_max(top - direction_floor.w, 0.0f) / -direction.y : 1e9f;
    for (int i = 0; i < 4; i++) {
        crate->sweep[i] = length * vec3_dot(vec4_xyz(bins->screen_from_world.rows[i]), direction);
    }
}

FN void describe_draw(const Bins *bins, const BinInput *input, Draw draw, Crate *crate) {
    const FramePacket *packet = input->packet;
    const Batch *batch = &bins->list->batches[draw.batch];
    const Instance *instance = &packet->instances[draw.instance];
    const PosedSection *posed = sand_posed_section(input->posed, instance, batch->section);
    const Section *section = posed ? &posed->section : sand_batch_section(input->assets, batch);
    const SunMaskConstants *sun = &packet->constants.sun_mask;
    const bool casts = bins->list == &packet->casters;
    crate->center = vec4_from(box_center(section->bounds), 0.0f);
    crate->half_size = vec4_from(box_half_size(section->bounds), 0.0f);
    if (casts && packet->planes) {
        crate->matrix = sand_screen_from_caster(bins, instance, &packet->planes[draw.instance], sun);
        return;
    }
    crate->matrix = sand_screen_from_mesh(bins, instance);
    if (casts) {
        describe_sweep(bins, instance, sun->direction_floor, crate);
    }
}

// How far a row's value strays from that at a box's centre.
FN real spread(real3 row, real3 half_size) {
    return dot3(make3(abs(row.x), abs(row.y), abs(row.z)), half_size);
}

// Shearing the centre to 0 first keeps the bound tight off the axis. What reaches behind the eye may be anywhere.
FN Extent screen_extent(const Crates *crates, real4 row, real4 w_row) {
    const real w = apply(w_row, crates->center);
    const real least_w = w - spread(xyz(w_row), crates->half_size);
    const real middle = apply(row, crates->center) / w;
    const float rounding = 0.05f;
    const real reach = spread(add_scaled3(xyz(row), xyz(w_row), -middle), crates->half_size) / least_w + rounding;
    return (Extent){choose(least_w > 0.0f, middle, 0.0f), choose(least_w > 0.0f, reach, INFINITY)};
}

// The same, while the box moves by `sweep` along that axis and in w.
FN Extent swept_extent(const Crates *crates, int axis, real2 sweep, uint32_t pixels) {
    real4 row = crates->rows[axis];
    real4 w_row = crates->rows[3];
    real low = wide((float)pixels + 1.0f);
    real high = wide(-2.0f);
    for (int end = 0; end < 2; end++, row.w += sweep.x, w_row.w += sweep.y) {
        const Extent extent = screen_extent(crates, row, w_row);
        low = min(low, max(extent.middle - extent.reach, -2.0f));
        high = max(high, min(extent.middle + extent.reach, (float)pixels + 1.0f));
    }
    return (Extent){0.5f * (high + low), 0.5f * (high - low) + SAMPLE_REACH};
}

// A byte for the first of the tiles that hold the pixel centres within an extent, and one for their end.
FN whole covered_tiles(Extent extent, uint32_t pixels) {
    const whole first = to_whole(clamp(extent.middle - extent.reach + 1.0f, 0.0f, (float)pixels));
    const whole end = to_whole(clamp(extent.middle + extent.reach + 1.0f, 0.0f, (float)pixels));
    return first / TILE_SIZE | choose_whole(first < end, (end + (TILE_SIZE - 1)) / TILE_SIZE, wide_whole(0)) << 8;
}

FN mask may_clip(const Bins *bins, const Crates *crates, Extent x, Extent y) {
    const mask leaves_band = either(abs(x.middle - 0.5f * (float)bins->width) + x.reach > GUARD_BAND,
                                    abs(y.middle - 0.5f * (float)bins->height) + y.reach > GUARD_BAND);
    const real3 beyond_near = sub3(xyz(crates->rows[3]), xyz(crates->rows[2]));
    const real distance = dot3(beyond_near, crates->center) + (crates->rows[3].w - crates->rows[2].w);
    return bins->clip_plane_count == 5 ? either(leaves_band, distance < spread(beyond_near, crates->half_size))
                                       : leaves_band;
}

FN void place_register(const Bins *bins, const FramePacket *packet, const Crate *first, Placement *placements,
                       uint32_t count) {
    LOCATE(Crate, crate, first, lane_numbers() & (lane_numbers() < (int32_t)count));
    const real4 center = reals(crate, center);
    const real4 half_size = reals(crate, half_size);
    const Crates crates = {{reals(crate, matrix.rows[0]), reals(crate, matrix.rows[1]),
                            reals(crate, matrix.rows[2]), reals(crate, matrix.rows[3])},
                           xyz(center),
                           xyz(half_size)};
    const bool casts = bins->list == &packet->casters;
    Extent x;
    Extent y;
    uint32_t clipped = 0;
    if (casts && !packet->planes) {
        const real4 sweep = reals(crate, sweep);
        x = swept_extent(&crates, 0, make2(sweep.x, sweep.w), bins->width);
        y = swept_extent(&crates, 1, make2(sweep.y, sweep.w), bins->height);
    } else {
        x = screen_extent(&crates, crates.rows[0], crates.rows[3]);
        y = screen_extent(&crates, crates.rows[1], crates.rows[3]);
        x.reach += sand_sample_reach(bins);
        y.reach += sand_sample_reach(bins);
        clipped = lanes_bits(may_clip(bins, &crates, x, y));
    }
    whole tiles = covered_tiles(x, bins->width) | covered_tiles(y, bins->height) << 16;
    if (casts && packet->planes) { // A floor casts nothing, and may cover every tile.
        tiles &=
            negate(apply(crates.rows[2], crates.center) + spread(xyz(crates.rows[2]), crates.half_size) <= 0.0f);
    }
    UNROLLED for (uint32_t lane = 0; lane < LANES; lane++) {
        if (lane < count) {
            memcpy(&placements[lane].tiles, &(int32_t){tiles[lane]}, sizeof(TileRect));
            placements[lane].draw.may_clip = clipped >> lane & 1;
        }
    }
}

void KERNEL(place_draws)(const Bins *bins, const BinInput *input, Placement *placements, uint32_t count) {
    Crate crates[RUN_DRAWS];
    for (uint32_t first = 0; first < count; first += RUN_DRAWS) {
        const uint32_t end = count - first < RUN_DRAWS ? count : first + RUN_DRAWS;
        for (uint32_t i = first; i < end; i++) {
            if (i + DRAWS_AHEAD < count) {
                sand_prefetch_instance(&input->packet->instances[placements[i + DRAWS_AHEAD].draw.instance]);
            }
            describe_draw(bins, input, placements[i].draw, &crates[i - first]);
        }
        for (uint32_t i = first; i < end; i += LANES) {
            place_register(bins, input->packet, &crates[i - first], &placements[i], end - i);
        }
    }
}
