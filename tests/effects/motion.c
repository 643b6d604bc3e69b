// Where particles, projectiles and debris are, against mechanics that is worked out here.
#include "effects/kit.h"

static void assert_light_at(Image image, float x, float y, float tolerance) {
    const Vec2 center = center_of_light(image);
    assert_float_equal(center.x, x, tolerance);
    assert_float_equal(center.y, y, tolerance);
}

static void a_particle_follows_its_equation_of_motion(Rig *rig) {
    const Game game = start_dark_board(rig);
    const float drags[] = {0, 0.002f, 0.8f};
    for (int i = 0; i < 3; i++) {
        sand_EffectDesc desc = square_effect(rig, 4, grey(1), 1);
        sand_Emitter *emitter = &desc.emitters[0];
        emitter->spray.aimed = true;
        emitter->spray.angle = (sand_Span){0, 0};
        emitter->spray.speed = (sand_Span){20, 20};
        emitter->drag = drags[i];
        emitter->acceleration = (Vec3){0, 0, 15};
        sand_Cue cue = cue_at(rig_effect(rig, desc), 100 * i, (Vec3){5, 1, 5});
        cue.target = (Vec3){6, 1, 5};
        play(rig, cue);
        Vec3 place = cue.position;
        Vec3 velocity = {20, 0, 0};
        for (int step = 0; step < 2000; step++) {
            velocity =
                vec3_add_scaled(velocity, vec3_add_scaled(emitter->acceleration, velocity, -drags[i]), 0.001f);
            place = vec3_add_scaled(place, velocity, 0.001f);
        }
        assert_light_at(game_render(&game, 0, cue.time + 2), place.x, place.z, 0.55f);
    }
}

static void a_projectile_arrives_on_time(Rig *rig) {
    const Game game = start_dark_board(rig);
    sand_EffectDesc desc = square_effect(rig, 4, grey(1), 1);
    desc.emitters[0].anchor = SAND_ANCHOR_HEAD;
    desc.speed = 25;
    sand_Cue cue = cue_at(rig_effect(rig, desc), 1, (Vec3){10, 1, 10});
    cue.target = (Vec3){50, 1, 40};
    cue.arc = 3;
    play(rig, cue);
    sand_CueTimes times;
    assert_ok(sand_cue_times(rig->renderer, &cue, &times));
    assert_float_equal(times.duration, 2, 1e-5);
    assert_int_equal(image_lit_pixels(game_render(&game, 0, 0.99)), 0);
    assert_light_at(game_render(&game, 0, 2), 30, 25, 0.1f);
    assert_light_at(game_render(&game, 0, 2.999), 50, 40, 0.1f);
    assert_int_equal(image_lit_pixels(game_render(&game, 0, 3.001)), 0);
}

static void a_beam_is_even_from_end_to_end(Rig *rig) {
    const Game game = start_dark_board(rig);
    sand_EffectDesc desc = square_effect(rig, 6, grey(0.8f), 1);
    desc.emitters[0].flipbook = sand_preset_flipbook(SAND_FLIPBOOK_BEAM);
    desc.emitters[0].anchor = SAND_ANCHOR_BEAM;
    desc.emitters[0].additive = true;
    desc.emitters[0].length = 7;
    desc.duration = 1;
    sand_Cue cue = cue_at(rig_effect(rig, desc), 0, (Vec3){8, 1, 20.5f});
    cue.target = (Vec3){56, 1, 20.5f};
    play(rig, cue);
    const Image image = game_render(&game, 0, 0.5);
    const int middle = image_pixel(image, 32, 20)[0];
    assert_true(middle > 150);
    for (uint32_t x = 12; x < 52; x++) {
        assert_int_in_range(image_pixel(image, x, 20)[0], middle - 10, middle + 10);
    }
    assert_int_equal(image_pixel(image, 7, 20)[0] + image_pixel(image, 56, 20)[0], 0);
}

static void a_stream_is_as_dense_after_a_year(Rig *rig) {
    const Game game = start_dark_board(rig);
    sand_EffectDesc desc = square_effect(rig, 2, grey(1), 0.1f);
    desc.emitters[0].spray.count = 0;
    desc.emitters[0].spray.life = (sand_Span){2, 2};
    desc.emitters[0].rate = 20;
    desc.duration = SAND_ENDLESS;
    play(rig, cue_at(rig_effect(rig, desc), 0, (Vec3){20, 1, 20}));
    const double times[] = {1.01, 2.51, 3.2e7 + 0.01};
    for (int i = 0; i < 3; i++) {
        game_render(&game, 0, times[i]);
        assert_int_equal(sand_stats(rig->renderer).particles, i == 0 ? 21 : 40);
    }
}

// From the side, so that a pixel's row is 48 less its height.
static void debris_bounces_settles_and_shrinks(Rig *rig) {
    const Game game = start_dark_board(rig);
    rig_look(rig, (Vec3){32, 24, 60}, (Vec3){32, 24, 0});
    sand_EffectDesc desc = sand_default_effect();
    desc.debris.mesh = rig_shape(rig, shape_box(), unlit_material((Vec4){1, 1, 1, 1}, SAND_ALPHA_OPAQUE));
    desc.debris.spray = (sand_Spray){.count = 1, .life = {20, 20}, .size = {2, 2}, .speed = {20, 20}};
    desc.debris.gravity = 10;
    desc.debris.bounce = 0.5f;
    play(rig, cue_at(rig_effect(rig, desc), 0, (Vec3){32, 10, 20}));
    const float heights[][2] = {{1, 15}, {2, 20}, {4, 0}, {5, 5}, {6.5f, 1.25f}, {12, 0}};
    for (size_t i = 0; i < SDL_arraysize(heights); i++) {
        assert_light_at(game_render(&game, SAND_SPECTATOR, heights[i][0]), 32, 48 - 10.3f - heights[i][1], 0.55f);
    }
    const uint32_t whole = image_lit_pixels(game_render(&game, SAND_SPECTATOR, 14));
    assert_int_in_range(image_lit_pixels(game_render(&game, SAND_SPECTATOR, 17.5)), 1, whole / 2);
    assert_int_equal(image_lit_pixels(game_render(&game, SAND_SPECTATOR, 20)), 0);

    // With a terrain, it falls on to that instead.
    const float level[] = {3, 3, 3, 3};
    sand_TerrainDesc terrain = sand_default_terrain();
    terrain.columns = terrain.rows = 2;
    terrain.heights = level;
    assert_ok(sand_set_terrain(rig->renderer, &terrain));
    assert_light_at(game_render(&game, SAND_SPECTATOR, 12), 32, 48 - 3.3f, 0.55f);
    sand_Pick pick;
    const sand_PickDesc at_piece = sand_default_pick(32, 44);
    assert_ok(sand_pick(rig->renderer, &at_piece, &pick));
    assert_false(pick.found);
}

static void only_the_seed_and_the_time_matter(Rig *rig) {
    const Game game = start_dark_board(rig);
    const sand_Effect effect = rig_effect(rig, sand_preset_effect(SAND_EFFECT_COLLAPSE));
    sand_Cue cues[] = {cue_at(effect, 0, (Vec3){30, 0, 20}), cue_at(effect, 0.25, (Vec3){34, 0, 22})};
    play(rig, cues[0]);
    play(rig, cues[1]);
    const Image first = game_render(&game, 0, 0.75);
    assert_images_differ(game_render(&game, 0, 3), first);
    assert_images_differ(game_render(&game, 0, 0.5), first);
    assert_images_equal(game_render(&game, 0, 0.75), first);

    for (uint32_t seed = 0; seed < 2; seed++) {
        game_commit(&game, 1e6 * (seed + 1), NULL, 0);
        for (int i = 1; i >= 0; i--) {
            cues[i].time += 1e6;
            cues[i].seed = seed;
            play(rig, cues[i]);
        }
        const Image later = game_render(&game, 0, cues[0].time + 0.75);
        assert_int_equal(image_differing_pixels(later, first, 0) > 0, seed);
    }
}

int test_motion(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(a_particle_follows_its_equation_of_motion), ON_CPU(a_projectile_arrives_on_time),
        ON_BOTH(a_beam_is_even_from_end_to_end),           ON_CPU(a_stream_is_as_dense_after_a_year),
        ON_BOTH(debris_bounces_settles_and_shrinks),       ON_CPU(only_the_seed_and_the_time_matter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
