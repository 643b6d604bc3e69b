// Leaks that other games have shipped, each as a pair of twins.
#include "sight/game.h"

typedef struct Stage {
    Game game;
    sand_Mesh box, glowing, smoke, decal;
} Stage;

static const Vec2 west_min = {-16, -16};
static const Vec2 west_max = {0, 16};

// A lit field of 1 m cells. Player 0 has explored it all, and sees its western half.
static Stage set_stage(Rig *rig) {
    const sand_Battlefield field = {{-16, -16}, {16, 16}, 32, 32, 4};
    Stage stage = {.game = game_start(rig, field)};
    sand_MaterialDesc material = sand_default_material();
    material.base_color = (Vec4){0.4f, 0.5f, 0.3f, 1};
    game_add_ground(&stage.game, material);
    material.team_share = 0.8f;
    stage.box = rig_shape(rig, shape_box(), material);
    material.emissive = grey(1000);
    stage.glowing = rig_shape(rig, shape_box(), material);
    stage.smoke = rig_shape(rig, shape_sphere(8, 6), unlit_material((Vec4){1, 1, 1, 0.5f}, SAND_ALPHA_BLEND));
    stage.decal = rig_shape(rig, shape_grid(1, 1), unlit_material((Vec4){1, 0.2f, 0, 0.7f}, SAND_ALPHA_BLEND));
    game_see_all(&stage.game, PLAYER(0));
    game_blind(&stage.game, PLAYER(0));
    game_see(&stage.game, PLAYER(0), west_min, west_max);
    rig_look(rig, (Vec3){0, 30, 22}, (Vec3){0});
    rig->frame.minimap.area = (sand_Area){0, 0, 32, 32};
    return stage;
}

// A tall unit with smoke and a lamp, and a low sun in the east.
static Image show_intruder(const Stage *stage, bool present, float x) {
    sand_Object objects[2] = {piece_at(stage->glowing, 1, SAND_KIND_UNIT, 1, (Vec3){x, 4, 0}),
                              piece_at(stage->smoke, 2, SAND_KIND_EFFECT, 1, (Vec3){x, 5, 0})};
    objects[0].scale = (Vec3){1.5f, 4, 1.5f};
    objects[0].health = 0.5f;
    objects[1].scale = grey(4);
    sand_Light lights[2] = {sand_default_sun(), sand_default_light()};
    lights[0].direction = (Vec3){-1, -0.4f, 0};
    lights[1].position = (Vec3){x, 2, 3};
    lights[1].intensity = 100;
    game_commit(&stage->game, 0, objects, present ? 2 : 0);
    rig_set_lights(stage->game.rig, lights, present ? 2 : 1);
    return rig_render(stage->game.rig);
}

static void a_unit_just_out_of_sight_sheds_no_light_smoke_or_shadow(Rig *rig) {
    const Stage stage = set_stage(rig);
    const Image empty = show_intruder(&stage, false, 0);
    assert_images_equal(show_intruder(&stage, true, 1), empty);
    assert_images_equal(show_intruder(&stage, true, 0.001f), empty);
    assert_true(image_differing_pixels(show_intruder(&stage, true, -0.001f), empty, 8) > 500);
}

static void set_bloom(Rig *rig) {
    sand_PostVolume volume = sand_default_post_volume();
    volume.bloom = (sand_Bloom){.enabled = true, .threshold = 0, .intensity = 1, .radius = 4, .limit = 1000};
    assert_ok(sand_set_post_volumes(rig->renderer, &volume, 1));
}

static void a_unit_just_out_of_sight_sheds_no_glow(Rig *rig) {
    const Stage stage = set_stage(rig);
    const Image sharp = show_intruder(&stage, true, -0.001f);
    set_bloom(rig);
    const Image empty = show_intruder(&stage, false, 0);
    assert_images_equal(show_intruder(&stage, true, 1), empty);
    assert_images_differ(show_intruder(&stage, true, -0.001f), sharp);
}

// Even what passes the sight filter is blacked out before it can glow, and glow that spills in shows no shape.
static void bloom_tells_nothing_of_unexplored_ground(Rig *rig) {
    const Stage stage = set_stage(rig);
    memset(stage.game.explored, 0, game_cell_count(&stage.game) * sizeof *stage.game.explored);
    set_bloom(rig);
    sand_Object lamps[2] = {piece_at(stage.glowing, 1, SAND_KIND_SCENERY, SAND_NO_PLAYER, (Vec3){-2, 1, 0}),
                            piece_at(stage.glowing, 2, SAND_KIND_SCENERY, SAND_NO_PLAYER, (Vec3){5, 1, 0})};
    lamps[1].visibility = SAND_SHOW_ALWAYS;
    rig->frame.minimap.area = (sand_Area){0};
    rig_set_lights(rig, NULL, 0);
    game_commit(&stage.game, 0, lamps, 1);
    const Image alone = rig_render(rig);
    assert_true(image_pixel(alone, 80, 46)[0] > 8);
    game_commit(&stage.game, 0, lamps, 2);
    assert_images_equal(rig_render(rig), alone);
    assert_int_equal(sand_stats(rig->renderer).objects, 3);
}

static void a_cloaked_lamp_lights_nothing_even_in_plain_sight(Rig *rig) {
    Stage stage = set_stage(rig);
    game_see_all(&stage.game, PLAYER(0));
    game_commit(&stage.game, 0, NULL, 0);
    sand_Light lights[2] = {sand_default_sun(), sand_default_light()};
    lights[1].position = (Vec3){0, 2, 0};
    lights[1].intensity = 50;
    for (lights[1].visibility = 0; lights[1].visibility <= SAND_SHOW_ALWAYS; lights[1].visibility++) {
        rig_set_lights(rig, lights, 1);
        const Image unlit = rig_render(rig);
        lights[1].hidden_from = PLAYER(0);
        rig_set_lights(rig, lights, 2);
        assert_images_equal(rig_render(rig), unlit);
        lights[1].hidden_from = PLAYER(1);
        rig_set_lights(rig, lights, 2);
        assert_images_differ(rig_render(rig), unlit);
    }
}

typedef enum Fate { FATE_UNHARMED, FATE_DESTROYED, FATE_DAMAGED, FATE_CAPTURED, FATE_COUNT } Fate;

static void submit_base(const Stage *stage, double time, Fate fate) {
    sand_Object objects[2] = {piece_at(stage->box, 1, SAND_KIND_BUILDING, 1, (Vec3){8, 2, 0}),
                              piece_at(stage->decal, 2, SAND_KIND_SCENERY, 1, (Vec3){8, 0.05f, 0})};
    objects[0].scale = (Vec3){3, 2, 2};
    objects[1].scale = grey(5);
    objects[0].rotation = objects[1].rotation = sand_yaw(35);
    objects[0].player = fate == FATE_CAPTURED ? 2 : 1;
    objects[0].damage = fate == FATE_DAMAGED ? 0.9f : 0.0f;
    objects[0].health = 1 - objects[0].damage;
    game_commit(&stage->game, time, objects, fate == FATE_DESTROYED ? 0 : 2);
}

static void a_scouted_building_keeps_its_secret_at_every_zoom(Rig *rig) {
    Stage stages[2] = {set_stage(rig), set_stage(rig_open(rig_backend(rig)))};
    for (Fate fate = FATE_DESTROYED; fate < FATE_COUNT; fate++) {
        for (int side = 0; side < 2; side++) {
            game_see_all(&stages[side].game, PLAYER(0));
            submit_base(&stages[side], 10 * fate, FATE_UNHARMED);
            game_blind(&stages[side].game, PLAYER(0));
            game_see(&stages[side].game, PLAYER(0), west_min, west_max);
            submit_base(&stages[side], 10 * fate + 1, side ? fate : FATE_UNHARMED);
            submit_base(&stages[side], 10 * fate + 2, side ? fate : FATE_UNHARMED);
        }
        for (int zoom = 5; zoom >= 0; zoom--) {
            const float height = 12 * powf(2.2f, (float)zoom);
            name_case("fate %d from %.0f m", fate, height);
            rig_look(rig, (Vec3){8, height, 0.7f * height}, (Vec3){8, 0, 0});
            stages[1].game.rig->frame = rig->frame;
            assert_images_equal(rig_render(stages[1].game.rig), rig_render(rig));
        }
        for (int side = 0; side < 2; side++) {
            game_see_all(&stages[side].game, PLAYER(0));
            submit_base(&stages[side], 10 * fate + 3, side ? fate : FATE_UNHARMED);
        }
        assert_images_differ(rig_render(stages[1].game.rig), rig_render(rig));
    }
}

static void scenery_that_changes_unseen_stays_as_last_seen(Rig *rig) {
    Stage stage = set_stage(rig);
    sand_Object crystal = piece_at(stage.box, 1, SAND_KIND_SCENERY, SAND_NO_PLAYER, (Vec3){5, 1, -6});
    const sand_Scenery grown = rig_add(rig, crystal);
    const sand_Scenery mined = rig_add(rig, object_at(stage.box, (Vec3){5, 1, 0}, grey(1.5f)));
    game_commit(&stage.game, 0, NULL, 0);
    const Image before = rig_render(rig);

    crystal.scale = grey(2.5f);
    assert_ok(sand_update_scenery(rig->renderer, grown, &crystal));
    assert_ok(sand_remove_scenery(rig->renderer, mined));
    rig_add(rig, object_at(stage.decal, (Vec3){6, 0.05f, 7}, grey(3)));
    assert_images_equal(rig_render(rig), before);
    game_commit(&stage.game, 1, NULL, 0);
    assert_images_equal(rig_render(rig), before);

    game_see_all(&stage.game, PLAYER(0));
    game_commit(&stage.game, 2, NULL, 0);
    assert_images_equal(rig_render(rig), game_render(&stage.game, SAND_SPECTATOR, SAND_LATEST));
    game_blind(&stage.game, PLAYER(0));
    game_see(&stage.game, PLAYER(0), west_min, west_max);
    game_commit(&stage.game, 3, NULL, 0);
    assert_images_differ(game_render(&stage.game, 0, SAND_LATEST), before);
}

static void a_unit_that_spawns_in_fog_in_a_seen_units_slot_never_shows(Rig *rig) {
    const Stage stages[2] = {set_stage(rig), set_stage(rig_open(rig_backend(rig)))};
    const sand_Object seen = piece_at(stages[0].box, 7, SAND_KIND_UNIT, 1, (Vec3){-6, 1, 0});
    const sand_Object twin = piece_at(stages[1].box, 7, SAND_KIND_UNIT, 1, seen.position);
    const sand_Object spawned = piece_at(stages[1].box, 7, SAND_KIND_UNIT, 1, (Vec3){6, 1, 3});
    game_commit(&stages[0].game, 0, &seen, 1);
    game_commit(&stages[1].game, 0, &twin, 1);
    const Image with_unit = rig_render(rig);
    rig_render(stages[1].game.rig);
    for (int tick = 1; tick <= 2; tick++) {
        game_tick(&stages[0].game, tick, NULL, 0);
        game_tick(&stages[1].game, tick, &spawned, 1);
        for (int step = 0; step <= 4; step++) {
            const double time = tick - 1 + step / 4.0;
            name_case("time %.2f", time);
            assert_images_equal(game_render(&stages[1].game, 0, time), game_render(&stages[0].game, 0, time));
        }
    }
    assert_images_differ(rig_render(rig), with_unit);
}

// A new view has no history, so it is what a reset must look like.
static void changing_the_viewer_leaves_nothing_of_the_last_one(Rig *rig) {
    Stage stage = set_stage(rig);
    const sand_Object units[2] = {piece_at(stage.box, 1, SAND_KIND_UNIT, 0, (Vec3){-6, 1, 0}),
                                  piece_at(stage.box, 2, SAND_KIND_UNIT, 1, (Vec3){6, 1, 0})};
    game_see(&stage.game, PLAYER(1), (Vec2){2, -8}, (Vec2){12, 8});
    game_commit(&stage.game, 0, units, 2);
    const int32_t viewers[] = {0, 1, SAND_SPECTATOR, 0, 2, 1};
    Image last = game_render(&stage.game, 1, 0);
    for (size_t i = 0; i < SDL_arraysize(viewers); i++) {
        const double time = 0.01 * (double)(i + 1);
        game_commit(&stage.game, time, units, 2);
        const Image switched = game_render(&stage.game, viewers[i], time);
        assert_ok(sand_create_view(rig->renderer, &rig->frame.view));
        assert_images_equal(switched, rig_render(rig));
        assert_ok(sand_destroy_view(rig->renderer, rig->frame.view));
        rig->frame.view = (sand_View){0};
        assert_images_differ(switched, last);
        last = switched;
    }
}

// Hosts that use slots as ids hand a dead building's to whatever is made next.
static void a_ghost_outlives_the_reuse_of_its_id_in_plain_sight(Rig *rig) {
    Stage stages[2] = {set_stage(rig), set_stage(rig_open(rig_backend(rig)))};
    for (int side = 0; side < 2; side++) {
        Stage *stage = &stages[side];
        const sand_Object base = piece_at(stage->box, 1, SAND_KIND_BUILDING, 1, (Vec3){8, 1, 0});
        const sand_Object recruit = piece_at(stage->box, side ? 1 : 2, SAND_KIND_UNIT, 0, (Vec3){-8, 1, 0});
        game_see_all(&stage->game, PLAYER(0));
        game_commit(&stage->game, 0, &base, 1);
        game_blind(&stage->game, PLAYER(0));
        game_see(&stage->game, PLAYER(0), west_min, west_max);
        game_commit(&stage->game, 1, &base, 1);
        game_tick(&stage->game, 2, (sand_Object[]){recruit, base}, side ? 1 : 2);
    }
    assert_images_equal(rig_render(stages[1].game.rig), rig_render(rig));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_unit_just_out_of_sight_sheds_no_light_smoke_or_shadow),
        ON_BOTH(a_unit_just_out_of_sight_sheds_no_glow),
        ON_BOTH(bloom_tells_nothing_of_unexplored_ground),
        ON_CPU(a_cloaked_lamp_lights_nothing_even_in_plain_sight),
        ON_BOTH(a_scouted_building_keeps_its_secret_at_every_zoom),
        ON_BOTH(scenery_that_changes_unseen_stays_as_last_seen),
        ON_BOTH(a_unit_that_spawns_in_fog_in_a_seen_units_slot_never_shows),
        ON_BOTH(changing_the_viewer_leaves_nothing_of_the_last_one),
        ON_BOTH(a_ghost_outlives_the_reuse_of_its_id_in_plain_sight),
    };
    return RUN_RIG_TESTS(tests);
}
