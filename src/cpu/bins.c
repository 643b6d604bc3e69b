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

static uint32_t *chunk_tallies(const Binning *binning, uint32_t chunk) {
    return &binning->input->scratch->tallies.items[(size_t)chunk * binning->bins->columns * binning->bins->rows];
}

static void count_chunk(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    const Binning *binning = context;
    const uint32_t columns = binning->bins->columns;
    Placement *placements = binning->input->scratch->placements.items;
    uint32_t *tallies = chunk_tallies(binning, chunk);
    const uint32_t start = sand_chunk_start(binning->chunks, chunk);
    const uint32_t end = sand_chunk_start(binning->chunks, chunk + 1);
    binning->input->place(binning->bins, binning->input, &placements[start], end - start);
    for (uint32_t i = start; i < end; i++) {
        const TileRect tiles = placements[i].tiles;
        for (uint32_t row = tiles.first_row; row < tiles.end_row; row++) {
            for (uint32_t column = tiles.first_column; column < tiles.end_column; column++) {
                tallies[row * columns + column]++;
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
        for (uint32_t row = placement.tiles.first_row; row < placement.tiles.end_row; row++) {
            for (uint32_t column = placement.tiles.first_column; column < placement.tiles.end_column; column++) {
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
