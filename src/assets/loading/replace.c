#include "assets/loading/replace.h"

#include "assets/environment/environment_map.h"
#include "assets/ownership.h"

static sand_Status replace_texture(Assets *assets, sand_Texture kept, sand_Texture fresh) {
    Texture *textures = assets->textures.items;
    SWAP(textures[kept.index], textures[fresh.index]);
    SWAP(textures[kept.index].references, textures[fresh.index].references);
    textures[kept.index].serial = ++assets->revision;
    for (uint32_t i = 0; i < assets->materials.count && textures[kept.index].references > 1; i++) {
        sand_material_fit_maps(assets, i);
    }
    return sand_assets_destroy_texture(assets, fresh);
}

// Objects and memories hold clips by number, so a skeleton never loses any. The further ones are at rest.
static sand_Status keep_clip_numbers(Skeleton *skeleton, Memory *memory, size_t count) {
    if (skeleton->clips.count >= count) {
        return SAND_OK;
    }
    Clip rest = skeleton->clips.count > 0 ? skeleton->clips.items[REST_CLIP] : (Clip){0};
    TRY(sand_skeleton_add_name(skeleton, memory, NULL, &rest.name));
    TRY(ARRAY_RESIZE_ZEROED(memory, &skeleton->tracks, count * sand_tracks_per_clip(skeleton)));
    while (skeleton->clips.count < count) {
        TRY(ARRAY_PUSH(memory, &skeleton->clips, rest));
    }
    return SAND_OK;
}

static sand_Status replace_mesh(Assets *assets, sand_Mesh kept, sand_Mesh fresh) {
    Mesh *meshes = assets->meshes.items;
    const sand_Status status =
        keep_clip_numbers(&meshes[fresh.index].skeleton, assets->memory, meshes[kept.index].skeleton.clips.count);
    if (status == SAND_OK) {
        SWAP(meshes[kept.index], meshes[fresh.index]);
        meshes[kept.index].serial = ++assets->revision;
    }
    sand_assets_destroy_mesh(assets, fresh);
    return status;
}

static sand_Status replace_environment_map(Assets *assets, sand_EnvironmentMap kept, sand_EnvironmentMap fresh) {
    EnvironmentMap *maps = assets->environment_maps.items;
    SWAP(maps[kept.index], maps[fresh.index]);
    maps[kept.index].serial = ++assets->revision;
    return sand_assets_destroy_environment_map(assets, fresh);
}

sand_Status sand_assets_replace(Assets *assets, CookedKind kind, AssetHandle kept, AssetHandle fresh) {
    assets->replacements++;
    switch (kind) {
    case COOKED_TEXTURE:
        return replace_texture(assets, kept.texture, fresh.texture);
    case COOKED_MESH:
        return replace_mesh(assets, kept.mesh, fresh.mesh);
    default:
        return replace_environment_map(assets, kept.environment_map, fresh.environment_map);
    }
}
