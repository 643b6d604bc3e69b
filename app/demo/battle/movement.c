// Driving towards a goal, round whatever is in the way.
#include "demo/battle/rules.h"

// Metres.
#define ARRIVED 0.25f
#define WIDEST_UNIT BREEDS[SIEGE_TANK].radius

#define VEER (30 * DEGREE)
#define PUSH_SPEED 2.5f  // The fastest that a crowd moves a unit, in metres a second.
#define VERGE_SPEED 1.2f // Likewise for each side of a hull that overhangs.

enum { VEERS = 5, TICKS_TO_SETTLE = TICKS_PER_SECOND, TICKS_TO_TURN_BACK = 6 * TICKS_PER_SECOND };

static bool can_drive(const Battle *battle, const Unit *unit, float heading) {
    const Vec2 ahead = direction_of(heading);
    const float radius = BREEDS[unit->kind].radius;
    return is_open(battle, moved_by(unit->place, ahead, 0.5f)) &&
           is_open(battle, moved_by(unit->place, ahead, 0.5f * radius + 0.6f)) &&
           is_open(battle, moved_by(unit->place, ahead, radius + 0.9f));
}

// It keeps to one side of an obstacle, so that it follows the edge rather than dithering in a bay.
static float find_way(const Battle *battle, Unit *unit, float wanted) {
    if (can_drive(battle, unit, wanted)) {
        return wanted;
    }
    const float side = unit->veers_left ? VEER : -VEER;
    for (int veer = 1; veer <= VEERS; veer++) {
        if (can_drive(battle, unit, wanted + (float)veer * side)) {
            return wanted + (float)veer * side;
        }
        if (veer == 1 && unit->stalled == 0 && can_drive(battle, unit, wanted - side)) {
            unit->veers_left = !unit->veers_left;
            return wanted - side;
        }
    }
    return wanted + SDL_PI_F;
}

// Away from those that it overlaps. The smaller of two gives way the more.
static Vec2 crowd_push(Battle *battle, const Unit *unit) {
    const float radius = BREEDS[unit->kind].radius;
    Vec2 push = {0};
    for (uint32_t team = 0; team < TEAM_COUNT; team++) {
        Search search = search_grid(&battle->grids[team], unit->place, radius + WIDEST_UNIT);
        for (const Spot *spot; (spot = next_spot(&search));) {
            Unit *other = &battle->units.items[spot->index];
            if (!is_within(spot->place, unit->place, radius + spot->radius) || other == unit) {
                continue;
            }
            const float distance = distance_between(spot->place, unit->place);
            const float share = spot->radius * spot->radius / (radius * radius + spot->radius * spot->radius);
            const Vec2 away = distance > 0.01f ? offset_between(spot->place, unit->place)
                                               : moved_by((Vec2){0}, direction_of((float)spot->index), 0.01f);
            push = moved_by(push, away, share * (radius + spot->radius - distance) / fmaxf(distance, 0.01f));
            other->jostled = true;
        }
    }
    const float most = (PUSH_SPEED + BREEDS[unit->kind].speed) * TICK_SECONDS;
    return moved_by((Vec2){0}, push, most / fmaxf(distance_between(push, (Vec2){0}), most));
}

// Manners give way where they would keep it from its goal.
static bool squeezes_through(const Unit *unit) {
    return unit->kind == HARVESTER || (unit->stalled > 0 && unit->duty != DUTY_MARCH);
}

// Only a unit's middle must be on open ground, so a hull is eased off the buildings and trees that it overhangs.
static Vec2 verge_push(const Battle *battle, const Unit *unit) {
    static const Vec2 WAYS[] = {{1, 0},  {0.5f, 0.866f},   {-0.5f, 0.866f},
                                {-1, 0}, {-0.5f, -0.866f}, {0.5f, -0.866f}};
    const float overhang = BREEDS[unit->kind].radius - BUILDING_MARGIN / 2;
    Vec2 push = {0};
    for (size_t i = 0; i < SDL_arraysize(WAYS) && !is_infantry(unit->kind) && !squeezes_through(unit); i++) {
        if (!is_open(battle, moved_by(unit->place, WAYS[i], overhang))) {
            push = moved_by(push, WAYS[i], -VERGE_SPEED * TICK_SECONDS);
        }
    }
    return push;
}

// A unit that is stopped along one axis slides along the other.
static void take_step(const Battle *battle, Unit *unit, Vec2 step) {
    const Vec2 tries[] = {step, {step.x, 0}, {0, step.y}};
    for (size_t i = 0; i < SDL_arraysize(tries); i++) {
        const Vec2 place = moved_by(unit->place, tries[i], 1);
        if (is_open(battle, place)) {
            unit->place = place;
            return;
        }
    }
}

// It eases off as it presses into something ahead, rather than driving through it.
static float throttle(const Unit *unit, Vec2 push) {
    const Vec2 ahead = direction_of(unit->heading);
    return mix(1, squeezes_through(unit) ? 1 : 0.35f, smoothstep(0, 0.1f, -push.x * ahead.x - push.y * ahead.y));
}

static Vec2 drive(const Battle *battle, Unit *unit, float distance, Vec2 push) {
    const Breed *breed = &BREEDS[unit->kind];
    const float straight = bearing(unit->place, next_waypoint(battle, unit));
    const float wanted = distance > breed->radius + 1 ? find_way(battle, unit, straight) : straight;
    unit->heading = turned_towards(unit->heading, wanted, breed->turn_rate * TICK_SECONDS);
    const float alignment = smoothstep(1.2f, 0.2f, fabsf(turn_between(unit->heading, wanted)));
    const float speed = alignment * throttle(unit, push) * fminf(breed->speed, 0.5f + 2 * distance);
    return moved_by((Vec2){0}, direction_of(unit->heading), speed * TICK_SECONDS);
}

static void note_progress(Unit *unit, float gained) {
    if (gained < 0.1f * BREEDS[unit->kind].speed * TICK_SECONDS) {
        unit->stalled++;
        unit->veers_left ^= unit->stalled % TICKS_TO_TURN_BACK == 0;
    } else if (unit->stalled > 0) {
        unit->stalled--;
    }
}

// Where its goal is taken, near enough will do.
bool has_arrived(const Unit *unit) {
    const float radius = BREEDS[unit->kind].radius;
    return is_within(unit->place, unit->goal,
                     unit->stalled >= TICKS_TO_SETTLE ? 2 * radius + 2 : ARRIVED + 0.2f * radius);
}

void move_unit(Battle *battle, Unit *unit) {
    const Breed *breed = &BREEDS[unit->kind];
    const Vec2 before = unit->place;
    const float distance = distance_between(before, unit->goal);
    const bool driving = !has_arrived(unit);
    if (driving || unit->jostled) {
        const Vec2 push =
            unit->kind == SPY ? (Vec2){0} : moved_by(crowd_push(battle, unit), verge_push(battle, unit), 1);
        unit->jostled = !is_within(push, (Vec2){0}, 0.01f);
        take_step(battle, unit, moved_by(driving ? drive(battle, unit, distance, push) : (Vec2){0}, push, 1));
    }
    if (driving) {
        note_progress(unit, distance - distance_between(unit->place, unit->goal));
    } else if (is_infantry(unit->kind) || unit->duty == DUTY_MINE) {
        unit->heading = turned_towards(unit->heading, unit->aim, breed->turn_rate * TICK_SECONDS);
    }
    const float moved = distance_between(before, unit->place);
    unit->travelled += moved;
    unit->speed = moved / TICK_SECONDS;
    unit->pace = moved > 0 || unit->pace > 0.01f ? mix(unit->pace, fminf(unit->speed / breed->speed, 1), 0.4f) : 0;
}
