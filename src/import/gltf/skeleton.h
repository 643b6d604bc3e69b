// The node hierarchy as a skeleton. Joint 0 is the model itself, every node is a joint, and a node that is bound in
// more than one way gets a nameless child for each further way.
#pragma once

#include "import/gltf/bake.h"

typedef struct RiggedNode {
    uint32_t joint;
    uint32_t mover; // The nearest node that a clip or a control moves, from itself upwards; or ABSENT.
    Affine bound;   // Its `to_model`, but with no mover scaled to nothing.
    uint32_t target_count;
    Morphs morphs;        // At rest.
    uint32_t first_morph; // In the skeleton, or ABSENT while no clip changes its weights.
} RiggedNode;

typedef struct Rigger {
    Document *document;
    const Hierarchy *hierarchy;
    Model *model;
    RiggedNode *nodes; // Null if the model gets no skeleton.
    sand_Joint *joints;
    float *morph_weights;
    const float **decoded; // By accessor, and null until first used.
} Rigger;

// These go in order: start; note each node's morphs; read the clips; bake each use of a primitive.
sand_Status sand_gltf_start_skeleton(Rigger *rigger, Document *document, const Hierarchy *hierarchy, Model *model);
sand_Status sand_gltf_finish_skeleton(Rigger *rigger);

// In clips.c. Marks the nodes that they move as their own movers.
sand_Status sand_gltf_clips(Rigger *rigger);

// In rigging.c. As sand_gltf_bake(), but what a clip or a control moves is left for the skeleton to pose.
sand_Status sand_gltf_bake_rigged(Rigger *rigger, Baker *baker, const Primitive *primitive, uint32_t node_index,
                                  const Pose *pose, sand_MeshPart *part);

// Copies the object's "name" into the model, or `otherwise` if it has none.
sand_Status sand_gltf_name(Rigger *rigger, const json_t *json, const char *otherwise, const char **name);
