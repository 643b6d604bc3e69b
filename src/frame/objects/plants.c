#include "frame/objects/plants.h"

// Metres sideways for each metre of height, at the most.
#define FULL_LEAN 0.25f

PlantRule sand_plant_rule(const sand_Wind *wind, double time, const Lens *lens, const sand_Quality *quality) {
    PlantRule rule = {lens, *wind, time, quality->lod ? exp2f(-quality->lod_bias) : INFINITY, quality->sway_size};
    const float length = hypotf(wind->direction.x, wind->direction.y);
    rule.wind.direction = (Vec2){wind->direction.x / length, wind->direction.y / length};
    return rule;
}

// Within a tenth of the sine, and as smooth. Doubles keep it steady late in a game and far from the origin.
static float wave(double turns) {
    const float x = (float)(turns - floor(turns)) - 0.5f;
    return 8.0f * x * (2.0f * fabsf(x) - 1.0f);
}

// From 0 to 1. Its fronts meander, and swell and fade as they travel.
static float gust(const PlantRule *rule, double x, double z) {
    const sand_Wind *wind = &rule->wind;
    const double along =
        (x * wind->direction.x + z * wind->direction.y - wind->gust_speed * rule->time) / wind->gust_size;
    const double across = (z * wind->direction.x - x * wind->direction.y) / wind->gust_size;
    const float front = 0.5f + 0.5f * wave(along + 0.2f * wave(0.61 * across + 0.17 * along));
    return front * front * (0.75f + 0.25f * wave(0.37 * along - 0.29 * across));
}

// Of length 1 at the most. Each plant is pushed downwind, and rocks in a time of its own.
static Vec2 lean(const PlantRule *rule, double x, double z) {
    const float push = float_mix(1.0f, gust(rule, x, z), rule->wind.gustiness);
    const float forward = push * (0.72f + 0.25f * wave(0.53 * rule->time + 0.31 * x + 0.43 * z));
    const float sideways = push * 0.2f * wave(0.37 * rule->time - 0.47 * x + 0.23 * z);
    const Vec2 way = rule->wind.direction;
    return (Vec2){forward * way.x - sideways * way.y, forward * way.y + sideways * way.x};
}

// Rises smoothly from 0, where a sphere is `size` pixels across, to 1 at twice that.
static float share_above(const PlantRule *rule, Vec3 center, float radius, float size) {
    if (size == 0.0f) {
        return 1.0f;
    }
    const float pixels = 2.0f * radius * rule->size_scale / sand_lens_pixel_size(rule->lens, vec3_length(center));
    const float t = float_clamp(pixels / size - 1.0f, 0.0f, 1.0f);
    return t * t * (3.0f - 2.0f * t);
}

static float most_lean(const PlantRule *rule, const Object *object, Vec3 center, float radius) {
    return FULL_LEAN / 255.0f * (float)object->sway * rule->wind.strength *
           share_above(rule, center, radius, rule->sway_size);
}

bool sand_plant_sways(const PlantRule *rule, const Object *object, Vec3 center, float radius) {
    return object->sway != 0 && most_lean(rule, object, center, radius) > 0.0f;
}

static Vec3 root_of(const Affine *transform) {
    return affine_apply(transform, (Vec3){0});
}

float sand_plant_radius(const PlantRule *rule, const Object *object, const Affine *transform, Vec3 center,
                        float radius, float posed_radius) {
    const float presence = share_above(rule, center, radius, object->vanish_size);
    const Vec3 stem = vec3_sub(center, root_of(transform));
    const float shrunk = (1.0f - presence) * vec3_length(stem) + presence * posed_radius;
    return presence > 0.0f ? shrunk + most_lean(rule, object, center, radius) * (fabsf(stem.y) + posed_radius)
                           : 0.0f;
}

Affine sand_plant_transform(const PlantRule *rule, const Object *object, Affine transform, Vec3 center,
                            float radius) {
    const Vec3 root = root_of(&transform);
    const float presence = share_above(rule, center, radius, object->vanish_size);
    for (int i = 0; i < 3; i++) {
        transform.rows[i] = vec4_from(vec3_scale(vec4_xyz(transform.rows[i]), presence), transform.rows[i].w);
    }
    const float most = most_lean(rule, object, center, radius);
    if (most > 0.0f) {
        const Vec2 way = lean(rule, (double)rule->lens->eye.x + root.x, (double)rule->lens->eye.z + root.z);
        const Vec4 height = vec4_from(vec4_xyz(transform.rows[1]), 0.0f);
        transform.rows[0] = vec4_add_scaled(transform.rows[0], height, most * way.x);
        transform.rows[2] = vec4_add_scaled(transform.rows[2], height, most * way.y);
    }
    return transform;
}
