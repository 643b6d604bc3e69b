// The minimap. Drawn alone at the rig's size, it has a pixel to a metre, as the board has.
#include "overlay/board.h"

static Board start_with_terrain(Rig *rig) {
    const Board board = board_start(rig);
    sand_Quality quality = rig_default_quality();
    quality.minimap_size = 256;
    rig_set_quality(rig, quality);
    game_add_ground(&board.game, unlit_material(vec4_from(grey(0.2f), 1), SAND_ALPHA_OPAQUE));
    return board;
}

static Image draw_minimap(Rig *rig, double time) {
    const Image image = image_create(rig->width, rig->height);
    rig->frame.time = time;
    assert_ok(sand_render_minimap_pixels(rig->renderer, &rig->frame, &image));
    return image;
}

static bool redraws(Rig *rig, double time) {
    draw_minimap(rig, time);
    return sand_stats(rig->renderer).minimap_layers == 1;
}

static sand_Object crystal(const Board *board, float x, float z) {
    sand_Object object = board_piece(board, 0, SAND_KIND_SCENERY, SAND_NO_PLAYER, x, z);
    object.mesh = rig_shape(board->rig, shape_box(), unlit_material((Vec4){0, 1, 0, 1}, SAND_ALPHA_OPAQUE));
    return object;
}

static void pixels_and_positions_convert_both_ways(Rig *rig) {
    const sand_Battlefield field = {{-100, 1000}, {300, 1100}, 8, 8, 2};
    const sand_Area area = {10, 20, 200, 150}; // The map is 200 by 50, from row 70.
    assert_ok(sand_set_battlefield(rig->renderer, &field));
    const Vec2 pixel = sand_world_to_minimap(rig->renderer, area, (Vec3){0, 55, 1080});
    assert_near(pixel.x, 60, 1e-3f);
    assert_near(pixel.y, 110, 1e-3f);
    Vec2 ground;
    assert_true(sand_minimap_to_world(rig->renderer, area, pixel, &ground));
    assert_near(ground.x, 0, 1e-3f);
    assert_near(ground.y, 1080, 1e-3f);
    assert_false(sand_minimap_to_world(rig->renderer, area, (Vec2){500, 69}, &ground));
    assert_true(ground.x == 300 && ground.y == 1000);
    assert_false(sand_minimap_to_world(rig->renderer, area, (Vec2){60, 120}, NULL));
    assert_false(sand_minimap_to_world(rig->renderer, (sand_Area){0}, (Vec2){0, 0}, NULL));
    assert_false(sand_minimap_to_world(rig->renderer, area, (Vec2){NAN, 80}, &ground));
    assert_true(isfinite(ground.x));

    const sand_Area corner = sand_minimap_corner(rig->renderer, 1280, 720);
    assert_int_equal(corner.width, 4 * corner.height);
    assert_int_equal(720 - corner.y - corner.height, corner.x);
}

static void scenery_is_where_it_stands_under_the_same_fog(Rig *rig) {
    Board board = start_with_terrain(rig);
    rig_add(rig, crystal(&board, 20, 70));
    memset(board.game.explored, 0, game_cell_count(&board.game) * sizeof(uint32_t));
    game_see(&board.game, PLAYER(0), (Vec2){0, 0}, (Vec2){88, 96});
    game_blind(&board.game, PLAYER(0));
    game_see(&board.game, PLAYER(0), (Vec2){0, 0}, (Vec2){44, 96});
    const Image from_above = board_show(&board, NULL, 0);
    const Image image = draw_minimap(rig, SAND_LATEST);
    const Patch patch = find_patch(image, GREEN);
    assert_true(patch.count == 16 * 16 && patch.left == 12 && patch.top == 62);
    assert_radiance(image, 20, 20, grey(0.2f), 1);
    assert_radiance(image, 110, 20, grey(0), 0);
    assert_images_close(image, from_above, 5, 0);

    rig->width = 64; // The map is then 64 by 48, from row 24.
    const Image narrow = draw_minimap(rig, SAND_LATEST);
    assert_true(find_patch(narrow, GREEN).left == 6 && find_patch(narrow, GREEN).top == 24 + 31);
    assert_radiance(narrow, 10, 23, grey(0), 0);
    assert_radiance(narrow, 10, 24, grey(0.2f), 1);
    assert_radiance(narrow, 10, 72, grey(0), 0);
}

static void in_a_frame_it_is_the_same_as_alone(Rig *rig) {
    Board board = start_with_terrain(rig);
    const sand_Object unit = board_piece(&board, 1, SAND_KIND_UNIT, 0, 30, 40);
    game_blind(&board.game, PLAYER(0));
    game_see(&board.game, PLAYER(0), (Vec2){0, 0}, (Vec2){44, 60});
    rig->frame.minimap.area = (sand_Area){51, 40, 70, 45};
    rig->frame.minimap.camera_outline = true;
    rig->frame.camera.height = 50;
    const Image frame = board_show(&board, &unit, 1);
    rig->width = 70;
    rig->height = 45;
    const sand_Pixels part = {image_pixel(frame, 51, 40), 70, 45, frame.pitch, SAND_PIXELS_RGBA};
    assert_true(find_patch(part, MAGENTA).count > 0);
    assert_images_close(draw_minimap(rig, SAND_LATEST), part, 1, 0);
    assert_int_equal(sand_stats(rig->renderer).minimap_layers, 0);
}

static void the_layer_is_redrawn_only_when_what_the_viewer_knows_changes(Rig *rig) {
    Board board = start_with_terrain(rig);
    const sand_Scenery far = rig_add(rig, crystal(&board, 100, 48));
    sand_Object unit = board_piece(&board, 1, SAND_KIND_UNIT, 0, 30, 40);
    game_commit(&board.game, 0, &unit, 1);
    assert_true(redraws(rig, SAND_LATEST));
    assert_false(redraws(rig, SAND_LATEST));

    game_blind(&board.game, PLAYER(0));
    game_see(&board.game, PLAYER(0), (Vec2){0, 0}, (Vec2){44, 96});
    unit.position.x++;
    game_commit(&board.game, 1, &unit, 1);
    const Image remembered = draw_minimap(rig, SAND_LATEST);
    assert_int_equal(sand_stats(rig->renderer).minimap_layers, 0);

    assert_ok(sand_remove_scenery(rig->renderer, far));
    rig_add(rig, crystal(&board, 100, 20));
    game_commit(&board.game, 2, &unit, 1);
    assert_images_equal(draw_minimap(rig, SAND_LATEST), remembered);
    assert_int_equal(sand_stats(rig->renderer).minimap_layers, 0);

    game_see_all(&board.game, PLAYER(0));
    game_commit(&board.game, 3, &unit, 1);
    assert_near(find_patch(draw_minimap(rig, SAND_LATEST), GREEN).center.y, 20, 0.01f);

    sand_Light lights[] = {sand_default_light(), sand_default_sun()};
    rig_set_lights(rig, lights, 1);
    assert_false(redraws(rig, SAND_LATEST));
    rig_set_lights(rig, lights, 2);
    assert_true(redraws(rig, SAND_LATEST));
}

static void the_layer_is_redrawn_at_most_four_times_a_second(Rig *rig) {
    const Board board = start_with_terrain(rig);
    sand_Object object = crystal(&board, 20, 48);
    object.id = 1;
    uint32_t count = 0;
    for (int tick = 0; tick < 16; tick++) {
        object.position.x++;
        game_commit(&board.game, tick / 16.0, &object, 1);
        count += redraws(rig, tick / 16.0);
    }
    assert_int_equal(count, 4);
    assert_true(redraws(rig, 1));
    assert_false(redraws(rig, 2));
}

static float dot_x(Rig *rig, double time) {
    return find_patch(draw_minimap(rig, time), MAGENTA).center.x;
}

// It moves 10 m from one sample to the next.
static void submit_a_run(const Board *board) {
    sand_Object unit = board_piece(board, 1, SAND_KIND_UNIT, 0, 10, 48);
    game_commit(&board->game, 0, &unit, 1);
    unit.position.x = 110;
    game_commit(&board->game, 1, &unit, 1);
}

static void dots_are_sampled_ten_times_a_second_and_ease(Rig *rig) {
    const Board board = start_with_terrain(rig);
    submit_a_run(&board);
    assert_near(dot_x(rig, 0), 10, 0.01f);
    assert_near(dot_x(rig, 0.09), 10, 0.01f);
    assert_near(dot_x(rig, 0.1), 10, 0.01f);
    assert_near(dot_x(rig, 0.15), 15, 0.01f);
    assert_near(dot_x(rig, 0.15), 15, 0.01f);
    assert_near(dot_x(rig, 0.2), 20, 0.01f);
    assert_near(dot_x(rig, 0.28), 28, 0.01f);
    assert_near(dot_x(rig, SAND_LATEST), 110, 0.01f);
}

// As for a replay that is drawn once a second, or a minimap that was hidden for a while.
static void after_a_gap_dots_show_the_present(Rig *rig) {
    const Board board = board_start(rig);
    sand_Object unit = board_piece(&board, 1, SAND_KIND_UNIT, 0, 10, 48);
    for (int second = 0; second < 4; second++) {
        unit.id = second < 2 ? 1 : 2;
        unit.position.x += 10;
        game_commit(&board.game, second, &unit, 1);
        assert_near(dot_x(rig, second), unit.position.x, 0.01f);
    }
}

static void a_rewind_a_new_viewer_and_a_new_game_leave_no_trace(Rig *rig) {
    Board board = start_with_terrain(rig);
    submit_a_run(&board);
    dot_x(rig, 0.7);
    assert_near(dot_x(rig, 0.65), 75, 0.01f);

    rig->frame.viewer = 1;
    assert_int_equal(image_lit_pixels(draw_minimap(rig, 0.66)), 0);
    rig->frame.viewer = 0;
    assert_near(dot_x(rig, 0.67), 77, 0.01f);

    assert_ok(sand_set_battlefield(rig->renderer, &board.game.field));
    assert_int_equal(image_lit_pixels(draw_minimap(rig, 0.68)), 0);
}

static void dots_fade_in_and_out_and_follow_a_paused_game(Rig *rig) {
    const Board board = start_with_terrain(rig);
    const sand_Object first = board_piece(&board, 1, SAND_KIND_BUILDING, 0, 30, 48);
    const sand_Object second = board_piece(&board, 2, SAND_KIND_BUILDING, 0, 90, 48);
    game_commit(&board.game, 0, &first, 1);
    const int ground = image_pixel(draw_minimap(rig, 0), 90, 48)[0];
    game_commit(&board.game, 0.1, &second, 1);
    const Image fading = draw_minimap(rig, 0.125);
    assert_near(image_pixel(fading, 30, 48)[0], float_mix((float)ground, 255, 0.75f), 2);
    assert_near(image_pixel(fading, 90, 48)[0], float_mix((float)ground, 255, 0.25f), 2);

    game_commit(&board.game, 0.1, &first, 1);
    assert_near(dot_x(rig, 0.125), 30, 0.51f);
}

static void crowds_are_merged(Rig *rig) {
    enum { COUNT = 50000 };
    const Board board = start_with_terrain(rig);
    Random random = random_seeded(3);
    sand_Object *units = POOL_ARRAY(sand_Object, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        const Vec3 place = random_in_box(&random, (Vec3){0}, (Vec3){64, 0, 96});
        units[i] = board_piece(&board, i, SAND_KIND_UNIT, 0, place.x, place.z);
    }
    units[COUNT / 2] = board_piece(&board, COUNT / 2, SAND_KIND_UNIT, 1, 100, 20);
    game_commit(&board.game, 0, units, COUNT);
    const Image image = draw_minimap(rig, SAND_LATEST);
    assert_int_in_range(sand_stats(rig->renderer).sprites, 1000, 2500);
    assert_near(find_patch(image, CYAN).center.x, 100, 0.01f);
    assert_int_in_range(find_patch(image, MAGENTA).right, 62, 66);
}

static void a_ping_shows_to_its_players_on_the_minimap_alone_and_fades(Rig *rig) {
    const Board board = board_start(rig);
    rig->frame.viewer = 1; // It has explored nothing.
    const Image unpinged = board_show(&board, NULL, 0);
    static const sand_Ping ping = {{90, 0, 30}, 10, PLAYER(1), {1, 0, 0}};
    rig->frame.minimap.pings = &ping;
    rig->frame.minimap.ping_count = 1;
    assert_int_equal(image_lit_pixels(draw_minimap(rig, 9.99)), 0);
    const Patch patch = find_patch(draw_minimap(rig, 10.3), RED);
    assert_near(patch.center.x, 90, 0.01f);
    assert_near(patch.center.y, 30, 0.01f);
    assert_images_equal(rig_render(rig), unpinged);
    assert_int_in_range(image_pixel(draw_minimap(rig, 13.5), 90, 30)[0], 20, 100);
    assert_int_equal(image_lit_pixels(draw_minimap(rig, 14)), 0);

    rig->frame.viewer = 2;
    assert_int_equal(image_lit_pixels(draw_minimap(rig, 10.3)), 0);
    rig->frame.viewer = SAND_SPECTATOR;
    assert_int_equal(find_patch(draw_minimap(rig, 10.3), RED).count, patch.count);
}

static void the_outline_is_the_ground_that_the_camera_sees(Rig *rig) {
    board_start(rig);
    rig->frame.minimap.camera_outline = true;
    rig->frame.minimap.camera_aspect = 2;
    rig->frame.minimap.ground_height = 5;
    rig->frame.camera = sand_default_camera();
    rig->frame.camera.fov = 90;
    rig_look(rig, (Vec3){60.5f, 25, 40.5f}, (Vec3){60.5f, 0, 40.5f});
    const Patch below = find_patch(draw_minimap(rig, SAND_LATEST), WHITE);
    assert_true(below.left == 20 && below.right == 101 && below.top == 20 && below.bottom == 61);
    assert_int_equal(below.count, 2 * (80 + 40));

    // Level, it sees from 20 m ahead to the map's edge.
    rig_look(rig, (Vec3){64, 25, 80.5f}, (Vec3){64, 25, 0});
    const Patch ahead = find_patch(draw_minimap(rig, SAND_LATEST), WHITE);
    assert_true(ahead.left == 0 && ahead.right == 128 && ahead.top == 0 && ahead.bottom == 61);
    rig_look(rig, (Vec3){64, 25, 80}, (Vec3){64, 100, 80});
    assert_int_equal(image_lit_pixels(draw_minimap(rig, SAND_LATEST)), 0);
}

static void drawing_it_alone_leaves_picking_as_it_was(Rig *rig) {
    const Board board = start_with_terrain(rig);
    const sand_Object unit = board_piece(&board, 5, SAND_KIND_UNIT, 0, 30, 40);
    board_show(&board, &unit, 1);
    game_commit(&board.game, 1, NULL, 0);
    rig->frame.viewer = 1;
    rig_look(rig, (Vec3){0, 50, 0}, (Vec3){9, 0, 9});
    draw_minimap(rig, 1);
    const sand_PickDesc desc = sand_default_pick(30, 40);
    sand_Pick pick;
    assert_ok(sand_pick(rig->renderer, &desc, &pick));
    assert_true(pick.found && pick.id == 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(pixels_and_positions_convert_both_ways),
        ON_BOTH(scenery_is_where_it_stands_under_the_same_fog),
        ON_BOTH(in_a_frame_it_is_the_same_as_alone),
        ON_BOTH(the_layer_is_redrawn_only_when_what_the_viewer_knows_changes),
        ON_BOTH(the_layer_is_redrawn_at_most_four_times_a_second),
        ON_BOTH(dots_are_sampled_ten_times_a_second_and_ease),
        ON_BOTH(after_a_gap_dots_show_the_present),
        ON_BOTH(a_rewind_a_new_viewer_and_a_new_game_leave_no_trace),
        ON_BOTH(dots_fade_in_and_out_and_follow_a_paused_game),
        ON_BOTH(crowds_are_merged),
        ON_BOTH(a_ping_shows_to_its_players_on_the_minimap_alone_and_fades),
        ON_BOTH(the_outline_is_the_ground_that_the_camera_sees),
        ON_BOTH(drawing_it_alone_leaves_picking_as_it_was),
    };
    return RUN_RIG_TESTS(tests);
}
