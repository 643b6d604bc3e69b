// Writing one of Assimp's scenes as GLB. What the glTF reader checks anyway is not checked here.
#pragma once

#include "import/convert/convert.h"
#include "import/fields.h"
#include "import/finder.h"
#include "import/gltf/accessor.h"
#include "import/uri.h"

#include <assimp/scene.h>

// One of Assimp's nodes. Those that hold its meshes are itself, or else children that are made for them.
typedef struct WrittenNode {
    const struct aiNode *source;
    uint32_t first_holder;
} WrittenNode;

typedef struct Writer {
    const Importer *importer;
    Format format;
    Arena *arena, *result_arena;
    Finder finder;
    const struct aiScene *scene;
    uint64_t bytes_read, texels_decoded;

    json_t *root;
    ARRAY(uint8_t) binary;
    ARRAY(WrittenNode) nodes; // The file's node 0 sets the units and axes, so these start from its node 1.
    json_t *node_names;       // A hash table from a name to the first such place among them.
    json_t *images;           // And from a texture's path to its image, or to ABSENT if it was skipped.
    uint32_t *meshes, *skins; // By Assimp's mesh: its index in the file plus one, or 0 until it is written.
    uint32_t *materials;      // Likewise.
} Writer;

// Null if the scene has none of that name.
static inline const struct aiMetadataEntry *find_setting(const struct aiScene *scene, const char *key) {
    for (uint32_t i = 0; scene->mMetaData && i < scene->mMetaData->mNumProperties; i++) {
        if (strcmp(scene->mMetaData->mKeys[i].data, key) == 0) {
            return &scene->mMetaData->mValues[i];
        }
    }
    return NULL;
}

static inline void to_columns(const struct aiMatrix4x4 *matrix, float columns[16]) {
    float rows[16];
    memcpy(rows, matrix, sizeof rows);
    for (int i = 0; i < 16; i++) {
        columns[i] = rows[i % 4 * 4 + i / 4];
    }
}

// In glb.c.
sand_Status sand_start_glb(Writer *writer);
sand_Status sand_finish_glb(Writer *writer, Bytes *glb);
void sand_free_writer(Writer *writer);

// These take over `value`, and fail if it is null. `index` may be null.
sand_Status sand_put(json_t *object, const char *key, json_t *value);
sand_Status sand_append(json_t *object, const char *list, json_t *value, uint32_t *index);

// These add to the binary chunk, and point `data` at bytes to be filled before anything else is added.
sand_Status sand_add_view(Writer *writer, size_t size, uint32_t *view, uint8_t **data);
sand_Status sand_add_accessor(Writer *writer, json_t *object, const char *key, Component component, uint32_t width,
                              size_t count, void **data);

// A name that is not UTF-8 is taken for Latin-1. Null if memory runs out.
json_t *sand_name_string(const char *name);

// Reads a file that the model names, or else `otherwise`, which may be null. One that is missing is noted, and
// gives null bytes.
sand_Status sand_read_side_file(Writer *writer, const char *name, const char *otherwise, Bytes *bytes);

// In nodes.c. Writes the hierarchy and all that it shows.
sand_Status sand_write_nodes(Writer *writer);

// Among writer->nodes, or ABSENT.
static inline uint32_t find_node(const Writer *writer, const char *name) {
    const json_t *index = json_object_get(writer->node_names, name);
    return index ? (uint32_t)json_integer_value(index) : ABSENT;
}

// In meshes.c. Makes `node` show Assimp's mesh `index`, with its skin.
sand_Status sand_convert_mesh(Writer *writer, uint32_t index, json_t *node);

// In materials.c. The file's index of Assimp's material `index`.
sand_Status sand_convert_material(Writer *writer, uint32_t index, uint32_t *result);

// In clips.c.
sand_Status sand_write_clips(Writer *writer);
