// Clusters change no picture, and are rebuilt only when something is built or destroyed.
#include "sight/game.h"

enum { MESHES = 5, RETAINED = 400, SUBMITTED = 100, OBJECTS = RETAINED + SUBMITTED, REACH = 150 };

// A ball with a small one beside its top, which turns about it. With `drifting`, a control could move the large
// one too, so that none of it is fixed.
static sand_Mesh radar(Rig *rig, bool drifting, sand_ImpostorMode impostor) {
    const sand_Object dish = object_at((sand_Mesh){0}, (Vec3){0.6f, 1.1f, 0}, grey(0.4f));
    sand_MeshPart parts[] = {shape_part(shape_sphere(14, 9), (sand_Material){0}),
                             shape_part(shape_placed(shape_sphere(8, 5), &dish), (sand_Material){0})};
    sand_Joint joints[] = {sand_default_joint(), sand_default_joint()};
    joints[0].name = "dome";
    joints[1].name = "dish";
    parts[1].joint = 1;
    const sand_Control controls[] = {{"dish", {0, 1, 0}, false}, {"dome", {0, 1, 0}, false}};
    sand_MeshDesc desc = sand_default_mesh();
    desc.parts = parts;
    desc.part_count = 2;
    desc.lod_mode = SAND_LOD_NONE;
    desc.impostor = impostor;
    desc.skeleton = (sand_SkeletonDesc){
        .joints = joints, .joint_count = 2, .controls = controls, .control_count = 1u + drifting};
    return rig_mesh(rig, desc);
}

// Its levels are unlike, so that a wrong one shows.
static sand_Mesh two_levels(Rig *rig, sand_LodMode mode, float threshold, sand_ImpostorMode impostor) {
    sand_MaterialDesc paint = sand_default_material();
    paint.team_share = 0.7f;
    const sand_MeshPart fine = shape_part(shape_box(), rig_material(rig, paint));
    const sand_MeshPart coarse = shape_part(shape_sphere(5, 3), (sand_Material){0});
    sand_MeshDesc desc = sand_default_mesh();
    desc.parts = &fine;
    desc.part_count = 1;
    desc.lod_mode = mode;
    desc.impostor = impostor;
    desc.levels = &(sand_MeshLevel){&coarse, 1, threshold};
    desc.level_count = 1;
    return rig_mesh(rig, desc);
}

typedef struct Town {
    Game game;
    Random random;
    sand_Mesh meshes[MESHES];
    sand_Object objects[OBJECTS]; // One that has been destroyed has a null mesh.
    sand_Scenery handles[RETAINED];
    sand_Quality quality;
    double time;
} Town;

static void build(Town *town, uint32_t index) {
    Random *random = &town->random;
    const Vec3 position = random_in_box(random, (Vec3){-REACH, 0, -REACH}, (Vec3){REACH, 4, REACH});
    sand_Object *object = &town->objects[index];
    *object = piece_at(town->meshes[random_below(random, MESHES)], index + 1, SAND_KIND_BUILDING, SAND_NO_PLAYER,
                       position);
    object->kind = index % 16 == 15 ? SAND_KIND_GROUND : object->kind;
    object->player = (int32_t)random_below(random, 3) - 1;
    object->rotation = sand_yaw(random_float(random, 0, 360));
    object->scale = random_vec3(random, 1, 4);
    object->scale.x *= random_one_in(random, 5) ? -1.0f : 1.0f;
    object->casts_shadow = !random_one_in(random, 6);
    object->receives_shadow = !random_one_in(random, 6);
    object->sway = random_float(random, -4, 1);
    object->vanish_size = random_one_in(random, 4) ? 3 : 0;
    object->health = random_one_in(random, 30) ? 0.5f : SAND_NO_BAR;
    if (index < RETAINED) {
        assert_ok(sand_add_scenery(town->game.rig->renderer, object, &town->handles[index]));
    }
}

static void destroy(Town *town, uint32_t index) {
    town->objects[index].mesh = (sand_Mesh){0};
    if (index < RETAINED) {
        assert_ok(sand_remove_scenery(town->game.rig->renderer, town->handles[index]));
    }
}

static void update(Town *town, uint32_t index) {
    if (index < RETAINED) {
        assert_ok(sand_update_scenery(town->game.rig->renderer, town->handles[index], &town->objects[index]));
    }
}

static void tick(Town *town) {
    sand_Object standing[SUBMITTED];
    uint32_t count = 0;
    for (uint32_t i = RETAINED; i < OBJECTS; i++) {
        standing[count] = town->objects[i];
        count += standing[count].mesh.generation != 0;
    }
    game_commit(&town->game, ++town->time, standing, count);
}

static Town *found_town(Rig *rig, bool clusters) {
    Town *town = POOL_ARRAY(Town, 1);
    *town = (Town){.game = game_start(rig, (sand_Battlefield){{-REACH, -REACH}, {REACH, REACH}, 30, 30, 2}),
                   .random = random_seeded(5),
                   .meshes = {two_levels(rig, SAND_LOD_BY_DISTANCE, 120, SAND_IMPOSTOR_NEVER),
                              two_levels(rig, SAND_LOD_BY_SCREEN_SIZE, 0.1f, SAND_IMPOSTOR_NEVER),
                              two_levels(rig, SAND_LOD_BY_DISTANCE, 60, SAND_IMPOSTOR_ALWAYS),
                              radar(rig, false, SAND_IMPOSTOR_NEVER), radar(rig, false, SAND_IMPOSTOR_ALWAYS)}};
    sand_Quality quality = rig_default_quality();
    quality.clusters = clusters;
    quality.shadow_size = 256;
    quality.minimap_size = 32;
    quality.sway_size = 4;
    quality.impostor_size = 7;
    quality.samples = 2;
    quality.cover = SAND_COVER_ON;
    quality.temporal = true; // So a wrong motion vector shows too.
    rig_set_quality(rig, town->quality = quality);
    game_add_ground(&town->game, sand_default_material());
    for (uint32_t i = 0; i < OBJECTS; i++) {
        build(town, i);
    }
    game_see_all(&town->game, EVERYONE);
    tick(town);
    return town;
}

static void alter(Town *town, uint32_t index) {
    Random *random = &town->random;
    sand_Object *object = &town->objects[index];
    float *shares[] = {&object->damage,    &object->burn,           &object->growth,
                       &object->depletion, &object->build_progress, &object->stealth,
                       &object->tint.y,    &object->position.y,     &object->animation.controls[0]};
    const uint32_t which = random_below(random, SDL_arraysize(shares) + 1);
    if (which < SDL_arraysize(shares)) {
        *shares[which] = random_float(random, 0, which + 1 == SDL_arraysize(shares) ? 360 : 1);
    } else {
        object->player = (int32_t)random_below(random, 2);
    }
    update(town, index);
}

static void play_tick(Town *town) {
    Random *random = &town->random;
    for (int i = 0; i < 30; i++) {
        const uint32_t index = random_below(random, OBJECTS);
        if (town->objects[index].mesh.generation == 0) {
            build(town, index);
        } else if (random_one_in(random, 100)) {
            destroy(town, index);
        } else {
            alter(town, index);
        }
    }
    const float edge = random_float(random, -REACH, REACH);
    game_blind(&town->game, EVERYONE);
    game_see(&town->game, EVERYONE, (Vec2){-REACH, -REACH}, (Vec2){edge, REACH});
    tick(town);
}

// It creeps, so that members settle and then cross thresholds, and now and then it jumps or its settings change.
static void direct(Town *town, uint32_t frame) {
    Random *random = &town->random;
    Rig *rig = town->game.rig;
    sand_Camera *camera = &rig->frame.camera;
    if (frame % 20 == 0) {
        camera->target = random_in_box(random, (Vec3){-80, 0, -80}, (Vec3){80, 0, 80});
        camera->eye = vec3_add(camera->target, random_in_box(random, (Vec3){-60, 20, 40}, (Vec3){60, 260, 120}));
        camera->projection = random_one_in(random, 5) ? SAND_ORTHOGRAPHIC : SAND_PERSPECTIVE;
        camera->height = 150;
        rig->frame.overlay.icons.enabled = random_one_in(random, 3);
        rig->frame.viewer = random_one_in(random, 4) ? SAND_SPECTATOR : 0;
    }
    if (frame % 20 == 10) {
        sand_Look look = sand_default_look();
        look.palette.players[1] = random_vec3(random, 0, 1);
        game_set_look(&town->game, look);
    }
    if (frame % 40 == 25) {
        town->quality.shadows = (sand_ShadowMode)((frame / 40 + 1) % 3);
        rig_set_quality(rig, town->quality);
    }
    if (frame % 20 == 15) {
        sand_Wind wind = sand_default_wind();
        wind.strength = random_one_in(random, 2) ? 0 : 1;
        assert_ok(sand_set_wind(rig->renderer, &wind));
    }
    camera->eye = vec3_mix(camera->eye, camera->target, frame % 40 < 20 ? 0.007f : -0.007f);
    camera->target.x += 2;
    rig->frame.minimap.area = (sand_Area){0, 0, 24, 24};
    rig->frame.time = town->time - 1 + 0.25 * (frame % 4 + 1);
}

// Scenery that comes and goes makes a view list all of it anew, rather than amend its list.
static void force_new_list(Town *town) {
    sand_Scenery scenery;
    const sand_Object object = object_at(town->meshes[0], (Vec3){1e4f, 0, 0}, grey(1));
    assert_ok(sand_add_scenery(town->game.rig->renderer, &object, &scenery));
    assert_ok(sand_remove_scenery(town->game.rig->renderer, scenery));
}

static sand_Pick pick_at(const Town *town, uint32_t frame) {
    const sand_PickDesc desc = sand_default_pick((float)(frame * 37 % 128), (float)(frame * 23 % 96));
    sand_Pick pick;
    assert_ok(sand_pick(town->game.rig->renderer, &desc, &pick));
    return pick;
}

static void the_picture_is_the_same_without_them(Rig *rig) {
    Town *towns[] = {found_town(rig, true), found_town(rig_open(SAND_BACKEND_CPU), false)};
    uint32_t drawn = 0;
    uint32_t settled = 0;
    uint32_t impostors = 0;
    for (uint32_t frame = 0; frame < 240; frame++) {
        name_case("frame %u", frame);
        for (int i = 0; i < 2; i++) {
            if (frame % 4 == 0) {
                play_tick(towns[i]);
            }
            direct(towns[i], frame);
        }
        force_new_list(towns[1]);
        assert_images_equal(rig_render(rig), rig_render(towns[1]->game.rig));
        const sand_Stats with = sand_stats(rig->renderer);
        const sand_Stats without = sand_stats(towns[1]->game.rig->renderer);
        assert_memory_equal(with.level_objects, without.level_objects, sizeof with.level_objects);
        assert_int_equal(with.shadow_casters, without.shadow_casters);
        assert_int_equal(with.triangles, without.triangles);
        assert_int_equal(pick_at(towns[0], frame).id, pick_at(towns[1], frame).id);
        assert_int_equal(without.clusters, 0);
        assert_int_equal(with.impostors, without.impostors);
        impostors += with.impostors;
        drawn += with.objects;
        settled += with.settled_objects;
    }
    assert_true(settled > drawn / 8);
    assert_true(impostors > drawn / 16);
}

// In frames both between the last two snapshots and at the last.
static uint32_t rebuilds(Town *town) {
    tick(town);
    game_render(&town->game, 0, town->time - 0.5);
    const uint32_t between = sand_stats(town->game.rig->renderer).clusters_built;
    game_render(&town->game, 0, town->time);
    return between + sand_stats(town->game.rig->renderer).clusters_built;
}

static void only_building_and_destroying_rebuild_them(Rig *rig) {
    Town *town = found_town(rig, true);
    const uint32_t all = rebuilds(town);
    assert_int_equal(sand_stats(rig->renderer).clusters, all);
    assert_int_in_range(all, 90, 10 * 10 + 1); // Squares of 32 m, and the ground's own.
    assert_int_equal(rebuilds(town), 0);
    rig_look(rig, (Vec3){90, 200, 10}, (Vec3){60, 0, -40});
    assert_int_equal(rebuilds(town), 0);
    const uint64_t allocations = sand_stats(rig->renderer).allocations;
    assert_int_equal(rebuilds(town), 0);
    assert_int_equal(sand_stats(rig->renderer).allocations, allocations);

    for (uint32_t i = 0; i < OBJECTS; i++) {
        town->objects[i].damage = town->objects[i].burn = town->objects[i].depletion = 0.7f;
        town->objects[i].animation.controls[0] = 90;
        town->objects[i].player = 1;
        update(town, i);
    }
    assert_int_equal(rebuilds(town), 0);
    for (uint32_t index = 7; index < OBJECTS; index += RETAINED) {
        destroy(town, index);
        assert_int_equal(rebuilds(town), 1);
        build(town, index);
        assert_int_equal(rebuilds(town), 1);
    }

    game_blind(&town->game, PLAYER(0));
    assert_int_equal(rebuilds(town), 0);
    destroy(town, 8);
    destroy(town, RETAINED + 8);
    assert_int_equal(rebuilds(town), 0);
    build(town, 8);
    assert_int_equal(rebuilds(town), 0);
}

static void fixed_parts_look_as_if_they_were_posed(Rig *rig) {
    rig_look(rig, (Vec3){0, 3, 4}, (Vec3){0});
    const sand_Mesh meshes[] = {radar(rig, false, SAND_IMPOSTOR_NEVER), radar(rig, true, SAND_IMPOSTOR_NEVER)};
    Image images[2][2];
    for (int i = 0; i < 4; i++) {
        sand_Object object = object_at(meshes[i % 2], (Vec3){0}, grey(1));
        object.animation.controls[0] = 130;
        object.damage = i / 2 ? 0.8f : 0;
        rig_submit(rig, &object, 1);
        images[i / 2][i % 2] = rig_render(rig);
    }
    assert_images_agree(images[0][0], images[0][1], MODEL_PSNR);
    assert_images_agree(images[1][0], images[1][1], MODEL_PSNR);
    assert_images_differ(images[0][0], images[1][0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(the_picture_is_the_same_without_them),
        ON_CPU(only_building_and_destroying_rebuild_them),
        ON_BOTH(fixed_parts_look_as_if_they_were_posed),
    };
    return RUN_RIG_TESTS(tests);
}
