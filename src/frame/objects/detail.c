#include "frame/objects/detail.h"

static float level_limit(const Mesh *mesh, float threshold, const Lens *lens, const sand_Quality *quality) {
    switch (mesh->lod_mode) {
    case SAND_LOD_GENERATE:
        return threshold / quality->lod_error;
    case SAND_LOD_BY_SCREEN_SIZE:
        return 2.0f * mesh->radius / (threshold * (float)lens->height);
    default:
        return threshold;
    }
}

DetailRule sand_detail_rule(const Mesh *mesh, const Lens *lens, const sand_Quality *quality) {
    DetailRule rule = {
        .mode = mesh->lod_mode,
        .last_level = quality->lod ? mesh->level_count - 1 : 0,
        .hysteresis = quality->lod_hysteresis,
    };
    const float bias = exp2f(-quality->lod_bias);
    for (uint32_t level = 1; level <= rule.last_level; level++) {
        rule.limits[level] = bias * level_limit(mesh, mesh->levels[level].threshold, lens, quality);
    }
    return rule;
}
