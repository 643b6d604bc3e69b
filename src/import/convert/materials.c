// Phong and Lambert materials, and the physical values that some exporters add to them, as glTF's.
#include "import/convert/images.h"
#include "import/gltf/textures.h"

#include <SDL3/SDL_stdinc.h>
#include <assimp/material.h>

// One use of a texture.
typedef struct Slot {
    enum aiTextureType type;
    uint32_t image; // Or ABSENT.
    uint32_t uv_set;
    enum aiTextureMapMode wraps[3];
} Slot;

typedef struct MaterialWriter {
    Writer *writer;
    const struct aiMaterial *source;
    json_t *json, *pbr;
} MaterialWriter;

// These two take one of Assimp's keys, each of which is three arguments.
static float number(const MaterialWriter *material, const char *key, unsigned type, unsigned index,
                    float otherwise) {
    float value;
    const bool given =
        aiGetMaterialFloatArray(material->source, key, type, index, &value, NULL) == aiReturn_SUCCESS;
    return given && isfinite(value) ? value : otherwise;
}

static Vec3 color(const MaterialWriter *material, const char *key, unsigned type, unsigned index, Vec3 otherwise) {
    struct aiColor4D value;
    const bool given = aiGetMaterialColor(material->source, key, type, index, &value) == aiReturn_SUCCESS;
    return given && isfinite(value.r + value.g + value.b) ? (Vec3){value.r, value.g, value.b} : otherwise;
}

// The first of the two types that has an image.
static sand_Status find_slot(const MaterialWriter *material, enum aiTextureType type, enum aiTextureType otherwise,
                             Slot *slot) {
    const enum aiTextureType types[] = {type, otherwise};
    *slot = (Slot){.image = ABSENT};
    for (size_t i = 0; i < SDL_arraysize(types) && slot->image == ABSENT; i++) {
        struct aiString path;
        *slot = (Slot){.type = types[i], .image = ABSENT};
        if (aiGetMaterialTexture(material->source, types[i], 0, &path, NULL, &slot->uv_set, NULL, NULL, slot->wraps,
                                 NULL) == aiReturn_SUCCESS &&
            path.data[0]) {
            TRY(sand_write_image(material->writer, path.data, &slot->image));
        }
    }
    return SAND_OK;
}

static int wrap_mode(enum aiTextureMapMode mode) {
    return mode == aiTextureMapMode_Wrap     ? GL_REPEAT
           : mode == aiTextureMapMode_Mirror ? GL_MIRRORED_REPEAT
                                             : GL_CLAMP_TO_EDGE;
}

// Assimp's transform is of coordinates whose v runs up the image.
static sand_Status write_transform(const MaterialWriter *material, const Slot *slot, json_t *reference) {
    struct aiUVTransform uv;
    if (aiGetMaterialUVTransform(material->source, AI_MATKEY_UVTRANSFORM(slot->type, 0), &uv) != aiReturn_SUCCESS ||
        !isnormal(uv.mScaling.x * uv.mScaling.y) || !isfinite(uv.mTranslation.x + uv.mTranslation.y)) {
        return SAND_OK;
    }
    return sand_put(reference, "extensions",
                    json_pack("{s{s[ff]s[ff]}}", "KHR_texture_transform", "scale", (double)uv.mScaling.x,
                              (double)uv.mScaling.y, "offset", (double)uv.mTranslation.x,
                              1.0 - (double)uv.mScaling.y - (double)uv.mTranslation.y));
}

// Does nothing for a slot with no image.
static sand_Status write_map(const MaterialWriter *material, json_t *owner, const char *key, const Slot *slot) {
    if (slot->image == ABSENT) {
        return SAND_OK;
    }
    json_t *root = material->writer->root;
    uint32_t sampler;
    uint32_t texture;
    TRY(sand_append(root, "samplers",
                    json_pack("{sisi}", "wrapS", wrap_mode(slot->wraps[0]), "wrapT", wrap_mode(slot->wraps[1])),
                    &sampler));
    TRY(sand_append(root, "textures", json_pack("{sisi}", "source", (int)slot->image, "sampler", (int)sampler),
                    &texture));
    const int uv_set = slot->uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? (int)slot->uv_set : 0;
    json_t *reference = json_pack("{sisi}", "index", (int)texture, "texCoord", uv_set);
    TRY(sand_put(owner, key, reference));
    return write_transform(material, slot, reference);
}

// In the artist's tool a texture takes the colour's place, and the colour that is exported beside it is stale.
// Exporters disagree on which way opacity runs, and nobody means a surface to be invisible.
static sand_Status write_base_color(const MaterialWriter *material) {
    Slot base;
    Slot opacity;
    TRY(find_slot(material, aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE, &base));
    TRY(find_slot(material, aiTextureType_OPACITY, aiTextureType_OPACITY, &opacity));
    const Vec3 white = {1, 1, 1};
    const Vec3 plain = color(material, AI_MATKEY_BASE_COLOR, color(material, AI_MATKEY_COLOR_DIFFUSE, white));
    const Vec3 tint = base.image == ABSENT ? plain : white;
    const float given = number(material, AI_MATKEY_OPACITY, 1.0f);
    const float alpha = given > 0.0f && opacity.image == ABSENT ? given : 1.0f;
    TRY(sand_put(material->pbr, "baseColorFactor",
                 json_pack("[ffff]", (double)tint.x, (double)tint.y, (double)tint.z, (double)alpha)));
    TRY(sand_put(material->json, "alphaMode",
                 json_string(opacity.image != ABSENT ? "MASK"
                             : alpha < 0.999f        ? "BLEND"
                                                     : "OPAQUE")));
    Slot packed = base.image != ABSENT ? base : opacity;
    TRY(sand_pack_opacity(material->writer, base.image, opacity.image, &packed.image));
    return write_map(material, material->pbr, "baseColorTexture", &packed);
}

// The exponents of FBX and OBJ are read as Blender writes them, and Collada's as Blinn-Phong's (Walter et al.
// 2007).
static float roughness_of(const MaterialWriter *material) {
    const Format format = material->writer->format;
    const float exponent = number(material, AI_MATKEY_SHININESS, 0.0f);
    const float given = number(material, AI_MATKEY_ROUGHNESS_FACTOR, -1.0f);
    if (given > 0.0f || (given == 0.0f && format == FORMAT_OBJ)) {
        return given;
    }
    if (exponent <= 0.0f || vec3_largest(color(material, AI_MATKEY_COLOR_SPECULAR, (Vec3){0})) <= 0.0f) {
        return 1.0f;
    }
    return format == FORMAT_OBJ ? 1.0f - sqrtf(exponent / 1000) : sqrtf(sqrtf(2 / (exponent + 2)));
}

// Blender writes an FBX material's metalness as its reflection, which other tools set to a half or to 1 by default.
static bool is_from_blender(const Writer *writer) {
    const struct aiMetadataEntry *tool = find_setting(writer->scene, "SourceAsset_Generator");
    return writer->format == FORMAT_FBX && tool && tool->mType == AI_AISTRING &&
           strstr(((const struct aiString *)tool->mData)->data, "Blender");
}

static sand_Status write_finish(const MaterialWriter *material) {
    const bool blender = is_from_blender(material->writer);
    Slot metal;
    Slot rough;
    TRY(find_slot(material, aiTextureType_METALNESS, aiTextureType_METALNESS, &metal));
    TRY(find_slot(material, aiTextureType_DIFFUSE_ROUGHNESS,
                  blender ? aiTextureType_SHININESS : aiTextureType_DIFFUSE_ROUGHNESS, &rough));
    const float metallic = number(material, AI_MATKEY_METALLIC_FACTOR,
                                  blender ? number(material, AI_MATKEY_REFLECTIVITY, 0.0f) : 0.0f);
    TRY(sand_put(material->pbr, "metallicFactor", json_real(metal.image == ABSENT ? (double)metallic : 1)));
    TRY(sand_put(material->pbr, "roughnessFactor",
                 json_real(rough.image == ABSENT ? (double)roughness_of(material) : 1)));
    Slot packed = metal.image != ABSENT ? metal : rough;
    TRY(sand_pack_metal_and_roughness(material->writer, metal.image, rough.image, &packed.image));
    return write_map(material, material->pbr, "metallicRoughnessTexture", &packed);
}

static sand_Status write_relief(const MaterialWriter *material) {
    Slot slot;
    bool is_normal_map = true;
    TRY(find_slot(material, aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, &slot));
    if (slot.image == ABSENT) {
        TRY(find_slot(material, aiTextureType_HEIGHT, aiTextureType_HEIGHT, &slot));
    }
    // Collada's bump maps arrive as normal maps, so there the slot says nothing.
    if (slot.image != ABSENT &&
        (slot.type != aiTextureType_NORMALS || material->writer->format == FORMAT_COLLADA)) {
        TRY(sand_is_normal_map(material->writer, slot.image, &is_normal_map));
    }
    TRY(is_normal_map ? write_map(material, material->json, "normalTexture", &slot) : SAND_OK);
    TRY(find_slot(material, aiTextureType_AMBIENT_OCCLUSION, aiTextureType_AMBIENT_OCCLUSION, &slot));
    return write_map(material, material->json, "occlusionTexture", &slot);
}

static sand_Status write_emission(const MaterialWriter *material) {
    Slot slot;
    TRY(find_slot(material, aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE, &slot));
    const Vec3 glow = slot.image == ABSENT ? color(material, AI_MATKEY_COLOR_EMISSIVE, (Vec3){0}) : (Vec3){1, 1, 1};
    TRY(sand_put(material->json, "emissiveFactor",
                 json_pack("[fff]", (double)glow.x, (double)glow.y, (double)glow.z)));
    return write_map(material, material->json, "emissiveTexture", &slot);
}

// These formats have no word for one-sided, and the tools that write them show both sides.
sand_Status sand_convert_material(Writer *writer, uint32_t index, uint32_t *result) {
    if (writer->materials[index] == 0) {
        MaterialWriter material = {writer, writer->scene->mMaterials[index], NULL, json_object()};
        struct aiString name = {0};
        aiGetMaterialString(material.source, AI_MATKEY_NAME, &name);
        material.json = json_pack("{sososb}", "name", sand_name_string(name.data), "pbrMetallicRoughness",
                                  material.pbr, "doubleSided", true);
        TRY(sand_append(writer->root, "materials", material.json, result));
        writer->materials[index] = *result + 1;
        TRY(write_base_color(&material));
        TRY(write_finish(&material));
        TRY(write_relief(&material));
        TRY(write_emission(&material));
    }
    *result = writer->materials[index] - 1;
    return SAND_OK;
}
