#include "import/convert/writer.h"

#include <SDL3/SDL_stdinc.h>

static double setting(const Writer *writer, const char *key, double otherwise) {
    const struct aiMetadataEntry *entry = writer->format == FORMAT_FBX ? find_setting(writer->scene, key) : NULL;
    switch (entry ? entry->mType : AI_META_MAX) {
    case AI_INT32:
        return *(const int32_t *)entry->mData;
    case AI_FLOAT:
        return (double)*(const float *)entry->mData;
    case AI_DOUBLE:
        return *(const double *)entry->mData;
    default:
        return otherwise;
    }
}

// An FBX file says which of its axes are right, up and towards the viewer, and how many centimetres its unit is.
// Assimp has put Collada's in the root already, and OBJ has none.
static struct aiMatrix4x4 to_metres_and_y_up(const Writer *writer) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const float unit = (float)(setting(writer, "UnitScaleFactor", 100) / 100);
    float rows[4][4] = {[3][3] = 1};
    uint32_t taken = 0;
    for (int row = 0; row < 3; row++) {
        const int axis = (int)fmin(fmax(setting(writer, keys[row][0], row), 0), 2);
        rows[row][axis] = setting(writer, keys[row][1], 1) < 0 ? -unit : unit;
        taken |= 1u << axis;
    }
    struct aiMatrix4x4 matrix = {.a1 = unit, .b2 = unit, .c3 = unit, .d4 = 1};
    if (taken == 7) {
        memcpy(&matrix, rows, sizeof matrix);
    }
    return matrix;
}

static json_t *node_json(const Writer *writer, uint32_t index) {
    return json_array_get(json_object_get(writer->root, "nodes"), index);
}

// `matrix` may be null, and `parent` ABSENT.
static sand_Status add_node(Writer *writer, const char *name, const struct aiMatrix4x4 *matrix, uint32_t parent,
                            uint32_t *index) {
    TRY(sand_append(writer->root, "nodes", json_pack("{so}", "name", sand_name_string(name)), index));
    float columns[16];
    if (matrix) {
        to_columns(matrix, columns);
    }
    for (size_t i = 0; matrix && i < SDL_arraysize(columns); i++) {
        VALID(isfinite(columns[i]), "the transform of the node \"%.200s\" is not finite", name);
        TRY(sand_append(node_json(writer, *index), "matrix", json_real((double)columns[i]), NULL));
    }
    return parent == ABSENT ? SAND_OK
                            : sand_append(node_json(writer, parent), "children", json_integer(*index), NULL);
}

static sand_Status add_source_node(Writer *writer, const struct aiNode *source, uint32_t parent) {
    uint32_t index;
    TRY(add_node(writer, source->mName.data, &source->mTransformation, parent, &index));
    if (find_node(writer, source->mName.data) == ABSENT) {
        TRY(sand_put(writer->node_names, source->mName.data, json_integer(index - 1)));
    }
    return ARRAY_PUSH(writer->arena->memory, &writer->nodes, (WrittenNode){source, index});
}

// Assimp has a mesh for each material. Those that do not deform become the primitives of one.
static sand_Status join_meshes(Writer *writer, const struct aiNode *source, json_t *node) {
    uint32_t joined;
    TRY(sand_append(writer->root, "meshes", json_object(), &joined));
    const json_t *meshes = json_object_get(writer->root, "meshes");
    for (uint32_t i = 0; i < source->mNumMeshes; i++) {
        TRY(sand_convert_mesh(writer, source->mMeshes[i], node));
        const json_t *single = json_array_get(meshes, writer->meshes[source->mMeshes[i]] - 1);
        TRY(sand_append(json_array_get(meshes, joined), "primitives",
                        json_incref(json_array_get(json_object_get(single, "primitives"), 0)), NULL));
    }
    return sand_put(node, "mesh", json_integer(joined));
}

static sand_Status write_meshes(Writer *writer, uint32_t index) {
    WrittenNode *node = &writer->nodes.items[index];
    const struct aiNode *source = node->source;
    if (source->mNumMeshes == 1) {
        return sand_convert_mesh(writer, source->mMeshes[0], node_json(writer, index + 1));
    }
    bool deforms = false;
    for (uint32_t i = 0; i < source->mNumMeshes; i++) {
        const struct aiMesh *mesh = writer->scene->mMeshes[source->mMeshes[i]];
        deforms |= mesh->mNumBones > 0 || mesh->mNumAnimMeshes > 0;
    }
    if (!deforms) {
        return source->mNumMeshes > 0 ? join_meshes(writer, source, node_json(writer, index + 1)) : SAND_OK;
    }
    // Named alike, so that they are of its level of detail.
    for (uint32_t i = 0; i < source->mNumMeshes; i++) {
        uint32_t holder;
        TRY(add_node(writer, source->mName.data, NULL, index + 1, &holder));
        TRY(sand_convert_mesh(writer, source->mMeshes[i], node_json(writer, holder)));
        node->first_holder = holder - i;
    }
    return SAND_OK;
}

sand_Status sand_write_nodes(Writer *writer) {
    const struct aiScene *scene = writer->scene;
    const struct aiMatrix4x4 correction = to_metres_and_y_up(writer);
    uint32_t root;
    TRY(add_node(writer, "", &correction, ABSENT, &root));
    TRY(add_source_node(writer, scene->mRootNode, root));
    uint64_t uses = 0;
    for (uint32_t i = 0; i < writer->nodes.count; i++) {
        const struct aiNode *source = writer->nodes.items[i].source;
        uses += source->mNumMeshes;
        AT_MOST(uses, MAX_MODEL_PARTS, "primitives, counting each use of a mesh");
        for (uint32_t child = 0; child < source->mNumChildren; child++) {
            TRY(add_source_node(writer, source->mChildren[child], i + 1));
        }
    }
    TRY(ARENA_NEW_ZEROED(writer->arena, writer->meshes, scene->mNumMeshes));
    TRY(ARENA_NEW_ZEROED(writer->arena, writer->skins, scene->mNumMeshes));
    TRY(ARENA_NEW_ZEROED(writer->arena, writer->materials, scene->mNumMaterials));
    for (uint32_t i = 0; i < writer->nodes.count; i++) {
        TRY(write_meshes(writer, i));
    }
    return SAND_OK;
}
