// The caller's changes to a file's nodes: see sand_NodeEdit.
#pragma once

#include "import/gltf/nodes.h"

// Marks the nodes that are left out, and gives others their new parents and the `local` that keeps them in place.
// Every `to_model` must be the finished one.
sand_Status sand_gltf_edit_nodes(const sand_ModelDesc *desc, const Hierarchy *hierarchy);
