#include "cpu/bins.h"

#include "base/error.h"

typedef struct Binning {
    Bins *bins;
    const BinInput *input;
    Chunks chunks;
} Binning;

static void set_view(Bins *bins, const DrawList *list, uint32_t width, uint32_t height, bool clip_near) {
    const Vec2 half = {0.5f * (float)width, 0.5f * (float)height};
    bins->list = list;
    bins->screen_from_world = sand_screen_from_world(list, width, height);
    bins->clip_planes[0] = (Vec4){1, 0, 0, GUARD_BAND - half.x};
    bins->clip_planes[1] = (Vec4){-1, 0, 0, GUARD_BAND + half.x};
    bins->clip_planes[2] = (Vec4){0, 1, 0, GUARD_BAND - half.y};
    bins->clip_planes[3] = (Vec4){0, -1, 0, GUARD_BAND + half.y};
    bins->clip_planes[4] = (Vec4){0, 0, -1, 1};
    bins->clip_plane_count = clip_near ? 5 : 4;
    bins->width = width;
    bins->height = height;
    bins->columns = divide_up(width, TILE_SIZE);
    bins->rows = divide_up(height, TILE_SIZE);
}

// How far a row's value strays from that at a box's centre.
static float spread(Vec4 row, Vec3 half_size) {
    return vec3_dot(vec3_abs(vec4_xyz(row)), half_size);
}

typedef struct Extent {
    float middle, reach;
} Extent;

// A box's extent along one axis of the screen. Shearing its centre to 0 first keeps the bound tight off the axis.
static Extent screen_extent(Vec4 row, Vec4 w_row, Vec3 center, Vec3 half_size, float least_w) {
    const float middle = vec4_apply(row, center) / vec4_apply(w_row, center);
    const float rounding = 0.05f;
    return (Extent){middle, spread(vec4_add_scaled(row, w_row, -middle), half_size) / least_w + rounding};
}

// The first and end tiles that hold the pixel centres within an extent.
static void covered_tiles(Extent extent, uint32_t pixels, uint8_t *first, uint8_t *end) {
    const uint32_t first_pixel = (uint32_t)float_clamp(extent.middle - extent.reach + 1.0f, 0.0f, (float)pixels);
    const uint32_t end_pixel = (uint32_t)float_clamp(extent.middle + extent.reach + 1.0f, 0.0f, (float)pixels);
    *first = (uint8_t)(first_pixel / TILE_SIZE);
    *end = first_pixel < end_pixel ? (uint8_t)divide_up(end_pixel, TILE_SIZE) : 0;
}

static inline void place(const Bins *bins, Matrix matrix, sand_Box bounds, Placement *placement) {
    const Vec3 center = box_center(bounds);
    const Vec3 half_size = box_half_size(bounds);
    const Vec4 beyond_near = vec4_add_scaled(matrix.rows[3], matrix.rows[2], -1.0f);
    const float least_w = vec4_apply(matrix.rows[3], center) - spread(matrix.rows[3], half_size);
    Extent x = {0.0f, INFINITY};
    Extent y = x;
    if (least_w > 0.0f) {
        x = screen_extent(matrix.rows[0], matrix.rows[3], center, half_size, least_w);
        y = screen_extent(matrix.rows[1], matrix.rows[3], center, half_size, least_w);
    }
    x.reach += sand_sample_reach(bins);
    y.reach += sand_sample_reach(bins);
    covered_tiles(x, bins->width, &placement->first_column, &placement->end_column);
    covered_tiles(y, bins->height, &placement->first_row, &placement->end_row);
    placement->draw.may_clip =
        fabsf(x.middle - 0.5f * (float)bins->width) + x.reach > GUARD_BAND ||
        fabsf(y.middle - 0.5f * (float)bins->height) + y.reach > GUARD_BAND ||
        (bins->clip_plane_count == 5 && vec4_apply(beyond_near, center) < spread(beyond_near, half_size));
}

// What a box covers of one axis of the screen, as it moves by `sweep` in the screen's space.
static Extent swept_extent(const Matrix *matrix, int axis, sand_Box bounds, Vec2 sweep, uint32_t pixels) {
    const Vec3 center = box_center(bounds);
    const Vec3 half_size = box_half_size(bounds);
    Vec4 row = matrix->rows[axis];
    Vec4 w_row = matrix->rows[3];
    float low = (float)pixels + 1.0f;
    float high = -2.0f;
    for (int end = 0; end < 2; end++, row.w += sweep.x, w_row.w += sweep.y) {
        const float least_w = vec4_apply(w_row, center) - spread(w_row, half_size);
        const Extent extent =
            least_w > 0.0f ? screen_extent(row, w_row, center, half_size, least_w) : (Extent){0.0f, INFINITY};
        low = float_min(low, float_max(extent.middle - extent.reach, -2.0f));
        high = float_max(high, float_min(extent.middle + extent.reach, (float)pixels + 1.0f));
    }
    return (Extent){0.5f * (high + low), 0.5f * (high - low) + SAMPLE_REACH};
}

// A shadow volume reaches from its caster down to the lowest receiver.
static void place_volume(const Bins *bins, const Instance *instance, sand_Box bounds, Vec4 direction_floor,
                         Placement *placement) {
    const Vec3 direction = vec4_xyz(direction_floor);
    const float top =
        vec4_apply(instance->row_y, box_center(bounds)) + spread(instance->row_y, box_half_size(bounds));
    const float length = direction.y < -1e-6f ? float_max(top - direction_floor.w, 0.0f) / -direction.y : 1e9f;
    float sweep[4];
    for (int i = 0; i < 4; i++) {
        sweep[i] = length * vec3_dot(vec4_xyz(bins->screen_from_world.rows[i]), direction);
    }
    const Matrix matrix = sand_screen_from_mesh(bins, instance);
    covered_tiles(swept_extent(&matrix, 0, bounds, (Vec2){sweep[0], sweep[3]}, bins->width), bins->width,
                  &placement->first_column, &placement->end_column);
    covered_tiles(swept_extent(&matrix, 1, bounds, (Vec2){sweep[1], sweep[3]}, bins->height), bins->height,
                  &placement->first_row, &placement->end_row);
}

static void place_shadow(const Bins *bins, const FramePacket *packet, sand_Box bounds, Placement *placement) {
    const Instance *instance = &packet->instances[placement->draw.instance];
    const SunMaskConstants *sun = &packet->constants.sun_mask;
    if (!packet->planes) {
        place_volume(bins, instance, bounds, sun->direction_floor, placement);
        return;
    }
    const Matrix matrix = sand_screen_from_caster(bins, instance, &packet->planes[placement->draw.instance], sun);
    place(bins, matrix, bounds, placement);
    // A floor casts nothing, and may cover every tile.
    if (vec4_apply(matrix.rows[2], box_center(bounds)) + spread(matrix.rows[2], box_half_size(bounds)) <= 0.0f) {
        placement->end_row = 0;
    }
}

static uint32_t *chunk_tallies(const Binning *binning, uint32_t chunk) {
    return &binning->input->scratch->tallies.items[(size_t)chunk * binning->bins->columns * binning->bins->rows];
}

static void count_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    const Binning *binning = context;
    const Bins *bins = binning->bins;
    uint32_t *tallies = chunk_tallies(binning, chunk);
    const uint32_t end = sand_chunk_start(binning->chunks, chunk + 1);
    for (uint32_t i = sand_chunk_start(binning->chunks, chunk); i < end; i++) {
        Placement *placement = &binning->input->scratch->placements.items[i];
        const Batch *batch = &bins->list->batches[placement->draw.batch];
        const Section *section = sand_batch_section(binning->input->assets, batch);
        const Instance *instance = &binning->input->packet->instances[placement->draw.instance];
        const PosedSection *posed = sand_posed_section(binning->input->posed, instance, batch->section);
        const sand_Box bounds = posed ? posed->section.bounds : section->bounds;
        if (bins->list == &binning->input->packet->casters) {
            place_shadow(bins, binning->input->packet, bounds, placement);
        } else {
            place(bins, sand_screen_from_mesh(bins, instance), bounds, placement);
        }
        for (uint32_t row = placement->first_row; row < placement->end_row; row++) {
            for (uint32_t column = placement->first_column; column < placement->end_column; column++) {
                tallies[row * bins->columns + column]++;
            }
        }
    }
}

static void fill_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    const Binning *binning = context;
    const Bins *bins = binning->bins;
    uint32_t *tallies = chunk_tallies(binning, chunk);
    const uint32_t end = sand_chunk_start(binning->chunks, chunk + 1);
    for (uint32_t i = sand_chunk_start(binning->chunks, chunk); i < end; i++) {
        const Placement placement = binning->input->scratch->placements.items[i];
        for (uint32_t row = placement.first_row; row < placement.end_row; row++) {
            for (uint32_t column = placement.first_column; column < placement.end_column; column++) {
                bins->draws.items[tallies[row * bins->columns + column]++] = placement.draw;
            }
        }
    }
}

static sand_Status list_draws(const Bins *bins, const BinInput *input) {
    BinScratch *scratch = input->scratch;
    size_t count = 0;
    for (uint32_t i = 0; i < bins->list->batch_count; i++) {
        count += bins->list->batches[i].entries.count;
    }
    if (count > INT32_MAX) {
        return FAIL(SAND_ERROR_LIMIT, "frame: %zu parts of objects are too many for one view", count);
    }
    scratch->placements.count = 0;
    TRY(ARRAY_RESERVE(input->memory, &scratch->placements, count));
    for (uint32_t batch = 0; batch < bins->list->batch_count; batch++) {
        const Range entries = bins->list->batches[batch].entries;
        for (uint32_t i = entries.first; i < entries.first + entries.count; i++) {
            scratch->placements.items[scratch->placements.count++].draw =
                (Draw){input->packet->entries[i], batch & INT32_MAX, false};
        }
    }
    return SAND_OK;
}

// Turns the counts into where each chunk starts writing in each tile.
static sand_Status allot_draws(const Binning *binning) {
    Bins *bins = binning->bins;
    const uint32_t tile_count = bins->columns * bins->rows;
    uint64_t total = 0;
    for (uint32_t tile = 0; tile < tile_count; tile++) {
        bins->starts.items[tile] = (uint32_t)total;
        for (uint32_t chunk = 0; chunk < binning->chunks.chunk_count; chunk++) {
            uint32_t *tally = &chunk_tallies(binning, chunk)[tile];
            const uint32_t start = (uint32_t)total;
            total += *tally;
            *tally = start;
        }
    }
    if (total > UINT32_MAX) {
        return FAIL(SAND_ERROR_LIMIT, "frame: too many objects each cover too much of the picture");
    }
    bins->starts.items[tile_count] = (uint32_t)total;
    bins->draws.count = 0;
    return ARRAY_RESIZE(binning->input->memory, &bins->draws, (size_t)total);
}

sand_Status sand_bins_build(Bins *bins, const BinInput *input, const DrawList *list, uint32_t width,
                            uint32_t height, bool clip_near) {
    set_view(bins, list, width, height, clip_near);
    TRY(list_draws(bins, input));
    Binning binning = {bins, input, sand_chunks(input->scratch->placements.count)};
    const size_t tile_count = (size_t)bins->columns * bins->rows;
    input->scratch->tallies.count = 0;
    TRY(ARRAY_RESIZE_ZEROED(input->memory, &input->scratch->tallies, tile_count * binning.chunks.chunk_count));
    TRY(ARRAY_RESIZE(input->memory, &bins->starts, tile_count + 1));
    sand_run(input->jobs, count_chunk, &binning, binning.chunks.chunk_count);
    TRY(allot_draws(&binning));
    sand_run(input->jobs, fill_chunk, &binning, binning.chunks.chunk_count);
    return SAND_OK;
}

void sand_bins_free(Bins *bins, Memory *memory) {
    ARRAY_FREE(memory, &bins->draws);
    ARRAY_FREE(memory, &bins->starts);
}

void sand_bin_scratch_free(BinScratch *scratch, Memory *memory) {
    ARRAY_FREE(memory, &scratch->placements);
    ARRAY_FREE(memory, &scratch->tallies);
}
