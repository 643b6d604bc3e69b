#include "cross/scene.h"

#include <math.h>

enum { RINGS = 9, SIDES = 13, VERTICES = RINGS * SIDES, INDICES = 6 * (RINGS - 1) * (SIDES - 1) };
enum { MAP_SIZE = 16, FIELD = 128, LAND = 33, OBJECTS = 24 };

typedef struct Ball {
    sand_Vec3 positions[VERTICES];
    sand_Vec4 tangents[VERTICES];
    sand_Vec2 uvs[VERTICES];
    sand_Influence influences[VERTICES];
    uint32_t indices[INDICES];
} Ball;

static void shape_ball(Ball *ball) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < VERTICES; i++) {
        const uint32_t ring = i / SIDES;
        const sand_Vec2 uv = {(float)(i % SIDES) / (SIDES - 1), (float)ring / (RINGS - 1)};
        const float around = 6.2831853f * uv.x;
        const float down = 3.1415927f * uv.y;
        ball->positions[i] = (sand_Vec3){sinf(down) * sinf(around), cosf(down), sinf(down) * cosf(around)};
        ball->tangents[i] = (sand_Vec4){cosf(around), 0, -sinf(around), 1};
        ball->uvs[i] = uv;
        ball->influences[i] = (sand_Influence){{0, 1}, {uv.y, 1 - uv.y}};
        const uint32_t corners[] = {i, i + SIDES, i + 1, i + 1, i + SIDES, i + SIDES + 1};
        for (uint32_t corner = 0; corner < 6 && ring + 1 < RINGS && i % SIDES + 1 < SIDES; corner++) {
            ball->indices[count++] = corners[corner];
        }
    }
}

// Colours with holes, or bumps.
static bool create_map(sand_Renderer *renderer, sand_ColorSpace space, sand_Texture *texture) {
    uint8_t texels[MAP_SIZE * MAP_SIZE][4];
    for (int i = 0; i < MAP_SIZE * MAP_SIZE; i++) {
        texels[i][0] = (uint8_t)(68 + 40 * (i % 4));
        texels[i][1] = (uint8_t)(68 + 40 * (i / MAP_SIZE % 4));
        texels[i][2] = space == SAND_COLOR_SRGB ? (uint8_t)i : 240;
        texels[i][3] = (i / 2 + i / (2 * MAP_SIZE)) % 2 ? 255 : 60;
    }
    sand_TextureDesc desc = sand_default_texture();
    desc.width = desc.height = MAP_SIZE;
    desc.pixels = texels[0];
    desc.color_space = space;
    return !sand_create_texture(renderer, &desc, texture);
}

// Its top half follows a joint that slides sideways.
static bool create_ball(sand_Renderer *renderer, sand_AlphaMode alpha_mode, sand_Mesh *mesh) {
    static Ball ball;
    shape_ball(&ball);
    sand_MaterialDesc material = sand_default_material();
    material.alpha_mode = alpha_mode;
    material.roughness = 0.4f;
    material.team_share = 0.3f;
    sand_MeshPart part = {VERTICES,      INDICES,    ball.positions,          ball.positions,
                          ball.tangents, {ball.uvs}, .indices = ball.indices, .influences = ball.influences};
    sand_Joint joints[] = {sand_default_joint(), sand_default_joint()};
    joints[1].name = "top";
    const sand_Control lean = {"top", {1, 0.5f, 0}, true};
    sand_MeshDesc desc = sand_default_mesh();
    desc.parts = &part;
    desc.part_count = 1;
    desc.lod_mode = SAND_LOD_NONE;
    desc.skeleton = (sand_SkeletonDesc){.joints = joints, .joint_count = 2, .controls = &lean, .control_count = 1};
    return create_map(renderer, SAND_COLOR_SRGB, &material.maps[SAND_MAP_BASE_COLOR].texture) &&
           create_map(renderer, SAND_COLOR_LINEAR, &material.maps[SAND_MAP_NORMAL].texture) &&
           !sand_create_material(renderer, &material, &part.material) && !sand_create_mesh(renderer, &desc, mesh);
}

static bool set_land(sand_Renderer *renderer) {
    float heights[LAND * LAND];
    for (int z = 0; z < LAND; z++) {
        for (int x = 0; x < LAND; x++) {
            heights[z * LAND + x] = sinf(0.9f * (float)x) * cosf(0.7f * (float)z) - 1;
        }
    }
    sand_TerrainDesc terrain = sand_default_terrain();
    terrain.columns = terrain.rows = LAND;
    terrain.heights = heights;
    sand_Water water = sand_default_water();
    water.level = -1.4f;
    return !sand_set_terrain(renderer, &terrain) && !sand_set_water(renderer, &water);
}

static bool set_light(sand_Renderer *renderer) {
    sand_Light lights[] = {sand_default_sun(), sand_default_light()};
    lights[1].position = (sand_Vec3){2, 4, 2};
    lights[1].intensity = 60;
    sand_PostVolume volume = sand_default_post_volume();
    volume.bloom.enabled = volume.vignette.enabled = true;
    volume.bloom.intensity = volume.vignette.intensity = 0.4f;
    return !sand_set_lights(renderer, lights, 2) && !sand_set_post_volumes(renderer, &volume, 1);
}

static bool submit_army(sand_Renderer *renderer, const sand_Mesh meshes[3], sand_Effect blast) {
    sand_Object objects[OBJECTS];
    for (int i = 0; i < OBJECTS; i++) {
        const int rank = i / 6;
        objects[i] =
            sand_object_at(meshes[(i + rank) % 3], (sand_Vec3){(float)(4 * (i % 6) - 10), 1, (float)(4 * rank - 6)},
                           40 * (float)i);
        objects[i].id = (uint64_t)i;
        objects[i].player = i % 2;
        objects[i].scale = (sand_Vec3){1.4f, 1.4f, 1.4f};
        objects[i].health = objects[i].animation.controls[0] = (float)i / OBJECTS;
        objects[i].damage = i % 5 ? 0 : 0.7f;
        objects[i].stealth = i % 7 ? 0 : 0.5f;
    }
    static uint32_t visible[FIELD * FIELD];
    static uint32_t explored[FIELD * FIELD];
    const sand_Battlefield field = sand_default_battlefield();
    const sand_Sight sight = {FIELD, FIELD, visible, explored};
    const sand_Cue cue = sand_cue_at(blast, -0.25, (sand_Vec3){-4, 2, 0}, (sand_Vec3){0});
    const sand_Snapshot snapshot = {
        .objects = objects, .object_count = OBJECTS, .sight = &sight, .cues = &cue, .cue_count = 1};
    return !sand_stamp_sight(&field, &(sand_SightCircle){{0, 0}, 16, 0}, 1, visible, explored) &&
           !sand_submit(renderer, &snapshot);
}

bool set_scene(sand_Renderer *renderer) {
    const sand_EffectDesc explosion = sand_preset_effect(SAND_EFFECT_EXPLOSION);
    sand_Effect blast;
    sand_Mesh meshes[3];
    return create_ball(renderer, SAND_ALPHA_OPAQUE, &meshes[0]) &&
           create_ball(renderer, SAND_ALPHA_MASK, &meshes[1]) &&
           create_ball(renderer, SAND_ALPHA_BLEND, &meshes[2]) && set_land(renderer) &&
           !sand_create_effect(renderer, &explosion, &blast) && submit_army(renderer, meshes, blast) &&
           set_light(renderer);
}
