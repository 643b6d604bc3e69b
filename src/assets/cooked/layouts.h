// What the files of this folder share.
#pragma once

#include "assets/cooked/cooked.h"
#include "assets/meshes/layout.h"

// In header.c. Coders that stand at the start of an asset's body. Reading fails if it is of another kind.
Coder sand_start_writing(Memory *memory, CookedKind kind, const sand_Guid *links, size_t link_count, Blob *blob);
Coder sand_start_reading(Memory *memory, CookedKind kind, const Cooked *cooked);

// In material.c. All but the maps' transforms, which are the caller's.
void sand_code_material(Coder *coder, Material *material, MaterialRecord *record);

// In skeleton.c. Reading fills a zeroed skeleton, which can be freed after a failure too.
void sand_code_skeleton(Coder *coder, Skeleton *skeleton);

// In fittings.c: its lights and cameras.
void sand_code_fittings(Coder *coder, Mesh *mesh);

// In geometry.c: a mesh's bounds, levels, vertices and triangles, once it has its skeleton and its materials.
// Reading fills a layout for sand_layout_admit().
void sand_write_geometry(Coder *coder, const Assets *assets, Mesh *mesh);
void sand_read_geometry(Coder *coder, const Assets *assets, Layout *layout);

// In impostor.c. Reading gives it to a mesh that has just been admitted; after a failure, destroy the mesh.
void sand_write_impostor(Coder *coder, const Assets *assets, const Mesh *mesh);
void sand_read_impostor(Coder *coder, Assets *assets, uint32_t mesh);
