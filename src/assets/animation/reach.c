// Bounds that hold in every pose. Each joint has a ball round all the vertices that follow it. A joint that turns
// sweeps its ball round its origin, one that moves drags it along, and the result joins the parent's. A skinned
// vertex is a blend of points within the last ball, so it is within it too.
//
// That is loose for a body of many joints, which no clip stretches out all at once. So where no control can
// interfere, each clip is also played through, and the tighter bound is kept.
#include "assets/animation/binding.h"
#include "assets/animation/deform.h"
#include "assets/meshes/geometry.h"
#include "base/error.h"
#include "base/rotation.h"

#include <sandtable/world.h>

typedef struct Ball {
    Vec3 center;
    float radius; // Negative when it is empty.
} Ball;

typedef struct Reacher {
    Skeleton *skeleton;
    Ball bones[SAND_MAX_BONES]; // In their joints' spaces.
    Ball joints[SAND_MAX_JOINTS];
} Reacher;

enum { LEAST_SAMPLES = 32, MOST_SAMPLES = 256 };

// Even a mesh that shrinks to a point has some reach, since none means that it needs no pose.
#define LEAST_REACH FLT_MIN

#define NO_BALL ((Ball){.radius = -1.0f})

static Ball join_balls(Ball a, Ball b) {
    const float distance = vec3_length(vec3_sub(b.center, a.center));
    if (b.radius < 0.0f || distance + b.radius <= a.radius) {
        return a;
    }
    if (a.radius < 0.0f || distance + a.radius <= b.radius) {
        return b;
    }
    const float radius = 0.5f * (distance + a.radius + b.radius);
    return (Ball){vec3_mix(a.center, b.center, (radius - a.radius) / distance), radius};
}

// A spline stays among its Bézier points, a third of the way along its slopes.
static sand_Box include_track(sand_Box box, const Skeleton *skeleton, const Track *track) {
    const bool cubic = track->interpolation == SAND_KEYS_CUBIC;
    for (uint32_t key = 0; key < track->key_count; key++) {
        const float *time = &skeleton->keys.items[track->times + key];
        const Vec3 value = vec4_xyz(sand_track_value(skeleton, track, cubic ? 3 * key + 1 : key));
        box = box_include(box, value);
        for (int side = key > 0 ? -1 : 1; cubic && side <= (key + 1 < track->key_count ? 1 : -1); side += 2) {
            const Vec3 slope = vec4_xyz(sand_track_value(skeleton, track, 3 * key + (uint32_t)(1 + side)));
            box = box_include(box, vec3_add_scaled(value, slope, (time[side] - time[0]) / 3.0f));
        }
    }
    return box;
}

// Of a property's values in some clips.
static sand_Box value_range(const Skeleton *skeleton, Range clips, size_t target, sand_Property property) {
    sand_Box box = box_empty();
    for (uint32_t clip = clips.first; clip < clips.first + clips.count; clip++) {
        const Track *track = sand_find_track(skeleton, clip, target, property);
        box = track->key_count > 0 ? include_track(box, skeleton, track)
                                   : box_include(box, vec4_xyz(sand_rest_value(skeleton, target, property)));
    }
    return box;
}

static float largest_in(sand_Box box) {
    return vec3_largest(vec3_max(vec3_abs(box.min), vec3_abs(box.max)));
}

static Ball carry_to_parent(const Skeleton *skeleton, Range clips, size_t joint, Ball ball) {
    sand_Box positions = value_range(skeleton, clips, joint, SAND_PROPERTY_POSITION);
    const sand_Box scales = value_range(skeleton, clips, joint, SAND_PROPERTY_SCALE);
    bool turns = false;
    for (uint32_t clip = clips.first; clip < clips.first + clips.count; clip++) {
        turns |= sand_find_track(skeleton, clip, joint, SAND_PROPERTY_ROTATION)->key_count > 0;
    }
    for (uint32_t i = 0; i < skeleton->control_count; i++) {
        const Control *control = &skeleton->controls[i];
        const Vec3 slide = control->joint == (int32_t)joint && control->slides ? control->axis : (Vec3){0};
        positions =
            box_union(positions, (sand_Box){vec3_add(positions.min, slide), vec3_add(positions.max, slide)});
        turns |= control->joint == (int32_t)joint && !control->slides;
    }
    if (turns) {
        ball = (Ball){.radius = vec3_length(ball.center) + ball.radius};
    }
    const Quat rotation = skeleton->joints.items[joint].rest.rotation;
    const Affine middle = affine_compose(box_center(positions), rotation, box_center(scales));
    return (Ball){affine_apply(&middle, ball.center),
                  ball.radius * largest_in(scales) + vec3_length(vec3_mul(ball.center, box_half_size(scales))) +
                      vec3_length(box_half_size(positions))};
}

static float find_reach(Reacher *reacher, Range clips, Vec3 center) {
    const Skeleton *skeleton = reacher->skeleton;
    Ball whole = skeleton->joints.count == 0 ? reacher->bones[0] : NO_BALL;
    for (size_t i = 0; i < skeleton->joints.count; i++) {
        const int32_t bone = skeleton->joints.items[i].bone;
        reacher->joints[i] = bone >= 0 ? reacher->bones[bone] : NO_BALL;
    }
    for (size_t i = skeleton->joints.count; i-- > 0;) {
        const int32_t parent = skeleton->joints.items[i].parent;
        Ball *outer = parent == SAND_NO_JOINT ? &whole : &reacher->joints[parent];
        if (reacher->joints[i].radius >= 0.0f) {
            const Ball carried = carry_to_parent(skeleton, clips, i, reacher->joints[i]);
            if (!(vec3_length(carried.center) + carried.radius < INFINITY)) {
                return INFINITY;
            }
            *outer = join_balls(*outer, carried);
        }
    }
    return vec3_length(vec3_sub(whole.center, center)) + whole.radius + LEAST_REACH;
}

// Two for the shortest time between keys, so that no joint turns far between samples.
static float samples_needed(const Skeleton *skeleton, uint32_t clip) {
    float shortest = INFINITY;
    for (size_t i = 0; i < sand_tracks_per_clip(skeleton); i++) {
        const Track *track = &skeleton->tracks.items[clip * sand_tracks_per_clip(skeleton) + i];
        for (uint32_t key = 1; key < track->key_count; key++) {
            const float *time = &skeleton->keys.items[track->times + key];
            shortest = float_min(shortest, float_max(time[0] - time[-1], 1e-9f));
        }
    }
    return float_max(2.0f * skeleton->clips.items[clip].duration / shortest, LEAST_SAMPLES);
}

// The most that it lengthens any vector, by Gershgorin's theorem. It is exact unless there is shear.
static float most_stretch(const Affine *transform) {
    float most = 0.0f;
    for (int i = 0; i < 3; i++) {
        const Vec3 products = vec3_abs(affine_vector(transform, vec4_xyz(transform->rows[i])));
        most = float_max(most, products.x + products.y + products.z);
    }
    return sqrtf(most);
}

// Between two samples, a ball is taken to stay within half its move of one or the other.
static float play_through(Reacher *reacher, uint32_t clip, uint32_t samples, Vec3 center) {
    const Skeleton *skeleton = reacher->skeleton;
    Motion motion = {.clips = {(uint8_t)clip}, .once = 1 << PLAYING};
    float reach = LEAST_REACH;
    for (uint32_t sample = 0; sample <= samples; sample++) {
        Affine to_mesh[SAND_MAX_JOINTS];
        motion.times[PLAYING] = skeleton->clips.items[clip].duration * (float)sample / (float)samples;
        sand_pose_joints(skeleton, &motion, false, to_mesh);
        for (size_t i = 0; i < skeleton->joints.count; i++) {
            const int32_t bone = skeleton->joints.items[i].bone;
            if (bone < 0 || reacher->bones[bone].radius < 0.0f) {
                continue;
            }
            const Ball ball = {vec3_sub(affine_apply(&to_mesh[i], reacher->bones[bone].center), center),
                               reacher->bones[bone].radius * most_stretch(&to_mesh[i])};
            const Ball before = sample > 0 ? reacher->joints[i] : ball;
            reach = float_max(reach, float_max(vec3_length(ball.center), vec3_length(before.center)) +
                                         float_max(ball.radius, before.radius) +
                                         0.5f * vec3_length(vec3_sub(ball.center, before.center)));
            reacher->joints[i] = ball;
        }
    }
    return reach;
}

static float find_clip_reach(Reacher *reacher, uint32_t clip, Vec3 center) {
    const Skeleton *skeleton = reacher->skeleton;
    const float reach = find_reach(reacher, (Range){clip, 1}, center);
    const float samples = samples_needed(skeleton, clip);
    const bool playable = skeleton->control_count == 0 && skeleton->joints.count > 0 && samples <= MOST_SAMPLES;
    return playable ? float_min(reach, play_through(reacher, clip, (uint32_t)samples, center)) : reach;
}

static Ball morphed_ball(const Layout *layout, const float *heaviest, size_t vertex, const Affine *to_joint) {
    const Skeleton *skeleton = &layout->mesh.skeleton;
    Ball ball = {affine_apply(to_joint, sand_vertex_position(&layout->vertices.items[vertex])), 0.0f};
    for (size_t i = 0; i < skeleton->morph_weights.count; i++) {
        const Vec3 offset =
            sand_vertex_position(&layout->vertices.items[vertex + (i + 1) * skeleton->morph_stride]);
        ball.radius += heaviest[i] * vec3_length(affine_vector(to_joint, offset));
    }
    return ball;
}

static void bound_bones(Reacher *reacher, const Layout *layout) {
    const Skeleton *skeleton = reacher->skeleton;
    const Range all_clips = {0, (uint32_t)skeleton->clips.count};
    float heaviest[SAND_MAX_MORPHS];
    for (size_t i = 0; i < skeleton->morph_weights.count; i++) {
        heaviest[i] = largest_in(value_range(skeleton, all_clips, i, SAND_PROPERTY_WEIGHT));
    }
    Affine to_joints[SAND_MAX_BONES] = {AFFINE_IDENTITY};
    for (size_t i = 0; i < skeleton->joints.count; i++) {
        if (skeleton->joints.items[i].bone >= 0) {
            to_joints[skeleton->joints.items[i].bone] = skeleton->joints.items[i].inverse_bind;
        }
    }
    for (size_t i = 0; i < SAND_MAX_BONES; i++) {
        reacher->bones[i] = NO_BALL;
    }
    for (size_t vertex = 0; vertex < skeleton->morph_stride; vertex++) {
        const word4 words = layout->vertices.items[vertex].second_uv;
        for (int i = 0; i == 0 || (i < 4 && (uint32_t)words.w >> 8 * i != 0);
             i++) { // A fixed one still names a bone.
            const uint32_t bone = (uint32_t)words.z >> 8 * i & 255;
            reacher->bones[bone] =
                join_balls(reacher->bones[bone], morphed_ball(layout, heaviest, vertex, &to_joints[bone]));
        }
    }
}

static void bound_at_rest(Layout *layout, Bone *bones) {
    Mesh *mesh = &layout->mesh;
    Skeleton *skeleton = &mesh->skeleton;
    sand_pose_palette(skeleton, &(Motion){0}, bones + 1);
    const Deformer deformer = {layout->vertices.items, bones, sand_palette_place(skeleton, 1, 0)};
    sand_bounds_find(mesh, &deformer, skeleton->morph_stride);
    float most_moved = 0.0f;
    for (int32_t i = 0; i < (int32_t)skeleton->morph_stride; i++) {
        const Vec3 stored = sand_vertex_position(&layout->vertices.items[i]);
        most_moved = float_max(most_moved, vec3_distance_squared(sand_deform_vertex(&deformer, i), stored));
    }
    skeleton->stored_at_rest = sqrtf(most_moved) <= 1e-4f * mesh->radius;
}

sand_Status sand_reach_measure(Layout *layout, Memory *memory) {
    Mesh *mesh = &layout->mesh;
    Skeleton *skeleton = &mesh->skeleton;
    ARRAY(Bone) bones = {0};
    TRY(ARRAY_RESIZE_ZEROED(memory, &bones, 1 + sand_palette_size(skeleton)));
    bound_at_rest(layout, bones.items);
    ARRAY_FREE(memory, &bones);

    Reacher reacher = {.skeleton = skeleton};
    bound_bones(&reacher, layout);
    const Vec3 center = box_center(mesh->bounds);
    skeleton->reach = find_reach(&reacher, (Range){0, (uint32_t)skeleton->clips.count}, center);
    REQUIRE(skeleton->reach <= SAND_MAX_COORDINATE, "its joints can take it beyond SAND_MAX_COORDINATE");
    for (uint32_t i = 0; i < skeleton->clips.count; i++) {
        skeleton->clips.items[i].reach = find_clip_reach(&reacher, i, center);
        skeleton->clip_reach = float_max(skeleton->clip_reach, skeleton->clips.items[i].reach);
    }
    // It may be scaled to nothing at rest, and grow in a clip.
    mesh->radius = mesh->radius > 0.0f ? mesh->radius : skeleton->reach;
    return SAND_OK;
}
