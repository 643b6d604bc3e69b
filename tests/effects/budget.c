// What gives way when there is too much.
#include "effects/kit.h"

// Four squares of 8 by 8 pixels in a row, each with a light, and each more important than the one to its left.
static Game start_row(Rig *rig) {
    const Game game = start_dark_board(rig);
    for (int i = 0; i < 4; i++) {
        sand_EffectDesc desc = square_effect(rig, 8, grey(1), 1);
        desc.importance = (float)i;
        desc.light = (sand_EffectLight){.color = grey(40), .range = 7.5f, .seconds = 100};
        play(rig, cue_at(rig_effect(rig, desc), 0, (Vec3){8.0f + 16 * (float)i, 2, 20}));
    }
    game_add_ground(&game, sand_default_material());
    game_commit(&game, 0, NULL, 0);
    return game;
}

// The last `squares` show, and the last `lights` light the ground beside them.
static void assert_row(const Game *game, sand_Quality quality, uint32_t squares, uint32_t lights) {
    rig_set_quality(game->rig, quality);
    const Image image = game_render(game, 0, 1);
    for (uint32_t i = 0; i < 4; i++) {
        assert_int_equal(image_pixel(image, 8 + 16 * i, 20)[0] > 0, i >= 4 - squares);
        assert_int_equal(image_pixel(image, 8 + 16 * i, 25)[0] > 0, i >= 4 - lights);
    }
    assert_int_equal(sand_stats(game->rig->renderer).effects, squares);
}

static void the_least_important_go_first(Rig *rig) {
    const Game game = start_row(rig);
    for (uint32_t count = 0; count <= 4; count++) {
        sand_Quality quality = rig_default_quality();
        quality.particles = count;
        assert_row(&game, quality, count, count);
        quality = rig_default_quality();
        quality.particle_overdraw = ((float)count + 0.5f) * 64 / (BOARD_WIDTH * BOARD_DEPTH);
        assert_row(&game, quality, count, count);
    }
}

static void over_the_lights_budget_only_the_light_goes(Rig *rig) {
    const Game game = start_row(rig);
    sand_Quality quality = rig_default_quality();
    for (quality.effect_lights = 0; quality.effect_lights <= 4; quality.effect_lights++) {
        assert_row(&game, quality, 4, quality.effect_lights);
    }
}

static void what_is_out_of_view_takes_nothing(Rig *rig) {
    const Game game = start_row(rig);
    sand_EffectDesc desc = square_effect(rig, 8, grey(1), 1);
    desc.importance = 100;
    desc.light = (sand_EffectLight){.color = grey(40), .range = 3, .seconds = 100};
    sand_Cue cue = cue_at(rig_effect(rig, desc), 0, (Vec3){-5, 2, 20});
    cue.shown_to = PLAYER(0);
    play(rig, cue);
    sand_Quality quality = rig_default_quality();
    quality.particles = quality.effect_lights = 4;
    assert_row(&game, quality, 4, 4);
}

static void one_cue_cannot_take_all_the_overdraw(Rig *rig) {
    const Game game = start_dark_board(rig);
    sand_EffectDesc blast = square_effect(rig, 100, (Vec3){0, 1, 0}, 0.01f);
    blast.emitters[0].spray.count = 100;
    blast.importance = 100;
    play(rig, cue_at(rig_effect(rig, blast), 0, (Vec3){32, 1, 24}));
    play(rig, cue_at(rig_effect(rig, square_effect(rig, 4, grey(1), 1)), 0, (Vec3){20, 2, 20}));
    assert_radiance(game_render(&game, 0, 1), 20, 20, grey(1), 1);
    assert_int_in_range(sand_stats(rig->renderer).particles, 7, 12);
}

static void ten_thousand_particles_need_no_draw_call(Rig *rig) {
    const Game game = start_dark_board(rig);
    game_render(&game, 0, 1);
    const uint32_t draw_calls = sand_stats(rig->renderer).draw_calls;
    sand_EffectDesc desc = square_effect(rig, 1, grey(1), 0.1f);
    desc.emitters[0].spray.count = 2500;
    desc.emitters[0].spray.radius = 20;
    sand_Quality quality = rig_default_quality();
    quality.particle_overdraw = 100;
    rig_set_quality(rig, quality);
    for (sand_Cue cue = cue_at(rig_effect(rig, desc), 0, (Vec3){32, 1, 24}); cue.seed < 4; cue.seed++) {
        play(rig, cue);
    }
    assert_true(image_lit_pixels(game_render(&game, 0, 1)) > 1200);
    assert_int_equal(sand_stats(rig->renderer).particles, 10000);
    assert_int_equal(sand_stats(rig->renderer).draw_calls, draw_calls);
}

int test_budget(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(the_least_important_go_first),
        ON_CPU(over_the_lights_budget_only_the_light_goes),
        ON_CPU(what_is_out_of_view_takes_nothing),
        ON_CPU(one_cue_cannot_take_all_the_overdraw),
        ON_GPU(ten_thousand_particles_need_no_draw_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
