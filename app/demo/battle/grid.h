// Finding what is near a place, in time that goes with what is found.
#pragma once

#include "support/list.h"
#include "support/plane.h"

typedef struct Spot {
    Vec2 place;
    uint32_t index; // The owner's.
    float radius;
} Spot;

// Spots are sorted by cell, so those in a run of cells along a row lie together.
typedef struct Grid {
    Vec2 half_size; // It is centred on the origin.
    uint32_t columns, rows;
    uint32_t *starts; // By cell, and one more.
    LIST(Spot) added, spots;
} Grid;

Grid create_grid(Vec2 half_size);
void free_grid(Grid *grid);

// Makes what has been pushed to `added` all that the grid holds.
void sort_grid(Grid *grid);

typedef struct Search {
    const Grid *grid;
    Vec2 center;
    float reach;
    uint32_t first_column, last_column, row, last_row;
    uint32_t next, end; // Spots.
} Search;

// For the spots whose places lie within `reach` of `center`.
Search search_grid(const Grid *grid, Vec2 center, float reach);

// Null after the last.
static inline const Spot *next_spot(Search *search) {
    const Grid *grid = search->grid;
    for (;;) {
        while (search->next < search->end) {
            const Spot *spot = &grid->spots.items[search->next++];
            if (is_within(spot->place, search->center, search->reach)) {
                return spot;
            }
        }
        if (search->row > search->last_row) {
            return NULL;
        }
        const uint32_t *starts = &grid->starts[search->row++ * grid->columns];
        search->next = starts[search->first_column];
        search->end = starts[search->last_column + 1];
    }
}
