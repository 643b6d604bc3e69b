#include "assets/loading/stand_ins.h"

#include "assets/environment/light_cube.h"

enum { CHECKER_SIDE = 4, BOX_FACES = 6 };

// A unit's size, standing on the ground.
static const sand_Box BOX = {{-0.75f, 0.0f, -0.75f}, {0.75f, 1.5f, 0.75f}};

static sand_Status make_texture(Assets *assets, bool missing, sand_Texture *texture) {
    static const uint8_t colors[3][4] = {{255, 0, 255, 255}, {0, 0, 0, 255}, {128, 128, 128, 255}};
    uint8_t texels[CHECKER_SIDE * CHECKER_SIDE][4];
    for (int i = 0; i < CHECKER_SIDE * CHECKER_SIDE; i++) {
        memcpy(texels[i], colors[missing ? (i + i / CHECKER_SIDE) % 2 : 2], sizeof texels[i]);
    }
    const sand_TextureDesc desc = {
        .width = CHECKER_SIDE, .height = CHECKER_SIDE, .pixels = texels[0], .magnify = SAND_FILTER_NEAREST};
    return sand_assets_create_texture(assets, &desc, texture);
}

static sand_Status make_material(Assets *assets, sand_Material *material) {
    sand_MaterialDesc desc = sand_default_material();
    desc.unlit = true;
    TRY(make_texture(assets, true, &desc.maps[SAND_MAP_BASE_COLOR].texture));
    const sand_Status status = sand_assets_create_material(assets, &desc, material);
    sand_assets_destroy_texture(assets, desc.maps[SAND_MAP_BASE_COLOR].texture);
    return status;
}

static sand_Status make_box(Assets *assets, sand_Mesh *mesh) {
    static const Vec2 square[6] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    Vec3 positions[6 * BOX_FACES];
    Vec2 uvs[6 * BOX_FACES];
    for (int i = 0; i < 6 * BOX_FACES; i++) {
        const int axis = i / 12;
        const int high = i / 6 % 2;
        float corner[3];
        uvs[i] = square[i % 6];
        corner[axis] = (float)high;
        corner[(axis + 2 - high) % 3] = uvs[i].x;
        corner[(axis + 1 + high) % 3] = uvs[i].y;
        positions[i] =
            vec3_add(BOX.min, vec3_mul(vec3_sub(BOX.max, BOX.min), (Vec3){corner[0], corner[1], corner[2]}));
    }
    sand_MeshPart part = {.vertex_count = 6 * BOX_FACES, .positions = positions, .uvs = {uvs}};
    TRY(make_material(assets, &part.material));
    const sand_MeshDesc desc = {.parts = &part, .part_count = 1, .lod_mode = SAND_LOD_NONE};
    const sand_Status status = sand_assets_create_mesh(assets, &desc, mesh);
    sand_assets_destroy_material(assets, part.material);
    return status;
}

// Its one triangle has no area.
static sand_Status make_nothing(Assets *assets, sand_Mesh *handle) {
    TRY(sand_assets_reserve_mesh(assets, 1, 1, DEFAULT_MATERIAL, handle));
    TRY(sand_assets_rewrite_mesh(assets, handle->index, 1));
    Mesh *mesh = &assets->meshes.items[handle->index];
    mesh->bounds = BOX;
    mesh->radius = vec3_length(box_half_size(BOX));
    return SAND_OK;
}

static sand_Status make_mesh(Assets *assets, bool missing, sand_Mesh *mesh) {
    TRY(missing ? make_box(assets, mesh) : make_nothing(assets, mesh));
    assets->meshes.items[mesh->index].skeleton.stands_in = true;
    return SAND_OK;
}

// Even light needs no filtering, and its harmonics are the squares alone, which add up to 1.
static sand_Status make_environment_map(Assets *assets, bool missing, sand_EnvironmentMap *handle) {
    const Vec3 color = missing ? (Vec3){1, 0, 1} : (Vec3){0.5f, 0.5f, 0.5f};
    const Vec4 square = vec4_from(color, 0.0f);
    EnvironmentMap map = {
        .panorama_width = 1, .panorama_height = 1, .unit = 1.0f, .diffuse.square = {square, square, square}};
    sand_environment_map_lay_out(&map);
    map.texels = sand_allocate(assets->memory, sand_environment_map_bytes(&map));
    if (!map.texels) {
        return SAND_ERROR_OUT_OF_MEMORY;
    }
    SDL_memset4(map.texels, pack_radiance(color), (size_t)map.width * map.height);
    return sand_environment_map_admit(assets, map, handle);
}

sand_Status sand_make_stand_in(Assets *assets, CookedKind kind, bool missing, AssetHandle *handle) {
    switch (kind) {
    case COOKED_TEXTURE:
        return make_texture(assets, missing, &handle->texture);
    case COOKED_MATERIAL:
        return make_material(assets, &handle->material);
    case COOKED_MESH:
        return make_mesh(assets, missing, &handle->mesh);
    default:
        return make_environment_map(assets, missing, &handle->environment_map);
    }
}
