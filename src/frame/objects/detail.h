// Choosing an object's level of detail.
#pragma once

#include "frame/lens.h"

#include <sandtable/renderer.h>

// The level of an object that was not in the frame before.
enum { NO_LEVEL = 0xff };

// One mesh's thresholds, in this frame's terms. Each mode has a measure of remoteness, which rises as an object
// recedes: metres for levels by distance, and otherwise the size of a pixel in the mesh's own units.
typedef struct DetailRule {
    sand_LodMode mode;
    uint32_t last_level;
    float hysteresis;
    float limits[SAND_MAX_LEVELS]; // The remoteness from which each level is used.
} DetailRule;

DetailRule sand_detail_rule(const Mesh *mesh, const Lens *lens, const sand_Quality *quality);

// `center` and `radius` are of the object's bounding sphere, and `scale` is its largest.
static inline uint32_t sand_choose_level(const DetailRule *rule, const Lens *lens, Vec3 center, float radius,
                                         float scale, uint32_t before) {
    float remoteness = vec3_length(center);
    if (rule->mode != SAND_LOD_BY_DISTANCE) {
        // A generated level's error must not show even at the mesh's nearest point.
        const float distance = rule->mode == SAND_LOD_GENERATE ? float_max(remoteness - radius, 0.0f) : remoteness;
        remoteness = sand_lens_pixel_size(lens, distance) / scale;
    }
    const float slack = before == NO_LEVEL ? 0.0f : rule->hysteresis * remoteness;
    uint32_t level = before <= rule->last_level ? before : 0;
    while (level < rule->last_level && remoteness - slack >= rule->limits[level + 1]) {
        level++;
    }
    while (level > 0 && remoteness + slack < rule->limits[level]) {
        level--;
    }
    return level;
}
