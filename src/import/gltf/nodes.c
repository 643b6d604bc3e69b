#include "import/gltf/nodes.h"

#include "import/gltf/accessor.h"
#include "import/gltf/edits.h"

#include <sandtable/sketch.h>

// glTF stores columns, and its last row is always 0, 0, 0, 1.
static Affine from_columns(const float m[16]) {
    return (Affine){{{m[0], m[4], m[8], m[12]}, {m[1], m[5], m[9], m[13]}, {m[2], m[6], m[10], m[14]}}};
}

// glTF promises that a node's matrix has no shear.
sand_Joint sand_gltf_decompose(const Affine *transform) {
    const Vec3 axes[3] = {affine_axis(transform, 0), affine_axis(transform, 1), affine_axis(transform, 2)};
    const float mirror = affine_determinant(transform) < 0.0f ? -1.0f : 1.0f;
    return (sand_Joint){.position = affine_apply(transform, (Vec3){0}),
                        .rotation = quat_facing(axes[2], axes[1]),
                        .scale = {mirror * vec3_length(axes[0]), vec3_length(axes[1]), vec3_length(axes[2])}};
}

static sand_Status read_local_transform(Node *node) {
    const json_t *json = node->json;
    if (sand_field(json, "matrix")) {
        float columns[16];
        TRY(sand_field_floats(json, "matrix", 16, columns));
        node->to_model = from_columns(columns);
        node->local = sand_gltf_decompose(&node->to_model);
        return SAND_OK;
    }
    float t[3] = {0, 0, 0};
    float r[4] = {0, 0, 0, 1};
    float s[3] = {1, 1, 1};
    TRY(sand_field_floats(json, "translation", 3, t));
    TRY(sand_field_floats(json, "rotation", 4, r));
    TRY(sand_field_floats(json, "scale", 3, s));
    const float length = sqrtf(r[0] * r[0] + r[1] * r[1] + r[2] * r[2] + r[3] * r[3]);
    VALID(isnormal(length), "\"rotation\" is not a unit quaternion");
    const Quat rotation = {r[0] / length, r[1] / length, r[2] / length, r[3] / length};
    node->local = (sand_Joint){.position = {t[0], t[1], t[2]}, .rotation = rotation, .scale = {s[0], s[1], s[2]}};
    node->to_model = affine_compose(node->local.position, rotation, node->local.scale);
    return SAND_OK;
}

// Reads one of a list of node indices.
static sand_Status read_node_index(const Document *document, const json_t *list, const char *key, size_t position,
                                   uint32_t *index) {
    const json_t *node;
    TRY(sand_json_whole(json_array_get(list, position), key, index));
    return sand_gltf_item(document, LIST_NODES, *index, &node);
}

// Leaves the node's own transform in `to_model`.
static sand_Status read_node(const Document *document, Node *nodes, uint32_t index) {
    const json_t *children = NULL;
    TRY(read_local_transform(&nodes[index]));
    TRY(sand_field_array(nodes[index].json, "children", &children));
    for (size_t i = 0; i < json_array_size(children); i++) {
        uint32_t child;
        TRY(read_node_index(document, children, "children", i, &child));
        VALID(nodes[child].parent == ABSENT, "its child, node %u, already has a parent", child);
        nodes[child].parent = index;
    }
    return SAND_OK;
}

static sand_Status mark_roots(const Document *document, const json_t *scene, Node *nodes) {
    const json_t *roots = NULL;
    TRY(sand_field_array(scene, "nodes", &roots));
    for (size_t i = 0; i < json_array_size(roots); i++) {
        uint32_t root;
        TRY(read_node_index(document, roots, "nodes", i, &root));
        nodes[root].in_scene = true;
    }
    return SAND_OK;
}

// The scene that the file names, or else its first, or else all of its nodes.
static sand_Status mark_scene(const Document *document, const Hierarchy *hierarchy) {
    if (gltf_count(document, LIST_SCENES) == 0) {
        for (uint32_t i = 0; i < hierarchy->node_count; i++) {
            hierarchy->nodes[i].in_scene = true;
        }
        return SAND_OK;
    }
    uint32_t index = 0;
    const json_t *scene;
    TRY(sand_field_whole(document->root, "scene", &index));
    TRY(sand_gltf_item(document, LIST_SCENES, index, &scene));
    TRY_IN(mark_roots(document, scene, hierarchy->nodes), "scene %u", index);
    return SAND_OK;
}

// Hands transforms and scene membership down. From each node it climbs to one that is done and comes back, so it
// takes linear time and no recursion at any depth.
static sand_Status inherit(Document *document, const Hierarchy *hierarchy) {
    enum { WAITING, CLIMBED, DONE };
    uint8_t *states;
    uint32_t *path;
    TRY(ARENA_NEW_ZEROED(&document->arena, states, hierarchy->node_count));
    TRY(ARENA_NEW(&document->arena, path, hierarchy->node_count));
    Node *nodes = hierarchy->nodes;
    uint32_t done = 0;
    for (uint32_t first = 0; first < hierarchy->node_count; first++) {
        uint32_t depth = 0;
        for (uint32_t i = first; i != ABSENT && states[i] != DONE; i = nodes[i].parent) {
            VALID(states[i] == WAITING, "node %u is its own ancestor", i);
            states[i] = CLIMBED;
            path[depth++] = i;
        }
        while (depth > 0) {
            const uint32_t i = path[--depth];
            const Node *parent = nodes[i].parent == ABSENT ? &hierarchy->root : &nodes[nodes[i].parent];
            nodes[i].to_model = affine_multiply(&parent->to_model, &nodes[i].to_model);
            nodes[i].omitted |= parent->omitted;
            nodes[i].in_scene = (nodes[i].in_scene || parent->in_scene) && !nodes[i].omitted;
            states[i] = DONE;
            hierarchy->order[done++] = i;
        }
    }
    return SAND_OK;
}

static sand_Status place_root(const sand_ModelDesc *desc, Node *root) {
    REQUIRE(desc->scale > 0.0f && desc->scale <= SAND_MAX_COORDINATE, "scale must be above 0, and at most 10^9");
    REQUIRE(isfinite(desc->yaw), "yaw must be finite");
    REQUIRE(vec3_within(desc->offset, -SAND_MAX_COORDINATE, SAND_MAX_COORDINATE), "offset must be within 10^9 m");
    *root = (Node){.parent = ABSENT, .local = sand_default_joint()};
    root->local.position = desc->offset;
    root->local.rotation = sand_yaw(desc->yaw);
    root->local.scale = (Vec3){desc->scale, desc->scale, desc->scale};
    root->to_model = affine_compose(root->local.position, root->local.rotation, root->local.scale);
    return SAND_OK;
}

static sand_Status edit_nodes(Document *document, const Hierarchy *hierarchy) {
    TRY(sand_gltf_edit_nodes(&document->importer->desc, hierarchy));
    for (Node *node = hierarchy->nodes; node < hierarchy->nodes + hierarchy->node_count; node++) {
        node->to_model = affine_compose(node->local.position, node->local.rotation, node->local.scale);
    }
    return inherit(document, hierarchy);
}

sand_Status sand_gltf_hierarchy(Document *document, Hierarchy *hierarchy) {
    TRY(place_root(&document->importer->desc, &hierarchy->root));
    hierarchy->node_count = gltf_count(document, LIST_NODES);
    TRY(ARENA_NEW(&document->arena, hierarchy->nodes, hierarchy->node_count));
    TRY(ARENA_NEW(&document->arena, hierarchy->order, hierarchy->node_count));
    TRY(ARENA_NEW_ZEROED(&document->arena, hierarchy->skins, gltf_count(document, LIST_SKINS)));
    for (uint32_t i = 0; i < hierarchy->node_count; i++) {
        hierarchy->nodes[i] = (Node){.parent = ABSENT};
        TRY(sand_gltf_item(document, LIST_NODES, i, &hierarchy->nodes[i].json));
    }
    for (uint32_t i = 0; i < hierarchy->node_count; i++) {
        TRY_IN(read_node(document, hierarchy->nodes, i), "node %u", i);
    }
    TRY(mark_scene(document, hierarchy));
    TRY(inherit(document, hierarchy));
    return document->importer->desc.edit_count > 0 ? edit_nodes(document, hierarchy) : SAND_OK;
}

static sand_Status read_skin(Document *document, const Node *nodes, const json_t *json, Skin *skin) {
    const json_t *joints = NULL;
    const Accessor *inverse_binds;
    TRY(sand_field_array(json, "joints", &joints));
    TRY(sand_gltf_accessor(document, json, "inverseBindMatrices", SHAPE_MAT4, &inverse_binds));
    skin->joint_count = (uint32_t)json_array_size(joints);
    VALID(skin->joint_count > 0, "it has no joints");
    VALID(!inverse_binds || inverse_binds->count >= skin->joint_count,
          "it has %u joints but only %u inverse bind matrices", skin->joint_count, inverse_binds->count);
    TRY(ARENA_NEW(&document->arena, skin->joints, skin->joint_count));
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        uint32_t joint;
        TRY(read_node_index(document, joints, "joints", i, &joint));
        Affine inverse_bind = AFFINE_IDENTITY;
        if (inverse_binds) {
            float columns[16];
            sand_accessor_floats(inverse_binds, i, columns);
            inverse_bind = from_columns(columns);
        }
        skin->joints[i] = (SkinJoint){joint, inverse_bind, affine_multiply(&nodes[joint].to_model, &inverse_bind)};
    }
    return SAND_OK;
}

sand_Status sand_gltf_skin(Document *document, Hierarchy *hierarchy, const Node *node, const Skin **skin) {
    uint32_t index = ABSENT;
    *skin = NULL;
    TRY(sand_field_whole(node->json, "skin", &index));
    if (index == ABSENT) {
        return SAND_OK;
    }
    const json_t *json;
    TRY(sand_gltf_item(document, LIST_SKINS, index, &json));
    if (!hierarchy->skins[index].joints) {
        TRY_IN(read_skin(document, hierarchy->nodes, json, &hierarchy->skins[index]), "skin %u", index);
    }
    *skin = &hierarchy->skins[index];
    return SAND_OK;
}
