#include "world/sight_grid.h"

#include "base/error.h"
#include "base/jobs.h"

#include <sandtable/world.h>

sand_Battlefield sand_default_battlefield(void) {
    return (sand_Battlefield){
        .min = {-64, -64}, .max = {64, 64}, .columns = 128, .rows = 128, .player_count = SAND_MAX_PLAYERS};
}

sand_Alliances sand_default_alliances(void) {
    return (sand_Alliances){0};
}

void sand_ally(sand_Alliances *alliances, uint32_t players) {
    for (uint32_t rest = players; alliances && rest != 0; rest &= rest - 1) {
        alliances->friends[__builtin_ctz(rest)] |= players;
        alliances->sight_from[__builtin_ctz(rest)] |= players;
    }
}

static bool spans_ground(float min, float max) {
    return min >= -SAND_MAX_COORDINATE && max - min >= 1e-6f && max <= SAND_MAX_COORDINATE;
}

sand_Status sand_check_battlefield(const sand_Battlefield *field) {
    REQUIRE(spans_ground(field->min.x, field->max.x) && spans_ground(field->min.y, field->max.y),
            "battlefield: max must be above min, and both within SAND_MAX_COORDINATE");
    if (field->columns - 1 >= SAND_MAX_GRID_SIZE || field->rows - 1 >= SAND_MAX_GRID_SIZE) {
        return FAIL(SAND_ERROR_GRID_SIZE, "battlefield: the grid is %ux%u, but each side must be from 1 to %d",
                    field->columns, field->rows, SAND_MAX_GRID_SIZE);
    }
    REQUIRE(field->player_count - 1 < SAND_MAX_PLAYERS, "battlefield: player_count must be from 1 to %d",
            SAND_MAX_PLAYERS);
    return SAND_OK;
}

void sand_sight_grid_reset(SightGrid *grid, const sand_Battlefield *field) {
    grid->field = *field;
    grid->all_players = UINT32_MAX >> (SAND_MAX_PLAYERS - field->player_count);
    grid->serial++;
    grid->visible.count = 0;
    grid->explored.count = 0;
}

sand_Status sand_sight_grid_admit(SightGrid *grid, Memory *memory, const sand_Sight *sight) {
    const sand_Battlefield *field = &grid->field;
    if (sight->columns != field->columns || sight->rows != field->rows) {
        return FAIL(SAND_ERROR_GRID_SIZE, "snapshot: the sight grid is %ux%u, but the battlefield's is %ux%u",
                    sight->columns, sight->rows, field->columns, field->rows);
    }
    REQUIRE(sight->visible && sight->explored, "snapshot: the sight grid's visible or explored cells are null");
    TRY(ARRAY_RESERVE_SNUG(memory, &grid->visible, (size_t)field->columns * field->rows));
    TRY(ARRAY_RESIZE(memory, &grid->row_serials, field->rows));
    return ARRAY_RESERVE_SNUG(memory, &grid->explored, (size_t)field->columns * field->rows);
}

typedef struct Commit {
    SightGrid *grid;
    const sand_Sight *sight;
    uint32_t sharers;                     // Players whose sight another has.
    uint32_t receivers[SAND_MAX_PLAYERS]; // Who has each one's.
    bool first;
} Commit;

static uint32_t share_sight(const Commit *commit, uint32_t players) {
    uint32_t shared = players;
    for (uint32_t rest = players & commit->sharers; rest != 0; rest &= rest - 1) {
        shared |= commit->receivers[__builtin_ctz(rest)];
    }
    return shared & commit->grid->all_players;
}

// Returns whether it has changed.
static bool commit_row(const Commit *commit, uint32_t row) {
    const size_t columns = commit->sight->columns;
    uint32_t *visible = &commit->grid->visible.items[row * columns];
    uint32_t *explored = &commit->grid->explored.items[row * columns];
    bool changes = false;
    for (size_t i = 0; i < columns; i++) {
        const uint32_t seeing = share_sight(commit, commit->sight->visible[row * columns + i]);
        const uint32_t knowing = seeing | share_sight(commit, commit->sight->explored[row * columns + i]);
        if (commit->first || seeing != visible[i] || knowing != explored[i]) {
            visible[i] = seeing;
            explored[i] = knowing;
            changes = true;
        }
    }
    return changes;
}

static void commit_rows(void *context, uint32_t chunk, uint32_t worker) {
    (void)worker;
    const Commit *commit = context;
    const Chunks chunks = sand_row_chunks(commit->sight->rows);
    for (uint32_t row = sand_chunk_start(chunks, chunk); row < sand_chunk_start(chunks, chunk + 1); row++) {
        if (commit_row(commit, row)) {
            commit->grid->row_serials.items[row] = commit->grid->serial;
        }
    }
}

void sand_sight_grid_commit(SightGrid *grid, const sand_Jobs *jobs, const sand_Sight *sight,
                            const sand_Alliances *alliances) {
    Commit commit = {.grid = grid, .sight = sight, .first = !sand_sight_grid_committed(grid)};
    grid->serial++;
    grid->visible.count = (size_t)sight->columns * sight->rows;
    grid->explored.count = grid->visible.count;
    for (uint32_t player = 0; player < grid->field.player_count; player++) {
        const uint32_t sharers = alliances->sight_from[player] & grid->all_players & ~(1u << player);
        commit.sharers |= sharers;
        for (uint32_t rest = sharers; rest != 0; rest &= rest - 1) {
            commit.receivers[__builtin_ctz(rest)] |= 1u << player;
        }
    }
    sand_run(jobs, commit_rows, &commit, sand_row_chunks(sight->rows).chunk_count);
}

// The cells from the one at `low` to the one at `high`, as far as they exist. NaN gives none.
typedef struct CellSpan {
    uint32_t first, end;
} CellSpan;

static CellSpan cell_span(float low, float high, uint32_t count) {
    if (!(high >= 0.0f && low < (float)count)) {
        return (CellSpan){0};
    }
    return (CellSpan){(uint32_t)float_max(low, 0.0f), (uint32_t)float_min(high, (float)(count - 1)) + 1};
}

static uint32_t players_within(const SightGrid *grid, const uint32_t *cells, Vec3 position, float radius) {
    const sand_Battlefield *field = &grid->field;
    const Vec2 density = sand_cells_per_metre(field);
    const Vec2 center = {(position.x - field->min.x) * density.x, (position.z - field->min.y) * density.y};
    const CellSpan rows = cell_span(center.y - radius * density.y, center.y + radius * density.y, field->rows);
    uint32_t players = 0;
    for (uint32_t row = rows.first; row < rows.end; row++) {
        const float gap = (float_clamp(center.y, (float)row, (float)(row + 1)) - center.y) / density.y;
        const float reach = sqrtf(float_max(radius * radius - gap * gap, 0.0f)) * density.x;
        const CellSpan columns = cell_span(center.x - reach, center.x + reach, field->columns);
        for (uint32_t column = columns.first; column < columns.end; column++) {
            players |= cells[row * field->columns + column];
        }
    }
    return players;
}

static uint32_t players_at(const SightGrid *grid, const uint32_t *cells, Vec3 position) {
    const sand_Battlefield *field = &grid->field;
    const Vec2 density = sand_cells_per_metre(field);
    const Vec2 place = {(position.x - field->min.x) * density.x, (position.z - field->min.y) * density.y};
    const bool inside =
        place.x >= 0.0f && place.x < (float)field->columns && place.y >= 0.0f && place.y < (float)field->rows;
    return inside ? cells[(uint32_t)place.y * field->columns + (uint32_t)place.x] : 0;
}

uint32_t sand_players_seeing(const SightGrid *grid, Vec3 position, float radius) {
    if (!sand_sight_grid_committed(grid)) {
        return 0;
    }
    return radius == 0.0f ? players_at(grid, grid->visible.items, position)
                          : players_within(grid, grid->visible.items, position, radius);
}

uint32_t sand_players_knowing(const SightGrid *grid, Vec3 position) {
    return sand_sight_grid_committed(grid) ? players_at(grid, grid->explored.items, position) : 0;
}
