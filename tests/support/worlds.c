#include "support/worlds.h"

enum { MESH_COUNT = 12 };

typedef struct Builder {
    Rig *rig;
    WorldRecipe recipe;
    Random random;
    sand_Texture *textures;
    uint32_t next_texture;
    sand_Texture bumps, holes;
    sand_Mesh meshes[MESH_COUNT];
} Builder;

WorldRecipe world_recipe(uint32_t seed) {
    return (WorldRecipe){.seed = seed, .units = 80, .scenery = 20, .lights = 12, .textures = 6, .reach = 16};
}

static sand_Texture random_texture(Rig *rig, Random *random) {
    const uint32_t width = 1 + random_below(random, 40);
    const uint32_t height = 1 + random_below(random, 40);
    sand_TextureDesc desc = texture_noise(random, width, height);
    desc.color_space = random_one_in(random, 3) ? SAND_COLOR_LINEAR : SAND_COLOR_SRGB;
    desc.wrap_u = (sand_Wrap)random_below(random, 3);
    desc.wrap_v = (sand_Wrap)random_below(random, 3);
    desc.magnify = random_one_in(random, 4) ? SAND_FILTER_NEAREST : SAND_FILTER_LINEAR;
    desc.mips = !random_one_in(random, 5);
    return rig_texture(rig, desc);
}

// Textures are taken in turn, so that all are used.
static sand_Map random_map(Builder *builder, sand_MapKind kind) {
    sand_Map map = sand_default_material().maps[kind];
    const uint32_t turn = kind == SAND_MAP_NORMAL ? 0 : builder->next_texture++ % builder->recipe.textures;
    map.texture = kind == SAND_MAP_NORMAL ? builder->bumps : builder->textures[turn];
    map.uv_set = random_below(&builder->random, 2);
    map.scale.x = random_float(&builder->random, 0.5f, 2);
    map.rotation = random_float(&builder->random, 0, 360);
    map.offset.y = random_float(&builder->random, -1, 1);
    return map;
}

static sand_Material random_material(Builder *builder, sand_AlphaMode alpha_mode) {
    Random *random = &builder->random;
    sand_MaterialDesc desc = sand_default_material();
    desc.base_color = vec4_from(random_vec3(random, 0.2f, 1), 0.7f);
    desc.metallic = random_one_in(random, 3) ? 1.0f : 0.0f;
    desc.roughness = random_float(random, 0.3f, 1);
    desc.emissive = random_vec3(random, 0, random_one_in(random, 4) ? 0.5f : 0.0f);
    desc.two_sided = random_one_in(random, 3);
    desc.unlit = random_one_in(random, 10);
    desc.alpha_mode = alpha_mode;
    for (sand_MapKind kind = 0; kind < SAND_MAP_COUNT && builder->recipe.textures > 0; kind++) {
        if (random_one_in(random, 2)) {
            desc.maps[kind] = random_map(builder, kind);
        }
    }
    if (alpha_mode == SAND_ALPHA_MASK) {
        desc.maps[SAND_MAP_BASE_COLOR].texture = builder->holes;
    }
    return rig_material(builder->rig, desc);
}

static sand_MeshPart random_part(Builder *builder, Shape shape, sand_AlphaMode alpha_mode) {
    sand_MeshPart part = shape_part(shape, random_material(builder, alpha_mode));
    Vec2 *second_uvs = POOL_ARRAY(Vec2, shape.vertex_count);
    Vec4 *colors = POOL_ARRAY(Vec4, shape.vertex_count);
    for (uint32_t i = 0; i < shape.vertex_count; i++) {
        second_uvs[i] = (Vec2){shape.uvs[i].y, 2 * shape.uvs[i].x};
        colors[i] = (Vec4){1, 0.5f + 0.5f * shape.uvs[i].y, 1 - 0.5f * shape.uvs[i].y, 1};
    }
    part.uvs[1] = second_uvs;
    part.colors = random_one_in(&builder->random, 3) ? colors : NULL;
    return part;
}

// A body, and a smaller head of another material.
static sand_Mesh random_mesh(Builder *builder, uint32_t index) {
    static const sand_AlphaMode modes[6] = {[3] = SAND_ALPHA_MASK, [4] = SAND_ALPHA_BLEND, [5] = SAND_ALPHA_ADD};
    const bool round = random_one_in(&builder->random, 2);
    const sand_Object head = object_at((sand_Mesh){0}, (Vec3){0, 1.3f, 0}, (Vec3){0.5f, 0.4f, 0.6f});
    sand_MeshPart parts[2];
    parts[0] = random_part(builder, round ? shape_sphere(12, 8) : shape_box(), modes[index % 6]);
    parts[1] = random_part(builder, shape_placed(shape_box(), &head), SAND_ALPHA_OPAQUE);
    sand_MeshDesc desc = sand_default_mesh();
    desc.parts = parts;
    desc.part_count = 2;
    // Generating levels takes longer than all else that most tests do.
    const sand_MeshLevel headless = {parts, 1, 0.04f};
    if (index > 0) {
        desc.lod_mode = SAND_LOD_BY_SCREEN_SIZE;
        desc.levels = &headless;
        desc.level_count = 1;
        desc.impostor = SAND_IMPOSTOR_NEVER;
    }
    return rig_mesh(builder->rig, desc);
}

static sand_Object random_object(Builder *builder) {
    Random *random = &builder->random;
    const float reach = builder->recipe.reach;
    sand_Object object = sand_default_object();
    object.mesh = builder->meshes[random_below(random, MESH_COUNT)];
    object.position = random_in_box(random, (Vec3){-reach, 0.3f, -reach}, (Vec3){reach, 1.5f, reach});
    object.rotation = random_rotation(random);
    object.scale = random_vec3(random, 0.4f, 1.2f);
    object.scale.x *= random_one_in(random, 4) ? -1.0f : 1.0f;
    object.tint = random_vec3(random, 0.5f, 1);
    object.casts_shadow = !random_one_in(random, 8);
    object.receives_shadow = !random_one_in(random, 8);
    return object;
}

sand_Light random_local_light(Random *random, float reach) {
    sand_Light light = sand_default_light();
    light.kind = random_one_in(random, 3) ? SAND_LIGHT_SPOT : SAND_LIGHT_POINT;
    light.position = random_in_box(random, (Vec3){-reach, 1, -reach}, (Vec3){reach, 3, reach});
    light.direction = random_in_box(random, (Vec3){-1, -1, -1}, (Vec3){1, -0.5f, 1});
    light.color = random_vec3(random, 0.2f, 1);
    light.intensity = random_float(random, 2, 10);
    light.range = random_float(random, 3, 8);
    light.spot_angle = random_float(random, 20, 80);
    light.spot_softness = random_float(random, 0.1f, 1);
    return light;
}

static void make_assets(Builder *builder) {
    Rig *rig = builder->rig;
    builder->textures = POOL_ARRAY(sand_Texture, builder->recipe.textures);
    for (uint32_t i = 0; i < builder->recipe.textures; i++) {
        builder->textures[i] = random_texture(rig, &builder->random);
    }
    builder->bumps = rig_texture(rig, texture_bumps(&builder->random, 8));
    builder->holes = rig_texture(rig, texture_checker(3, 3, (Texel){90, 220, 90, 255}, (Texel){90, 220, 90, 0}));
    for (uint32_t i = 0; i < MESH_COUNT; i++) {
        builder->meshes[i] = random_mesh(builder, i);
    }
}

static void add_scenery(Builder *builder) {
    const float reach = 1.2f * builder->recipe.reach;
    sand_MaterialDesc ground = sand_default_material();
    ground.base_color = (Vec4){0.4f, 0.45f, 0.3f, 1};
    rig_add(builder->rig,
            object_at(rig_shape(builder->rig, shape_grid(4, 4), ground), (Vec3){0}, (Vec3){reach, 1, reach}));
    for (uint32_t i = 0; i < builder->recipe.scenery; i++) {
        rig_add(builder->rig, random_object(builder));
    }
}

RandomWorld world_build(Rig *rig, WorldRecipe recipe) {
    Builder builder = {.rig = rig, .recipe = recipe, .random = random_seeded(recipe.seed)};
    make_assets(&builder);
    add_scenery(&builder);

    const RandomWorld world = {POOL_ARRAY(sand_Object, recipe.units), POOL_ARRAY(sand_Light, recipe.lights + 1),
                               recipe.units, recipe.lights + 1};
    for (uint32_t i = 0; i < world.unit_count; i++) {
        world.units[i] = random_object(&builder);
        world.units[i].id = (uint64_t)i << 32 | random_below(&builder.random, INT32_MAX);
    }
    rig_submit(rig, world.units, world.unit_count);

    world.lights[0] = sand_default_sun();
    world.lights[0].direction = random_in_box(&builder.random, (Vec3){-1, -1, -1}, (Vec3){1, -0.4f, 1});
    for (uint32_t i = 1; i < world.light_count; i++) {
        world.lights[i] = random_local_light(&builder.random, recipe.reach);
    }
    rig_set_lights(rig, world.lights, world.light_count);

    const Vec3 eye = random_in_box(&builder.random, (Vec3){-1, 0.8f, 0.6f}, (Vec3){1, 1.6f, 1.4f});
    rig_look(rig, vec3_scale(eye, recipe.reach), (Vec3){0});
    return world;
}

void world_advance(Rig *rig, const RandomWorld *world) {
    for (uint32_t i = 0; i < world->unit_count; i++) {
        sand_Object *unit = &world->units[i];
        const float heading = (float)(unit->id % 360);
        unit->position = vec3_add_scaled(unit->position, (Vec3){sinf(heading), 0, cosf(heading)}, 0.2f);
        unit->rotation.y += 0.05f;
    }
    rig_submit(rig, world->units, world->unit_count);
}
