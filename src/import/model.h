// A model in plain memory: what a parser makes of a file, before any renderer is involved.
#pragma once

#include "base/input.h"
#include "import/arena.h"

#include <sandtable/fittings.h>
#include <sandtable/import.h>

// docs/models.md states these limits.
enum {
    MAX_MODEL_BYTES = 1 << 30, // Of the file and all that it names.
    MAX_MODEL_FILES = 1 << 14,
    MAX_MODEL_MATERIALS = 1 << 16,
    MAX_MODEL_TEXELS = 1 << 28, // Of all textures.
    // These count each use of a mesh.
    MAX_MODEL_PARTS = 1 << 18,
    MAX_MODEL_VERTICES = 1 << 24,
    MAX_MODEL_TRIANGLES = 1 << 24,
    MAX_MODEL_BLENDS = 1 << 26 // Morph offsets, groups of four joints, sparse values and keys, over all their uses.
};

#define NO_TEXTURE UINT32_MAX

typedef struct ModelMaterial {
    sand_MaterialDesc desc;            // With null texture handles.
    uint32_t textures[SAND_MAP_COUNT]; // Into Model.textures, or NO_TEXTURE.
} ModelMaterial;

typedef struct ModelPart {
    sand_MeshPart geometry; // Indexed, in the model's space, with a null material handle.
    uint32_t material;      // Into Model.materials.
    uint32_t level;         // Of the artist's. One that is in several is listed for each.
} ModelPart;

// It holds only what its parts use, and points into nothing but itself.
typedef struct Model {
    Arena arena;
    ARRAY(sand_TextureDesc) textures; // Those made from one image share its pixels.
    uint64_t *file_digests;           // For each of those, by sand_digest_file().
    ARRAY(ModelMaterial) materials;
    ARRAY(ModelPart) parts; // By rising level.
    ARRAY(sand_MeshLight) lights;
    ARRAY(sand_MeshCamera) cameras;
    sand_SkeletonDesc skeleton; // Its controls are the caller's.
} Model;

// What a parser may use of its surroundings.
typedef struct Importer {
    sand_ModelDesc desc;
    Memory *memory;
    sand_Jobs jobs;
    sand_Log log;
} Importer;

void sand_model_free(Model *model);

// Describes the model's mesh, in its arena, given a handle for each of its materials.
sand_Status sand_model_describe(Model *model, const sand_ModelDesc *source, const sand_Material *materials,
                                sand_MeshDesc *desc);

// Reads the file importer->desc.path, of any kind that sand_load_model() takes, as sand_read_gltf() does.
sand_Status sand_read_model(const Importer *importer, Model *model);

// Reads glTF or GLB from `bytes`, as if they were the file importer->desc.path. The caller adds that name to an
// error. After a failure there is nothing to free.
sand_Status sand_read_gltf(const Importer *importer, Bytes bytes, Model *model);

// Refuses a large GLB file if its JSON or the starts of its images show that it is past a limit.
sand_Status sand_preview_gltf(const Importer *importer);
