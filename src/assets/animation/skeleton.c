// Checking and copying a skeleton's joints and controls, and finding things in it by name.
#include "assets/animation/skeleton.h"

#include "base/error.h"
#include "base/rotation.h"

#include <sandtable/world.h>

sand_Joint sand_default_joint(void) {
    return (sand_Joint){.parent = SAND_NO_JOINT, .rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
}

sand_Status sand_skeleton_add_name(Skeleton *skeleton, Memory *memory, const char *name, uint32_t *place) {
    const char *text = name ? name : "";
    *place = (uint32_t)skeleton->names.count;
    TRY(ARRAY_RESIZE(memory, &skeleton->names, *place + strlen(text) + 1));
    memcpy(&skeleton->names.items[*place], text, strlen(text) + 1);
    return SAND_OK;
}

static bool is_bounded(Vec3 v) {
    return vec3_within(v, -SAND_MAX_COORDINATE, SAND_MAX_COORDINATE);
}

static sand_Status check_list(const void *items, uint32_t count, uint32_t limit, const char *name) {
    if (count > limit) {
        return FAIL(SAND_ERROR_LIMIT, "%u %s are over the limit of %u", count, name, limit);
    }
    REQUIRE(items || count == 0, "%s is null, but its count is %u", name, count);
    return SAND_OK;
}

static sand_Status check_joint(const sand_Joint *joint, int32_t index) {
    const Vec4 rotation = quat_vector(joint->rotation);
    REQUIRE(joint->parent >= SAND_NO_JOINT && joint->parent < index,
            "joint %d: its parent, %d, is not an earlier joint", index, joint->parent);
    REQUIRE(is_bounded(joint->position) && is_bounded(joint->scale),
            "joint %d: its position or scale is not finite, or is beyond SAND_MAX_COORDINATE", index);
    REQUIRE(isnormal(vec4_dot(rotation, rotation)), "joint %d: its rotation is zero or not finite", index);
    for (int row = 0; joint->inverse_bind && row < 3; row++) {
        REQUIRE(isfinite(vec4_dot(joint->inverse_bind[row], joint->inverse_bind[row])),
                "joint %d: its inverse_bind is not finite", index);
    }
    return SAND_OK;
}

static sand_Status add_joints(Skeleton *skeleton, Memory *memory, const sand_SkeletonDesc *desc) {
    for (int32_t i = 0; i < (int32_t)desc->joint_count; i++) {
        const sand_Joint *source = &desc->joints[i];
        TRY(check_joint(source, i));
        Joint joint = {.parent = source->parent,
                       .bone = -1,
                       .rest = {source->position, quat_normalize(quat_vector(source->rotation)), source->scale}};
        TRY(sand_skeleton_add_name(skeleton, memory, source->name, &joint.name));
        TRY(ARRAY_PUSH(memory, &skeleton->joints, joint));
    }
    return SAND_OK;
}

static sand_Status add_morphs(Skeleton *skeleton, Memory *memory, const sand_SkeletonDesc *desc) {
    for (uint32_t i = 0; i < desc->morph_count; i++) {
        const float weight = desc->morph_weights ? desc->morph_weights[i] : 0.0f;
        REQUIRE(isfinite(weight), "morph %u: its weight is not finite", i);
        TRY(ARRAY_PUSH(memory, &skeleton->morph_weights, weight));
    }
    return SAND_OK;
}

static sand_Status add_control(Skeleton *skeleton, const sand_Control *source, const Affine *at_rest) {
    const uint32_t index = skeleton->control_count;
    REQUIRE(source->joint, "control %u: its joint is null", index);
    const int32_t joint = sand_skeleton_find_joint(skeleton, source->joint);
    REQUIRE(joint >= 0, "control %u: there is no joint \"%.200s\"", index, source->joint);
    REQUIRE(is_bounded(source->axis) && vec3_length(source->axis) > 0.0f,
            "control %u: its axis is zero or not finite", index);

    const int32_t parent = skeleton->joints.items[joint].parent;
    const Affine to_parent = parent == SAND_NO_JOINT ? AFFINE_IDENTITY : affine_inverse(&at_rest[parent]);
    const Vec3 axis = affine_vector(&to_parent, source->axis);
    // A mirror reverses the sense of a turn.
    const Vec3 pivot = vec3_scale(vec3_normalize(axis), affine_determinant(&to_parent) < 0.0f ? -1.0f : 1.0f);
    skeleton->controls[skeleton->control_count++] =
        (Control){joint, source->slides, source->slides ? axis : pivot, 0.0f};
    return SAND_OK;
}

// What depends on where the joints are at rest.
static sand_Status bind_joints(Skeleton *skeleton, const sand_SkeletonDesc *desc) {
    Affine at_rest[SAND_MAX_JOINTS];
    sand_pose_joints(skeleton, &(Motion){0}, true, at_rest);
    for (uint32_t i = 0; i < desc->joint_count; i++) {
        const Vec4 *rows = desc->joints[i].inverse_bind;
        skeleton->joints.items[i].inverse_bind =
            rows ? (Affine){{rows[0], rows[1], rows[2]}} : affine_inverse(&at_rest[i]);
    }
    for (uint32_t i = 0; i < desc->control_count; i++) {
        TRY(add_control(skeleton, &desc->controls[i], at_rest));
    }
    return SAND_OK;
}

sand_Status sand_skeleton_build(Skeleton *skeleton, Memory *memory, const sand_SkeletonDesc *desc) {
    TRY(check_list(desc->joints, desc->joint_count, SAND_MAX_JOINTS, "joints"));
    TRY(check_list(desc, desc->morph_count, SAND_MAX_MORPHS, "morphs"));
    TRY(check_list(desc->clips, desc->clip_count, SAND_MAX_CLIPS, "clips"));
    TRY(check_list(desc->controls, desc->control_count, SAND_MAX_CONTROLS, "controls"));
    if (desc->joint_count + desc->morph_count + desc->clip_count + desc->control_count == 0) {
        return SAND_OK;
    }
    TRY(add_joints(skeleton, memory, desc));
    TRY(add_morphs(skeleton, memory, desc));
    TRY(sand_clips_bake(skeleton, memory, desc));
    return bind_joints(skeleton, desc);
}

void sand_skeleton_free(Skeleton *skeleton, Memory *memory) {
    ARRAY_FREE(memory, &skeleton->joints);
    ARRAY_FREE(memory, &skeleton->morph_weights);
    ARRAY_FREE(memory, &skeleton->clips);
    ARRAY_FREE(memory, &skeleton->tracks);
    ARRAY_FREE(memory, &skeleton->keys);
    ARRAY_FREE(memory, &skeleton->names);
}

// Lower is better, and NO_MATCH is none. Exporters put the armature's name and a bar before a take's own.
enum { WHOLE_MATCH, TAIL_MATCH, NO_MATCH };

static int match_name(const char *name, const char *wanted) {
    const char *bar = strrchr(name, '|');
    if (strcmp(name, wanted) == 0) {
        return name[0] ? WHOLE_MATCH : NO_MATCH;
    }
    return bar && strcmp(bar + 1, wanted) == 0 ? TAIL_MATCH : NO_MATCH;
}

static int32_t find_name(const Skeleton *skeleton, bool of_clip, const char *wanted) {
    const size_t count = of_clip ? skeleton->clips.count : skeleton->joints.count;
    int32_t found = -1;
    int best = NO_MATCH;
    for (size_t i = 0; i < count; i++) {
        const uint32_t name = of_clip ? skeleton->clips.items[i].name : skeleton->joints.items[i].name;
        const int match = match_name(&skeleton->names.items[name], wanted);
        if (match < best) {
            best = match;
            found = (int32_t)i - of_clip;
        }
    }
    return found;
}

int32_t sand_skeleton_find_joint(const Skeleton *skeleton, const char *name) {
    return find_name(skeleton, false, name);
}

int32_t sand_skeleton_find_clip(const Skeleton *skeleton, const char *name) {
    return find_name(skeleton, true, name);
}
