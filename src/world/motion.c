#include "world/motion.h"

#include "base/color.h"

#include <sandtable/world.h>

sand_Animation sand_default_animation(void) {
    const sand_Playback at_rest = {.clip = SAND_NO_CLIP, .loops = true};
    return (sand_Animation){.playing = at_rest, .leaving = at_rest};
}

static bool has_clip(const Skeleton *skeleton, int32_t clip) {
    return clip == SAND_NO_CLIP || (clip >= 0 && (skeleton->stands_in || (size_t)clip + 1 < skeleton->clips.count));
}

const char *sand_animation_fault(const Skeleton *skeleton, const sand_Animation *animation) {
    if (!has_clip(skeleton, animation->playing.clip) || !has_clip(skeleton, animation->leaving.clip)) {
        return "its animation has a clip that its mesh does not";
    }
    float sum = fabsf(animation->playing.time) + fabsf(animation->leaving.time) + fabsf(animation->fade);
    for (int i = 0; i < SAND_MAX_CONTROLS; i++) {
        sum += fabsf(animation->controls[i]);
    }
    return sum <= SAND_MAX_COORDINATE ? NULL : "a time, fade or control of its animation is not finite, or is huge";
}

static uint16_t pack_control(const Control *control, float value) {
    return control->slides ? (uint16_t)lrintf(float_clamp(value, 0.0f, 1.0f) * FULL_SLIDE)
                           : (uint16_t)llrint(value * (FULL_TURN / 360.0));
}

Motion sand_motion_pack(const Skeleton *skeleton, const sand_Animation *animation) {
    if (!skeleton->moves) {
        return (Motion){0};
    }
    Motion motion = {
        .times = {animation->playing.time, animation->leaving.time},
        .clips = {(uint8_t)(animation->playing.clip + 1), (uint8_t)(animation->leaving.clip + 1)},
        .fade = (uint8_t)unit_to_byte(animation->fade),
        .once = (uint8_t)(!animation->playing.loops << PLAYING | !animation->leaving.loops << LEAVING),
    };
    for (uint32_t i = 0; i < skeleton->control_count; i++) {
        motion.controls[i] = pack_control(&skeleton->controls[i], animation->controls[i]);
    }
    return motion;
}

static sand_Playback unpack_playback(const Motion *motion, int playback) {
    return (sand_Playback){motion->clips[playback] - 1, motion->times[playback], motion_loops(motion, playback)};
}

sand_Animation sand_motion_unpack(const Skeleton *skeleton, const Motion *motion) {
    sand_Animation animation = {.playing = unpack_playback(motion, PLAYING),
                                .leaving = unpack_playback(motion, LEAVING),
                                .fade = (float)motion->fade / FULL_FADE};
    for (uint32_t i = 0; i < skeleton->control_count; i++) {
        const float unit = skeleton->controls[i].slides ? 1.0f / FULL_SLIDE : 360.0f / FULL_TURN;
        animation.controls[i] = (float)motion->controls[i] * unit;
    }
    return animation;
}

static float time_between(const Skeleton *skeleton, const Motion *from, const Motion *to, int playback,
                          float blend) {
    const float duration = skeleton->clips.items[from->clips[playback]].duration;
    float step = to->times[playback] - from->times[playback];
    if (from->clips[playback] != to->clips[playback] || duration == 0.0f) {
        step = 0.0f;
    } else if (step < -0.5f * duration) { // The host has wrapped the time, or has started the clip again.
        step = motion_loops(from, playback) ? step - duration * floorf(step / duration) : 0.0f;
    }
    return from->times[playback] + step * blend;
}

// `from` in the terms of `to`, where that fades out the clip that it plays.
static Motion start_of_fade(const Motion *from, const Motion *to) {
    Motion start = *to;
    memcpy(start.controls, from->controls, sizeof start.controls);
    start.times[LEAVING] = from->times[PLAYING];
    start.fade = FULL_FADE;
    if (from->clips[LEAVING] == to->clips[PLAYING] && from->fade > 0) { // It turns back halfway through a fade.
        start.times[PLAYING] = from->times[LEAVING];
        start.fade = FULL_FADE - from->fade;
    }
    return start;
}

// Any other change of clip comes with the later snapshot, as a change of mesh does.
Motion sand_motion_between(const Skeleton *skeleton, const Motion *from, const Motion *to, float blend) {
    const bool starts_fade =
        from->clips[PLAYING] != to->clips[PLAYING] && from->clips[PLAYING] == to->clips[LEAVING] && to->fade > 0;
    const Motion start = starts_fade ? start_of_fade(from, to) : *from;
    Motion motion = start;
    motion.times[PLAYING] = time_between(skeleton, &start, to, PLAYING, blend);
    if (start.fade == 0) {
        motion.clips[LEAVING] = to->clips[LEAVING];
        motion.times[LEAVING] = to->times[LEAVING];
        motion.once = (uint8_t)((start.once & 1 << PLAYING) | (to->once & 1 << LEAVING));
    } else {
        motion.times[LEAVING] = time_between(skeleton, &start, to, LEAVING, blend);
    }
    if (start.clips[PLAYING] == to->clips[PLAYING]) {
        motion.fade = (uint8_t)lrintf(float_mix(start.fade, to->fade, blend));
    }
    for (uint32_t i = 0; i < skeleton->control_count; i++) {
        const int32_t step = to->controls[i] - start.controls[i];
        const int32_t way = skeleton->controls[i].slides ? step : (int16_t)step;
        motion.controls[i] = (uint16_t)(start.controls[i] + (int32_t)((float)way * blend));
    }
    return motion;
}
