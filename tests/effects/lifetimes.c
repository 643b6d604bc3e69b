// Cues and effects from their start to their end, and what is refused.
#include "effects/kit.h"
#include "support/ledger.h"

static void list_cues(const Game *game, double time, const sand_Cue *cues, uint32_t count) {
    const sand_Sight sight = game_sight(game);
    sand_Snapshot snapshot = snapshot_of(time, NULL, 0, &sight);
    snapshot.cues = cues;
    snapshot.cue_count = count;
    assert_ok(sand_submit(game->rig->renderer, &snapshot));
}

static uint32_t particles_at(const Game *game, double time) {
    game_render(game, 0, time);
    return sand_stats(game->rig->renderer).particles;
}

// Ten particles a second, which live for one.
static sand_Cue endless_stream(Rig *rig) {
    sand_EffectDesc desc = square_effect(rig, 2, grey(1), 0.1f);
    desc.emitters[0].spray.count = 0;
    desc.emitters[0].spray.life = (sand_Span){1, 1};
    desc.emitters[0].rate = 10;
    desc.duration = SAND_ENDLESS;
    return cue_at(rig_effect(rig, desc), 0, (Vec3){20, 1, 20});
}

static void a_listed_cue_plays_once_and_dies_down_when_left_out(Rig *rig) {
    const Game game = start_dark_board(rig);
    const sand_Cue cues[] = {endless_stream(rig),
                             cue_at(rig_effect(rig, square_effect(rig, 4, grey(1), 1)), 0, grey(8))};
    for (int tick = 1; tick <= 3; tick++) {
        list_cues(&game, tick, cues, tick < 3 ? 2 : 1);
        assert_int_equal(particles_at(&game, tick + 0.05), 11);
    }
    list_cues(&game, 4, NULL, 0);
    assert_int_equal(particles_at(&game, 3.55), 11);
    assert_int_equal(particles_at(&game, 4.55), 5);
    assert_int_equal(particles_at(&game, 5.05), 1);
}

static void playing_a_cue_again_changes_its_duration(Rig *rig) {
    const Game game = start_dark_board(rig);
    sand_Cue cue = endless_stream(rig);
    play(rig, cue);
    game_commit(&game, 50, NULL, 0);
    game_commit(&game, 60, NULL, 0);
    assert_int_equal(particles_at(&game, 60.55), 10);
    cue.duration = 60;
    play(rig, cue);
    assert_int_equal(particles_at(&game, 60.55), 4);
    assert_ok(sand_destroy_effect(rig->renderer, cue.effect));
    endless_stream(rig);
    assert_int_equal(particles_at(&game, 60.55), 0);
}

static void a_rewind_drops_the_future_and_a_new_game_drops_all(Rig *rig) {
    const Game game = start_dark_board(rig);
    const sand_Effect effect = rig_effect(rig, square_effect(rig, 4, grey(1), 1));
    play(rig, cue_at(effect, 1, grey(8)));
    play(rig, cue_at(effect, 3, grey(8)));
    game_commit(&game, 4, NULL, 0);
    assert_int_equal(particles_at(&game, 4), 2);
    game_commit(&game, 2, NULL, 0);
    assert_int_equal(particles_at(&game, 4), 1);
    assert_ok(sand_set_battlefield(rig->renderer, &game.field));
    game_commit(&game, 2, NULL, 0);
    assert_int_equal(particles_at(&game, 4), 0);
}

static void a_long_battle_allocates_nothing(Rig *rig) {
    const Game game = start_dark_board(rig);
    const sand_Effect effect = rig_effect(rig, sand_preset_effect(SAND_EFFECT_EXPLOSION));
    uint64_t allocations = 0;
    for (int tick = 1; tick <= 300; tick++) {
        play(rig, cue_at(effect, 0.5 * tick, (Vec3){30, 0, 20}));
        game_commit(&game, 0.5 * tick, NULL, 0);
        assert_true(particles_at(&game, 0.5 * tick + 0.2) > 50);
        allocations = tick <= 30 ? sand_stats(rig->renderer).allocations : allocations;
    }
    assert_int_equal(sand_stats(rig->renderer).allocations, allocations);
}

#define assert_desc_refused(change, status, words)                                                                 \
    do {                                                                                                           \
        sand_EffectDesc desc = sand_preset_effect(SAND_EFFECT_EXPLOSION);                                          \
        desc.change;                                                                                               \
        assert_fails(sand_create_effect(rig->renderer, &desc, &(sand_Effect){0}), status, words);                  \
    } while (0)

static void bad_effects_are_refused(Rig *rig) {
    assert_desc_refused(emitter_count = 9, SAND_ERROR_INVALID_ARGUMENT, "effect \"explosion\": emitter_count");
    assert_desc_refused(emitters[1].drag = NAN, SAND_ERROR_INVALID_ARGUMENT, "emitter 1: drag");
    assert_desc_refused(emitters[2].spray.life.low = 0, SAND_ERROR_INVALID_ARGUMENT, "emitter 2: life");
    assert_desc_refused(emitters[0].keys[2].at = 0, SAND_ERROR_INVALID_ARGUMENT, "rising");
    assert_desc_refused(emitters[0].flipbook.count = UINT32_MAX, SAND_ERROR_INVALID_ARGUMENT, "beyond its grid");
    assert_desc_refused(emitters[0].flipbook.texture.index = 7, SAND_ERROR_STALE_HANDLE, "texture");
    assert_desc_refused(emitters[1].rate = 9000, SAND_ERROR_LIMIT, "more than 4096");
    assert_desc_refused(debris.bounce = 2, SAND_ERROR_INVALID_ARGUMENT, "debris: bounce");
    assert_desc_refused(light.range = 0, SAND_ERROR_INVALID_ARGUMENT, "light: range");
    for (int i = 0; i < SAND_MAX_FLIPBOOK_TEXTURES; i++) {
        rig_effect(rig, square_effect(rig, 1, grey(1), 1));
    }
    assert_desc_refused(importance = 1, SAND_ERROR_LIMIT, "more than 12 textures");
}

static void bad_cues_are_refused(Rig *rig) {
    const Game game = start_dark_board(rig);
    sand_Cue cues[] = {endless_stream(rig), sand_default_cue()};
    assert_fails(sand_play_effect(rig->renderer, &cues[1]), SAND_ERROR_STALE_HANDLE, "effect");
    cues[1] = cues[0];
    cues[1].duration = -2;
    assert_fails(sand_play_effect(rig->renderer, &cues[1]), SAND_ERROR_INVALID_ARGUMENT, "duration");
    cues[1] = cue_at(cues[0].effect, 0, grey(NAN));
    const sand_Snapshot snapshot = {.time = 1, .cues = cues, .cue_count = 2};
    assert_fails(sand_submit(rig->renderer, &snapshot), SAND_ERROR_INVALID_ARGUMENT, "position");
    assert_int_equal(particles_at(&game, 2), 0);
}

static Image live_a_life(Ledger *ledger) {
    sand_RendererDesc desc = rig_renderer_desc(SAND_BACKEND_CPU);
    desc.allocator = ledger_allocator(ledger);
    desc.threads = 1;
    sand_Renderer *renderer = NULL;
    RETRY(sand_create_renderer(&desc, &renderer));
    sand_Quality quality = sand_default_quality();
    quality.shadow_cascades = 0;
    assert_ok(sand_set_quality(renderer, &quality));
    sand_EffectDesc explosion = sand_preset_effect(SAND_EFFECT_EXPLOSION);
    const sand_TextureDesc texture = texture_solid((Texel){128, 128, 255, 200}, SAND_COLOR_LINEAR);
    RETRY(sand_create_texture(renderer, &texture, &explosion.emitters[0].flipbook.texture));
    for (uint32_t i = 1; i < explosion.emitter_count; i++) {
        explosion.emitters[i].flipbook.texture = explosion.emitters[0].flipbook.texture;
    }
    sand_Cue cue = cue_at((sand_Effect){0}, -0.3, grey(0));
    RETRY(sand_create_effect(renderer, &explosion, &cue.effect));
    RETRY(sand_play_effect(renderer, &cue));
    cue.seed++;
    RETRY(sand_submit(renderer, &(sand_Snapshot){.cues = &cue, .cue_count = 1}));
    const sand_Frame frame = sand_default_frame();
    const Image image = image_create(32, 24);
    RETRY(sand_render_pixels(renderer, &frame, &image));
    sand_destroy_renderer(renderer);
    assert_int_equal(ledger->bytes, 0);
    return image;
}

static void any_allocation_may_fail(Rig *rig) {
    (void)rig;
    Ledger generous = {.refused_call = UINT64_MAX};
    const Image expected = live_a_life(&generous);
    for (uint64_t call = 0; call < generous.calls; call++) {
        assert_images_equal(live_a_life(&(Ledger){.refused_call = call}), expected);
    }
}

int test_lifetimes(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(a_listed_cue_plays_once_and_dies_down_when_left_out),
        ON_CPU(playing_a_cue_again_changes_its_duration),
        ON_CPU(a_rewind_drops_the_future_and_a_new_game_drops_all),
        ON_CPU(a_long_battle_allocates_nothing),
        ON_CPU(bad_effects_are_refused),
        ON_CPU(bad_cues_are_refused),
        ON_CPU(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
