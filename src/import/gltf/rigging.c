// Baking a primitive that moves. Its vertices go into the model's space all the same, a skin's in its bind pose, so
// that levels of detail are made at their true size; the joints' inverse binds make up for that.
#include "import/gltf/skeleton.h"

typedef struct Rigging {
    Rigger *rigger;
    Baker *baker;
    const Primitive *primitive;
    uint32_t node;
    const Skin *skin;
    Affine from_model; // Back to the file's vertices.
} Rigging;

static bool binds_as(const sand_Joint *joint, const Affine *inverse_bind) {
    bool same = joint->inverse_bind != NULL;
    for (int row = 0; row < 3 && same; row++) {
        const Vec4 difference = vec4_add_scaled(joint->inverse_bind[row], inverse_bind->rows[row], -1.0f);
        same = vec4_dot(difference, difference) == 0.0f;
    }
    return same;
}

// The joint that is where `node` is, and has this inverse bind.
static sand_Status bind_node(Rigger *rigger, uint32_t node, Affine inverse_bind, uint32_t *joint) {
    const uint32_t own = rigger->nodes[node].joint;
    uint32_t *count = &rigger->model->skeleton.joint_count;
    *joint = own;
    if (binds_as(&rigger->joints[own], &inverse_bind)) {
        return SAND_OK;
    }
    if (rigger->joints[own].inverse_bind) {
        for (*joint = rigger->hierarchy->node_count + 1; *joint < *count; ++*joint) {
            if (rigger->joints[*joint].parent == (int32_t)own && binds_as(&rigger->joints[*joint], &inverse_bind)) {
                return SAND_OK;
            }
        }
        AT_MOST(*count + 1, SAND_MAX_JOINTS, "joints, counting each way that a node is bound");
        rigger->joints[(*count)++] = sand_default_joint();
        rigger->joints[*joint].parent = (int32_t)own;
    }
    Affine *kept;
    TRY(ARENA_NEW(&rigger->model->arena, kept, 1));
    *kept = inverse_bind;
    rigger->joints[*joint].inverse_bind = kept->rows;
    return SAND_OK;
}

typedef struct Heaviest {
    uint32_t joints[4]; // The skin's.
    float weights[4];
} Heaviest;

static sand_Status find_heaviest(const Rigging *rigging, uint32_t vertex, Heaviest *heaviest) {
    *heaviest = (Heaviest){0};
    for (uint32_t set = 0; set < rigging->primitive->influence_count; set++) {
        Heaviest read;
        sand_accessor_wholes(rigging->primitive->influences[set].joints, vertex, read.joints);
        sand_accessor_floats(rigging->primitive->influences[set].weights, vertex, read.weights);
        for (int i = 0; i < 4; i++) {
            VALID(isfinite(read.weights[i]), "a weight is not finite");
            VALID(read.weights[i] == 0.0f || read.joints[i] < rigging->skin->joint_count,
                  "joint %u is past the skin's %u joints", read.joints[i], rigging->skin->joint_count);
            for (int k = 0; k < 4; k++) {
                if (read.weights[i] > heaviest->weights[k]) {
                    SWAP(read.weights[i], heaviest->weights[k]);
                    SWAP(read.joints[i], heaviest->joints[k]);
                }
            }
        }
    }
    return SAND_OK;
}

// A vertex that has no weights follows its node.
static sand_Status read_influence(const Rigging *rigging, uint32_t vertex, sand_Influence *influence) {
    Heaviest heaviest;
    uint32_t joint = 0;
    TRY(find_heaviest(rigging, vertex, &heaviest));
    *influence = (sand_Influence){.weights = {1.0f}};
    if (heaviest.weights[0] == 0.0f) {
        TRY(bind_node(rigging->rigger, rigging->node, rigging->from_model, &joint));
        influence->joints[0] = (uint16_t)joint;
    }
    for (int i = 0; i < 4 && heaviest.weights[i] > 0.0f; i++) {
        const SkinJoint *source = &rigging->skin->joints[heaviest.joints[i]];
        TRY(bind_node(rigging->rigger, source->node, affine_multiply(&source->inverse_bind, &rigging->from_model),
                      &joint));
        influence->joints[i] = (uint16_t)joint;
        influence->weights[i] = heaviest.weights[i];
    }
    return SAND_OK;
}

static sand_Status add_influences(const Rigging *rigging, sand_MeshPart *part) {
    sand_Influence *influences;
    TRY(ARENA_NEW(rigging->baker->arena, influences, part->vertex_count));
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        const uint32_t vertex = rigging->baker->kept.items[i];
        TRY_IN(read_influence(rigging, vertex, &influences[i]), "vertex %u", vertex);
    }
    part->influences = influences;
    return SAND_OK;
}

static void subtract(const Vec3 *values, const Vec3 *base, uint32_t count) {
    for (uint32_t i = 0; values && i < count; i++) {
        ((Vec3 *)values)[i] = vec3_sub(values[i], base[i]); // They are the baker's own, and not yet anyone else's.
    }
}

// A target's offsets are what baking it at weight 1 changes.
static sand_Status add_targets(const Rigging *rigging, Pose pose, sand_MeshPart *part) {
    const RiggedNode *node = &rigging->rigger->nodes[rigging->node];
    sand_MorphTarget *targets;
    TRY(sand_gltf_count_blends(rigging->rigger->document, (uint64_t)part->index_count * node->target_count));
    TRY(ARENA_NEW(rigging->baker->arena, targets, node->target_count));
    for (uint32_t i = 0; i < node->target_count; i++) {
        sand_MeshPart morphed;
        Morph morph = {i, 1.0f};
        pose.morphs = (Morphs){&morph, 1};
        TRY_IN(sand_gltf_bake(rigging->baker, rigging->primitive, &pose, &morphed), "morph target %u", i);
        subtract(morphed.positions, part->positions, part->vertex_count);
        subtract(morphed.normals, part->normals, part->vertex_count);
        targets[i] = (sand_MorphTarget){node->first_morph + i, morphed.positions, morphed.normals};
    }
    part->targets = targets;
    part->target_count = node->target_count;
    return SAND_OK;
}

static bool skin_moves(const Rigger *rigger, const Skin *skin) {
    bool moves = false;
    for (uint32_t i = 0; i < skin->joint_count && !moves; i++) {
        moves = rigger->nodes[skin->joints[i].node].mover != ABSENT;
    }
    return moves;
}

sand_Status sand_gltf_bake_rigged(Rigger *rigger, Baker *baker, const Primitive *primitive, uint32_t node_index,
                                  const Pose *pose, sand_MeshPart *part) {
    if (!rigger->nodes) {
        return sand_gltf_bake(baker, primitive, pose, part);
    }
    const RiggedNode *node = &rigger->nodes[node_index];
    const Skin *skin = primitive->influence_count > 0 ? pose->skin : NULL;
    const bool skinned = skin && skin_moves(rigger, skin);
    const bool carried = !skin && node->mover != ABSENT;
    const bool morphed = primitive->targets && node->first_morph != ABSENT;
    const Affine to_model =
        skinned ? affine_multiply(&rigger->nodes[skin->joints[0].node].bound, &skin->joints[0].inverse_bind)
                : affine_multiply(&node->bound, pose->instance);
    const Pose stored = {skinned || carried ? &to_model : pose->to_model, skinned ? NULL : skin,
                         morphed ? (Morphs){0} : pose->morphs, pose->instance};
    const Rigging rigging = {rigger, baker, primitive, node_index, skin, affine_inverse(&to_model)};

    TRY(sand_gltf_bake(baker, primitive, &stored, part));
    if (skinned) {
        TRY(add_influences(&rigging, part));
    } else if (carried) {
        TRY(bind_node(rigger, node->mover, affine_inverse(&rigger->nodes[node->mover].bound), &part->joint));
    }
    return morphed ? add_targets(&rigging, stored, part) : SAND_OK;
}
