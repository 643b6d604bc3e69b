#include "frame/fog.h"

#include "base/error.h"
#include "base/jobs.h"

#include <SDL3/SDL_stdinc.h>

enum { ROWS_PER_TASK = 128 };

typedef struct Update {
    Fog *fog;
    const SightGrid *grid;
    int32_t viewer;
    bool eases;    // Otherwise it starts at its goal.
    int32_t moved; // How far, of 255, the old easing has come.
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

// Visible in bit 0 and explored in bit 16, so that both can be summed at once.
static uint32_t cell_state(const Update *update, size_t cell) {
    return (update->grid->visible.items[cell] >> update->viewer & 1) |
           (update->grid->explored.items[cell] >> update->viewer & 1) << 16;
}

// A column of the blur, which weighs cells 1, 2, 1 each way.
static uint32_t column_sum(const Update *update, uint32_t column, uint32_t row) {
    const Fog *fog = update->fog;
    const size_t cell = (size_t)row * fog->columns + column;
    if (!fog->blurred) {
        return 4 * cell_state(update, cell);
    }
    return cell_state(update, row > 0 ? cell - fog->columns : cell) + 2 * cell_state(update, cell) +
           cell_state(update, row + 1 < fog->rows ? cell + fog->columns : cell);
}

static uint32_t sixteenths_to_byte(uint32_t sixteenths) {
    return (sixteenths * 255 + 8) / 16;
}

// Where one of a texel's two values has got to: see ease_sight() in shading/fog.h.
static uint32_t reached(uint32_t texel, uint32_t shift, int32_t moved) {
    const int32_t from = (int32_t)(texel >> shift & 255);
    const int32_t to = (int32_t)(texel >> (shift + 16) & 255);
    return (uint32_t)SDL_clamp(to, from - moved, from + moved) << shift;
}

static void update_row(const Update *update, uint32_t row) {
    const Fog *fog = update->fog;
    uint32_t *texels = &fog->texels.items[(size_t)row * (fog->columns + 1)];
    uint32_t here = column_sum(update, 0, row);
    uint32_t left = here;
    for (uint32_t column = 0; column < fog->columns; column++) {
        const uint32_t right = column + 1 < fog->columns ? column_sum(update, column + 1, row) : here;
        const uint32_t sum = fog->blurred ? left + 2 * here + right : 4 * here;
        const uint32_t goal = sixteenths_to_byte(sum & 0xffff) | sixteenths_to_byte(sum >> 16) << 8;
        const uint32_t start =
            update->eases ? reached(texels[column], 0, update->moved) | reached(texels[column], 8, update->moved)
                          : goal;
        texels[column] = start | goal << 16;
        left = here;
        here = right;
    }
}

static void update_rows(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    const Update *update = context;
    for (uint32_t row = index * ROWS_PER_TASK; row < (index + 1) * ROWS_PER_TASK && row < update->fog->rows;
         row++) {
        update_row(update, row);
    }
}

// Blank is unexplored, which is all that there is before the first grid.
static sand_Status start_blank(Fog *fog, const World *world) {
    const bool committed = sand_sight_grid_committed(&world->grid);
    fog->columns = committed ? world->grid.field.columns : 1;
    fog->rows = committed ? world->grid.field.rows : 1;
    fog->texels.count = 0;
    // The spare column and row complete the last cells' blocks of four.
    return ARRAY_RESIZE_ZEROED(world->memory, &fog->texels, (size_t)(fog->columns + 1) * (fog->rows + 1));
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
        Update update = {fog, grid, viewer, fog->grid_serial != 0,
                         (int32_t)(255.0f * eased(fog, look, fog->last_time) + 0.5f)};
        if (!update.eases) {
            TRY(start_blank(fog, world));
        }
        fog->start_time = update.eases ? fog->last_time : -SAND_LATEST;
        fog->blurred = look->blur;
        if (sand_sight_grid_committed(grid)) {
            sand_run(world->jobs, update_rows, &update, divide_up(fog->rows, ROWS_PER_TASK));
        }
        fog->grid_serial = grid->serial;
        fog->serial = ++*serials;
    }
    fog->last_time = time;
    return SAND_OK;
}

void sand_fog_describe(const Fog *fog, const World *world, const sand_FogLook *look, Vec3 origin,
                       FramePacket *packet) {
    const float thinning = look->fade_distance > 0.0f ? 1.0f / look->fade_distance : 0.0f;
    packet->fog = (Sheet){
        .serial = fog->serial, .width = fog->columns + 1, .height = fog->rows + 1, .texels = fog->texels.items};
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
