// Effects at the edge of sight.
#include "effects/kit.h"

// Player 0 has explored the board, and sees it as far as x = 32.
static Game start_half_seen(Rig *rig) {
    Game game = start_dark_board(rig);
    game_blind(&game, PLAYER(0));
    game_see(&game, PLAYER(0), (Vec2){0, 0}, (Vec2){32, BOARD_DEPTH});
    game_commit(&game, 0, NULL, 0);
    return game;
}

// The budget has room for the visible fire alone, which matters the least.
static void what_is_just_out_of_sight_leaves_no_trace(Rig *rig) {
    const Game game = start_half_seen(rig);
    game_add_ground(&game, sand_default_material());
    game_commit(&game, 0, NULL, 0);
    sand_PostVolume glow = sand_default_post_volume();
    glow.bloom.enabled = true;
    glow.bloom.intensity = 1;
    assert_ok(sand_set_post_volumes(rig->renderer, &glow, 1));
    sand_EffectDesc fire = sand_preset_effect(SAND_EFFECT_FIRE);
    fire.importance = 0;
    play(rig, cue_at(rig_effect(rig, fire), -5, (Vec3){10, 0, 20}));
    const Image alone = game_render(&game, 0, 0.2);
    sand_Quality quality = rig_default_quality();
    quality.particles = sand_stats(rig->renderer).particles;
    quality.effect_lights = 1;
    rig_set_quality(rig, quality);

    for (int preset = 0; preset < SAND_EFFECT_PRESET_COUNT; preset++) {
        sand_Cue cue =
            cue_at(rig_effect(rig, sand_preset_effect((sand_EffectPreset)preset)), 0, (Vec3){32.01f, 1, 20});
        cue.target = (Vec3){33, 1, 40};
        cue.scale = 3;
        play(rig, cue);
        cue.position.x = 20;
        cue.hidden_from = cue.shown_to = PLAYER(0);
        play(rig, cue);
    }
    assert_images_equal(game_render(&game, 0, 0.2), alone);
    assert_images_differ(game_render(&game, SAND_SPECTATOR, 0.2), alone);
    assert_ok(sand_set_post_volumes(rig->renderer, NULL, 0));
}

static void only_the_part_of_a_path_that_is_in_sight_shows(Rig *rig) {
    const Game game = start_half_seen(rig);
    game_set_look(&game, look_without_shading());
    const sand_EffectPreset presets[] = {SAND_EFFECT_BEAM, SAND_EFFECT_ROCKET};
    for (int i = 0; i < 2; i++) {
        sand_Cue cue = cue_at(rig_effect(rig, sand_preset_effect(presets[i])), 100 * i, (Vec3){60, 1, 20.5f});
        cue.target = (Vec3){4, 1, 20.5f};
        cue.duration = 1;
        cue.scale = 2;
        play(rig, cue);
        const Image image = game_render(&game, 0, cue.time + 0.7);
        assert_true(image_lit_pixels(image) > 4);
        for (uint32_t x = 36; x < BOARD_WIDTH; x++) {
            assert_radiance(image, x, 20, grey(0), 0);
        }
    }
    game_render(&game, 0, 100.4);
    assert_int_equal(sand_stats(rig->renderer).effects + sand_stats(rig->renderer).lights, 0);
}

static void fog_darkens_what_drifts_out_of_sight(Rig *rig) {
    const Game game = start_half_seen(rig);
    game_set_look(&game, sand_default_look());
    sand_Cue cue = cue_at(rig_effect(rig, square_effect(rig, 30, grey(1), 1)), 0, (Vec3){31, 1, 20});
    play(rig, cue);
    const Image image = game_render(&game, 0, 1);
    const float brightness = sand_default_look().fog.explored_brightness;
    assert_radiance(image, 20, 20, grey(1), 1);
    assert_radiance(image, 44, 20, grey(brightness * brightness), 1);

    cue.position.x = 50;
    cue.shown_to = PLAYER(0);
    play(rig, cue);
    assert_radiance(game_render(&game, 0, 1), 60, 20, grey(brightness * brightness), 1);
}

static void drive(Game *game, double time, sand_Object tank, const sand_Cue *cue) {
    sand_Snapshot snapshot = sand_default_snapshot();
    snapshot.time = time;
    snapshot.objects = &tank;
    snapshot.object_count = 1;
    snapshot.cues = cue;
    snapshot.cue_count = 1;
    assert_ok(sand_submit(game->rig->renderer, &snapshot));
}

// A tank drives east at 8 m/s, and drops a lasting puff from 4 m behind it each second. Once it is out of sight,
// at 3.5 s, one twin's turns away.
static void a_followed_object_leaves_a_trail_as_far_as_it_is_seen(Rig *rig) {
    Game games[2] = {start_half_seen(rig), start_half_seen(rig_open(rig_backend(rig)))};
    Image images[2];
    for (int side = 0; side < 2; side++) {
        Rig *own = games[side].rig;
        game_set_look(&games[side], look_without_shading());
        sand_EffectDesc desc = square_effect(own, 4, grey(1), 1);
        desc.emitters[0].spray.count = 0;
        desc.emitters[0].rate = 1;
        desc.duration = SAND_ENDLESS;
        sand_Cue cue = cue_at(rig_effect(own, desc), 0.25, (Vec3){0, 2, -4});
        cue.follows = true;
        cue.object = 7;
        const sand_Mesh mesh = rig_shape(own, shape_box(), unlit_material((Vec4){0, 0, 0, 1}, SAND_ALPHA_OPAQUE));
        for (int tick = 0; tick <= 60; tick++) {
            const float x = 4.4f + 0.8f * (float)tick;
            sand_Object tank = piece_at(mesh, 7, SAND_KIND_UNIT, 1, (Vec3){x, 0, side == 1 && x > 32 ? 40 : 20});
            tank.rotation = sand_yaw(90);
            drive(&games[side], 0.1 * tick, tank, &cue);
        }
        images[side] = game_render(&games[side], 0, 5.95);
        assert_int_equal(sand_stats(own->renderer).particles, 4);

        cue.effect = rig_effect(own, sand_preset_effect(SAND_EFFECT_TRACER));
        assert_int_equal(sand_play_effect(own->renderer, &cue), SAND_ERROR_INVALID_ARGUMENT);
    }
    assert_images_equal(images[0], images[1]);
    assert_float_equal(center_of_light(images[0]).x, 2.4f + 12, 0.5f);
    const Image all = game_render(&games[0], SAND_SPECTATOR, 5.95);
    for (uint32_t puff = 0; puff < 6; puff++) {
        assert_radiance(all, 2 + 8 * puff, 20, grey(1), 1);
    }
    assert_int_equal(image_lit_pixels(all), 6 * 16);
}

int test_secrecy(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(what_is_just_out_of_sight_leaves_no_trace),
        ON_CPU(only_the_part_of_a_path_that_is_in_sight_shows),
        ON_CPU(a_followed_object_leaves_a_trail_as_far_as_it_is_seen),
        ON_BOTH(fog_darkens_what_drifts_out_of_sight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
