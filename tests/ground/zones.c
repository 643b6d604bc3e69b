// Zones are known cell by cell, as last seen, in the picture and on the minimap.
#include "ground/ground.h"

// More cells than one of the zones' tiles has.
enum { COLUMNS = 64, ROWS = 48, CELLS = COLUMNS * ROWS };

static void set_plain_look(Rig *rig, uint32_t layer, Vec3 color) {
    assert_ok(sand_set_zone_look(rig->renderer, layer, &(sand_ZoneLook){.color = color, .opacity = 1}));
}

static Game start_fine_yard(Rig *rig) {
    sand_Battlefield field = start_yard(rig).field;
    field.columns = COLUMNS;
    field.rows = ROWS;
    Game game = game_start(rig, field);
    game_see_all(&game, PLAYER(0));
    return game;
}

static void edit_at_random(Rig *rig, Random *random, uint32_t layer, uint8_t *truth) {
    uint8_t values[30 * 20];
    sand_ZoneEdit edit = {.layer = layer, .columns = 30, .rows = 20, .values = values};
    edit.first_column = 17 * random_below(random, 3);
    edit.first_row = 14 * random_below(random, 3);
    for (uint32_t i = 0; i < sizeof values; i++) {
        values[i] = random_one_in(random, 2) ? 255 : 0;
        truth[(edit.first_row + i / 30) * COLUMNS + edit.first_column + i % 30] = values[i];
    }
    assert_ok(sand_edit_zone(rig->renderer, &edit));
}

// A pixel is a cell. The viewer's knowledge is kept here the plain way, as whole grids.
void each_zone_cell_is_as_last_seen(Rig *rig) {
    Game game = start_fine_yard(rig);
    set_plain_look(rig, 1, (Vec3){1, 0, 0});
    set_plain_look(rig, 5, (Vec3){0, 1, 0});
    uint8_t truth[2][CELLS] = {0};
    uint8_t known[2][CELLS] = {0};
    Random random = random_seeded(5);
    watch(&game, 0, 0, 0);
    for (int tick = 1; tick < 8; tick++) {
        edit_at_random(rig, &random, 1, truth[0]);
        if (tick > 2) {
            edit_at_random(rig, &random, 5, truth[1]);
        }
        const float left = random_float(&random, 0, 40);
        watch(&game, tick, left, left + 24);
        const Image images[2] = {game_render(&game, 0, SAND_LATEST), render_minimap(rig)};
        for (uint32_t i = 0; i < CELLS; i++) {
            for (int layer = 0; layer < 2 && game.visible[i]; layer++) {
                known[layer][i] = truth[layer][i];
            }
            for (int outlet = 0; outlet < 2; outlet++) {
                const uint8_t *pixel = image_pixel(images[outlet], i % COLUMNS, i / COLUMNS);
                assert_int_equal(pixel[0] > 127, known[0][i] && !known[1][i]);
                assert_int_equal(pixel[1] > 127, known[1][i] != 0);
            }
        }
    }
}

// One twin gets new zones, on new layers too, right up to the edge of sight.
void unseen_zones_change_nothing(Rig *rig) {
    Game games[2] = {start_fine_yard(rig), start_fine_yard(rig_open(rig_backend(rig)))};
    uint8_t full[32 * ROWS];
    memset(full, 255, sizeof full);
    for (uint32_t tick = 0; tick < 4; tick++) {
        Image images[2][2];
        for (int side = 0; side < 2; side++) {
            Rig *own = games[side].rig;
            if (side == 1 && tick > 0) {
                assert_ok(sand_edit_zone(own->renderer, &(sand_ZoneEdit){2 * tick, 32, 0, 32, ROWS, full}));
            }
            if (tick == 2) {
                assert_ok(sand_stamp_zone(own->renderer, &(sand_ZoneCircle){0, {26, 20}, 12, false}));
            }
            watch(&games[side], tick, 0, 32);
            images[side][0] = game_render(&games[side], 0, tick);
            images[side][1] = render_minimap(own);
        }
        assert_images_equal(images[0][0], images[1][0]);
        assert_images_equal(images[0][1], images[1][1]);
    }
    assert_images_differ(game_render(&games[0], SAND_SPECTATOR, 3), game_render(&games[1], SAND_SPECTATOR, 3));
    assert_images_differ(game_render(&games[0], 0, 3), game_render(&games[0], 0, 5));
}

// Half way through, one twin gets a hidden zone on a layer that needs a wider sheet.
void zones_ease_whatever_is_hidden(Rig *rig) {
    Game games[2] = {start_fine_yard(rig), start_fine_yard(rig_open(rig_backend(rig)))};
    const sand_ZoneLook look = {.color = grey(1), .opacity = 1, .softness = 1, .ease = 1};
    const float shades[] = {0, 0, 0.5f, 1, 1};
    for (int step = 0; step < 5; step++) {
        Image images[2];
        for (int side = 0; side < 2; side++) {
            sand_Renderer *renderer = games[side].rig->renderer;
            assert_ok(sand_set_zone_look(renderer, 0, &look));
            assert_ok(sand_stamp_zone(renderer, &(sand_ZoneCircle){0, {14, 24}, step == 1 ? 9 : 0, false}));
            assert_ok(sand_stamp_zone(renderer, &(sand_ZoneCircle){6, {50, 24}, side && step == 2 ? 9 : 0, false}));
            watch(&games[side], 0.25 * step, 0, 32);
            images[side] = game_render(&games[side], 0, 0.25 * step);
        }
        assert_images_equal(images[0], images[1]);
        assert_radiance(images[0], 14, 24, grey(shades[step]), 4);
    }
}

void zone_circles_have_their_radius(Rig *rig) {
    Game game = start_fine_yard(rig);
    set_plain_look(rig, 0, grey(1));
    assert_ok(sand_stamp_zone(rig->renderer, &(sand_ZoneCircle){0, {0, 24}, 20, false}));
    assert_ok(sand_stamp_zone(rig->renderer, &(sand_ZoneCircle){0, {9, 24}, 6, true}));
    assert_ok(sand_stamp_zone(rig->renderer, &(sand_ZoneCircle){0, {-1e9f, 1e9f}, 5, false}));
    const uint32_t area = image_lit_pixels(game_render(&game, SAND_SPECTATOR, 0));
    assert_float_equal((float)area, PI * (200 - 36), 12);
}
