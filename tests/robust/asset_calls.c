// Making textures, materials, meshes, skies and effects.
#include "robust/host.h"

SAND_API const sand_PassCode sand_pass_heat_haze;

static sand_Status create_texture(Host *host, sand_Renderer *renderer) {
    enum { SIDE = 8 };
    uint8_t bytes[2 * SIDE * SIDE * sizeof(Vec4)]; // Enough for any format, with all its mips.
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)random_below(&host->random, 256);
    }
    sand_TextureDesc desc = sand_default_texture();
    desc.pixels = POINTER(host, 3, bytes);
    desc.width = any_count(host, 1 + random_below(&host->random, SIDE));
    desc.height = any_count(host, 1 + random_below(&host->random, SIDE));
    desc.format = (sand_TextureFormat)random_below(&host->random, SAND_TEXTURE_FORMAT_COUNT);
    desc.mips = coin(host);
    SPOIL_SPAN(host, desc.format, desc.magnify);
    Handle made;
    return keep_handle(&host->textures,
                       sand_create_texture(renderer, POINTER(host, 1, &desc), POINTER(host, 2, &made.texture)),
                       &made);
}

static sand_Status create_material(Host *host, sand_Renderer *renderer) {
    sand_MaterialDesc desc = sand_default_material();
    desc.alpha_mode = (sand_AlphaMode)(host->materials.count % (SAND_ALPHA_ADD + 1));
    desc.team_share = random_float(&host->random, 0, 1);
    desc.two_sided = coin(host);
    for (int kind = 0; kind < SAND_MAP_LIGHT; kind++) {
        if (coin(host)) {
            desc.maps[kind].texture = any_handle(host, &host->textures).texture;
            SPOIL_SPAN(host, desc.maps[kind].uv_set, desc.maps[kind].offset);
        }
    }
    SPOIL_SPAN(host, desc.base_color, desc.lightmap_intensity);
    SPOIL_SPAN(host, desc.alpha_mode, desc.alpha_cutoff);
    Handle made;
    return keep_handle(&host->materials,
                       sand_create_material(renderer, POINTER(host, 1, &desc), POINTER(host, 2, &made.material)),
                       &made);
}

enum { CORNERS = 6 };

// An octahedron with everything that a vertex can have.
typedef struct Gem {
    Vec3 positions[CORNERS], normals[CORNERS], bulge[CORNERS];
    Vec2 uvs[CORNERS];
    uint32_t indices[24];
    sand_Influence influences[CORNERS];
    sand_MorphTarget target;
} Gem;

static sand_MeshPart cut_gem(Host *host, Gem *gem) {
    *gem = (Gem){.normals = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
                 .indices = {0, 1, 2, 2, 1, 3, 3, 1, 5, 5, 1, 0, 2, 4, 0, 3, 4, 2, 5, 4, 3, 0, 4, 5},
                 .target.positions = gem->bulge};
    for (int i = 0; i < CORNERS; i++) {
        gem->positions[i] = vec3_scale(gem->normals[i], random_float(&host->random, 1, 2));
        gem->bulge[i] = random_vec3(&host->random, 0, 0.2f);
        gem->uvs[i] = (Vec2){gem->positions[i].x, gem->positions[i].z};
        gem->influences[i] = (sand_Influence){{0, 1}, {1, (float)i}};
    }
    char *some = (char *)gem + 4 * (size_t)random_below(&host->random, offsetof(Gem, target) / 4 - 8);
    spoil_words(host, some, some + 32);
    sand_MeshPart part = sand_default_mesh_part();
    part.vertex_count = any_count(host, CORNERS);
    part.index_count = any_count(host, SDL_arraysize(gem->indices));
    part.positions = POINTER(host, 4, gem->positions);
    part.normals = coin(host) ? gem->normals : NULL;
    part.uvs[0] = gem->uvs;
    part.indices = gem->indices;
    part.material = any_handle(host, &host->materials).material;
    return part;
}

static sand_Status create_from(Host *host, sand_Renderer *renderer, sand_MeshDesc *desc) {
    SPOIL_SPAN(host, desc->impostor, desc->occluder);
    Handle made;
    return keep_handle(&host->meshes,
                       sand_create_mesh(renderer, POINTER(host, 1, desc), POINTER(host, 2, &made.mesh)), &made);
}

static sand_Status create_mesh_with_levels(Host *host, sand_Renderer *renderer) {
    Gem gems[2];
    sand_MeshPart parts[2];
    for (int i = 0; i < 2; i++) {
        parts[i] = cut_gem(host, &gems[i]);
    }
    sand_MeshLevel level = {parts, 1, 0.2f};
    sand_MeshLight light = {"lamp", SAND_NO_JOINT, sand_default_light()};
    sand_MeshCamera camera = {"eye", SAND_NO_JOINT, sand_default_camera()};
    SPOIL(host, level.threshold);
    SPOIL_SPAN(host, light.joint, light.light.position);
    SPOIL_SPAN(host, camera.joint, camera.camera.eye);
    sand_MeshDesc desc = sand_default_mesh();
    desc.parts = POINTER(host, 3, parts);
    desc.part_count = 2;
    desc.lod_mode = SAND_LOD_BY_SCREEN_SIZE;
    desc.levels = POINTER(host, 5, &level);
    desc.level_count = any_count(host, 1);
    desc.lights = &light;
    desc.light_count = any_count(host, 1);
    desc.cameras = &camera;
    desc.camera_count = any_count(host, 1);
    desc.impostor = SAND_IMPOSTOR_NEVER;
    SPOIL(host, desc.lod_mode);
    return create_from(host, renderer, &desc);
}

static sand_Status create_animated_mesh(Host *host, sand_Renderer *renderer) {
    Gem gem;
    sand_MeshPart part = cut_gem(host, &gem);
    part.influences = gem.influences;
    part.targets = &gem.target;
    part.target_count = 1;
    sand_Joint joints[2] = {sand_default_joint(), sand_default_joint()};
    joints[1].name = "turret";
    joints[1].parent = 0;
    float times[] = {0, 1};
    float values[] = {0, 0, 0, 1, 0, 1, 0, 1};
    sand_Track tracks[] = {{1, SAND_PROPERTY_ROTATION, SAND_KEYS_LINEAR, 2, times, values},
                           {0, SAND_PROPERTY_WEIGHT, SAND_KEYS_STEP, 2, times, POINTER(host, 5, values)}};
    sand_Control control = {"turret", {0, 1, 0}, false};
    SPOIL_SPAN(host, joints[1].parent, joints[1].scale);
    SPOIL_SPAN(host, tracks[0].target, tracks[0].property);
    SPOIL(host, times);
    SPOIL(host, values);
    SPOIL(host, control.axis);
    const sand_ClipDesc clip = {"walk", tracks, 2};
    sand_MeshDesc desc = sand_default_mesh();
    desc.parts = &part;
    desc.part_count = 1;
    desc.impostor = SAND_IMPOSTOR_NEVER;
    desc.skeleton = (sand_SkeletonDesc){.joints = POINTER(host, 3, joints), .clips = &clip, .controls = &control};
    desc.skeleton.joint_count = any_count(host, 2);
    desc.skeleton.morph_count = any_count(host, 1);
    desc.skeleton.clip_count = any_count(host, 1);
    desc.skeleton.control_count = any_count(host, 1);
    return create_from(host, renderer, &desc);
}

static sand_Status create_impostor(Host *host, sand_Renderer *renderer) {
    Gem gem;
    sand_MeshPart part = cut_gem(host, &gem);
    part.material = (sand_Material){0};
    sand_MeshDesc desc = sand_default_mesh();
    desc.parts = &part;
    desc.part_count = 1;
    desc.impostor = SAND_IMPOSTOR_ALWAYS;
    return create_from(host, renderer, &desc);
}

static sand_Status create_shapes(Host *host, sand_Renderer *renderer) {
    sand_Shape shape = {SAND_SHAPE_BOX, {0, 1, 0}, {2, 2, 2}, {1, 1, 1}, 0.5f};
    SPOIL(host, shape);
    const uint32_t count = any_count(host, 1);
    Handle made;
    return keep_handle(&host->meshes,
                       sand_create_shapes(renderer, POINTER(host, 1, &shape), count, POINTER(host, 2, &made.mesh)),
                       &made);
}

static sand_Status create_sky(Host *host, sand_Renderer *renderer) {
    Vec3 pixels[4 * 2];
    for (size_t i = 0; i < SDL_arraysize(pixels); i++) {
        pixels[i] = random_vec3(&host->random, 0, 1);
    }
    SPOIL(host, pixels);
    sand_EnvironmentMapDesc desc = sand_default_environment_map();
    desc.pixels = POINTER(host, 3, pixels);
    desc.width = any_count(host, 4);
    desc.height = any_count(host, 2);
    Handle made;
    return keep_handle(&host->maps,
                       sand_create_environment_map(renderer, POINTER(host, 1, &desc), POINTER(host, 2, &made.map)),
                       &made);
}

static void spoil_spray(Host *host, sand_Spray *spray) {
    SPOIL_SPAN(host, spray->count, spray->size);
    SPOIL_SPAN(host, spray->offset, spray->spin);
}

static sand_Status create_effect(Host *host, sand_Renderer *renderer) {
    const uint32_t preset = random_below(&host->random, SAND_EFFECT_PRESET_COUNT);
    sand_EffectDesc desc =
        sand_preset_effect(host->effects.count ? (sand_EffectPreset)preset : SAND_EFFECT_EXPLOSION);
    sand_Emitter *emitter = &desc.emitters[0];
    if (coin(host)) {
        emitter->flipbook.texture = any_handle(host, &host->textures).texture;
        desc.debris.mesh = strikes(host) ? any_handle(host, &host->meshes).mesh : desc.debris.mesh;
    }
    SPOIL_SPAN(host, emitter->flipbook.columns, emitter->flipbook.rate);
    SPOIL(host, emitter->anchor);
    spoil_spray(host, &emitter->spray);
    SPOIL_SPAN(host, emitter->rate, emitter->softness);
    SPOIL(host, emitter->keys[0]);
    SPOIL(host, emitter->key_count);
    SPOIL(host, desc.emitter_count);
    spoil_spray(host, &desc.debris.spray);
    SPOIL_SPAN(host, desc.debris.tint, desc.importance);
    Handle made;
    return keep_handle(&host->effects,
                       sand_create_effect(renderer, POINTER(host, 1, &desc), POINTER(host, 2, &made.effect)),
                       &made);
}

static sand_Status register_post_effect(Host *host, sand_Renderer *renderer) {
    uint32_t index = 0;
    const sand_Status status =
        sand_register_post_effect(renderer, POINTER(host, 1, &sand_pass_heat_haze), POINTER(host, 2, &index));
    host->post_effects += status == SAND_OK;
    return status;
}

const Call ASSET_CALLS[] = {
    CALL(create_texture),     CALL(create_material),         CALL(create_material),      CALL(create_material),
    SLOW_CALL(create_shapes), CALL(create_mesh_with_levels), CALL(create_animated_mesh), SLOW_CALL(create_impostor),
    SLOW_CALL(create_sky),    CALL(create_effect),           CALL(register_post_effect), {0},
};
