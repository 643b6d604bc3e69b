// Each viewer has the marks that it has seen, and caps of its own.
#include "ground/ground.h"

#define WHITE grey(1)

static bool shows_patch(const Game *game, int32_t viewer, uint32_t x, uint32_t z) {
    return image_pixel(game_render(game, viewer, SAND_LATEST), x, z)[0] > 250;
}

static void commit_building(Game *game, double time, const sand_Object *building, float left) {
    game_blind(game, PLAYER(0));
    game_see(game, PLAYER(0), (Vec2){left, 0}, (Vec2){left + 24, BOARD_DEPTH});
    game_commit(game, time, building, building != NULL);
}

// It is scouted and left. In one twin it is then destroyed, and leaves rubble in place of its apron.
void a_scouted_building_keeps_its_decal(Rig *rig) {
    Game games[2] = {start_yard(rig), start_yard(rig_open(rig_backend(rig)))};
    sand_Object buildings[2];
    for (int side = 0; side < 2; side++) {
        Rig *own = games[side].rig;
        const sand_Mesh mesh = rig_shape(own, shape_box(), sand_default_material());
        buildings[side] = piece_at(mesh, 7, SAND_KIND_BUILDING, 1, (Vec3){48, 1, 24});
        buildings[side].rotation = sand_yaw(25);
        commit_building(&games[side], 0, NULL, 0);
        sand_Mark apron = patch_at(48, 24, WHITE);
        apron.id = 7;
        apron.yaw = 25;
        apron.size = (Vec2){14, 14};
        apron.texture = rig_texture(own, texture_solid((Texel){255, 0, 0, 255}, SAND_COLOR_SRGB));
        add_mark(own, apron);
        commit_building(&games[side], 1, &buildings[side], 40);
        commit_building(&games[side], 2, &buildings[side], 0);
    }
    assert_ok(sand_remove_marks(games[1].rig->renderer, 7));
    sand_Mark rubble = sand_default_mark(SAND_MARK_RUBBLE);
    rubble.position = (Vec2){48, 24};
    add_mark(games[1].rig, rubble);
    for (int tick = 3; tick < 6; tick++) {
        for (int side = 0; side < 2; side++) {
            commit_building(&games[side], tick, side == 0 ? buildings : NULL, 0);
            games[side].rig->frame.camera.height = (float)(BOARD_DEPTH << 2 * (5 - tick));
        }
        assert_images_equal(game_render(&games[0], 0, tick), game_render(&games[1], 0, tick));
    }
    assert_true(shows_patch(&games[1], 0, 52, 24));
    assert_false(shows_patch(&games[1], SAND_SPECTATOR, 52, 24));
    commit_building(&games[1], 6, NULL, 40);
    assert_false(shows_patch(&games[1], 0, 52, 24));
}

static void add_fading_patch(Rig *rig, float x, float z) {
    sand_Mark mark = patch_at(x, z, WHITE);
    mark.fade = 2;
    add_mark(rig, mark);
}

// The viewer sees the west, and at last the middle. In one twin the far east fills up, many times over the cap, and
// so does the middle, with marks that are hidden from the viewer.
void unseen_battles_change_no_marks(Rig *rig) {
    Game games[2] = {start_yard(rig), start_yard(rig_open(rig_backend(rig)))};
    Random random = random_seeded(3);
    for (int side = 0; side < 2; side++) {
        assert_ok(sand_set_mark_cap(games[side].rig->renderer, SAND_MARK_DECAL, 3));
        watch(&games[side], 0, 0, 24);
    }
    for (int tick = 1; tick <= 7; tick++) {
        for (int i = 0; i < 1500; i++) {
            const Vec3 place = random_in_box(&random, (Vec3){48, 0, 0}, (Vec3){64, 0, 48});
            add_fading_patch(games[1].rig, place.x, place.z);
            sand_Mark cloaked = patch_at(34, 10, WHITE);
            cloaked.hidden_from = 1;
            add_mark(games[1].rig, cloaked);
        }
        for (int side = 0; side < 2; side++) {
            if (tick <= 4) {
                add_fading_patch(games[side].rig, 10, 8 * (float)tick);
            }
            if (tick == 3) {
                add_fading_patch(games[side].rig, 34, 10);
            }
            add_mark(games[side].rig, sand_tracks_between((Vec2){20, 1}, (Vec2){20, 9}, 2));
            watch(&games[side], tick, 0, tick < 7 ? 24 : 36);
        }
        const Image image = game_render(&games[1], 0, tick);
        assert_images_equal(game_render(&games[0], 0, tick), image);
        assert_radiance(image, 10, 8, grey(float_clamp(0.5f * (float)(6 - tick), 0, 1)), 1);
        assert_radiance(image, 10, 16, grey(tick >= 2), 1);
        assert_radiance(image, 34, 10, grey(tick == 7), 1);
    }
    assert_false(shows_patch(&games[1], SAND_SPECTATOR, 10, 32));
}

// A tick is ten seconds. Most of the field is never seen, so rubble waits there for all of its 20 minutes.
void hours_of_battle_take_no_more_memory(Rig *rig) {
    Game game = start_yard(rig);
    Random random = random_seeded(4);
    sand_Stats settled = {0};
    for (int tick = 0; tick < 720; tick++) {
        for (int i = 0; i < 60; i++) {
            sand_Mark mark = sand_default_mark((sand_MarkKind)(1 + i % 3));
            const Vec3 place = random_in_box(&random, (Vec3){0}, (Vec3){BOARD_WIDTH, 0, BOARD_DEPTH});
            mark.position = (Vec2){place.x, place.z};
            mark.lifetime = float_min(mark.lifetime, 1200);
            add_mark(rig, mark);
        }
        const sand_ZoneCircle circle = {0, {random_float(&random, 0, BOARD_WIDTH), 24}, 30, tick % 2};
        assert_ok(sand_stamp_zone(rig->renderer, &circle));
        watch(&game, 10 * tick, 0, 12);
        settled = tick == 300 ? sand_stats(rig->renderer) : settled;
    }
    assert_int_equal(sand_stats(rig->renderer).bytes, settled.bytes);
    game_render(&game, 0, SAND_LATEST);
    settled = sand_stats(rig->renderer);
    game_render(&game, 0, SAND_LATEST);
    assert_int_equal(sand_stats(rig->renderer).allocations, settled.allocations);
}

void a_rewind_forgets_marks(Rig *rig) {
    Game game = start_yard(rig);
    add_mark(rig, patch_at(50, 30, WHITE));
    watch(&game, 0, 0, 8);
    add_mark(rig, patch_at(50, 10, WHITE));
    sand_Mark cloaked = patch_at(50, 20, WHITE);
    cloaked.hidden_from = PLAYER(0);
    add_mark(rig, cloaked);
    watch(&game, 5, 0, 64);
    add_mark(rig, patch_at(4, 10, WHITE));
    watch(&game, 6, 0, 8);
    assert_true(shows_patch(&game, 0, 50, 10) && shows_patch(&game, 0, 4, 10) && !shows_patch(&game, 0, 50, 20));
    watch(&game, 2, 0, 8);
    assert_true(shows_patch(&game, 0, 50, 30) && !shows_patch(&game, 0, 50, 10));
    watch(&game, 7, 0, 64);
    assert_true(shows_patch(&game, 0, 50, 10) && !shows_patch(&game, 0, 4, 10) && !shows_patch(&game, 0, 50, 20));
}

void marks_and_zones_survive_saving(Rig *rig) {
    Game game = start_yard(rig);
    Game loaded = start_yard(rig_open(rig_backend(rig)));
    watch(&game, 0, 0, 64);
    sand_Mark gone = patch_at(50, 10, WHITE);
    gone.id = 1;
    add_mark(rig, gone);
    assert_ok(sand_stamp_zone(rig->renderer, &(sand_ZoneCircle){7, {40, 30}, 9, false}));
    watch(&game, 1, 0, 64);
    assert_ok(sand_remove_marks(rig->renderer, 1));
    add_mark(rig, patch_at(30, 10, WHITE));
    assert_ok(sand_stamp_zone(rig->renderer, &(sand_ZoneCircle){7, {40, 30}, 90, true}));
    watch(&game, 2, 0, 8);
    watch(&loaded, 2, 0, 8);
    sand_Memories memories;
    assert_ok(sand_save_memories(rig->renderer, &memories));
    assert_ok(sand_restore_memories(loaded.rig->renderer, &memories));
    assert_true(shows_patch(&loaded, 0, 50, 10) && !shows_patch(&loaded, 0, 30, 10));
    for (int tick = 3; tick < 5; tick++) {
        assert_images_equal(game_render(&loaded, 0, tick), game_render(&game, 0, tick));
        watch(&game, tick, 0, 64);
        watch(&loaded, tick, 0, 64);
    }
    assert_true(!shows_patch(&loaded, 0, 50, 10) && shows_patch(&loaded, 0, 30, 10));
}
