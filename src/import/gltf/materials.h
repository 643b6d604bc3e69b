// The model's materials, each read when a primitive first uses it.
#pragma once

#include "import/gltf/textures.h"

// What a primitive needs to know of its material.
typedef struct MaterialUse {
    uint32_t index;      // Into Model.materials.
    uint32_t uv_sets[2]; // Which TEXCOORD goes in each of the renderer's two sets, or ABSENT.
    bool is_read;
} MaterialUse;

typedef struct Materials {
    Textures textures;
    MaterialUse *uses; // By the file's index, then glTF's default material.
    bool has_team;     // One of those that have been read is the team material.
} Materials;

sand_Status sand_gltf_start_materials(Document *document, Model *model, Materials *materials);

// An `index` of ABSENT gives glTF's default material.
sand_Status sand_gltf_material(Materials *materials, uint32_t index, MaterialUse *use);
