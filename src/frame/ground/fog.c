#include "frame/ground/fog.h"

#include "base/error.h"
#include "base/jobs.h"

#include <SDL3/SDL_stdinc.h>

typedef struct Update {
    Fog *fog;
    const SightGrid *grid;
    int32_t viewer;
    bool eases;            // Otherwise it starts at its goal.
    int32_t moved;         // How far, of 255, the old easing has come.
    uint64_t known_serial; // The goals of rows that have not changed since this grid are right already.
} Update;

// How far, of 1, a cell can have moved by `time`. It counts ticks of a clock that has 255 to an easing, so that
// nothing is lost to rounding when a commit stores where the cells have got to.
static float eased(const Fog *fog, const sand_FogLook *look, double time) {
    if (time >= SAND_LATEST || time - fog->start_time >= look->ease_seconds) {
        return 1.0f;
    }
    const double rate = 255.0 / look->ease_seconds;
    return (float)fmin((floor(time * rate) - floor(fog->start_time * rate)) / 255.0, 1.0);
}

// The rows of the grid that the blur reads for one of the sheet: above, its own, and below.
typedef struct Band {
    uint32_t rows[3];
    const uint32_t *visible[3], *explored[3];
    int32_t viewer;
} Band;

static Band find_band(const Update *update, uint32_t row) {
    const Fog *fog = update->fog;
    Band band = {.rows = {row - (fog->blurred && row > 0), row, row + (fog->blurred && row + 1 < fog->rows)},
                 .viewer = update->viewer};
    for (int i = 0; i < 3; i++) {
        band.visible[i] = &update->grid->visible.items[(size_t)band.rows[i] * fog->columns];
        band.explored[i] = &update->grid->explored.items[(size_t)band.rows[i] * fog->columns];
    }
    return band;
}

// Visible in bit 0 and explored in bit 16, so that both can be summed at once.
static inline uint32_t cell_state(const Band *band, int row, uint32_t column) {
    return (band->visible[row][column] >> band->viewer & 1) | (band->explored[row][column] >> band->viewer & 1)
                                                                  << 16;
}

// A column of the blur, which weighs cells 1, 2, 1 each way.
static inline uint32_t column_sum(const Band *band, uint32_t column) {
    return cell_state(band, 0, column) + 2 * cell_state(band, 1, column) + cell_state(band, 2, column);
}

// From a count in each half, to two bytes side by side.
static uint32_t sixteenths_to_bytes(uint32_t sixteenths) {
    const uint32_t halves = (sixteenths * 255 + 0x80008) >> 4 & 0xff00ff;
    return (halves | halves >> 8) & 0xffff;
}

// Where one of a texel's two values has got to: see ease_sight() in shading/fog.h.
static uint32_t reached(uint32_t texel, uint32_t shift, int32_t moved) {
    const int32_t from = (int32_t)(texel >> shift & 255);
    const int32_t to = (int32_t)(texel >> (shift + 16) & 255);
    return (uint32_t)SDL_clamp(to, from - moved, from + moved) << shift;
}

static uint32_t ease_texel(uint32_t texel, int32_t moved) {
    return texel >> 16 == (texel & 0xffff) ? texel >> 16 : reached(texel, 0, moved) | reached(texel, 8, moved);
}

static FogRow update_row(Update update, uint32_t row, Band band) {
    const uint32_t columns = update.fog->columns;
    const bool blurred = update.fog->blurred;
    uint32_t *texels = &update.fog->texels.items[(size_t)row * (columns + 1)];
    uint32_t here = column_sum(&band, 0);
    uint32_t left = here;
    uint32_t gaps = 0;
    for (uint32_t column = 0; column < columns; column++) {
        const uint32_t right = column + 1 < columns ? column_sum(&band, column + 1) : here;
        const uint32_t goal = sixteenths_to_bytes(blurred ? left + 2 * here + right : 4 * here);
        const uint32_t start = update.eases ? ease_texel(texels[column], update.moved) : goal;
        texels[column] = start | goal << 16;
        gaps |= start ^ goal;
        left = here;
        here = right;
    }
    return gaps != 0 ? FOG_ROW_EASING : FOG_ROW_AT_REST;
}

static void update_rows(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    const Update *update = context;
    uint8_t *states = update->fog->row_states.items;
    const Chunks chunks = sand_row_chunks(update->fog->rows);
    for (uint32_t row = sand_chunk_start(chunks, chunk); row < sand_chunk_start(chunks, chunk + 1); row++) {
        const Band band = find_band(update, row);
        bool stale = !update->eases || states[row] == FOG_ROW_EASING;
        for (int i = 0; i < 3; i++) {
            stale |= update->grid->row_serials.items[band.rows[i]] > update->known_serial;
        }
        states[row] = (uint8_t)(stale ? update_row(*update, row, band) : FOG_ROW_UNTOUCHED);
    }
}

static Range touched_rows(const Fog *fog) {
    Range touched = {0};
    for (uint32_t row = 0; row < fog->rows; row++) {
        if (fog->row_states.items[row] != FOG_ROW_UNTOUCHED) {
            touched.first = touched.count > 0 ? touched.first : row;
            touched.count = row + 1 - touched.first;
        }
    }
    return touched;
}

// Blank is unexplored, which is all that there is before the first grid.
static sand_Status start_blank(Fog *fog, const World *world) {
    const bool committed = sand_sight_grid_committed(&world->grid);
    fog->columns = committed ? world->grid.field.columns : 1;
    fog->rows = committed ? world->grid.field.rows : 1;
    fog->texels.count = 0;
    TRY(ARRAY_RESIZE_ZEROED(world->memory, &fog->row_states, fog->rows));
    // The spare column and row complete the last cells' blocks of four.
    return ARRAY_RESIZE_GRID(world->memory, &fog->texels, (size_t)(fog->columns + 1) * (fog->rows + 1));
}

sand_Status sand_fog_follow(Fog *fog, const World *world, const sand_FogLook *look, int32_t viewer, double time,
                            uint64_t *serials) {
    const SightGrid *grid = &world->grid;
    const bool resized = fog->columns != grid->field.columns || fog->rows != grid->field.rows;
    if (time < fog->last_time || (resized && sand_sight_grid_committed(grid))) {
        sand_fog_forget(fog);
    }
    if (fog->grid_serial != grid->serial || fog->blurred != look->blur) {
        // Easing starts at the last frame, so it never stalls, however far the host's clock lags behind its ticks.
        Update update = {fog,
                         grid,
                         viewer,
                         fog->grid_serial != 0,
                         (int32_t)(255.0f * eased(fog, look, fog->last_time) + 0.5f),
                         fog->blurred == look->blur ? fog->grid_serial : 0};
        if (!update.eases) {
            TRY(start_blank(fog, world));
        }
        fog->start_time = update.eases ? fog->last_time : -SAND_LATEST;
        fog->blurred = look->blur;
        if (sand_sight_grid_committed(grid)) {
            sand_run(world->jobs, update_rows, &update, sand_row_chunks(fog->rows).chunk_count);
        }
        fog->grid_serial = grid->serial;
        fog->earlier_serial = update.eases && sand_sight_grid_committed(grid) ? fog->serial : 0;
        fog->changed_rows = fog->earlier_serial != 0 ? touched_rows(fog) : (Range){0};
        fog->serial = ++*serials;
    }
    fog->last_time = time;
    return SAND_OK;
}

void sand_fog_describe(const Fog *fog, const World *world, const sand_FogLook *look, Vec3 origin,
                       FramePacket *packet) {
    const float thinning = look->fade_distance > 0.0f ? 1.0f / look->fade_distance : 0.0f;
    packet->fog = (Sheet){.serial = fog->serial,
                          .width = fog->columns + 1,
                          .height = fog->rows + 1,
                          .texels = fog->texels.items,
                          .earlier_serial = fog->earlier_serial,
                          .changed_rows = fog->changed_rows};
    packet->constants.fog = (FogConstants){
        .to_cells = sand_cells_from(&world->grid.field, origin),
        .last_cell_eased_on = {(float)(fog->columns - 1), (float)(fog->rows - 1), eased(fog, look, fog->last_time),
                               1.0f},
        .look = {look->explored_brightness, look->explored_saturation, thinning,
                 (origin.y - look->fade_height) * thinning},
    };
}

bool sand_fog_is_unexplored(const Fog *fog, const World *world, Vec3 position) {
    const sand_Battlefield *field = &world->grid.field;
    const Vec2 density = sand_cells_per_metre(field);
    const float column = floorf((position.x - field->min.x) * density.x);
    const float row = floorf((position.z - field->min.y) * density.y);
    if (!float_within(column, 0.0f, (float)(fog->columns - 1)) ||
        !float_within(row, 0.0f, (float)(fog->rows - 1))) {
        return true;
    }
    return fog->texels.items[(size_t)row * (fog->columns + 1) + (size_t)column] >> 24 == 0;
}
