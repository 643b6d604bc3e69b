// An object's wear on its way from one snapshot to the next, and what that does to its size and its glow.
#pragma once

#include "world/object.h"

// As in sand_Object.
typedef struct Condition {
    float damage, burn, growth, depletion;
} Condition;

static inline Condition sand_wear_between(Wear from, Wear to, float blend) {
    return (Condition){float_mix(from.damage, to.damage, blend) / 255.0f,
                       float_mix(from.burn, to.burn, blend) / 255.0f,
                       1.0f - float_mix(from.ungrown, to.ungrown, blend) / 255.0f,
                       float_mix(from.depletion, to.depletion, blend) / 255.0f};
}

// What multiplies an object's scale. A spent crystal leaves a stump, and a burnt plant loses its girth.
static inline Vec3 sand_condition_scale(Condition condition) {
    const float charred = float_max(2.0f * condition.burn - 1.0f, 0.0f);
    const float girth = condition.growth * (1.0f - 0.4f * condition.depletion) * (1.0f - 0.5f * charred);
    return (Vec3){girth, condition.growth * (1.0f - 0.75f * condition.depletion) * (1.0f - 0.1f * charred), girth};
}

// What multiplies its material's emission.
static inline float sand_condition_glow(Condition condition) {
    return condition.growth * (1.0f - condition.depletion);
}
