// Places on the ground: a Vec2 holds x and z. Angles are radians of yaw, from +Z towards +X.
#pragma once

#include "support/vectors.h"

static inline Vec2 on_ground(Vec3 position) {
    return (Vec2){position.x, position.z};
}

static inline Vec2 offset_between(Vec2 from, Vec2 to) {
    return (Vec2){to.x - from.x, to.y - from.y};
}

static inline Vec2 moved_by(Vec2 place, Vec2 offset, float times) {
    return (Vec2){place.x + offset.x * times, place.y + offset.y * times};
}

static inline float distance_squared(Vec2 a, Vec2 b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static inline float distance_between(Vec2 a, Vec2 b) {
    return sqrtf(distance_squared(a, b));
}

static inline bool is_within(Vec2 a, Vec2 b, float reach) {
    return distance_squared(a, b) <= reach * reach;
}

static inline Vec2 direction_of(float yaw) {
    return (Vec2){sinf(yaw), cosf(yaw)};
}

static inline float bearing(Vec2 from, Vec2 to) {
    return atan2f(to.x - from.x, to.y - from.y);
}

// By the shorter way round.
static inline float turn_between(float from, float to) {
    const float turns = (to - from) / (2 * SDL_PI_F);
    return 2 * SDL_PI_F * (turns - rintf(turns));
}

static inline float turned_towards(float from, float to, float most) {
    return from + clamp(turn_between(from, to), -most, most);
}
