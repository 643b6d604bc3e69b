// What the player tells soldiers to do. One that is given an order leaves its squad for the rest of its life.
#include "demo/battle/rules.h"

#define CLOSE_IN 0.85f // An attacker stops at this share of its range.

static Unit *recruit(Battle *battle, uint32_t team, uint32_t index) {
    Unit *unit = index < battle->soldier_count ? &battle->units.items[index] : NULL;
    return unit && unit->team == team && is_alive(unit) ? unit : NULL;
}

static void give_order(Unit *unit, Duty duty, Vec2 goal, uint32_t route) {
    unit->duty = duty;
    unit->goal = goal;
    unit->route = route;
    unit->stalled = 0;
}

// The group keeps its shape, drawn together until it only just has room.
uint32_t order_move(Battle *battle, uint32_t team, const uint32_t *units, uint32_t count, Vec2 goal) {
    uint32_t obeying = 0;
    Vec2 middle = {0};
    float room = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Unit *unit = recruit(battle, team, units[i]);
        if (unit) {
            middle = moved_by(middle, offset_between(middle, unit->place), 1 / (float)++obeying);
            room += powf(BREEDS[unit->kind].radius + 0.3f, 2);
        }
    }
    if (obeying == 0) {
        return 0;
    }
    float spread = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Unit *unit = recruit(battle, team, units[i]);
        spread += unit ? distance_squared(unit->place, middle) / (float)obeying : 0;
    }
    const float shrink = sqrtf(room / fmaxf(spread, room));
    const Vec2 center = nearest_open(battle, goal);
    const uint32_t route = plan_route(battle, team, center);
    for (uint32_t i = 0; i < count; i++) {
        Unit *unit = recruit(battle, team, units[i]);
        if (unit) {
            const Vec2 place = moved_by(center, offset_between(middle, unit->place), shrink);
            give_order(unit, DUTY_MOVE, nearest_open(battle, place), route);
        }
    }
    return obeying;
}

uint32_t order_attack(Battle *battle, uint32_t team, const uint32_t *units, uint32_t count, uint32_t target) {
    const Unit *enemy = &battle->units.items[target];
    const uint32_t obeying = enemy->team == team ? 0 : order_move(battle, team, units, count, enemy->place);
    for (uint32_t i = 0; i < count && obeying > 0; i++) {
        Unit *unit = recruit(battle, team, units[i]);
        if (unit && is_alive(enemy)) {
            unit->duty = DUTY_ATTACK;
            unit->target = (int32_t)target;
        }
    }
    return obeying;
}

void obey(Battle *battle, Unit *unit) {
    if (unit->duty == DUTY_MOVE && has_arrived(unit)) {
        give_order(unit, DUTY_HOLD, unit->place, 0);
    } else if (unit->duty == DUTY_ATTACK) {
        const Unit *target = &battle->units.items[unit->target];
        if (is_alive(target)) {
            unit->goal = is_in_range(unit, target, CLOSE_IN) ? unit->place : target->place;
        } else {
            give_order(unit, DUTY_HOLD, unit->place, 0);
        }
    }
}
