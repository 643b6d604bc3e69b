// Tying a mesh's vertices to its skeleton, while it is being built.
#pragma once

#include "assets/meshes/layout.h"

// For a vertex of a part whose other members have been checked.
sand_Status sand_binding_check(const sand_SkeletonDesc *skeleton, const sand_MeshPart *part, uint32_t vertex);

// Gives a bone to each joint that some vertex follows, and decides whether the mesh moves.
sand_Status sand_binding_choose_bones(Skeleton *skeleton, const sand_MeshDesc *desc);

// Its last step, once `moves` is set, and `bears_bone` marks the joints that vertices follow.
sand_Status sand_binding_number_bones(Skeleton *skeleton);

Binding sand_binding_read(const Skeleton *skeleton, const sand_MeshPart *part, uint32_t index, uint32_t vertex);

// Alike for vertices that move alike, and varying as their movement does, so that a simplifier keeps what bends: a
// straight limb's elbow, or a flat flag's folds. `size` is the mesh's radius.
Vec3 sand_binding_signature(const Draft *draft, const Binding *binding, float size);

// Appends the morphs' offsets to the vertices of a layout that has all its levels.
sand_Status sand_binding_add_morphs(Layout *layout, Memory *memory);

// In reach.c. Sets the bounds of a mesh that moves, at rest, and how far beyond them its clips can take it.
sand_Status sand_reach_measure(Layout *layout, Memory *memory);
