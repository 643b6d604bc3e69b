// The level of detail of animation. Smaller objects keep to fewer poses, which more of them then share.
#pragma once

#include "frame/objects/detail.h"
#include "world/motion.h"
#include "world/sight_filter.h"

typedef enum Pace { PACE_FULL, PACE_30_HZ, PACE_15_HZ, PACE_FROZEN } Pace;

// An object's pace is remembered above its level, in the same byte.
enum { PACE_SHIFT = 4, LEVEL_MASK = (1 << PACE_SHIFT) - 1 };

// Paces are chosen as levels are, for a mesh whose diameter is 1.
DetailRule sand_pace_rule(const sand_Quality *quality);

// A sighted object's motion in this frame, with nothing in it that does not change the pose.
Motion sand_paced_motion(const Skeleton *skeleton, const Sighting *sighting, float blend, Pace pace);

static inline bool sand_sighting_is_dented(const Sighting *sighting) {
    const Object *object = sighting->object;
    return (object->wear.damage != 0 || (sighting->next && sighting->next->wear.damage != 0)) &&
           object->kind != SAND_KIND_GROUND;
}

typedef struct Dents {
    uint8_t damage, seed; // Both 0 for none.
} Dents;

// Small objects keep to a few kinds of dents, so that a battered army still shares its poses. Frozen ones have
// none.
Dents sand_paced_dents(const Sighting *sighting, float blend, Pace pace);

// How far from its centre the object can reach, at any pace; 0 if it stays as its mesh is stored.
static inline float sand_sighting_reach(const Skeleton *skeleton, const Sighting *sighting) {
    const Motion *from = &sighting->object->motion;
    const Motion *to = sighting->next ? &sighting->next->motion : from;
    if (from->fade > 0 || to->fade > 0) {
        return skeleton->reach;
    }
    const bool still = from->clips[PLAYING] == REST_CLIP && skeleton->control_count == 0;
    return still && skeleton->stored_at_rest ? 0.0f : skeleton->clips.items[from->clips[PLAYING]].reach;
}
