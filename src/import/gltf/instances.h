// The copies of a node's mesh under EXT_mesh_gpu_instancing. Each becomes parts of the one mesh.
#pragma once

#include "import/gltf/accessor.h"

typedef struct Instances {
    uint32_t count; // 1 for a node with no such extension.
    const Accessor *translations, *rotations, *scales;
} Instances;

sand_Status sand_gltf_instances(Document *document, const json_t *node, Instances *instances);

// It applies before the node's own transform.
Affine sand_instance_transform(const Instances *instances, uint32_t index);
