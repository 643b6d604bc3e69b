#include "assets/animation/binding.h"

#include "assets/meshes/parts.h"
#include "base/error.h"
#include "base/rotation.h"

#include <float.h>
#include <sandtable/world.h>

static sand_Influence influence_of(const sand_MeshPart *part, uint32_t vertex) {
    return part->influences ? part->influences[vertex] : (sand_Influence){{(uint16_t)part->joint}, {1.0f}};
}

static sand_Status check_influence(const sand_Influence *influence, uint32_t joint_count, uint32_t vertex) {
    float total = 0.0f;
    for (int i = 0; i < 4; i++) {
        REQUIRE(influence->weights[i] >= 0.0f, "vertex %u: a weight is below 0 or not finite", vertex);
        REQUIRE(influence->weights[i] == 0.0f || influence->joints[i] < joint_count,
                "vertex %u: there is no joint %u", vertex, influence->joints[i]);
        total += influence->weights[i];
    }
    REQUIRE(float_within(total, FLT_MIN, FLT_MAX), "vertex %u: its weights are all 0, or not finite", vertex);
    return SAND_OK;
}

sand_Status sand_binding_check(const sand_SkeletonDesc *skeleton, const sand_MeshPart *part, uint32_t vertex) {
    REQUIRE(part->joint == 0 || part->joint < skeleton->joint_count, "there is no joint %u", part->joint);
    REQUIRE(part->targets || part->target_count == 0, "targets is null, but target_count is not 0");
    REQUIRE(part->target_count <= skeleton->morph_count, "it has more targets than there are morphs");
    for (uint32_t i = 0; i < part->target_count; i++) {
        const sand_MorphTarget *target = &part->targets[i];
        REQUIRE(target->morph < skeleton->morph_count, "target %u: there is no morph %u", i, target->morph);
        REQUIRE(target->positions, "target %u: positions is null", i);
        REQUIRE(vec3_within(target->positions[vertex], -SAND_MAX_COORDINATE, SAND_MAX_COORDINATE),
                "target %u: vertex %u: its offset is not finite, or is beyond SAND_MAX_COORDINATE", i, vertex);
    }
    return part->influences ? check_influence(&part->influences[vertex], skeleton->joint_count, vertex) : SAND_OK;
}

static void mark_joints(Skeleton *skeleton, const sand_MeshPart *part) {
    for (uint32_t corner = 0; corner < part_corner_count(part); corner++) {
        const sand_Influence influence = influence_of(part, part_vertex(part, corner));
        for (int i = 0; i < 4; i++) {
            if (influence.weights[i] > 0.0f) {
                skeleton->joints.items[influence.joints[i]].bears_bone = true;
            }
        }
    }
}

static bool can_move(const Skeleton *skeleton, const sand_SkeletonDesc *desc) {
    bool moves = desc->morph_count + desc->clip_count + desc->control_count > 0;
    for (uint32_t i = 0; i < desc->joint_count; i++) {
        moves |= skeleton->joints.items[i].bears_bone && desc->joints[i].inverse_bind;
    }
    return moves;
}

static bool is_driven(const Skeleton *skeleton, size_t joint) {
    bool driven = false;
    for (uint32_t clip = 0; clip < skeleton->clips.count; clip++) {
        for (sand_Property property = 0; property < SAND_PROPERTY_WEIGHT; property++) {
            driven |= sand_find_track(skeleton, clip, joint, property)->key_count > 0;
        }
    }
    for (uint32_t i = 0; i < skeleton->control_count; i++) {
        driven |= skeleton->controls[i].joint == (int32_t)joint;
    }
    return driven;
}

// To within the rounding of an inverse, at the scale of `offset`.
static bool is_identity(const Affine *transform, float offset) {
    const Affine identity = AFFINE_IDENTITY;
    bool near = true;
    for (int i = 0; i < 3; i++) {
        const Vec4 error = vec4_add_scaled(transform->rows[i], identity.rows[i], -1.0f);
        near &= vec3_length(vec4_xyz(error)) <= 1e-5f && fabsf(error.w) <= 1e-5f * offset;
    }
    return near;
}

static void find_fixed_joints(Skeleton *skeleton) {
    Affine to_mesh[SAND_MAX_JOINTS];
    bool driven[SAND_MAX_JOINTS];
    sand_pose_joints(skeleton, &(Motion){0}, true, to_mesh);
    for (size_t i = 0; i < skeleton->joints.count; i++) {
        Joint *joint = &skeleton->joints.items[i];
        const Affine bone = affine_multiply(&to_mesh[i], &joint->inverse_bind);
        driven[i] = is_driven(skeleton, i) || (joint->parent != SAND_NO_JOINT && driven[joint->parent]);
        joint->fixed = !driven[i] && is_identity(&bone, vec3_length(affine_apply(&to_mesh[i], (Vec3){0})));
    }
}

sand_Status sand_binding_choose_bones(Skeleton *skeleton, const sand_MeshDesc *desc) {
    for (uint32_t i = 0; i <= desc->level_count && skeleton->joints.count > 0; i++) {
        const sand_MeshLevel level = described_level(desc, i);
        for (uint32_t part = 0; part < level.part_count; part++) {
            mark_joints(skeleton, &level.parts[part]);
        }
    }
    skeleton->moves = can_move(skeleton, &desc->skeleton);
    return sand_binding_number_bones(skeleton);
}

sand_Status sand_binding_number_bones(Skeleton *skeleton) {
    Joint *joints = skeleton->joints.items;
    int32_t count = 0;
    for (size_t i = 0; i < skeleton->joints.count && skeleton->moves; i++) {
        joints[i].bone = joints[i].bears_bone ? count++ : -1;
        for (int32_t j = joints[i].parent; joints[i].bone >= 0 && j != SAND_NO_JOINT; j = joints[j].parent) {
            joints[j].bears_bone = true;
        }
    }
    if (count > SAND_MAX_BONES) {
        return FAIL(SAND_ERROR_LIMIT, "its vertices follow %d joints, over the limit of %d", count, SAND_MAX_BONES);
    }
    skeleton->bone_count = count > 0 ? (uint32_t)count : 1;
    if (skeleton->moves) {
        find_fixed_joints(skeleton);
    }
    return SAND_OK;
}

static sand_Influence heaviest_first(sand_Influence influence) {
    for (int i = 1; i < 4; i++) {
        for (int k = i; k > 0 && influence.weights[k] > influence.weights[k - 1]; k--) {
            SWAP(influence.weights[k], influence.weights[k - 1]);
            SWAP(influence.joints[k], influence.joints[k - 1]);
        }
    }
    return influence;
}

Binding sand_binding_read(const Skeleton *skeleton, const sand_MeshPart *part, uint32_t index, uint32_t vertex) {
    Binding binding = {0};
    if (part->target_count > 0) {
        binding = (Binding){.morph_part = index + 1, .morph_vertex = vertex};
    }
    if (!skeleton->moves || skeleton->joints.count == 0) {
        return binding;
    }
    const sand_Influence influence = heaviest_first(influence_of(part, vertex));
    const float total = influence.weights[0] + influence.weights[1] + influence.weights[2] + influence.weights[3];
    uint32_t left = WHOLE_WEIGHT;
    bool fixed = true;
    for (int i = 3; i >= 0; i--) { // The heaviest takes up the rounding.
        const uint32_t weight = i > 0 ? (uint32_t)lrintf(influence.weights[i] / total * WHOLE_WEIGHT) : left;
        if (weight > 0) {
            binding.bones |= (uint32_t)skeleton->joints.items[influence.joints[i]].bone << 8 * i;
            binding.weights |= weight << 8 * i;
            left -= weight;
            fixed &= skeleton->joints.items[influence.joints[i]].fixed;
        }
    }
    binding.weights = fixed ? 0 : binding.weights;
    return binding;
}

// A point in the cube from -1 to 1 that is far from those of nearby numbers: Roberts's R3 sequence.
static Vec3 scatter(uint32_t number) {
    const Vec3 point = {(float)(number * 0xd1b54a33u), (float)(number * 0xabc98389u),
                        (float)(number * 0x8cb92ba7u)};
    return vec3_add_scaled((Vec3){-1, -1, -1}, point, 0x1p-31f);
}

Vec3 sand_binding_signature(const Draft *draft, const Binding *binding, float size) {
    Vec3 sum = {0};
    for (int i = 0; i < 4; i++) {
        sum = vec3_add_scaled(sum, scatter(binding->bones >> 8 * i & 255),
                              (float)(binding->weights >> 8 * i & 255) / WHOLE_WEIGHT);
    }
    // The simplifier weighs a change by the length that it spans, which is typically this much of the mesh.
    const float span = size / 16.0f;
    for (uint32_t i = 0; binding->morph_part != 0 && i < draft->parts[binding->morph_part - 1].target_count; i++) {
        const Vec3 offset = draft->parts[binding->morph_part - 1].targets[i].positions[binding->morph_vertex];
        const Vec3 turned = i == 0 ? offset : vec3_cross(offset, scatter(i)); // Opposite morphs must not cancel.
        sum = vec3_add_scaled(sum, turned, 1.0f / span);
    }
    return sum;
}

static void add_offset(word4 *words, Vec3 offset) {
    Vec3 sum;
    memcpy(&sum, words, sizeof sum);
    sum = vec3_add(sum, offset);
    memcpy(words, &sum, sizeof sum);
}

sand_Status sand_binding_add_morphs(Layout *layout, Memory *memory) {
    Skeleton *skeleton = &layout->mesh.skeleton;
    const size_t stride = layout->vertices.count;
    const size_t count = stride * (1 + skeleton->morph_weights.count);
    if (count > SAND_MAX_VERTICES) {
        return FAIL(SAND_ERROR_LIMIT, "%zu vertices, counting each morph's, are over the limit of %u", count,
                    SAND_MAX_VERTICES);
    }
    skeleton->morph_stride = (uint32_t)stride;
    TRY(ARRAY_RESIZE_ZEROED(memory, &layout->vertices, count));
    for (size_t i = 0; i < layout->morphed.count; i++) {
        const Morphed *vertex = &layout->morphed.items[i];
        for (uint32_t k = 0; k < vertex->part->target_count; k++) {
            const sand_MorphTarget *target = &vertex->part->targets[k];
            Vertex *offsets = &layout->vertices.items[vertex->place + (target->morph + 1) * stride];
            add_offset(&offsets->position_normal, target->positions[vertex->source]);
            // A broken normal is repaired rather than refused, so its offset is just left out.
            if (target->normals && vec3_within(target->normals[vertex->source], -1e6f, 1e6f)) {
                add_offset(&offsets->uv_tangent_color, vec3_scale(target->normals[vertex->source], 511.0f));
            }
        }
    }
    return SAND_OK;
}
