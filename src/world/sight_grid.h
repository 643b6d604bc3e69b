// The battlefield, and the last sight grid that the host committed.
#pragma once

#include "base/jobs.h"
#include "base/maths.h"
#include "base/memory.h"

#include <sandtable/sight.h>

typedef struct SightGrid {
    sand_Battlefield field;
    uint32_t all_players;
    uint64_t serial; // Changes with each commit, and with the battlefield.
    bool outdated;   // The host has offered a newer one, which was refused.
    // Empty until the first commit. Each player's bit includes the sight that it shares.
    ARRAY(uint32_t) visible, explored;
    ARRAY(uint64_t) row_serials; // Of the commit that last changed each row.
} SightGrid;

static inline Chunks sand_row_chunks(uint32_t rows) {
    enum { ROWS_PER_CHUNK = 128 };
    return (Chunks){rows, divide_up(rows, ROWS_PER_CHUNK)};
}

sand_Status sand_check_battlefield(const sand_Battlefield *field);

static inline Vec2 sand_cells_per_metre(const sand_Battlefield *field) {
    return (Vec2){(float)field->columns / (field->max.x - field->min.x),
                  (float)field->rows / (field->max.y - field->min.y)};
}

// For points relative to `origin`: x and z times x and y, plus z and w, count cells from the centre of the first.
static inline Vec4 sand_cells_from(const sand_Battlefield *field, Vec3 origin) {
    const Vec2 density = sand_cells_per_metre(field);
    return (Vec4){density.x, density.y, (origin.x - field->min.x) * density.x - 0.5f,
                  (origin.z - field->min.y) * density.y - 0.5f};
}

static inline bool sand_sight_grid_committed(const SightGrid *grid) {
    return grid->visible.count > 0;
}

void sand_sight_grid_reset(SightGrid *grid, const sand_Battlefield *field);

// Checks `sight` and makes room for it, so that committing it cannot fail.
sand_Status sand_sight_grid_admit(SightGrid *grid, Memory *memory, const sand_Sight *sight);
void sand_sight_grid_commit(SightGrid *grid, const sand_Jobs *jobs, const sand_Sight *sight,
                            const sand_Alliances *alliances);

// The players who see, or have explored, any cell within `radius` of a position.
uint32_t sand_players_seeing(const SightGrid *grid, Vec3 position, float radius);
uint32_t sand_players_knowing(const SightGrid *grid, Vec3 position);
