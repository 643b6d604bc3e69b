#include "import/gltf/meshes.h"
#include "base/color.h"
#include "import/convert/writer.h"

#include <SDL3/SDL_stdinc.h>

// Writes `vectors`, less `base` if that is not null. Does nothing if there are none.
static sand_Status write_vectors(Writer *writer, json_t *attributes, const char *key, uint32_t count,
                                 const struct aiVector3D *vectors, const struct aiVector3D *base) {
    void *data;
    if (vectors) {
        TRY(sand_add_accessor(writer, attributes, key, COMPONENT_F32, 3, count, &data));
        for (uint32_t i = 0; i < count; i++) {
            const struct aiVector3D less = base ? base[i] : (struct aiVector3D){0};
            ((Vec3 *)data)[i] = (Vec3){vectors[i].x - less.x, vectors[i].y - less.y, vectors[i].z - less.z};
        }
    }
    return SAND_OK;
}

// In these formats v runs up the image.
static sand_Status write_uvs(Writer *writer, const struct aiMesh *mesh, json_t *attributes) {
    for (uint32_t set = 0; set < AI_MAX_NUMBER_OF_TEXTURECOORDS && mesh->mTextureCoords[set]; set++) {
        char key[24];
        void *data;
        SDL_snprintf(key, sizeof key, "TEXCOORD_%u", set);
        TRY(sand_add_accessor(writer, attributes, key, COMPONENT_F32, 2, mesh->mNumVertices, &data));
        for (uint32_t i = 0; i < mesh->mNumVertices; i++) {
            const struct aiVector3D uv = mesh->mTextureCoords[set][i];
            ((Vec2 *)data)[i] = isfinite(uv.x + uv.y) ? (Vec2){uv.x, 1.0f - uv.y} : (Vec2){0};
        }
    }
    return SAND_OK;
}

// They are sRGB. A layer that is all black was never painted.
static sand_Status write_colors(Writer *writer, const struct aiMesh *mesh, json_t *attributes) {
    const struct aiColor4D *colors = mesh->mColors[0];
    bool is_painted = false;
    for (uint32_t i = 0; colors && i < mesh->mNumVertices; i++) {
        is_painted |= colors[i].r + colors[i].g + colors[i].b > 0.0f;
    }
    void *data;
    if (is_painted) {
        TRY(sand_add_accessor(writer, attributes, "COLOR_0", COMPONENT_F32, 3, mesh->mNumVertices, &data));
        for (uint32_t i = 0; i < mesh->mNumVertices; i++) {
            ((Vec3 *)data)[i] =
                (Vec3){srgb_to_linear(colors[i].r), srgb_to_linear(colors[i].g), srgb_to_linear(colors[i].b)};
        }
    }
    return SAND_OK;
}

static sand_Status write_indices(Writer *writer, const struct aiMesh *mesh, json_t *primitive) {
    static const Mode modes[] = {[1] = MODE_POINTS, MODE_LINES, MODE_TRIANGLES};
    if (mesh->mNumFaces == 0) {
        return sand_put(primitive, "mode", json_integer(MODE_POINTS));
    }
    const uint32_t corners = mesh->mFaces[0].mNumIndices;
    void *data;
    VALID(corners >= 1 && corners <= 3, "a face has %u corners", corners);
    TRY(sand_add_accessor(writer, primitive, "indices", COMPONENT_U32, 1, (size_t)mesh->mNumFaces * corners,
                          &data));
    for (size_t i = 0; i < mesh->mNumFaces; i++) {
        VALID(mesh->mFaces[i].mNumIndices == corners, "a face has %u corners", mesh->mFaces[i].mNumIndices);
        memcpy((uint32_t *)data + i * corners, mesh->mFaces[i].mIndices, corners * sizeof(uint32_t));
    }
    return sand_put(primitive, "mode", json_integer(modes[corners]));
}

static sand_Status write_targets(Writer *writer, const struct aiMesh *mesh, json_t *primitive) {
    const bool is_relative = mesh->mMethod == aiMorphingMethod_MORPH_RELATIVE;
    for (uint32_t i = 0; i < mesh->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *shape = mesh->mAnimMeshes[i];
        json_t *target = json_object();
        TRY(sand_append(primitive, "targets", target, NULL));
        if (shape && shape->mNumVertices == mesh->mNumVertices) {
            TRY(write_vectors(writer, target, "POSITION", mesh->mNumVertices, shape->mVertices,
                              is_relative ? NULL : mesh->mVertices));
            TRY(write_vectors(writer, target, "NORMAL", mesh->mNumVertices, mesh->mNormals ? shape->mNormals : NULL,
                              is_relative ? NULL : mesh->mNormals));
        }
    }
    return SAND_OK;
}

// Assimp lists weights by bone, and glTF by vertex.
static sand_Status write_influences(Writer *writer, const struct aiMesh *mesh, json_t *attributes) {
    void *data;
    TRY(sand_add_accessor(writer, attributes, "JOINTS_0", COMPONENT_U32, 4, mesh->mNumVertices, &data));
    const ptrdiff_t joints_offset = (uint8_t *)data - writer->binary.items;
    TRY(sand_add_accessor(writer, attributes, "WEIGHTS_0", COMPONENT_F32, 4, mesh->mNumVertices, &data));
    uint32_t(*joints)[4] = (void *)(writer->binary.items + joints_offset);
    float(*weights)[4] = data;
    for (uint32_t bone = 0; bone < mesh->mNumBones; bone++) {
        for (uint32_t i = 0; i < mesh->mBones[bone]->mNumWeights; i++) {
            const struct aiVertexWeight weight = mesh->mBones[bone]->mWeights[i];
            VALID(weight.mVertexId < mesh->mNumVertices, "a bone moves a vertex that its mesh does not have");
            int slot = 0;
            while (slot < 3 && weights[weight.mVertexId][slot] > 0.0f) {
                slot++;
            }
            if (weight.mWeight > weights[weight.mVertexId][slot]) {
                joints[weight.mVertexId][slot] = bone;
                weights[weight.mVertexId][slot] = weight.mWeight;
            }
        }
    }
    return SAND_OK;
}

static sand_Status write_skin(Writer *writer, const struct aiMesh *mesh, uint32_t *index) {
    json_t *skin = json_object();
    void *data;
    TRY(sand_append(writer->root, "skins", skin, index));
    TRY(sand_add_accessor(writer, skin, "inverseBindMatrices", COMPONENT_F32, 16, mesh->mNumBones, &data));
    for (size_t i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        const uint32_t node = find_node(writer, bone->mName.data);
        VALID(node != ABSENT, "the bone \"%.200s\" is not in the scene", bone->mName.data);
        TRY(sand_append(skin, "joints", json_integer(node + 1), NULL));
        to_columns(&bone->mOffsetMatrix, (float *)data + 16 * i);
    }
    return SAND_OK;
}

static sand_Status write_primitive(Writer *writer, const struct aiMesh *mesh, json_t *primitive) {
    json_t *attributes = json_object();
    uint32_t material;
    TRY(sand_put(primitive, "attributes", attributes));
    TRY(write_vectors(writer, attributes, "POSITION", mesh->mNumVertices, mesh->mVertices, NULL));
    TRY(write_vectors(writer, attributes, "NORMAL", mesh->mNumVertices, mesh->mNormals, NULL));
    TRY(write_uvs(writer, mesh, attributes));
    TRY(write_colors(writer, mesh, attributes));
    TRY(mesh->mNumBones > 0 ? write_influences(writer, mesh, attributes) : SAND_OK);
    TRY(write_indices(writer, mesh, primitive));
    TRY(write_targets(writer, mesh, primitive));
    TRY(sand_convert_material(writer, mesh->mMaterialIndex, &material));
    return sand_put(primitive, "material", json_integer(material));
}

static sand_Status write_mesh(Writer *writer, uint32_t source) {
    const struct aiMesh *mesh = writer->scene->mMeshes[source];
    json_t *primitive = json_object();
    uint32_t index;
    TRY(sand_append(writer->root, "meshes", json_pack("{s[o]}", "primitives", primitive), &index));
    writer->meshes[source] = index + 1;
    TRY(write_primitive(writer, mesh, primitive));
    if (mesh->mNumBones > 0) {
        TRY(write_skin(writer, mesh, &index));
        writer->skins[source] = index + 1;
    }
    return SAND_OK;
}

sand_Status sand_convert_mesh(Writer *writer, uint32_t index, json_t *node) {
    if (writer->meshes[index] == 0) {
        TRY_IN(write_mesh(writer, index), "mesh \"%.200s\"", writer->scene->mMeshes[index]->mName.data);
    }
    TRY(writer->skins[index] > 0 ? sand_put(node, "skin", json_integer(writer->skins[index] - 1)) : SAND_OK);
    return sand_put(node, "mesh", json_integer(writer->meshes[index] - 1));
}
