#include "assets/ownership.h"
#include "assets/textures/cutout.h"
#include "assets/textures/texture_data.h"
#include "base/error.h"

#include <float.h>

sand_MaterialDesc sand_default_material(void) {
    sand_MaterialDesc desc = {.base_color = {1, 1, 1, 1},
                              .roughness = 0.8f,
                              .normal_scale = 1.0f,
                              .occlusion_strength = 1.0f,
                              .team_channel = 2,
                              .lightmap_intensity = 1.0f,
                              .alpha_cutoff = 0.5f};
    for (int kind = 0; kind < SAND_MAP_COUNT; kind++) {
        desc.maps[kind].scale = (Vec2){1, 1};
    }
    desc.maps[SAND_MAP_LIGHT].uv_set = 1;
    return desc;
}

static sand_Status check_factors(const sand_MaterialDesc *desc) {
    const Vec4 color = desc->base_color;
    const Vec3 emissive = desc->emissive;
    REQUIRE(vec3_within(vec4_xyz(color), 0, 1) && float_within(color.w, 0, 1),
            "base_color (%g, %g, %g, %g) is not within 0 to 1", color.x, color.y, color.z, color.w);
    REQUIRE(float_within(desc->metallic, 0, 1), "metallic %g is not within 0 to 1", desc->metallic);
    REQUIRE(float_within(desc->roughness, 0, 1), "roughness %g is not within 0 to 1", desc->roughness);
    REQUIRE(vec3_within(emissive, 0, FLT_MAX), "emissive (%g, %g, %g) is negative or not finite", emissive.x,
            emissive.y, emissive.z);
    REQUIRE(isfinite(desc->normal_scale), "normal_scale is not finite");
    REQUIRE(float_within(desc->occlusion_strength, 0, 1), "occlusion_strength %g is not within 0 to 1",
            desc->occlusion_strength);
    REQUIRE(float_within(desc->team_share, 0, 1), "team_share %g is not within 0 to 1", desc->team_share);
    REQUIRE(desc->team_channel <= 3, "team_channel %u is not from 0 to 3", desc->team_channel);
    REQUIRE(float_within(desc->lightmap_intensity, 0, MAX_RADIANCE),
            "lightmap_intensity %g is not within 0 to 65504", desc->lightmap_intensity);
    REQUIRE((unsigned)desc->alpha_mode <= SAND_ALPHA_ADD, "alpha_mode %d is unknown", (int)desc->alpha_mode);
    REQUIRE(float_within(desc->alpha_cutoff, 0, FLT_MAX), "alpha_cutoff %g is negative or not finite",
            desc->alpha_cutoff);
    return SAND_OK;
}

static sand_Status check_map(const Assets *assets, const sand_Map *map) {
    if (HANDLE_NULL(map->texture)) {
        return SAND_OK;
    }
    TRY(CHECK_HANDLE(&assets->texture_handles, "texture", map->texture));
    REQUIRE(map->uv_set <= 1, "uv_set %u is neither 0 nor 1", map->uv_set);
    REQUIRE(isfinite(map->scale.x) && isfinite(map->scale.y), "scale is not finite");
    REQUIRE(isfinite(map->rotation), "rotation is not finite");
    REQUIRE(isfinite(map->offset.x) && isfinite(map->offset.y), "offset is not finite");
    return SAND_OK;
}

static sand_Status check_maps(const Assets *assets, const sand_MaterialDesc *desc) {
    static const char *const names[SAND_MAP_COUNT] = {
        "base colour", "metallic-roughness", "normal", "occlusion", "emissive", "team", "light"};
    for (int kind = 0; kind < SAND_MAP_COUNT; kind++) {
        const sand_Status status = check_map(assets, &desc->maps[kind]);
        if (status != SAND_OK) {
            return FAIL(status, "%s map: %s", names[kind], sand_error_message());
        }
    }
    return SAND_OK;
}

// The rotation is counter-clockwise in the image, where v points down.
MapTransform sand_map_transform(const sand_Map *map) {
    const float cosine = cosf(radians(map->rotation));
    const float sine = sinf(radians(map->rotation));
    return (MapTransform){{cosine * map->scale.x, sine * map->scale.y, map->offset.x, (float)map->uv_set},
                          {-sine * map->scale.x, cosine * map->scale.y, map->offset.y, 0.0f}};
}

static MaterialRecord material_record(const sand_MaterialDesc *desc) {
    const int32_t flags = (desc->unlit ? MATERIAL_UNLIT : 0) | (desc->two_sided ? MATERIAL_TWO_SIDED : 0) |
                          (desc->mask_map ? MATERIAL_MASK_MAP : 0);
    return (MaterialRecord){
        .base_color = desc->base_color,
        .emissive_cutoff = vec4_from(desc->emissive, desc->alpha_cutoff),
        .factors = {desc->metallic, desc->roughness, desc->normal_scale, desc->occlusion_strength},
        .lightmap = {.x = desc->lightmap_intensity},
        .bits = {flags, 0, (int32_t)float_to_bits(desc->team_share), (int32_t)desc->team_channel}};
}

void sand_material_fit_maps(Assets *assets, uint32_t index) {
    const Material *material = &assets->materials.items[index];
    MaterialRecord *record = &assets->material_records.items[index];
    for (int kind = 0; kind < SAND_MAP_COUNT; kind++) {
        if (material->textures[kind] == NONE) {
            continue;
        }
        const Texture *texture = &assets->textures.items[material->textures[kind]];
        const int32_t grey = MATERIAL_GREY_MAP << kind;
        record->bits.x = texture->format == SAND_TEXTURE_BC4 ? record->bits.x | grey : record->bits.x & ~grey;
        record->bits.y |= 1 << kind;
        record->maps[kind].v_row.w = (float)texture->mips[0].height / (float)texture->mips[0].width;
        if (kind == SAND_MAP_BASE_COLOR && material->alpha_mode == SAND_ALPHA_MASK) {
            record->cutout.size_last.x = (float)texture->mips[0].width;
            record->cutout.size_last.y = (float)texture->mips[0].height;
        }
    }
}

sand_Status sand_material_admit(Assets *assets, Material material, const MaterialRecord *record,
                                sand_Material *handle) {
    TRY(ARRAY_RESERVE(assets->memory, &assets->materials, assets->materials.count + 1));
    TRY(ARRAY_RESERVE(assets->memory, &assets->material_records, assets->materials.count + 1));
    TRY(sand_handles_acquire(&assets->material_handles, assets->memory, &handle->index, &handle->generation));
    material.references = 1;
    for (int kind = 0; kind < SAND_MAP_COUNT; kind++) {
        if (material.textures[kind] != NONE) {
            assets->textures.items[material.textures[kind]].references++;
        }
    }
    assets->materials.count = assets->material_records.count = assets->material_handles.slots.count;
    assets->materials.items[handle->index] = material;
    assets->material_records.items[handle->index] = *record;
    assets->material_records.items[handle->index].bits.x |=
        (material.alpha_mode >= SAND_ALPHA_BLEND ? MATERIAL_BLENDED : 0) |
        (material.alpha_mode == SAND_ALPHA_ADD ? MATERIAL_ADDITIVE : 0);
    sand_material_fit_maps(assets, handle->index);
    assets->revision++;
    return SAND_OK;
}

static sand_Status create_material(Assets *assets, const sand_MaterialDesc *desc, sand_Material *handle) {
    TRY(check_factors(desc));
    TRY(check_maps(assets, desc));
    Material material = {.alpha_mode = desc->alpha_mode};
    MaterialRecord record = material_record(desc);
    for (int kind = 0; kind < SAND_MAP_COUNT; kind++) {
        material.textures[kind] = NONE;
        if (!HANDLE_NULL(desc->maps[kind].texture)) {
            material.textures[kind] = desc->maps[kind].texture.index;
            record.maps[kind] = sand_map_transform(&desc->maps[kind]);
        }
    }
    if (desc->alpha_mode == SAND_ALPHA_MASK && material.textures[SAND_MAP_BASE_COLOR] != NONE) {
        Texture *base = &assets->textures.items[material.textures[SAND_MAP_BASE_COLOR]];
        TRY(sand_texture_unpack(base, assets->memory));
        record.cutout = sand_cutout_fit(base, desc->base_color.w, desc->alpha_cutoff);
    }
    return sand_material_admit(assets, material, &record, handle);
}

sand_Status sand_assets_create_material(Assets *assets, const sand_MaterialDesc *desc, sand_Material *material) {
    return sand_blame_asset(create_material(assets, desc, material), "material", desc->name);
}

void sand_material_release(Assets *assets, uint32_t index) {
    Material *material = &assets->materials.items[index];
    if (--material->references > 0) {
        return;
    }
    for (int kind = 0; kind < SAND_MAP_COUNT; kind++) {
        if (material->textures[kind] != NONE) {
            sand_texture_release(assets, material->textures[kind]);
            material->textures[kind] = NONE;
        }
    }
    assets->material_records.items[index] = (MaterialRecord){0};
    sand_handles_recycle(&assets->material_handles, index);
    assets->revision++;
}

sand_Status sand_assets_destroy_material(Assets *assets, sand_Material material) {
    TRY(CHECK_HANDLE(&assets->material_handles, "material", material));
    sand_handles_retire(&assets->material_handles, material.index);
    sand_material_release(assets, material.index);
    return SAND_OK;
}
