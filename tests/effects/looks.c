// What particles do to a pixel.
#include "effects/kit.h"

static void particles_blend_from_back_to_front(Rig *rig) {
    const Game game = start_dark_board(rig);
    sand_EffectDesc added = square_effect(rig, 8, (Vec3){0, 0, 0.6f}, 0.5f);
    added.emitters[0].additive = true;
    play(rig, cue_at(rig_effect(rig, added), 0, (Vec3){20, 4, 20}));
    play(rig, cue_at(rig_effect(rig, square_effect(rig, 8, (Vec3){1, 0, 0}, 0.25f)), 0, (Vec3){20, 3, 20}));
    play(rig, cue_at(rig_effect(rig, square_effect(rig, 16, (Vec3){0, 0.8f, 0}, 0.5f)), 0, (Vec3){20, 2, 20}));
    const Image image = game_render(&game, 0, 1);
    assert_radiance(image, 20, 20, ((Vec3){0.25f, 0.75f * 0.4f, 0.3f}), 1);
    assert_radiance(image, 12, 27, ((Vec3){0, 0.4f, 0}), 1);
    assert_int_equal(image_lit_pixels(image), 16 * 16);
    assert_int_equal(sand_stats(rig->renderer).particles, 3);
}

static void particles_fade_into_the_ground_and_the_water(Rig *rig) {
    const Game game = start_dark_board(rig);
    game_add_ground(&game, unlit_material((Vec4){0, 0, 0, 1}, SAND_ALPHA_OPAQUE));
    game_commit(&game, 0, NULL, 0);
    sand_EffectDesc desc = square_effect(rig, 4, grey(1), 1);
    desc.emitters[0].softness = 0.5f;
    const sand_Effect effect = rig_effect(rig, desc);
    for (int i = 0; i < 7; i++) {
        play(rig, cue_at(effect, 0, (Vec3){8.0f * (float)(i + 1), 0.5f * (float)(i - 3), 20}));
    }
    const Image dry = game_render(&game, 0, 1);
    sand_Water water = sand_default_water();
    water.level = 0.5f;
    assert_ok(sand_set_water(rig->renderer, &water));
    const Image wet = game_render(&game, 0, 1);
    for (uint32_t i = 0; i < 7; i++) {
        assert_radiance(dry, 8 * (i + 1), 20, grey(float_clamp(0.25f * ((float)i - 1), 0, 1)), 5);
        assert_radiance(wet, 8 * (i + 1), 20, grey(float_clamp(0.25f * ((float)i - 2), 0, 1)), 5);
    }
}

static void a_long_particle_beside_the_eye_stays_out_of_the_picture(Rig *rig) {
    const Game game = start_dark_board(rig);
    sand_EffectDesc desc = square_effect(rig, 1, grey(1), 1);
    desc.emitters[0].spray.angle = (sand_Span){0, 0};
    desc.emitters[0].spray.speed = (sand_Span){0.01f, 0.01f};
    desc.emitters[0].length = 6;
    play(rig, cue_at(rig_effect(rig, desc), 0, (Vec3){30, 10, 20}));
    rig->frame.camera = sand_default_camera();
    rig_look(rig, (Vec3){20, 11, 20}, (Vec3){20, 0, 20});
    assert_int_equal(image_lit_pixels(game_render(&game, 0, 0.5)), 0);
    rig_look(rig, (Vec3){20, 60, 20}, (Vec3){20, 0, 20});
    assert_true(image_lit_pixels(game_render(&game, 0, 0.5)) > 0);
}

static void a_flipbook_plays_along_its_rows(Rig *rig) {
    const Game game = start_dark_board(rig);
    const Texel texels[] = {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 0, 255}};
    sand_TextureDesc texture = sand_default_texture();
    texture.width = texture.height = 2;
    texture.pixels = (const uint8_t *)texels;
    sand_EffectDesc desc = square_effect(rig, 8, grey(0.5f), 1);
    desc.emitters[0].flipbook = (sand_Flipbook){rig_texture(rig, texture), 2, 2, 1, 3, 0, false, false, false};
    desc.emitters[0].spray.life = (sand_Span){3, 3};
    play(rig, cue_at(rig_effect(rig, desc), 0, (Vec3){20, 2, 20}));
    assert_ok(sand_destroy_texture(rig->renderer, desc.emitters[0].flipbook.texture));
    const Vec3 expected[] = {{0, 0.5f, 0}, {0, 0, 0.5f}, {0.5f, 0.5f, 0}, {0, 0, 0}};
    for (int i = 0; i < 4; i++) {
        const Image image = game_render(&game, 0, i + 0.5);
        assert_radiance(image, 16, 16, expected[i], 1);
        assert_radiance(image, 23, 23, expected[i], 1);
    }
}

static void blended_frames_fade_into_the_next(Rig *rig) {
    const Game game = start_dark_board(rig);
    const Texel texels[] = {{255, 0, 0, 255}, {0, 255, 0, 255}};
    sand_TextureDesc texture = sand_default_texture();
    texture.width = 1;
    texture.height = 2;
    texture.pixels = (const uint8_t *)texels;
    sand_EffectDesc desc = square_effect(rig, 8, grey(1), 1);
    desc.emitters[0].flipbook =
        (sand_Flipbook){.texture = rig_texture(rig, texture), .columns = 1, .rows = 2, .count = 2, .blends = true};
    play(rig, cue_at(rig_effect(rig, desc), 0, (Vec3){20, 2, 20}));
    const float greens[][2] = {{2, 0}, {3.75f, 0.5f}, {4.5f, 0.8f}, {9.9f, 1}};
    for (size_t i = 0; i < SDL_arraysize(greens); i++) {
        assert_radiance(game_render(&game, 0, greens[i][0]), 20, 20, ((Vec3){1 - greens[i][1], greens[i][1], 0}),
                        1);
    }
}

// With a roof between them and a low sun.
static void shadows_darken_debris_but_no_flash_or_smoke(Rig *rig) {
    const Game game = start_dark_board(rig);
    sand_Light sun = sand_default_sun();
    sun.direction = (Vec3){-1, -1, 0};
    sun.color = grey(1);
    sun.intensity = PI;
    rig_set_lights(rig, &sun, 1);
    game_add_ground(&game, sand_default_material());
    rig_add(rig,
            object_at(rig_shape(rig, shape_box(), sand_default_material()), (Vec3){34, 14, 20}, (Vec3){8, 1, 12}));
    game_commit(&game, 0, NULL, 0);
    sand_EffectDesc smoke = square_effect(rig, 4, grey(0), 1);
    smoke.emitters[0].keys[0].color = grey(0.5f);
    play(rig, cue_at(rig_effect(rig, square_effect(rig, 4, grey(0.7f), 1)), 0, (Vec3){20, 1, 16}));
    play(rig, cue_at(rig_effect(rig, smoke), 0, (Vec3){20, 1, 24}));
    sand_EffectDesc wreck = sand_default_effect();
    wreck.debris.mesh = rig_shape(rig, shape_box(), sand_default_material());
    wreck.debris.spray = (sand_Spray){.count = 1, .life = {9, 9}, .size = {1, 1}};
    const sand_Effect piece = rig_effect(rig, wreck);
    play(rig, cue_at(piece, 0, (Vec3){24, 1, 20}));
    play(rig, cue_at(piece, 0, (Vec3){54, 1, 20}));
    const Image image = game_render(&game, 0, 1);
    assert_true(image_pixel(image, 5, 20)[0] > 100);
    assert_true(image_pixel(image, 54, 20)[0] > 100);
    assert_radiance(image, 24, 20, grey(0), 1);
    assert_radiance(image, 20, 20, grey(0), 1);
    assert_radiance(image, 20, 16, grey(0.7f), 1);
    assert_radiance(image, 20, 24, grey(0.5f * 0.6f), 1);
}

static void dense_smoke_hides_a_building_but_no_unit(Rig *rig) {
    const Game game = start_dark_board(rig);
    const sand_Mesh box = rig_shape(rig, shape_box(), unlit_material((Vec4){0, 1, 0, 1}, SAND_ALPHA_OPAQUE));
    sand_Object objects[] = {piece_at(box, 1, SAND_KIND_UNIT, 0, (Vec3){20, 1, 24}),
                             piece_at(box, 2, SAND_KIND_BUILDING, 0, (Vec3){40, 1, 24})};
    objects[0].scale = objects[1].scale = (Vec3){4, 1, 4};
    game_commit(&game, 0, objects, 2);
    sand_EffectDesc desc = square_effect(rig, 100, (Vec3){0.5f, 0, 0}, 0.6f);
    desc.emitters[0].spray.count = 10;
    play(rig, cue_at(rig_effect(rig, desc), 0, (Vec3){32, 5, 24}));
    const Image image = game_render(&game, 0, 1);
    assert_radiance(image, 20, 24, ((Vec3){0.35f * 0.5f, 0.65f, 0}), 1);
    assert_true(image_pixel(image, 40, 24)[1] < 24);

    // The bar covers as much as it does in clear air.
    objects[0].health = 1;
    game_commit(&game, 0, objects, 2);
    rig->frame.overlay.bars = SAND_BARS_ALWAYS;
    assert_true(image_differing_pixels(game_render(&game, 0, 1), image, 40) > 20);
}

static void a_transparent_frame_has_the_smokes_alpha(Rig *rig) {
    const Game game = start_dark_board(rig);
    rig->frame.transparent = true;
    play(rig, cue_at(rig_effect(rig, square_effect(rig, 8, grey(0.5f), 0.4f)), 0, (Vec3){20, 2, 20}));
    const Image image = game_render(&game, 0, 1);
    assert_int_in_range(image_pixel(image, 20, 20)[3], 101, 103);
    assert_int_equal(image_pixel(image, 40, 20)[3], 0);
}

static void every_preset_shows_alike_on_both_back_ends(Rig *rig) {
    Rig *rigs[] = {rig, rig_open(SAND_BACKEND_CPU)};
    Image images[2];
    for (int side = 0; side < 2; side++) {
        rigs[side]->width = 250;
        rigs[side]->height = 150;
        rig_look(rigs[side], (Vec3){0, 30, 24}, (Vec3){0});
        const sand_TerrainDesc terrain = sand_default_terrain();
        assert_ok(sand_set_terrain(rigs[side]->renderer, &terrain));
        for (int preset = 0; preset < SAND_EFFECT_PRESET_COUNT; preset++) {
            const int row = preset / 4;
            const sand_Effect effect = rig_effect(rigs[side], sand_preset_effect((sand_EffectPreset)preset));
            sand_Cue cue = cue_at(effect, preset < SAND_EFFECT_EXPLOSION ? -0.08 : -0.7,
                                  (Vec3){10.0f * (float)(preset % 4) - 15, 1, 7 - 9.0f * (float)row});
            cue.target = vec3_add(cue.position, (Vec3){8, 0, 2});
            play(rigs[side], cue);
        }
        images[side] = rig_render(rigs[side]);
        assert_int_equal(sand_stats(rigs[side]->renderer).effects, SAND_EFFECT_PRESET_COUNT);
    }
    assert_images_agree(images[0], images[1], MODEL_PSNR);
}

int test_looks(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(a_long_particle_beside_the_eye_stays_out_of_the_picture),
        ON_BOTH(particles_blend_from_back_to_front),
        ON_BOTH(particles_fade_into_the_ground_and_the_water),
        ON_BOTH(a_flipbook_plays_along_its_rows),
        ON_BOTH(blended_frames_fade_into_the_next),
        ON_BOTH(shadows_darken_debris_but_no_flash_or_smoke),
        ON_BOTH(dense_smoke_hides_a_building_but_no_unit),
        ON_BOTH(a_transparent_frame_has_the_smokes_alpha),
        ON_GPU(every_preset_shows_alike_on_both_back_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
