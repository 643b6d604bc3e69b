#include "import/gltf/materials.h"

#include "base/maths.h"

#include <SDL3/SDL_stdinc.h>
#include <float.h>

// In the order in which they get to choose UV sets. A map that glTF lacks has no key.
static const struct {
    const char *key;
    bool in_pbr; // Under pbrMetallicRoughness.
    sand_ColorSpace color_space;
} map_sources[SAND_MAP_COUNT] = {
    [SAND_MAP_BASE_COLOR] = {"baseColorTexture", true, SAND_COLOR_SRGB},
    [SAND_MAP_METALLIC_ROUGHNESS] = {"metallicRoughnessTexture", true, SAND_COLOR_LINEAR},
    [SAND_MAP_NORMAL] = {"normalTexture", false, SAND_COLOR_LINEAR},
    [SAND_MAP_OCCLUSION] = {"occlusionTexture", false, SAND_COLOR_LINEAR},
    [SAND_MAP_EMISSIVE] = {"emissiveTexture", false, SAND_COLOR_SRGB},
    [SAND_MAP_LIGHT] = {"MOZ_lightmap", false, SAND_COLOR_SRGB}, // Under extensions.
};

sand_Status sand_gltf_start_materials(Document *document, Model *model, Materials *materials) {
    const uint32_t count = gltf_count(document, LIST_MATERIALS);
    AT_MOST(count, MAX_MODEL_MATERIALS, "materials");
    TRY(sand_gltf_start_textures(document, model, &materials->textures));
    return ARENA_NEW_ZEROED(&document->arena, materials->uses, count + 1);
}

// Exporters overshoot the ranges that glTF gives, so factors are clamped and not refused.
static sand_Status read_factor(const json_t *object, const char *key, float fallback, float most, float *factor) {
    TRY(sand_field_float(object, key, &fallback));
    *factor = float_clamp(fallback, 0.0f, most);
    return SAND_OK;
}

static sand_Status read_surface(const json_t *json, const json_t *pbr, sand_MaterialDesc *desc) {
    float color[4] = {1, 1, 1, 1};
    TRY(sand_field_floats(pbr, "baseColorFactor", 4, color));
    for (int i = 0; i < 4; i++) {
        color[i] = float_clamp(color[i], 0.0f, 1.0f);
    }
    desc->base_color = (Vec4){color[0], color[1], color[2], color[3]};
    TRY(read_factor(pbr, "metallicFactor", 1.0f, 1.0f, &desc->metallic));
    TRY(read_factor(pbr, "roughnessFactor", 1.0f, 1.0f, &desc->roughness));
    TRY(read_factor(sand_field(json, "occlusionTexture"), "strength", 1.0f, 1.0f, &desc->occlusion_strength));
    TRY(sand_field_float(sand_field(json, "normalTexture"), "scale", &desc->normal_scale));
    return sand_field_bool(json, "doubleSided", &desc->two_sided);
}

static sand_Status read_emission(const json_t *json, sand_MaterialDesc *desc) {
    const json_t *extension = NULL;
    float color[3] = {0, 0, 0};
    float strength;
    TRY(sand_field_floats(json, "emissiveFactor", 3, color));
    TRY(sand_gltf_extension(json, "KHR_materials_emissive_strength", &extension));
    TRY(read_factor(extension, "emissiveStrength", 1.0f, FLT_MAX, &strength));
    desc->emissive = vec3_scale(vec3_max((Vec3){color[0], color[1], color[2]}, (Vec3){0}), strength);
    return SAND_OK;
}

static sand_Status read_alpha(const json_t *json, sand_MaterialDesc *desc) {
    const char *mode = "OPAQUE";
    TRY(sand_field_string(json, "alphaMode", &mode));
    if (strcmp(mode, "MASK") == 0) {
        desc->alpha_mode = SAND_ALPHA_MASK;
    } else if (strcmp(mode, "BLEND") == 0) {
        desc->alpha_mode = SAND_ALPHA_BLEND;
    } else {
        VALID(strcmp(mode, "OPAQUE") == 0, "alphaMode \"%.32s\" is unknown", mode);
    }
    return read_factor(json, "alphaCutoff", 0.5f, FLT_MAX, &desc->alpha_cutoff);
}

// Blender tells the copies of a material apart with ".001", ".002" and so on.
static bool is_copy_number(const char *text) {
    return text[0] == '.' && text[1] != '\0' && text[1 + strspn(text + 1, "0123456789")] == '\0';
}

// Nothing else needs a material's name, so one that is not a string is no error.
static bool is_named(const json_t *json, const char *wanted) {
    const char *name = json_string_value(sand_field(json, "name"));
    if (!name || !wanted) {
        return false;
    }
    const size_t length = strlen(wanted);
    return strlen(name) >= length && SDL_strncasecmp(name, wanted, length) == 0 &&
           (name[length] == '\0' || is_copy_number(name + length));
}

// glTF has no mask maps, so a material asks in its extras, where Blender writes custom properties.
static void read_mask_map(const json_t *json, const json_t *pbr, sand_MaterialDesc *desc) {
    const json_t *wish = json_object_get(json_object_get(json, "extras"), "mask_map");
    desc->mask_map =
        (json_is_true(wish) || json_number_value(wish) != 0.0) && sand_field(pbr, "metallicRoughnessTexture");
    desc->team_share = desc->mask_map ? 1.0f : desc->team_share;
}

// Leaves the file's own UV set in the map.
static sand_Status read_coordinates(const json_t *reference, sand_Map *map) {
    const json_t *transform = NULL;
    float offset[2] = {0, 0};
    float scale[2] = {1, 1};
    float rotation = 0;
    TRY(sand_field_whole(reference, "texCoord", &map->uv_set));
    TRY(sand_gltf_extension(reference, "KHR_texture_transform", &transform));
    TRY(sand_field_whole(transform, "texCoord", &map->uv_set));
    TRY(sand_field_floats(transform, "offset", 2, offset));
    TRY(sand_field_floats(transform, "scale", 2, scale));
    TRY(sand_field_float(transform, "rotation", &rotation));
    map->offset = (Vec2){offset[0], offset[1]};
    map->scale = (Vec2){scale[0], scale[1]};
    map->rotation = rotation / radians(1.0f);
    return SAND_OK;
}

// Changes `set` from the file's to the renderer's. False if both of those are taken by others.
static bool claim_uv_set(MaterialUse *use, uint32_t *set) {
    for (uint32_t slot = 0; slot < 2; slot++) {
        if (use->uv_sets[slot] == ABSENT || use->uv_sets[slot] == *set) {
            use->uv_sets[slot] = *set;
            *set = slot;
            return true;
        }
    }
    return false;
}

static sand_Status read_map(Textures *textures, const json_t *reference, sand_MapKind kind, MaterialUse *use,
                            ModelMaterial *material) {
    uint32_t texture;
    sand_Map map = material->desc.maps[kind];
    TRY(sand_field_required_whole(reference, "index", &texture));
    TRY(read_coordinates(reference, &map));
    if (!claim_uv_set(use, &map.uv_set)) {
        const Importer *importer = textures->document->importer;
        sand_note(&importer->log, "%s: skipping a material's %s, which needs a third UV set", importer->desc.path,
                  map_sources[kind].key);
        return SAND_OK;
    }
    material->desc.maps[kind] = map;
    return sand_gltf_texture(textures, texture, map_sources[kind].color_space, &material->textures[kind]);
}

// Null `json` gives the default material.
static sand_Status read_material(Textures *textures, const json_t *json, MaterialUse *use) {
    Model *model = textures->model;
    *use = (MaterialUse){.index = (uint32_t)model->materials.count, .uv_sets = {ABSENT, ABSENT}, .is_read = true};
    ModelMaterial material = {.desc = sand_default_material()};
    const json_t *pbr = NULL;
    const json_t *unlit = NULL;
    const json_t *lightmap = NULL;
    TRY(sand_field_object(json, "pbrMetallicRoughness", &pbr));
    TRY(sand_gltf_extension(json, "KHR_materials_unlit", &unlit));
    TRY(read_surface(json, pbr, &material.desc));
    TRY(read_alpha(json, &material.desc));
    TRY(sand_gltf_extension(json, "MOZ_lightmap", &lightmap));
    TRY(read_factor(lightmap, "intensity", 1.0f, 65504.0f, &material.desc.lightmap_intensity));
    material.desc.team_share = is_named(json, textures->document->importer->desc.team_material) ? 1.0f : 0.0f;
    read_mask_map(unlit ? NULL : json, pbr, &material.desc);
    // An unlit material's emission and other maps are there for readers that lack the extension.
    material.desc.unlit = unlit != NULL;
    TRY(read_emission(unlit ? NULL : json, &material.desc));
    for (sand_MapKind kind = 0; kind < SAND_MAP_COUNT; kind++) {
        const json_t *reference = NULL;
        material.textures[kind] = NO_TEXTURE;
        if (!map_sources[kind].key) {
            continue;
        }
        TRY(sand_field_object(map_sources[kind].in_pbr ? pbr : json, map_sources[kind].key, &reference));
        reference = kind == SAND_MAP_LIGHT ? lightmap : reference;
        if (reference && (!unlit || kind == SAND_MAP_BASE_COLOR)) {
            TRY_IN(read_map(textures, reference, kind, use, &material), "%s", map_sources[kind].key);
        }
    }
    return ARRAY_PUSH(model->arena.memory, &model->materials, material);
}

sand_Status sand_gltf_material(Materials *materials, uint32_t index, MaterialUse *use) {
    const Document *document = materials->textures.document;
    const json_t *json = NULL;
    if (index != ABSENT) {
        TRY(sand_gltf_item(document, LIST_MATERIALS, index, &json));
    }
    MaterialUse *known = &materials->uses[json ? index : gltf_count(document, LIST_MATERIALS)];
    if (!known->is_read) {
        TRY_IN(read_material(&materials->textures, json, known), "material %u", index);
        const sand_ModelDesc *desc = &document->importer->desc;
        const char *name = json_string_value(sand_field(json, "name"));
        materials->has_team |= is_named(json, desc->team_material);
        if (desc->on_material) {
            desc->on_material(desc->user, name ? name : "");
        }
    }
    *use = *known;
    return SAND_OK;
}
