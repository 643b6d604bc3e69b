// Ways round the lake and the woods, for orders. One flood from the goal serves all who were given the order.
#include "demo/battle/rules.h"

enum { UNREACHED = UINT16_MAX, LOOK_AHEAD = 4 };

#define DIRECT_REACH 30.0f // Metres within which a unit looks for a straight way.

static bool is_clear_between(const Battle *battle, Vec2 from, Vec2 to) {
    const uint32_t steps = 1 + (uint32_t)(2 * distance_between(from, to) / battle->land->cell);
    for (uint32_t step = 1; step <= steps; step++) {
        if (!is_open(battle, moved_by(from, offset_between(from, to), (float)step / (float)steps))) {
            return false;
        }
    }
    return true;
}

// The roads are open, so the search ends.
Vec2 nearest_open(const Battle *battle, Vec2 place) {
    const Vec2 half = battle->land->half_field;
    const Vec2 middle = {clamp(place.x, -half.x, half.x), clamp(place.y, -half.y, half.y)};
    Vec2 tried = place;
    for (uint32_t i = 0; !is_open(battle, tried); i++) {
        tried = spiral_point(middle, i);
    }
    return tried;
}

// The first four share a side with it. The map's rim is never open, so nothing is reached by wrapping round it.
static uint32_t neighbour(const Land *land, uint32_t sample, uint32_t which) {
    const uint32_t row = land->columns;
    const uint32_t offsets[] = {1, -1u, row, -row, row + 1, row - 1, 1 - row, -1u - row};
    return SDL_min(sample + offsets[which], land->columns * land->rows - 1);
}

uint32_t plan_route(Battle *battle, uint32_t team, Vec2 goal) {
    const Land *land = battle->land;
    const uint32_t samples = land->columns * land->rows;
    const uint32_t order = ++battle->teams[team].orders;
    Route *route = &battle->teams[team].routes[order % ROUTES_PER_TEAM];
    *route = (Route){order, route->steps ? route->steps : allocate(samples, sizeof *route->steps)};
    SDL_memset(route->steps, 0xFF, samples * sizeof *route->steps);

    uint32_t *queue = allocate(samples, sizeof *queue);
    queue[0] = land_sample(land, goal.x, goal.y);
    route->steps[queue[0]] = 0;
    for (uint32_t head = 0, tail = 1; head < tail; head++) {
        for (uint32_t which = 0; which < 4; which++) {
            const uint32_t next = neighbour(land, queue[head], which);
            if (battle->open[next] && route->steps[next] == UNREACHED) {
                route->steps[next] = (uint16_t)(route->steps[queue[head]] + 1);
                queue[tail++] = next;
            }
        }
    }
    SDL_free(queue);
    return order;
}

static uint32_t downhill(const Land *land, const Route *route, uint32_t sample) {
    uint32_t best = sample;
    for (uint32_t which = 0; which < 8; which++) {
        const uint32_t next = neighbour(land, sample, which);
        best = route->steps[next] < route->steps[best] ? next : best;
    }
    return best;
}

// A unit whose route has gone to a later order heads straight on, and feels its way.
Vec2 next_waypoint(const Battle *battle, const Unit *unit) {
    const Route *route = &battle->teams[unit->team].routes[unit->route % ROUTES_PER_TEAM];
    if (unit->route == 0 || route->order != unit->route) {
        return unit->goal;
    }
    if (is_within(unit->place, unit->goal, DIRECT_REACH) && is_clear_between(battle, unit->place, unit->goal)) {
        return unit->goal;
    }
    uint32_t sample = land_sample(battle->land, unit->place.x, unit->place.y);
    for (int step = 0; step < LOOK_AHEAD; step++) {
        sample = downhill(battle->land, route, sample);
    }
    const bool has_ended = route->steps[sample] == 0 || route->steps[sample] == UNREACHED;
    return has_ended ? unit->goal : on_ground(sample_position(battle->land, sample));
}
