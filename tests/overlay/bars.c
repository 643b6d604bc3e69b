// Health bars and group numbers.
#include "overlay/board.h"

static const uint64_t SOLDIER = 7;

static sand_Object soldier(const Board *board, int32_t player, float health) {
    sand_Object unit = board_piece(board, SOLDIER, SAND_KIND_UNIT, player, 64, 48);
    unit.health = health;
    return unit;
}

static Patch show_one(const Board *board, sand_Object object, Hue hue) {
    return find_patch(board_show(board, &object, 1), hue);
}

static void a_bar_is_centred_above_its_object_and_as_full_as_its_health(Rig *rig) {
    const Board board = board_start(rig);
    const Patch full = show_one(&board, soldier(&board, 0, 1), GREEN);
    const uint32_t length = full.right - full.left;
    assert_near(full.center.x, 64, 0.01f);
    assert_int_in_range(full.bottom, 36, 39); // The cube begins at row 40.
    assert_int_equal(full.count, length * 3);
    for (int quarters = 0; quarters < 4; quarters++) {
        assert_int_equal(show_one(&board, soldier(&board, 0, 0.25f * (float)quarters), GREEN).count,
                         length * 3 * (uint32_t)quarters / 4);
    }
    assert_int_equal(show_one(&board, soldier(&board, 0, 0.005f), GREEN).count, 3);
    assert_int_equal(show_one(&board, soldier(&board, 0, 0.99f), GREEN).count, full.count - 3);
    assert_int_equal(show_one(&board, soldier(&board, 0, SAND_NO_BAR), GREEN).count, 0);
    assert_int_equal(sand_stats(rig->renderer).sprites, 0);
}

static void a_bar_clears_its_object_from_any_side(Rig *rig) {
    const Board board = board_start(rig);
    Random random = random_seeded(1);
    sand_Object building = soldier(&board, 0, 1);
    building.kind = SAND_KIND_BUILDING;
    building.mesh = rig_shape(rig, shape_box(), unlit_material((Vec4){1, 0, 0, 1}, SAND_ALPHA_OPAQUE));
    rig->frame.camera.projection = SAND_PERSPECTIVE;
    for (int round = 0; round < 12; round++) {
        building.rotation = sand_yaw(random_float(&random, 0, 360));
        rig_look(rig, random_in_box(&random, (Vec3){0, 10, 120}, (Vec3){128, 90, 140}), building.position);
        const Image image = board_show(&board, &building, 1);
        const Patch body = find_patch(image, RED);
        assert_int_in_range(find_patch(image, GREEN).bottom, body.top - 5, body.top - 1);
    }
}

static void a_bar_keeps_close_to_a_tower_on_a_wide_base(Rig *rig) {
    const Board board = board_start(rig);
    Random random = random_seeded(2);
    const sand_Material red = rig_material(rig, unlit_material((Vec4){1, 0, 0, 1}, SAND_ALPHA_OPAQUE));
    const sand_Object tower = object_at((sand_Mesh){0}, (Vec3){0, 1.5f, 0}, (Vec3){0.5f, 1.5f, 0.5f});
    const sand_Object base = object_at((sand_Mesh){0}, (Vec3){0}, (Vec3){3, 0.1f, 2});
    const sand_MeshPart parts[] = {shape_part(shape_placed(shape_box(), &tower), red),
                                   shape_part(shape_placed(shape_box(), &base), red)};
    sand_Object building = soldier(&board, 0, 1);
    building.kind = SAND_KIND_BUILDING;
    building.mesh = rig_parts(rig, parts, 2);
    rig->frame.camera.projection = SAND_PERSPECTIVE;
    for (int round = 0; round < 12; round++) {
        building.rotation = sand_yaw(random_float(&random, 0, 360));
        rig_look(rig, random_in_box(&random, (Vec3){0, 60, 130}, (Vec3){128, 130, 150}), building.position);
        const Image image = board_show(&board, &building, 1);
        const Patch body = find_patch(image, RED);
        assert_int_in_range(find_patch(image, GREEN).bottom, body.top - 5, body.top - 1);
    }
}

static void a_bar_grows_with_its_object_and_with_the_scale(Rig *rig) {
    const Board board = board_start(rig);
    sand_Object unit = soldier(&board, 0, 1);
    const Patch plain = show_one(&board, unit, GREEN);
    rig->frame.overlay.scale = 2;
    assert_int_equal(show_one(&board, unit, GREEN).count, 4 * plain.count);
    rig->frame.overlay.scale = 1;
    unit.scale = grey(25);
    const Patch large = show_one(&board, unit, GREEN);
    assert_int_in_range(large.right - large.left, 35, 50);
}

static void a_bar_keeps_its_pixels_wherever_it_is(Rig *rig) {
    const Board board = board_start(rig);
    sand_Object unit = soldier(&board, 0, 0.6f);
    const uint32_t count = show_one(&board, unit, GREEN).count;
    for (int step = 0; step < 8; step++) {
        unit.position = vec3_add(unit.position, (Vec3){1.13f, 0, 3.37f});
        unit.rotation = sand_yaw(20.0f * (float)step);
        assert_int_equal(show_one(&board, unit, GREEN).count, count);
    }
}

static void bars_show_relations_and_for_spectators_teams(Rig *rig) {
    static const Hue relations[] = {GREEN, RED, BLUE};
    static const Hue teams[] = {MAGENTA, CYAN, YELLOW};
    const Board board = board_start(rig);
    for (int32_t player = 0; player < 3; player++) {
        rig->frame.viewer = 0;
        assert_int_equal(show_one(&board, soldier(&board, player, 1), relations[player]).count, 48);
        rig->frame.viewer = SAND_SPECTATOR;
        assert_int_equal(show_one(&board, soldier(&board, player, 1), teams[player]).count, 48);
    }
}

static void segments_are_equal_and_the_charge_lies_below(Rig *rig) {
    const Board board = board_start(rig);
    sand_Object unit = soldier(&board, 0, 1);
    unit.scale = grey(25);
    unit.health_segments = 5;
    unit.charge = 0.5f;
    const Image image = board_show(&board, &unit, 1);
    const Patch health = find_patch(image, GREEN);
    const uint32_t pitch = (health.right - health.left + 1) / 5;
    for (uint32_t x = health.left; x < health.right; x++) {
        assert_int_equal(hue_at(image, x, health.top + 1), (x - health.left + 1) % pitch == 0 ? DARK : GREEN);
    }
    const Patch charge = find_patch(image, YELLOW);
    assert_int_equal(charge.top, health.bottom + 1);
    assert_int_equal(charge.left, health.left);
    assert_near(charge.right, health.center.x, 0.6f);

    unit.health_segments = 255;
    const Patch undivided = show_one(&board, unit, GREEN);
    assert_int_equal(undivided.count, 3 * (undivided.right - undivided.left));
    unit.health = SAND_NO_BAR;
    assert_int_equal(show_one(&board, unit, GREEN).count, 0);
    assert_true(show_one(&board, unit, YELLOW).count > 0);
}

static void the_mode_says_who_has_bars(Rig *rig) {
    static const uint64_t selected[] = {9, 7, 3};
    // For one that is whole, damaged, selected and hovered.
    static const bool shown[][4] = {[SAND_BARS_ALWAYS] = {1, 1, 1, 1},
                                    [SAND_BARS_DAMAGED_OR_SELECTED] = {0, 1, 1, 1},
                                    [SAND_BARS_SELECTED] = {0, 0, 1, 1},
                                    [SAND_BARS_NEVER] = {0}};
    const Board board = board_start(rig);
    sand_Overlay *overlay = &rig->frame.overlay;
    overlay->selected = selected;
    overlay->hovered = 7;
    for (sand_BarMode mode = SAND_BARS_ALWAYS; mode <= SAND_BARS_NEVER; mode++) {
        for (int state = 0; state < 4; state++) {
            overlay->bars = mode;
            overlay->selected_count = state == 2 ? 3 : 0;
            overlay->hovering = state == 3;
            sand_Object unit = soldier(&board, 0, state == 1 ? 0.9f : 1);
            unit.charge = 1; // Unlike the health, it has not the ring's colour.
            assert_int_equal(show_one(&board, unit, YELLOW).count > 0, shown[mode][state]);
        }
    }
}

// Always-on bars, with the fog and the shroud each on and off.
static void there_is_a_bar_only_where_its_unit_is_shown(Rig *rig) {
    const Board board = board_start(rig);
    sand_Object units[] = {soldier(&board, 1, 1), board_piece(&board, 8, SAND_KIND_UNIT, 0, 20, 48)};
    units[0].position.x = 100;
    rig->frame.overlay.selected = &SOLDIER;
    for (int setting = 0; setting < 4; setting++) {
        const bool fog = setting & 1;
        const bool shroud = setting & 2;
        for (size_t cell = 0; cell < game_cell_count(&board.game); cell++) {
            const bool near = cell % board.game.field.columns < 16;
            board.game.explored[cell] = near || !shroud;
            board.game.visible[cell] = near || (!shroud && !fog);
        }
        rig->frame.overlay.selected_count = 0;
        assert_int_equal(find_patch(board_show(&board, units, 2), RED).count, fog || shroud ? 0 : 48);
        if (fog || shroud) {
            rig->frame.overlay.selected_count = 1;
            const Image with_hidden = rig_render(rig);
            assert_images_equal(with_hidden, board_show(&board, &units[1], 1));
        }
    }
}

static void starting_scenery_has_no_bar_on_unexplored_ground(Rig *rig) {
    Board board = board_start(rig);
    sand_Object rock = board_piece(&board, 1, SAND_KIND_SCENERY, SAND_NO_PLAYER, 100, 48);
    rock.health = 1;
    rig_add(rig, rock);
    game_blind(&board.game, PLAYER(0));
    memset(board.game.explored, 0, game_cell_count(&board.game) * sizeof(uint32_t));
    assert_int_equal(image_lit_pixels(board_show(&board, NULL, 0)), 0);
    game_see_all(&board.game, PLAYER(0));
    assert_int_equal(find_patch(board_show(&board, NULL, 0), RED).count, 48);
}

static void a_number_without_a_bar_is_centred_above_its_unit(Rig *rig) {
    const Board board = board_start(rig);
    sand_Object unit = soldier(&board, 0, 1);
    unit.scale = grey(25);
    unit.group = 8;
    rig->frame.overlay.bars = SAND_BARS_DAMAGED_OR_SELECTED;
    const Patch number = show_one(&board, unit, WHITE);
    assert_near(number.center.x, 64, 0.5f);
    assert_int_in_range(number.bottom, 19, 22); // The cube begins at row 23.
}

static void a_ghost_has_no_bar_but_a_covered_unit_has(Rig *rig) {
    Board board = board_start(rig);
    sand_Object objects[] = {soldier(&board, 1, 1),
                             board_piece(&board, 8, SAND_KIND_SCENERY, SAND_NO_PLAYER, 64, 48)};
    objects[0].kind = SAND_KIND_BUILDING;
    objects[1].scale = grey(30);
    assert_int_equal(find_patch(board_show(&board, objects, 2), RED).count, 48);
    game_commit(&board.game, 0, objects, 1);
    game_blind(&board.game, PLAYER(0));
    game_commit(&board.game, 1, objects, 1);
    assert_int_equal(find_patch(rig_render(rig), RED).count, 0);
    assert_int_equal(sand_stats(rig->renderer).objects, 1);
}

static void a_group_number_is_for_its_owner_alone(Rig *rig) {
    static const char *const rows[] = {"...#..##.", "..##.#..#", ".#.#....#", "#..#...#.",
                                       "####..#..", "...#.#...", "...#.####"};
    const Board board = board_start(rig);
    sand_Object unit = soldier(&board, 0, 1);
    unit.group = 42;
    const Image image = board_show(&board, &unit, 1);
    const Patch number = find_patch(image, WHITE);
    assert_true(number.right < find_patch(image, GREEN).left);
    assert_int_equal(number.right - number.left, 9);
    for (uint32_t y = 0; y < 7; y++) {
        for (uint32_t x = 0; x < 9; x++) {
            assert_int_equal(hue_at(image, number.left + x, number.top + y) == WHITE, rows[y][x] == '#');
        }
    }
    rig->frame.overlay.scale = 2;
    assert_int_equal(show_one(&board, unit, WHITE).count, 4 * number.count);
    rig->frame.overlay.scale = 1;
    unit.group = 242;
    const Patch longer = show_one(&board, unit, WHITE);
    assert_int_equal(longer.right - longer.left, 14);

    rig->frame.viewer = SAND_SPECTATOR;
    assert_int_equal(show_one(&board, unit, WHITE).count, 0);
    rig->frame.viewer = 0;
    unit.player = 2;
    assert_int_equal(show_one(&board, unit, WHITE).count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_bar_is_centred_above_its_object_and_as_full_as_its_health),
        ON_BOTH(a_bar_clears_its_object_from_any_side),
        ON_BOTH(a_bar_keeps_close_to_a_tower_on_a_wide_base),
        ON_BOTH(a_bar_grows_with_its_object_and_with_the_scale),
        ON_BOTH(a_bar_keeps_its_pixels_wherever_it_is),
        ON_BOTH(bars_show_relations_and_for_spectators_teams),
        ON_BOTH(segments_are_equal_and_the_charge_lies_below),
        ON_BOTH(the_mode_says_who_has_bars),
        ON_BOTH(there_is_a_bar_only_where_its_unit_is_shown),
        ON_BOTH(starting_scenery_has_no_bar_on_unexplored_ground),
        ON_BOTH(a_number_without_a_bar_is_centred_above_its_unit),
        ON_BOTH(a_ghost_has_no_bar_but_a_covered_unit_has),
        ON_BOTH(a_group_number_is_for_its_owner_alone),
    };
    return RUN_RIG_TESTS(tests);
}
