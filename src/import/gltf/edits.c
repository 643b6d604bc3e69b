#include "import/gltf/edits.h"

static sand_Status find_node(const Hierarchy *hierarchy, const char *name, uint32_t *index) {
    for (*index = 0; *index < hierarchy->node_count; ++*index) {
        const char *own = json_string_value(sand_field(hierarchy->nodes[*index].json, "name"));
        if (own && strcmp(own, name) == 0) {
            return SAND_OK;
        }
    }
    return FAIL(SAND_ERROR_BAD_DATA, "it has no node \"%.200s\"", name);
}

static sand_Status apply_edit(const Hierarchy *hierarchy, const sand_NodeEdit *edit) {
    uint32_t index;
    REQUIRE(edit->node, "an edit names no node");
    TRY(find_node(hierarchy, edit->node, &index));
    Node *node = &hierarchy->nodes[index];
    node->omitted |= edit->omit;
    if (edit->parent) {
        TRY(find_node(hierarchy, edit->parent, &node->parent));
        const Affine *carrier = &hierarchy->nodes[node->parent].to_model;
        VALID(isnormal(affine_determinant(carrier)), "the node \"%.200s\" is too flat to carry another",
              edit->parent);
        const Affine to_parent = affine_inverse(carrier);
        const Affine local = affine_multiply(&to_parent, &node->to_model);
        node->local = sand_gltf_decompose(&local);
        node->adopted = true;
    }
    return SAND_OK;
}

sand_Status sand_gltf_edit_nodes(const sand_ModelDesc *desc, const Hierarchy *hierarchy) {
    REQUIRE(desc->edit_count <= SAND_MAX_NODE_EDITS && (desc->edits || desc->edit_count == 0),
            "edits is null, or there are over %d", SAND_MAX_NODE_EDITS);
    for (uint32_t i = 0; i < desc->edit_count; i++) {
        TRY(apply_edit(hierarchy, &desc->edits[i]));
    }
    return SAND_OK;
}
