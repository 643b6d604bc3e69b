#include "demo/art/rig.h"

#define LONGEST_REACH 0.97f // Of a leg, as a share of its length: knees never lock.

static const char *const joint_names[JOINT_COUNT] = {"body",   "turn",          "pitch",      "slide",
                                                     "muzzle", "second muzzle", "thigh",      "shin",
                                                     "foot",   "right thigh",   "right shin", "right foot"};
static const char *const clip_names[CLIP_COUNT] = {"idle", "walk", "fire"};
static const float clip_seconds[CLIP_COUNT] = {3.2f, 0.8f, 0.4f};

// The left leg at rest.
typedef struct Leg {
    Vec3 hip, knee, ankle;
    float thigh, shin; // Lengths, seen from the side.
} Leg;

// How far each part is from rest. The legs follow from it, so a planted foot stays where it is put.
typedef struct Pose {
    Vec3 body, feet[2];
    float lean; // Forwards, in radians.
} Pose;

static float side_distance(Vec3 from, Vec3 to) {
    return hypotf(to.y - from.y, to.z - from.z);
}

// About X, from straight down.
static float side_angle(Vec3 from, Vec3 to) {
    return atan2f(from.z - to.z, from.y - to.y);
}

static sand_Quat about_x(float angle) {
    return (sand_Quat){sinf(angle / 2), 0, 0, cosf(angle / 2)};
}

// For the first half of its cycle a foot is planted, and goes back as fast as the model goes on.
static Vec3 stepping_foot(float stride, float phase) {
    if (phase <= 0.5f) {
        return (Vec3){0, 0, stride * (0.25f - phase)};
    }
    const float swing = (phase - 0.5f) * 360 * DEGREE;
    return (Vec3){0, 0.15f * stride * sinf(swing), -0.25f * stride * cosf(swing)};
}

static Pose find_pose(const Leg *leg, float stride, uint32_t clip, float phase) {
    const float length = leg->thigh + leg->shin;
    Pose pose = {.body = {0, -0.05f * length, 0}, .feet = {{0, 0, 0.2f * length}, {0, 0, -0.2f * length}}};
    if (clip == CLIP_IDLE) {
        pose.body.y += 0.025f * length * sinf(phase * 360 * DEGREE);
        pose.lean = 0.02f * sinf(phase * 360 * DEGREE);
    } else if (clip == CLIP_FIRE) {
        const float kick = smoothstep(0, 0.125f, phase) * smoothstep(1, 0.125f, phase);
        pose.body = add(pose.body, scale((Vec3){0, -0.04f, -0.12f}, kick * length));
        pose.lean = -0.1f * kick;
    } else {
        pose.feet[0] = stepping_foot(stride, phase);
        pose.feet[1] = stepping_foot(stride, fmodf(phase + 0.5f, 1));
        // The body is lowest when the feet are furthest apart, and there the legs must still reach them.
        const float reach = LONGEST_REACH * length;
        const float lowest = sqrtf(reach * reach - stride * stride / 16) - (leg->hip.y - leg->ankle.y);
        pose.body.y = fminf(lowest, -0.08f * length) + 0.04f * length * (1 - cosf(phase * 720 * DEGREE));
        pose.lean = 0.07f;
    }
    return pose;
}

// The knee comes from the law of cosines, and bends the way that it does at rest.
static void key_leg(Rig *rig, uint32_t clip, uint32_t key, const Leg *leg, const Pose *pose, uint32_t side) {
    const Vec3 hip = add(leg->hip, pose->body);
    const Vec3 ankle = add(leg->ankle, pose->feet[side]);
    const float span = side_distance(hip, ankle);
    const float cosine = (leg->thigh * leg->thigh + span * span - leg->shin * leg->shin) / (2 * leg->thigh * span);
    const float bend = copysignf(acosf(fminf(cosine, 1)), side_angle(leg->hip, leg->knee));
    const Vec3 knee = add(hip, turn_x((Vec3){leg->knee.x - hip.x, -leg->thigh, 0}, side_angle(hip, ankle) + bend));
    const Vec3 places[LEG_JOINTS] = {hip, knee, ankle};
    const float angles[LEG_JOINTS] = {side_angle(hip, knee) - side_angle(leg->hip, leg->knee),
                                      side_angle(knee, ankle) - side_angle(leg->knee, leg->ankle), 0};
    for (uint32_t i = 0; i < LEG_JOINTS; i++) {
        const uint32_t moving = 1 + side * LEG_JOINTS + i;
        rig->positions[clip][moving][key] = multiply(places[i], joint_mirror(JOINT_THIGH + side * LEG_JOINTS));
        rig->rotations[clip][moving][key] = about_x(angles[i]);
    }
}

static void build_clip(Rig *rig, const Blueprint *blueprint, uint32_t clip) {
    const Piece *pieces = blueprint->pieces;
    Leg leg = {
        .hip = pieces[JOINT_THIGH].pivot, .knee = pieces[JOINT_SHIN].pivot, .ankle = pieces[JOINT_FOOT].pivot};
    leg.thigh = side_distance(leg.hip, leg.knee);
    leg.shin = side_distance(leg.knee, leg.ankle);
    for (uint32_t key = 0; key < CLIP_KEYS; key++) {
        const float phase = (float)key / (CLIP_KEYS - 1);
        const Pose pose = find_pose(&leg, blueprint->stride, clip, phase);
        rig->times[clip][key] = phase * clip_seconds[clip];
        rig->positions[clip][0][key] = add(pieces[JOINT_BODY].pivot, pose.body);
        rig->rotations[clip][0][key] = about_x(pose.lean);
        key_leg(rig, clip, key, &leg, &pose, 0);
        key_leg(rig, clip, key, &leg, &pose, 1);
    }
    for (uint32_t moving = 0; moving < MOVING_JOINTS; moving++) {
        sand_Track track = {.target = moving == 0 ? JOINT_BODY : JOINT_THIGH + moving - 1,
                            .property = SAND_PROPERTY_POSITION,
                            .key_count = CLIP_KEYS,
                            .times = rig->times[clip],
                            .values = (const float *)rig->positions[clip][moving]};
        rig->tracks[clip][2 * moving] = track;
        track.property = SAND_PROPERTY_ROTATION;
        track.values = (const float *)rig->rotations[clip][moving];
        rig->tracks[clip][2 * moving + 1] = track;
    }
    rig->clips[clip] = (sand_ClipDesc){clip_names[clip], rig->tracks[clip], 2 * MOVING_JOINTS};
}

// Legs hang from nothing, since their keys place them.
static void build_joints(Rig *rig, const Blueprint *blueprint) {
    for (uint32_t i = 0; i < JOINT_COUNT; i++) {
        sand_Joint *joint = &rig->joints[i];
        *joint = sand_default_joint();
        joint->name = joint_names[i];
        joint->position = multiply(joint_piece(blueprint, i)->pivot, joint_mirror(i));
        if (i > JOINT_BODY && i < JOINT_THIGH) {
            joint->parent = (int32_t)SDL_min(i - 1, JOINT_SLIDE);
            joint->position = subtract(joint->position, blueprint->pieces[joint->parent].pivot);
        }
    }
    const Vec3 slide = length(blueprint->slide) > 0 ? blueprint->slide : (Vec3){0, 0, -0.1f};
    const Vec3 turn = blueprint->rolls ? (Vec3){1, 0, 0} : (Vec3){0, 1, 0};
    rig->controls[CONTROL_TURN] = (sand_Control){joint_names[JOINT_TURN], turn, false};
    rig->controls[CONTROL_PITCH] = (sand_Control){joint_names[JOINT_PITCH], {-1, 0, 0}, false};
    rig->controls[CONTROL_SLIDE] = (sand_Control){joint_names[JOINT_SLIDE], slide, true};
}

sand_SkeletonDesc build_rig(Rig *rig, const Blueprint *blueprint, Figure *figure) {
    if (blueprint->pieces[JOINT_TURN].shape_count == 0) {
        return (sand_SkeletonDesc){0};
    }
    const bool has_legs = blueprint->stride > 0;
    build_joints(rig, blueprint);
    for (uint32_t clip = 0; has_legs && clip < CLIP_COUNT; clip++) {
        build_clip(rig, blueprint, clip);
        figure->clip_seconds[clip] = clip_seconds[clip];
    }
    for (uint32_t i = 0; i < blueprint->muzzle_count; i++) {
        figure->muzzles[figure->muzzle_count++] = (int32_t)(JOINT_MUZZLE + i);
    }
    figure->spin = blueprint->spin;
    figure->stride = blueprint->stride;
    return (sand_SkeletonDesc){.joints = rig->joints,
                               .joint_count = has_legs ? JOINT_COUNT : JOINT_THIGH,
                               .clips = rig->clips,
                               .clip_count = has_legs ? CLIP_COUNT : 0,
                               .controls = rig->controls,
                               .control_count = CONTROL_COUNT};
}
