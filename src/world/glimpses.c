#include "world/glimpses.h"

sand_Status sand_glimpses_reserve(Glimpses *glimpses, const World *world) {
    const sand_Battlefield *field = &world->grid.field;
    return ARRAY_RESERVE(world->memory, glimpses, ((size_t)field->columns + field->rows) / 2 + WAKE_STEPS);
}

// A path's way through the grid along one axis, in cells.
typedef struct Crossing {
    double start, span;
    int32_t cell, step, count;
    double next, pace; // The share at which it enters the next cell, and that it takes to cross one.
} Crossing;

// Narrows `shares` to where it is within the grid.
static Crossing begin_crossing(float from, float to, float corner, float density, uint32_t count, Glimpse *shares) {
    Crossing crossing = {
        .start = (from - corner) * density, .span = (to - from) * density, .count = (int32_t)count};
    if (crossing.span != 0.0) {
        const double enter = ((crossing.span > 0.0 ? 0 : count) - crossing.start) / crossing.span;
        crossing.pace = 1.0 / fabs(crossing.span);
        const double leave = enter + count * crossing.pace;
        *shares = (Glimpse){enter > shares->from ? enter : shares->from, leave < shares->to ? leave : shares->to};
    } else if (crossing.start < 0.0 || crossing.start >= count) {
        *shares = (Glimpse){1.0, 0.0};
    }
    return crossing;
}

static void enter_grid(Crossing *crossing, double share) {
    const int32_t cell = (int32_t)(crossing->start + share * crossing->span);
    crossing->cell = cell < crossing->count ? cell : crossing->count - 1;
    crossing->step = crossing->span > 0.0 ? 1 : -1;
    crossing->next = crossing->span != 0.0
                         ? (crossing->cell + (crossing->step > 0) - crossing->start) / crossing->span
                         : INFINITY;
}

// It joins the last one, if that ends where it begins.
static void add_glimpse(Glimpses *glimpses, Glimpse glimpse) {
    if (glimpses->count > 0 && glimpses->items[glimpses->count - 1].to >= glimpse.from) {
        glimpses->items[glimpses->count - 1].to = glimpse.to;
    } else {
        glimpses->items[glimpses->count++] = glimpse;
    }
}

// Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray Tracing". An arc changes only heights.
static void walk_cells(Glimpses *glimpses, const SightGrid *grid, int32_t viewer, const sand_Cue *cue) {
    const sand_Battlefield *field = &grid->field;
    const Vec2 density = sand_cells_per_metre(field);
    Glimpse shares = {0.0, 1.0};
    Crossing x = begin_crossing(cue->position.x, cue->target.x, field->min.x, density.x, field->columns, &shares);
    Crossing z = begin_crossing(cue->position.z, cue->target.z, field->min.y, density.y, field->rows, &shares);
    if (shares.from >= shares.to) {
        return;
    }
    enter_grid(&x, shares.from);
    enter_grid(&z, shares.from);
    for (double from = shares.from;
         from < shares.to && x.cell >= 0 && x.cell < x.count && z.cell >= 0 && z.cell < z.count;) {
        Crossing *first = x.next < z.next ? &x : &z;
        if (grid->visible.items[(size_t)z.cell * field->columns + (size_t)x.cell] >> viewer & 1) {
            add_glimpse(glimpses,
                        (Glimpse){from > 0.0 ? from : -INFINITY, first->next < 1.0 ? first->next : INFINITY});
        }
        from = first->next;
        first->cell += first->step;
        first->next += first->pace;
    }
}

void sand_glimpse_path(Glimpses *glimpses, const Sighted *sighted, const World *world, const sand_Cue *cue) {
    glimpses->count = 0;
    if (sighted->viewer < 0 || cue->shown_to >> sighted->viewer & 1) {
        add_glimpse(glimpses, (Glimpse){-INFINITY, INFINITY});
    } else if (sand_sight_grid_committed(&world->grid)) {
        walk_cells(glimpses, &world->grid, sighted->viewer, cue);
    }
}

void sand_glimpse_route(Glimpses *glimpses, const Route *route, double start) {
    glimpses->count = 0;
    for (uint32_t i = route->count; i-- > 0;) {
        if (sand_route_step(route, i)) {
            add_glimpse(glimpses, (Glimpse){i + 1 < route->count ? sand_route_time(route, i) - start : -INFINITY,
                                            i > 0 ? sand_route_time(route, i - 1) - start : INFINITY});
        }
    }
}
