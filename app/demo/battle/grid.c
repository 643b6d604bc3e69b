#include "demo/battle/grid.h"

#define CELL 5.0f // Metres.

Grid create_grid(Vec2 half_size) {
    Grid grid = {.half_size = half_size,
                 .columns = (uint32_t)(2 * half_size.x / CELL) + 1,
                 .rows = (uint32_t)(2 * half_size.y / CELL) + 1};
    grid.starts = allocate(grid.columns * grid.rows + 1, sizeof *grid.starts);
    return grid;
}

void free_grid(Grid *grid) {
    SDL_free(grid->starts);
    SDL_free(grid->added.items);
    SDL_free(grid->spots.items);
}

static uint32_t column_of(const Grid *grid, float x) {
    return (uint32_t)clamp((x + grid->half_size.x) / CELL, 0, (float)(grid->columns - 1));
}

static uint32_t row_of(const Grid *grid, float z) {
    return (uint32_t)clamp((z + grid->half_size.y) / CELL, 0, (float)(grid->rows - 1));
}

static uint32_t *start_at(const Grid *grid, Vec2 place) {
    return &grid->starts[row_of(grid, place.y) * grid->columns + column_of(grid, place.x)];
}

// A counting sort. Each cell is filled from its end, which leaves its start.
void sort_grid(Grid *grid) {
    const uint32_t cells = grid->columns * grid->rows;
    SDL_memset(grid->starts, 0, (cells + 1) * sizeof *grid->starts);
    grid->spots.count = 0;
    for (uint32_t i = 0; i < grid->added.count; i++) {
        ++*start_at(grid, grid->added.items[i].place);
        LIST_PUSH(&grid->spots, (Spot){0});
    }
    for (uint32_t cell = 0; cell < cells; cell++) {
        grid->starts[cell + 1] += grid->starts[cell];
    }
    for (uint32_t i = 0; i < grid->added.count; i++) {
        grid->spots.items[--*start_at(grid, grid->added.items[i].place)] = grid->added.items[i];
    }
    grid->added.count = 0;
}

Search search_grid(const Grid *grid, Vec2 center, float reach) {
    return (Search){.grid = grid,
                    .center = center,
                    .reach = reach,
                    .first_column = column_of(grid, center.x - reach),
                    .last_column = column_of(grid, center.x + reach),
                    .row = row_of(grid, center.y - reach),
                    .last_row = row_of(grid, center.y + reach)};
}
