// The node hierarchy and its skins, at rest.
#pragma once

#include "base/rotation.h"
#include "import/gltf/document.h"

typedef struct Node {
    const json_t *json;
    uint32_t parent;  // Or ABSENT.
    sand_Joint local; // Only its position, rotation and scale.
    Affine to_model;
    bool in_scene;         // The default one.
    bool omitted, adopted; // By the caller's edits.
} Node;

typedef struct SkinJoint {
    uint32_t node;
    Affine inverse_bind;
    Affine at_rest; // From the mesh's bind pose to the model's space.
} SkinJoint;

typedef struct Skin {
    uint32_t joint_count;
    SkinJoint *joints;
} Skin;

typedef struct Hierarchy {
    Node root; // Above the file's own roots: the caller's scale, yaw and offset.
    uint32_t node_count;
    Node *nodes;
    uint32_t *order; // Of the nodes, with parents first.
    Skin *skins;     // By index, and empty until first used.
} Hierarchy;

sand_Status sand_gltf_hierarchy(Document *document, Hierarchy *hierarchy);

sand_Joint sand_gltf_decompose(const Affine *transform);

// Null if the node has no skin.
sand_Status sand_gltf_skin(Document *document, Hierarchy *hierarchy, const Node *node, const Skin **skin);
