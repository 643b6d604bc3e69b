// Turning one use of a primitive into vertices in the model's space: morphed, then skinned or transformed.
#pragma once

#include "import/gltf/meshes.h"
#include "import/gltf/nodes.h"

// How a node shows its mesh.
typedef struct Pose {
    const Affine *to_model;
    const Skin *skin; // Null for a rigid mesh.
    Morphs morphs;
    const Affine *instance; // What `to_model` has after the node's own transform.
} Pose;

// Tables that serve one primitive after another. Zeroed but for `arena`, it is ready.
typedef struct Baker {
    Arena *arena;              // For the results.
    ARRAY(uint32_t) new_index; // By the file's vertex: its place among those kept, plus one. All 0 between uses.
    ARRAY(uint32_t) kept;      // The file's vertices that the indices use.
    ARRAY(bool) mirrored;      // By kept vertex.
} Baker;

// The part's indices list the primitive's kind of element, with strips, fans and loops undone.
sand_Status sand_gltf_bake(Baker *baker, const Primitive *primitive, const Pose *pose, sand_MeshPart *part);
void sand_gltf_free_baker(Baker *baker);
