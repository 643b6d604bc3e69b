#include "assets/animation/binding.h"
#include "assets/cooked/layouts.h"

#include <float.h>
#include <sandtable/world.h>

// The least that an item takes in a file.
enum { JOINT_BYTES = 97, CLIP_BYTES = 20, TRACK_BYTES = 4 };

enum {
    MAX_NAME_BYTES = 1 << 24,
    MAX_KEYS = 4 * SAND_MAX_KEY_VALUES, // Every value is widened to four floats.
    MAX_TRACKS = (SAND_MAX_CLIPS + 1) * (JOINT_PROPERTIES * SAND_MAX_JOINTS + SAND_MAX_MORPHS)
};

static void code_name(Coder *coder, const Skeleton *skeleton, uint32_t *name) {
    sand_code_u32(coder, name);
    EXPECT(coder, *name < skeleton->names.count, "a name starts past the end of all names");
}

static void code_joint(Coder *coder, Skeleton *skeleton, uint32_t index) {
    Joint *joint = &skeleton->joints.items[index];
    const uint32_t parent = sand_code_number(coder, (uint32_t)(joint->parent + 1), 0, index, "a joint's parent");
    bool followed = joint->bone >= 0;
    sand_code_bool(coder, &followed);
    code_name(coder, skeleton, &joint->name);
    CODE_FLOATS(coder, joint->rest.position, -SAND_MAX_COORDINATE, SAND_MAX_COORDINATE, "a joint's position");
    CODE_FLOATS(coder, joint->rest.rotation, -1.001f, 1.001f, "a joint's rotation");
    CODE_FLOATS(coder, joint->rest.scale, -SAND_MAX_COORDINATE, SAND_MAX_COORDINATE, "a joint's scale");
    sand_code_bytes(coder, &joint->inverse_bind, sizeof joint->inverse_bind); // A flattened joint has no inverse.
    if (sand_reading(coder)) {
        joint->parent = (int32_t)parent - 1;
        joint->bone = -1;
        joint->bears_bone = followed;
    }
}

static void code_clip(Coder *coder, const Skeleton *skeleton, Clip *clip) {
    code_name(coder, skeleton, &clip->name);
    CODE_FLOATS(coder, clip->duration, 0, SAND_MAX_COORDINATE, "a clip's duration");
    CODE_FLOATS(coder, clip->reach, 0, FLT_MAX, "a clip's reach");
    CODE_FLOATS(coder, clip->start_stray, 0, INFINITY, "a clip's stray");
    CODE_FLOATS(coder, clip->end_stray, 0, INFINITY, "a clip's stray");
}

// Tracks never share values, so `unclaimed` keys bound the time that checking all of them takes.
static void code_track(Coder *coder, const Skeleton *skeleton, Track *track, size_t *unclaimed) {
    sand_code_u32(coder, &track->key_count);
    if (track->key_count == 0) {
        return;
    }
    sand_code_u32(coder, &track->times);
    sand_code_u32(coder, &track->values);
    CODE_NUMBER(coder, track->interpolation, 0, SAND_KEYS_CUBIC, "a track's interpolation");
    const uint64_t value_count = (uint64_t)track->key_count * (track->interpolation == SAND_KEYS_CUBIC ? 12 : 4);
    EXPECT(coder,
           (uint64_t)track->times + track->key_count <= skeleton->keys.count &&
               track->values + value_count <= skeleton->keys.count && value_count <= *unclaimed,
           "a track reaches past the keys");
    *unclaimed -= (size_t)value_count;
    for (uint32_t key = 0; key < track->key_count && sand_coding(coder); key++) {
        const float *time = &skeleton->keys.items[track->times + key];
        EXPECT(coder, time[0] >= (key > 0 ? time[-1] : 0.0f), "a track's times fall");
    }
}

static void code_clips(Coder *coder, Skeleton *skeleton) {
    CODE_COUNT(coder, &skeleton->clips, CLIP_BYTES, SAND_MAX_CLIPS + 1, "clips");
    for (size_t i = 0; i < skeleton->clips.count; i++) {
        code_clip(coder, skeleton, &skeleton->clips.items[i]);
    }
    CODE_COUNT(coder, &skeleton->keys, sizeof(float), MAX_KEYS, "keys");
    sand_code_floats(coder, skeleton->keys.items, skeleton->keys.count, -SAND_MAX_COORDINATE, SAND_MAX_COORDINATE,
                     "a key");
    CODE_COUNT(coder, &skeleton->tracks, TRACK_BYTES, MAX_TRACKS, "tracks");
    EXPECT(coder, skeleton->tracks.count == skeleton->clips.count * sand_tracks_per_clip(skeleton),
           "its tracks are not one for each clip and property");
    size_t unclaimed = skeleton->keys.count;
    for (size_t i = 0; i < skeleton->tracks.count; i++) {
        code_track(coder, skeleton, &skeleton->tracks.items[i], &unclaimed);
    }
}

static void code_controls(Coder *coder, Skeleton *skeleton) {
    const uint32_t joint_count = (uint32_t)skeleton->joints.count;
    CODE_NUMBER(coder, skeleton->control_count, 0, joint_count > 0 ? SAND_MAX_CONTROLS : 0,
                "its count of controls");
    for (uint32_t i = 0; i < skeleton->control_count; i++) {
        Control *control = &skeleton->controls[i];
        CODE_NUMBER(coder, control->joint, 0, joint_count - 1, "a control's joint");
        sand_code_bool(coder, &control->slides);
        CODE_FLOATS(coder, control->axis, -FLT_MAX, FLT_MAX, "a control's axis");
        CODE_FLOATS(coder, control->stray, 0, INFINITY, "a control's stray");
    }
}

static void code_movement(Coder *coder, Skeleton *skeleton) {
    sand_code_bool(coder, &skeleton->moves);
    sand_code_bool(coder, &skeleton->stored_at_rest);
    sand_code_bool(coder, &skeleton->stands_in);
    EXPECT(coder, !skeleton->stands_in || !skeleton->moves, "it is a stand-in, but moves");
    CODE_FLOATS(coder, skeleton->reach, 0, SAND_MAX_COORDINATE, "its reach");
    CODE_FLOATS(coder, skeleton->clip_reach, 0, FLT_MAX, "its clips' reach");
    const bool driven = skeleton->morph_weights.count + skeleton->control_count > 0;
    EXPECT(coder, skeleton->moves || !driven, "it has morphs or controls, but does not move");
    EXPECT(coder, skeleton->clips.count > 0 || (!skeleton->moves && skeleton->joints.count == 0),
           "it has no pose at rest");
}

void sand_code_skeleton(Coder *coder, Skeleton *skeleton) {
    CODE_COUNT(coder, &skeleton->names, 1, MAX_NAME_BYTES, "bytes of names");
    sand_code_bytes(coder, skeleton->names.items, skeleton->names.count);
    EXPECT(coder, skeleton->names.count == 0 || skeleton->names.items[skeleton->names.count - 1] == '\0',
           "its last name has no end");
    CODE_COUNT(coder, &skeleton->joints, JOINT_BYTES, SAND_MAX_JOINTS, "joints");
    for (uint32_t i = 0; i < skeleton->joints.count; i++) {
        code_joint(coder, skeleton, i);
    }
    CODE_COUNT(coder, &skeleton->morph_weights, sizeof(float), SAND_MAX_MORPHS, "morphs");
    sand_code_floats(coder, skeleton->morph_weights.items, skeleton->morph_weights.count, -FLT_MAX, FLT_MAX,
                     "a morph's weight");
    code_clips(coder, skeleton);
    code_controls(coder, skeleton);
    code_movement(coder, skeleton);
    if (sand_reading(coder)) {
        ATTEMPT(coder, sand_binding_number_bones(skeleton));
    }
}
