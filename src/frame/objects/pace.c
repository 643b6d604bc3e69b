#include "frame/objects/pace.h"

#include "base/color.h"

DetailRule sand_pace_rule(const sand_Quality *quality) {
    const float smooth = exp2f(-quality->lod_bias) / float_max(quality->smooth_size, 1e-9f);
    const float frozen = exp2f(-quality->lod_bias) / float_max(quality->frozen_size, 1e-9f);
    return (DetailRule){
        .mode = SAND_LOD_BY_SCREEN_SIZE,
        .last_level = quality->lod && quality->smooth_size > 0.0f ? PACE_FROZEN : PACE_FULL,
        .hysteresis = quality->lod_hysteresis,
        .limits = {[PACE_30_HZ] = smooth, [PACE_15_HZ] = float_min(4.0f * smooth, frozen), [PACE_FROZEN] = frozen},
    };
}

// What a pace rounds to. The steps of fades and controls are powers of two.
typedef struct Steps {
    float rate;
    uint32_t fade, control;
} Steps;

static const Steps STEPS[] = {
    [PACE_FULL] = {0, 1, 1},
    [PACE_30_HZ] = {30, 16, FULL_TURN / 256},
    [PACE_15_HZ] = {15, 64, FULL_TURN / 64},
    [PACE_FROZEN] = {0, 256, FULL_TURN / 16},
};

static uint32_t round_to(uint32_t value, uint32_t step) {
    return (value + step / 2) & ~(step - 1);
}

// A frozen loop stays at its start. A clip that ends is at the nearer end, so that the fallen lie down.
static float paced_time(const Skeleton *skeleton, const Motion *motion, int playback, Pace pace) {
    const float duration = skeleton->clips.items[motion->clips[playback]].duration;
    if (pace == PACE_FROZEN) {
        return !motion_loops(motion, playback) && motion->times[playback] > 0.5f * duration ? duration : 0.0f;
    }
    const float time = sand_clip_time(skeleton, motion, playback) + 0.0f;
    const float rate = STEPS[pace].rate;
    return pace == PACE_FULL || time == duration ? time : floorf(time * rate + 0.001f) / rate;
}

Dents sand_paced_dents(const Sighting *sighting, float blend, Pace pace) {
    if (pace == PACE_FROZEN || !sand_sighting_is_dented(sighting)) {
        return (Dents){0};
    }
    const bool small = pace == PACE_15_HZ;
    const uint32_t exact = unit_to_byte(sand_sighting_condition(sighting, blend).damage);
    const uint8_t damage = (uint8_t)(small ? (exact + 42) / 85 * 85 : exact);
    return (Dents){damage, (uint8_t)(damage == 0 ? 0 : sighting->object->seed & (small ? 1 : 255))};
}

Motion sand_paced_motion(const Skeleton *skeleton, const Sighting *sighting, float blend, Pace pace) {
    Motion exact = sighting->object->motion;
    if (sighting->next && blend > 0.0f) {
        exact = sand_motion_between(skeleton, &exact, &sighting->next->motion, blend);
    }
    const uint32_t fade = round_to(exact.fade, STEPS[pace].fade);
    const int chief = fade >= FULL_FADE ? LEAVING : PLAYING;
    Motion motion = {.times = {paced_time(skeleton, &exact, chief, pace)},
                     .clips = {exact.clips[chief]},
                     .once = 1 << PLAYING | 1 << LEAVING};
    if (fade > 0 && fade < FULL_FADE) {
        motion.times[LEAVING] = paced_time(skeleton, &exact, LEAVING, pace);
        motion.clips[LEAVING] = exact.clips[LEAVING];
        motion.fade = (uint8_t)fade;
    }
    for (uint32_t i = 0; i < skeleton->control_count; i++) {
        const uint32_t value = round_to(exact.controls[i], STEPS[pace].control);
        motion.controls[i] = (uint16_t)(skeleton->controls[i].slides && value > FULL_SLIDE ? FULL_SLIDE : value);
    }
    return motion;
}
