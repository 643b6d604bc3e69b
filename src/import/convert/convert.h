// FBX, OBJ and Collada files, which Assimp reads, as GLB in memory. Assimp's own GLB writer gives a scene only one
// skin, and knows nothing of what the older materials mean, so the GLB is written here.
#pragma once

#include "import/model.h"

typedef enum Format { FORMAT_FBX, FORMAT_OBJ, FORMAT_COLLADA, FORMAT_GLTF } Format;

// Of the file itself. It is read whole before the other limits are checked, and Assimp needs many times as much.
enum { MAX_CONVERTED_BYTES = 160 << 20 };

static inline const char *format_name(Format format) {
    return (const char *[]){"FBX", "OBJ", "Collada", "glTF"}[format];
}

// By how a binary file starts, or else by its name.
Format sand_model_format(const char *path, Bytes bytes);

// `bytes` are those of the file importer->desc.path. The result is in `arena`, and holds all its textures.
sand_Status sand_convert_model(const Importer *importer, Format format, Bytes bytes, Arena *arena, Bytes *glb);
