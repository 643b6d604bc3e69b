// From a motion to where the joints are, by the interpolation rules of glTF 2.0.
#include "assets/animation/skeleton.h"
#include "base/rotation.h"

// One clip at one time.
typedef struct Sampler {
    const Skeleton *skeleton;
    uint32_t clip;
    float time;
    uint32_t key; // Of the last track. Most have the same times, so it usually serves the next too.
} Sampler;

static Sampler make_sampler(const Skeleton *skeleton, const Motion *motion, int playback) {
    return (Sampler){skeleton, motion->clips[playback], sand_clip_time(skeleton, motion, playback), 0};
}

// The last key that is not after the time, which lies before the last of all.
static uint32_t find_key(Sampler *sampler, const float *times, uint32_t count) {
    uint32_t key = sampler->key;
    if (key + 1 >= count || times[key] > sampler->time || times[key + 1] <= sampler->time) {
        for (key = 0; count > 1; count -= count / 2) {
            key += times[key + count / 2] <= sampler->time ? count / 2 : 0;
        }
    }
    sampler->key = key;
    return key;
}

// Hermite's.
static Vec4 spline(const Skeleton *skeleton, const Track *track, uint32_t key, float span, float t) {
    const float rise = t * t * (3.0f - 2.0f * t);
    const float weights[4] = {1.0f - rise, span * t * (1.0f - t) * (1.0f - t), span * t * t * (t - 1.0f), rise};
    Vec4 sum = {0};
    for (uint32_t i = 0; i < 4; i++) {
        sum = vec4_add_scaled(sum, sand_track_value(skeleton, track, 3 * key + 1 + i), weights[i]);
    }
    return sum;
}

static Vec4 blend(Vec4 a, Vec4 b, float t, sand_Property property) {
    return property == SAND_PROPERTY_ROTATION ? quat_vector(quat_slerp(a, b, t))
                                              : vec4_add_scaled(vec4_scale(a, 1.0f - t), b, t);
}

static Vec4 sample_keys(Sampler *sampler, const Track *track, sand_Property property) {
    const Skeleton *skeleton = sampler->skeleton;
    const float *times = &skeleton->keys.items[track->times];
    const uint32_t last = track->key_count - 1;
    const bool cubic = track->interpolation == SAND_KEYS_CUBIC;
    if (sampler->time < times[0] || sampler->time >= times[last]) {
        const uint32_t key = sampler->time < times[0] ? 0 : last;
        return sand_track_value(skeleton, track, cubic ? 3 * key + 1 : key);
    }
    const uint32_t key = find_key(sampler, times, track->key_count);
    const float span = times[key + 1] - times[key];
    const float t = (sampler->time - times[key]) / span;
    if (cubic) {
        return spline(skeleton, track, key, span, t);
    }
    const Vec4 value = sand_track_value(skeleton, track, key);
    return track->interpolation == SAND_KEYS_STEP
               ? value
               : blend(value, sand_track_value(skeleton, track, key + 1), t, property);
}

static inline Vec4 sample(Sampler *sampler, size_t target, sand_Property property) {
    const Track *track = sand_find_track(sampler->skeleton, sampler->clip, target, property);
    if (track->key_count == 0) {
        return sand_rest_value(sampler->skeleton, target, property);
    }
    const Vec4 value = sample_keys(sampler, track, property);
    const bool off_sphere = property == SAND_PROPERTY_ROTATION && track->interpolation == SAND_KEYS_CUBIC;
    return off_sphere ? quat_vector(quat_normalize(value)) : value;
}

typedef struct Mixer {
    Sampler playing, leaving;
    float fade;
} Mixer;

static Mixer make_mixer(const Skeleton *skeleton, const Motion *motion) {
    return (Mixer){make_sampler(skeleton, motion, PLAYING), make_sampler(skeleton, motion, LEAVING),
                   (float)motion->fade / FULL_FADE};
}

static inline Vec4 mix_clips(Mixer *mixer, size_t target, sand_Property property) {
    const Vec4 value = sample(&mixer->playing, target, property);
    return mixer->fade > 0.0f ? blend(value, sample(&mixer->leaving, target, property), mixer->fade, property)
                              : value;
}

static void apply_control(const Control *control, uint16_t value, Local *local) {
    if (control->slides) {
        local->position = vec3_add_scaled(local->position, control->axis, (float)value / FULL_SLIDE);
    } else {
        const float half_angle = (float)value * (PI / FULL_TURN);
        const Quat turn = quat_normalize(vec4_from(vec3_scale(control->axis, sinf(half_angle)), cosf(half_angle)));
        local->rotation = quat_multiply(turn, local->rotation);
    }
}

static Affine pose_joint(Mixer *mixer, const Motion *motion, size_t joint) {
    const Skeleton *skeleton = mixer->playing.skeleton;
    const Vec4 rotation = mix_clips(mixer, joint, SAND_PROPERTY_ROTATION);
    Local local = {.rotation = {rotation.x, rotation.y, rotation.z, rotation.w}};
    local.position = vec4_xyz(mix_clips(mixer, joint, SAND_PROPERTY_POSITION));
    local.scale = vec4_xyz(mix_clips(mixer, joint, SAND_PROPERTY_SCALE));
    for (uint32_t i = 0; i < skeleton->control_count; i++) {
        if (skeleton->controls[i].joint == (int32_t)joint) {
            apply_control(&skeleton->controls[i], motion->controls[i], &local);
        }
    }
    return affine_compose(local.position, local.rotation, local.scale);
}

void sand_pose_joints(const Skeleton *skeleton, const Motion *motion, bool all, Affine *to_mesh) {
    Mixer mixer = make_mixer(skeleton, motion);
    for (size_t i = 0; i < skeleton->joints.count; i++) {
        const Joint *joint = &skeleton->joints.items[i];
        if (all || joint->bears_bone) {
            const Affine local = pose_joint(&mixer, motion, i);
            to_mesh[i] = joint->parent == SAND_NO_JOINT ? local : affine_multiply(&to_mesh[joint->parent], &local);
        }
    }
}

void sand_pose_palette(const Skeleton *skeleton, const Motion *motion, Bone *palette) {
    Bone *bones = palette + skeleton->morph_weights.count;
    Mixer mixer = make_mixer(skeleton, motion);
    for (size_t i = 0; i < skeleton->morph_weights.count; i++) {
        *(bones - 1 - i) = (Bone){.row_x = mix_clips(&mixer, i, SAND_PROPERTY_WEIGHT)};
    }
    Affine to_mesh[SAND_MAX_JOINTS];
    sand_pose_joints(skeleton, motion, false, to_mesh);
    bones[0] = STILL_BONE; // Morphs need no joints.
    for (size_t i = 0; i < skeleton->joints.count; i++) {
        const Joint *joint = &skeleton->joints.items[i];
        if (joint->bone >= 0) {
            const Affine bone = affine_multiply(&to_mesh[i], &joint->inverse_bind);
            bones[joint->bone] = (Bone){bone.rows[0], bone.rows[1], bone.rows[2]};
        }
    }
}
