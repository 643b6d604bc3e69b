// A mesh's joints and clips, in the form that poses are found from.
#pragma once

#include "assets/animation/motion.h"
#include "base/memory.h"
#include "shading/records.h"

// Relative to the parent.
typedef struct Local {
    Vec3 position;
    Quat rotation;
    Vec3 scale;
} Local;

typedef struct Joint {
    int32_t parent;
    int32_t bone;    // Its place in a palette, or -1 if no vertex follows it.
    bool bears_bone; // It or a descendant has one.
    bool fixed;      // No clip or control moves it, and its vertices are stored where it has them.
    uint32_t name;   // In Skeleton.names.
    Local rest;
    Affine inverse_bind;
} Joint;

// A sand_Track. Its times and values are in Skeleton.keys.
typedef struct Track {
    uint32_t key_count; // 0 stays at rest.
    uint32_t times, values;
    sand_Interpolation interpolation;
} Track;

typedef struct Clip {
    uint32_t name;
    float duration;
    float reach; // No vertex ever gets further from the centre of the mesh's bounds, whatever the controls.
    float start_stray, end_stray; // From the impostor's pose, as a level's error.
} Clip;

typedef struct Control {
    int32_t joint;
    bool slides;
    Vec3 axis;   // In the space of the joint's parent; of unit length unless it slides.
    float stray; // As in Clip, at its furthest.
} Control;

enum { REST_CLIP = 0, JOINT_PROPERTIES = SAND_PROPERTY_WEIGHT };

// Zeroed is that of a mesh with no joints and no morphs.
typedef struct Skeleton {
    ARRAY(Joint) joints;
    ARRAY(float) morph_weights; // At rest.
    ARRAY(Clip) clips;          // REST_CLIP, and then the host's.
    ARRAY(Track) tracks;        // For each clip, one for every property of every joint and one for every morph.
    ARRAY(float) keys;
    ARRAY(char) names;
    Control controls[SAND_MAX_CONTROLS];
    uint32_t control_count;

    bool moves;          // Its vertices can be anywhere but where they are stored.
    bool stands_in;      // For a mesh that has not been loaded, so it takes any clip.
    bool stored_at_rest; // So at rest they need no palette.
    uint32_t bone_count; // 1 at the least, if it moves.
    // A vertex's offsets for morph n lie (n + 1) times this after it in the table.
    uint32_t morph_stride;
    float clip_reach; // The greatest of the clips'.
    float reach;      // As in Clip, for any blend of clips.
} Skeleton;

// In skeleton.c. `desc` need not have been checked. After a failure, the skeleton can still be freed.
sand_Status sand_skeleton_build(Skeleton *skeleton, Memory *memory, const sand_SkeletonDesc *desc);
void sand_skeleton_free(Skeleton *skeleton, Memory *memory);
sand_Status sand_skeleton_add_name(Skeleton *skeleton, Memory *memory, const char *name, uint32_t *place);

// These give -1 if there is none. Clips count as the host counts them.
int32_t sand_skeleton_find_joint(const Skeleton *skeleton, const char *name);
int32_t sand_skeleton_find_clip(const Skeleton *skeleton, const char *name);

// In clips.c.
sand_Status sand_clips_bake(Skeleton *skeleton, Memory *memory, const sand_SkeletonDesc *desc);

// In posing.c. From each joint's space to the mesh's; unless `all`, only for those that bear a bone.
void sand_pose_joints(const Skeleton *skeleton, const Motion *motion, bool all, Affine *to_mesh);

// Writes sand_palette_size() bones.
void sand_pose_palette(const Skeleton *skeleton, const Motion *motion, Bone *palette);

static inline uint32_t sand_palette_size(const Skeleton *skeleton) {
    return (uint32_t)skeleton->morph_weights.count + skeleton->bone_count;
}

// Instance.palette, for a palette that starts at `first` in the table of bones.
static inline word4 sand_palette_place(const Skeleton *skeleton, uint32_t first, uint32_t number) {
    const int32_t morph_count = (int32_t)skeleton->morph_weights.count;
    return (word4){(int32_t)first + morph_count, morph_count, (int32_t)skeleton->morph_stride, (int32_t)number};
}

static inline size_t sand_tracks_per_clip(const Skeleton *skeleton) {
    return JOINT_PROPERTIES * skeleton->joints.count + skeleton->morph_weights.count;
}

static inline Track *sand_find_track(const Skeleton *skeleton, uint32_t clip, size_t target,
                                     sand_Property property) {
    const size_t slot = property == SAND_PROPERTY_WEIGHT ? JOINT_PROPERTIES * skeleton->joints.count + target
                                                         : JOINT_PROPERTIES * target + property;
    return &skeleton->tracks.items[clip * sand_tracks_per_clip(skeleton) + slot];
}

// A property's value at rest, as its keys are stored.
static inline Vec4 sand_rest_value(const Skeleton *skeleton, size_t target, sand_Property property) {
    if (property == SAND_PROPERTY_WEIGHT) {
        return (Vec4){.x = skeleton->morph_weights.items[target]};
    }
    const Local *rest = &skeleton->joints.items[target].rest;
    if (property == SAND_PROPERTY_ROTATION) {
        return (Vec4){rest->rotation.x, rest->rotation.y, rest->rotation.z, rest->rotation.w};
    }
    return vec4_from(property == SAND_PROPERTY_POSITION ? rest->position : rest->scale, 0.0f);
}

// Every value is stored as four floats.
static inline Vec4 sand_track_value(const Skeleton *skeleton, const Track *track, size_t index) {
    Vec4 value;
    memcpy(&value, &skeleton->keys.items[track->values + 4 * index], sizeof value);
    return value;
}

// Where in its clip a playback is: from 0 to the clip's duration.
static inline float sand_clip_time(const Skeleton *skeleton, const Motion *motion, int playback) {
    const float duration = skeleton->clips.items[motion->clips[playback]].duration;
    const double time = motion->times[playback];
    const bool wraps = motion_loops(motion, playback) && duration > 0.0f;
    return float_clamp((float)(wraps ? time - duration * floor(time / duration) : time), 0.0f, duration);
}
