// Choosing targets, aiming, firing and falling.
#include "demo/battle/rules.h"

enum { TICKS_PER_LOOK = 8 };

#define AIM_RATE 2.4f        // Radians a second.
#define SPLINTER_REACH 24.0f // Metres from a shell that bursts on the ground, within which a tree catches fire.
#define SIEGE_BIAS 0.4f      // Buildings seem this near to a weapon with a blast.
#define TIDE_SECONDS 110.0f  // The luck of war goes to and fro in this time,
#define TIDE_STRENGTH 0.45f  // and changes damage by up to this share.

bool is_in_range(const Unit *unit, const Unit *target, float share_of_range) {
    return is_within(unit->place, target->place, share_of_range * BREEDS[unit->kind].weapon.range);
}

// One of the nearest, so that a squad spreads its fire.
static int32_t pick_target(const Battle *battle, const Unit *unit) {
    const Weapon *weapon = &BREEDS[unit->kind].weapon;
    const uint32_t luck = luck_of(battle, index_of(battle, unit));
    int32_t best = NOBODY;
    float least = INFINITY;
    Search search = search_grid(&battle->grids[1 - unit->team], unit->place, weapon->range);
    for (const Spot *spot; (spot = next_spot(&search));) {
        const bool besieged = weapon->blast > 0 && is_building(battle->units.items[spot->index].kind);
        const float distance = distance_between(spot->place, unit->place) * (besieged ? SIEGE_BIAS : 1) *
                               random_between(luck, spot->index, 1, 1.5f);
        if (distance < least) {
            least = distance;
            best = (int32_t)spot->index;
        }
    }
    return best;
}

void hurt(Battle *battle, Unit *unit, float damage) {
    if (!is_alive(unit)) {
        return;
    }
    unit->crippled_at = unit->health >= 0.5f ? battle->tick : unit->crippled_at;
    unit->health = fmaxf(unit->health - damage / BREEDS[unit->kind].hit_points, 0);
    if (!is_alive(unit)) {
        unit->died_at = battle->tick;
        unit->speed = 0;
        announce(battle, EVENT_FELL, unit);
        if (unit->kind == POWER_PLANT) {
            contaminate(battle, unit->place, 11);
        }
    }
}

static float tide(const Battle *battle, const Unit *unit) {
    const float phase = 2 * SDL_PI_F * (float)battle->tick * TICK_SECONDS / TIDE_SECONDS + unit->place.y / 45;
    return 1 + TIDE_STRENGTH * team_direction(unit->team) * sinf(phase);
}

static void land_shot(Battle *battle, const Unit *unit) {
    const Weapon *weapon = &BREEDS[unit->kind].weapon;
    const float damage = weapon->damage * tide(battle, unit);
    announce(battle, EVENT_LANDED, unit);
    if (unit->victim != NOBODY) {
        hurt(battle, &battle->units.items[unit->victim], damage);
    }
    if (weapon->blast > 0) {
        Search search = search_grid(&battle->grids[1 - unit->team], unit->impact, weapon->blast);
        for (const Spot *spot; (spot = next_spot(&search));) {
            hurt(battle, &battle->units.items[spot->index], damage / 2);
        }
        ignite_near(battle, unit->impact, unit->victim == NOBODY ? SPLINTER_REACH : weapon->blast);
        dig_crater(battle, unit);
    }
}

// A quarter of all shots go wide.
static void fire(Battle *battle, Unit *unit, const Unit *target) {
    const Weapon *weapon = &BREEDS[unit->kind].weapon;
    const uint32_t luck = luck_of(battle, index_of(battle, unit));
    const bool misses = weapon->shot_speed > 0 && luck % 4 == 0;
    const float miss =
        misses ? BREEDS[target->kind].radius + random_between(luck, 0, 0.5f, 1.5f + weapon->blast) : 0;
    const float distance = distance_between(unit->place, target->place);
    const float flight = weapon->shot_speed > 0 ? distance / weapon->shot_speed : 0;
    const Vec2 near_side = moved_by(target->place, direction_of(unit->aim), -0.6f * BREEDS[target->kind].radius);
    unit->impact = moved_by(near_side, direction_of(random_between(luck, 1, 0, 2 * SDL_PI_F)), miss);
    unit->victim = misses ? NOBODY : unit->target;
    unit->shots++;
    unit->fired_at = battle->tick;
    unit->lands_at = battle->tick + 1 + (int32_t)(flight * TICKS_PER_SECOND);
    unit->ready_at =
        battle->tick + (int32_t)(weapon->reload * random_between(luck, 2, 0.8f, 1.2f) * TICKS_PER_SECOND);
    announce(battle, EVENT_FIRED, unit);
}

// Null if it has none that it can hit.
static const Unit *keep_target(const Battle *battle, Unit *unit) {
    if (unit->target != NOBODY) {
        const Unit *target = &battle->units.items[unit->target];
        if (is_alive(target) && is_in_range(unit, target, 1)) {
            return target;
        }
    }
    if (unit->duty != DUTY_ATTACK) {
        unit->target =
            is_turn_of(battle, index_of(battle, unit), TICKS_PER_LOOK) ? pick_target(battle, unit) : NOBODY;
    }
    return NULL;
}

void fight(Battle *battle, Unit *unit) {
    if (unit->lands_at == battle->tick) {
        land_shot(battle, unit);
    }
    if (!is_alive(unit) || unit->built < 1 || BREEDS[unit->kind].weapon.range == 0) {
        return;
    }
    const Unit *target = keep_target(battle, unit);
    const bool is_wary = target || battle->tick - unit->ready_at < TICKS_PER_SECOND;
    unit->readiness = clamp(unit->readiness + (is_wary ? 2.0f : -1.0f) * TICK_SECONDS, 0, 1);
    if (!target) {
        unit->aim = is_wary ? unit->aim : turned_towards(unit->aim, unit->heading, AIM_RATE * TICK_SECONDS);
        return;
    }
    const float wanted = bearing(unit->place, target->place);
    unit->aim = turned_towards(unit->aim, wanted, AIM_RATE * TICK_SECONDS);
    if (battle->tick >= unit->ready_at && battle->tick > unit->lands_at &&
        fabsf(turn_between(unit->aim, wanted)) < DEGREE) {
        fire(battle, unit, target);
    }
}
