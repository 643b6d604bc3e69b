// The property: over random towns, cameras and qualities, culling changes no byte of any frame.
#include "occluders/kit.h"
#include "terrain/land.h"

enum {
    CLOSED,
    FLOORLESS,
    ARCH,
    DOME,
    ROOFLESS,
    HOLED,
    WALL_MESHES,
    LEAFY = WALL_MESHES,
    GLASS,
    HOPPER,
    CARDS,
    MESHES
};
enum { WALLS = 14, OBJECTS = 70, FRAMES = 3 };

#define REACH 30.0f

typedef struct Town {
    Rig *rig;
    Random random;
    sand_Mesh meshes[MESHES], ground;
    sand_Effect blast;
    sand_Object objects[OBJECTS + 1];
} Town;

static sand_Mesh make_mesh(Rig *rig, Shape shape, sand_MaterialDesc material, bool hops) {
    static const float times[] = {0, 1};
    static const float places[] = {0, 0, 0, 0, 3, 0};
    static const sand_Track track = {0, SAND_PROPERTY_POSITION, SAND_KEYS_LINEAR, 2, times, places};
    static const sand_ClipDesc clip = {NULL, &track, 1};
    static const sand_Joint joint = {"all", SAND_NO_JOINT, .rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    const sand_MeshPart part = shape_part(shape, rig_material(rig, material));
    sand_MeshDesc desc = sand_default_mesh();
    desc.parts = &part;
    desc.part_count = 1;
    desc.skeleton = hops ? (sand_SkeletonDesc){&joint, 1, 0, NULL, &clip, .clip_count = 1} : desc.skeleton;
    return rig_mesh(rig, desc);
}

static Shape holed_ball(void) {
    Shape shape = shape_sphere(12, 8);
    for (uint32_t quad = 20; quad < 60; quad += 25) {
        shape.index_count -= 6;
        memmove(&shape.indices[6 * quad], &shape.indices[6 * quad + 6],
                (shape.index_count - 6 * quad) * sizeof(uint32_t));
    }
    return shape;
}

static Town found_town(Rig *rig) {
    sand_MaterialDesc leaves = paint((Vec3){0.2f, 0.8f, 0.2f});
    leaves.alpha_mode = SAND_ALPHA_MASK;
    leaves.two_sided = true;
    leaves.maps[SAND_MAP_BASE_COLOR].texture =
        rig_texture(rig, texture_checker(4, 4, (Texel){255, 255, 255, 255}, (Texel){255, 255, 255, 0}));
    sand_MaterialDesc glass = paint((Vec3){0.3f, 0.5f, 1});
    glass.alpha_mode = SAND_ALPHA_BLEND;
    glass.base_color.w = 0.5f;
    Town town = {.rig = rig};
    town.meshes[CLOSED] = make_mesh(rig, shape_box(), paint((Vec3){0.7f, 0.7f, 0.7f}), false);
    town.meshes[FLOORLESS] =
        make_mesh(rig, shape_box_without((Vec3){0, -1, 0}), paint((Vec3){0.8f, 0.5f, 0.2f}), false);
    town.meshes[ARCH] = make_arch(rig);
    town.meshes[DOME] = make_mesh(rig, shape_sphere(24, 14), paint((Vec3){0.9f, 0.2f, 0.2f}), false);
    town.meshes[ROOFLESS] =
        make_mesh(rig, shape_box_without((Vec3){0, 1, 0}), paint((Vec3){0.8f, 0.8f, 0.1f}), false);
    town.meshes[HOLED] = make_mesh(rig, holed_ball(), paint((Vec3){0.1f, 0.8f, 0.8f}), false);
    town.meshes[LEAFY] = make_mesh(rig, shape_sphere(12, 8), leaves, false);
    town.meshes[GLASS] = make_mesh(rig, shape_sphere(12, 8), glass, false);
    town.meshes[HOPPER] = make_mesh(rig, shape_sphere(12, 8), paint((Vec3){0.8f, 0.2f, 0.9f}), true);
    const sand_MeshPart ball = shape_part(shape_sphere(8, 6), rig_material(rig, paint((Vec3){0.9f, 0.9f, 0.9f})));
    town.meshes[CARDS] = rig_mesh(
        rig, (sand_MeshDesc){
                 .parts = &ball, .part_count = 1, .lod_mode = SAND_LOD_NONE, .impostor = SAND_IMPOSTOR_ALWAYS});
    town.ground = rig_shape(rig, shape_grid(16, 16), paint((Vec3){0.4f, 0.5f, 0.3f}));
    sand_EffectDesc blast = sand_preset_effect(SAND_EFFECT_HIT);
    blast.debris = sand_preset_effect(SAND_EFFECT_EXPLOSION).debris;
    town.blast = rig_effect(rig, blast);
    return town;
}

static void spoil(Random *random, sand_Object *object) {
    float *const looks[] = {&object->damage, &object->burn,    &object->build_progress,
                            &object->sway,   &object->stealth, &object->growth};
    if (random_one_in(random, 4)) {
        float *look = looks[random_below(random, SDL_arraysize(looks))];
        *look = random_float(random, 0.1f, 0.9f);
    }
}

static sand_Object random_object(Town *town, uint32_t index) {
    Random *random = &town->random;
    const bool wall = index < WALLS;
    const uint32_t mesh = random_below(random, wall && !random_one_in(random, 5) ? WALL_MESHES : MESHES);
    const Vec3 scale =
        wall ? random_in_box(random, (Vec3){4, 2, 0.2f}, (Vec3){14, 7, 3}) : random_vec3(random, 0.3f, 2);
    const float lift = random_float(random, 0.7f, random_one_in(random, 8) ? 2.5f : 1) * scale.y;
    sand_Object object = object_at(
        town->meshes[mesh], random_in_box(random, (Vec3){-REACH, lift, -REACH}, (Vec3){REACH, lift, REACH}), scale);
    const float turn = random_float(random, 0, PI);
    object.rotation = random_one_in(random, 6) ? random_rotation(random) : (Quat){0, sinf(turn), 0, cosf(turn)};
    object.scale.x *= random_one_in(random, 4) ? -1.0f : 1.0f;
    object.id = index;
    object.kind = wall || random_one_in(random, 2) ? SAND_KIND_BUILDING : SAND_KIND_UNIT;
    object.player = random_one_in(random, 3) ? 0 : SAND_NO_PLAYER;
    object.health = random_one_in(random, 6) ? 0.5f : SAND_NO_BAR;
    object.occluder = random_one_in(random, 4) ? SAND_OCCLUDER_PREFERRED : SAND_OCCLUDER_BY_SIZE;
    if (mesh == HOPPER) {
        object.animation.playing.clip = 0;
        object.animation.playing.time = random_float(random, 0, 1);
    }
    spoil(random, &object);
    return object;
}

static void aim(Town *town) {
    Random *random = &town->random;
    sand_Camera *camera = &town->rig->frame.camera;
    *camera = sand_default_camera();
    camera->eye =
        random_in_box(random, (Vec3){-1.4f * REACH, 0.2f, -1.4f * REACH}, (Vec3){1.4f * REACH, 7, 1.4f * REACH});
    camera->eye.y *= random_one_in(random, 6) ? 5.0f : 1.0f;
    camera->target = random_in_box(random, (Vec3){-8, 0, -8}, (Vec3){8, 6, 8});
    camera->projection = random_one_in(random, 4) ? SAND_ORTHOGRAPHIC : SAND_PERSPECTIVE;
    camera->fov = random_float(random, 25, 90);
    camera->height = random_float(random, 10, 40);
    camera->near_plane = random_one_in(random, 4) ? random_float(random, 1, 15) : 0.1f;
}

static sand_Quality random_quality(Random *random, uint32_t seed) {
    sand_Quality quality = rig_default_quality();
    quality.shadow_cascades = seed % (SAND_MAX_CASCADES + 1);
    quality.shadows = (sand_ShadowMode)(seed % 3);
    quality.soft_shadows = seed % 2;
    quality.shadow_size = 256;
    quality.shadow_filter = 2 + random_below(random, 5);
    quality.samples = 1u << random_below(random, 3);
    quality.temporal = random_one_in(random, 2);
    quality.render_scale = random_float(random, 0.6f, 1);
    quality.ambient_occlusion = random_one_in(random, 3);
    quality.lod = !random_one_in(random, 3);
    return quality;
}

static void light(Town *town) {
    Random *random = &town->random;
    sand_Light lights[2] = {sand_default_sun(), sand_default_light()};
    lights[0].direction = random_in_box(random, (Vec3){-1, -2, -1}, (Vec3){1, -0.1f, 1});
    lights[1].position = random_vec3(random, 1, 10);
    lights[1].intensity = 50;
    rig_set_lights(town->rig, lights, SDL_arraysize(lights));
    sand_Water water = sand_default_water();
    water.level = 0.5f;
    assert_ok(sand_set_water(town->rig->renderer, random_one_in(random, 5) ? &water : NULL));
}

// Plays a few frames in a new view, with everything on the move. The same seed gives the same ones.
static void play(Town *town, uint32_t seed, sand_CoverMode mode, Image frames[FRAMES], sand_Stats *totals) {
    Rig *rig = town->rig;
    town->random = random_seeded(seed);
    for (uint32_t i = 0; i < OBJECTS; i++) {
        town->objects[i] = random_object(town, i);
    }
    town->objects[OBJECTS] = object_at(town->ground, (Vec3){0}, (Vec3){2 * REACH, 1, 2 * REACH});
    town->objects[OBJECTS].id = OBJECTS;
    town->objects[OBJECTS].kind = SAND_KIND_GROUND;
    const bool hilly = seed % 4 == 1;
    const sand_TerrainDesc hills = land_of(65, 65, rolling_land);
    assert_ok(sand_set_terrain(rig->renderer, hilly ? &hills : NULL));
    aim(town);
    light(town);
    sand_Quality quality = random_quality(&town->random, seed);
    quality.cover = mode;
    rig_set_quality(rig, quality);
    sand_Cue cue = sand_default_cue();
    cue.effect = town->blast;
    cue.time = -0.03;
    cue.scale = 8;
    cue.position = (Vec3){0, 3, 0};
    assert_ok(sand_play_effect(rig->renderer, &cue));
    assert_ok(sand_create_view(rig->renderer, &rig->frame.view));
    for (int frame = 0; frame < FRAMES; frame++) {
        for (uint32_t i = WALLS; i < OBJECTS; i++) {
            town->objects[i].position.x += 0.4f;
        }
        rig->frame.camera.eye.z += 0.7f;
        rig_submit(rig, town->objects, OBJECTS + !hilly);
        frames[frame] = rig_render(rig);
        const sand_Stats stats = sand_stats(rig->renderer);
        totals->objects += stats.objects;
        totals->hidden_objects += stats.hidden_objects;
        totals->partly_hidden_objects += stats.partly_hidden_objects;
        totals->hidden_shadows += stats.hidden_shadows;
        totals->particles += stats.particles;
        totals->impostors += stats.impostors;
    }
    assert_ok(sand_destroy_view(rig->renderer, rig->frame.view));
    rig->frame.view = (sand_View){0};
}

// SAND_TOWNS asks for a longer search.
static void culling_changes_no_town(Rig *rig) {
    const bool gpu = rig_backend(rig) == SAND_BACKEND_GPU;
    const char *asked = SDL_getenv("SAND_TOWNS");
    const uint32_t count = asked ? (uint32_t)SDL_atoi(asked) : (gpu ? 3 : 30);
    Town town = found_town(rig);
    sand_Stats totals = {0};
    for (uint32_t seed = 0; seed < count; seed++) {
        Image whole[FRAMES];
        Image culled[FRAMES];
        play(&town, seed + gpu * 100000, SAND_COVER_OFF, whole, &(sand_Stats){0});
        play(&town, seed + gpu * 100000, SAND_COVER_ON, culled, &totals);
        for (int frame = 0; frame < FRAMES; frame++) {
            name_case("seed %u, frame %d", seed, frame);
            assert_images_equal(culled[frame], whole[frame]);
        }
    }
    assert_true(totals.hidden_objects > totals.objects / 20);
    assert_true(totals.partly_hidden_objects > totals.objects / 20);
    assert_true(totals.hidden_shadows > 0 && totals.particles > 0 && totals.impostors > 0);
}

int test_towns(void) {
    const struct CMUnitTest tests[] = {ON_BOTH(culling_changes_no_town)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
