// Strategic zoom.
#include "overlay/board.h"

static const uint64_t FIRST = 1;

// The board has one pixel to a metre.
static void set_fade(Rig *rig, float start, float end) {
    sand_Icons *icons = &rig->frame.overlay.icons;
    icons->enabled = true;
    icons->least_height = 0;
    icons->fade_start = start;
    icons->fade_end = end;
}

static void a_mesh_dithers_out_as_its_icon_fades_in(Rig *rig) {
    const Board board = board_start(rig);
    const sand_Light sun = sand_default_sun();
    sand_Object unit = board_piece(&board, 1, SAND_KIND_UNIT, 0, 64, 48);
    unit.mesh = rig_shape(rig, shape_box(), unlit_material((Vec4){0, 1, 0, 1}, SAND_ALPHA_OPAQUE));
    unit.scale = grey(16);
    rig_set_lights(rig, &sun, 1);
    for (int quarters = 0; quarters <= 4; quarters++) {
        const float start = 1 + 0.1f * (float)quarters;
        set_fade(rig, start, start - 0.4f);
        const Image image = board_show(&board, &unit, 1);
        const sand_Pixels strip = {image_pixel(image, 48, 32), 32, 8, image.pitch, SAND_PIXELS_RGBA};
        assert_int_equal(find_patch(strip, GREEN).count, 32 * 8 * (4 - quarters) / 4);
        assert_near(image_pixel(image, 64, 48)[0], 255.0f * (float)quarters / 4, 1.5f);
        assert_int_equal(sand_stats(rig->renderer).shadow_casters > 0, quarters < 4);
    }
    assert_int_equal(sand_stats(rig->renderer).triangles, 0);
    rig->frame.overlay.icons.enabled = false;
    assert_int_equal(find_patch(rig_render(rig), GREEN).count, 32 * 32);
}

static void only_players_units_and_buildings_become_icons(Rig *rig) {
    const Board board = board_start(rig);
    set_fade(rig, 3, 2);
    for (sand_Kind kind = SAND_KIND_UNIT; kind <= SAND_KIND_EFFECT; kind++) {
        for (int32_t player = SAND_NO_PLAYER; player <= 0; player++) {
            const sand_Object object = board_piece(&board, 1, kind, player, 64, 48);
            const bool icon = player == 0 && kind <= SAND_KIND_BUILDING;
            assert_int_equal(find_patch(board_show(&board, &object, 1), MAGENTA).count > 0, icon);
            assert_int_equal(sand_stats(rig->renderer).objects, !icon);
        }
    }
}

static void the_fade_goes_by_points_and_spares_thumbnails(Rig *rig) {
    const Board board = board_start(rig);
    const sand_Object unit = board_piece(&board, 1, SAND_KIND_UNIT, 0, 64, 48);
    rig->frame.overlay = sand_default_overlay();
    assert_int_equal(find_patch(board_show(&board, &unit, 1), MAGENTA).count, 0);
    rig->frame.camera.height = 720.0f / 3;
    assert_true(find_patch(rig_render(rig), MAGENTA).count > 0);

    rig_look_down_at_pixels(rig);
    set_fade(rig, 0.8f, 0.6f);
    assert_int_equal(find_patch(rig_render(rig), MAGENTA).count, 0);
    rig->frame.overlay.scale = 2;
    const Patch icon = find_patch(rig_render(rig), MAGENTA);
    assert_near(icon.count, PI * 10 * 10, 16); // 24 pixels across, less an outline of 2.
}

static void shapes_differ_and_are_centred_on_their_objects(Rig *rig) {
    const Board board = board_start(rig);
    sand_Object unit = board_piece(&board, 1, SAND_KIND_UNIT, 1, 63.8f, 30.3f);
    Image images[SAND_ICON_CHEVRON + 1];
    set_fade(rig, 3, 2);
    for (int icon = 0; icon <= SAND_ICON_CHEVRON; icon++) {
        unit.icon = (uint8_t)icon;
        images[icon] = board_show(&board, &unit, 1);
        const Patch patch = find_patch(images[icon], CYAN);
        assert_near(patch.center.x, 64, 0.01f);
        assert_true(patch.count >= 16 && patch.left > 58 && patch.top >= 24 && patch.bottom <= 36);
        for (int other = SAND_ICON_CIRCLE; other < icon; other++) {
            assert_true(image_differing_pixels(images[icon], images[other], 64) >= 8);
        }
    }
    assert_images_equal(images[SAND_ICON_BY_KIND], images[SAND_ICON_CIRCLE]);
    unit.icon = SAND_ICON_SHEET - 1;
    assert_images_equal(board_show(&board, &unit, 1), images[SAND_ICON_CIRCLE]);
    unit.icon = SAND_ICON_NONE;
    assert_int_equal(image_lit_pixels(board_show(&board, &unit, 1)), 0);
}

static void a_ghost_is_dimmed_and_a_selected_icon_is_outlined(Rig *rig) {
    Board board = board_start(rig);
    sand_Object building = board_piece(&board, 1, SAND_KIND_BUILDING, 1, 64, 48);
    building.health = 0.5f;
    set_fade(rig, 3, 2);
    const Image seen = board_show(&board, &building, 1);
    assert_int_equal(find_patch(seen, CYAN).count, 12 * 12);
    assert_int_equal(find_patch(seen, RED).count, 0);

    rig->frame.overlay.selected = &FIRST;
    rig->frame.overlay.selected_count = 1;
    const Image selected = rig_render(rig);
    assert_int_equal(find_patch(selected, WHITE).count, 14 * 14 - 12 * 12);
    assert_int_in_range(find_patch(selected, RED).bottom, 36, 40);

    game_blind(&board.game, PLAYER(0));
    game_commit(&board.game, 1, NULL, 0);
    assert_int_in_range(image_pixel(rig_render(rig), 64, 48)[1], 100, 160);
}

static void a_sheet_gives_the_hosts_own_icons(Rig *rig) {
    // Three by two cells of 16 texels. Cell n is white down to row 2n + 2, and clear below.
    Texel *texels = POOL_ARRAY(Texel, 48 * 32);
    for (int i = 0; i < 48 * 32; i++) {
        const int cell = i / 48 / 16 * 3 + i % 48 / 16;
        texels[i] = (Texel){255, 255, 255, i / 48 % 16 < 2 * cell + 2 ? 255 : 0};
    }
    const Board board = board_start(rig);
    sand_TextureDesc desc = sand_default_texture();
    desc.width = 48;
    desc.height = 32;
    desc.pixels = &texels->r;
    sand_Icons *icons = &rig->frame.overlay.icons;
    set_fade(rig, 3, 2);
    icons->sheet = rig_texture(rig, desc);
    icons->sheet_columns = 3;
    icons->sheet_rows = 2;
    icons->size = 16;
    sand_Object unit = board_piece(&board, 1, SAND_KIND_UNIT, 2, 64, 48);
    for (uint32_t cell = 0; cell < 6; cell++) {
        unit.icon = (uint8_t)(SAND_ICON_SHEET + cell);
        const Patch patch = find_patch(board_show(&board, &unit, 1), YELLOW);
        assert_int_equal(patch.count, 16 * (2 * cell + 2));
        assert_true(patch.left == 56 && patch.top == 40);
    }
    unit.icon++;
    const Image past_the_end = board_show(&board, &unit, 1);
    unit.icon = SAND_ICON_BY_KIND;
    assert_images_equal(past_the_end, board_show(&board, &unit, 1));
}

static void the_picture_bounds_the_cost_of_a_crowd(Rig *rig) {
    enum { COUNT = 100000 };
    const Board board = board_start(rig);
    Random random = random_seeded(2);
    sand_Object *units = POOL_ARRAY(sand_Object, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        const Vec3 place = random_in_box(&random, (Vec3){0}, (Vec3){60, 0, 96});
        units[i] = board_piece(&board, i + 1, SAND_KIND_UNIT, 1, place.x, place.z);
    }
    units[1] = board_piece(&board, 2, SAND_KIND_UNIT, 0, 110, 20);
    set_fade(rig, 3, 2);
    rig->frame.overlay.selected = &FIRST;
    rig->frame.overlay.selected_count = 1;
    const Image image = board_show(&board, units, COUNT);
    assert_int_in_range(sand_stats(rig->renderer).sprites, 100, 60 * 96 / 36 + 1);
    assert_true(find_patch(image, CYAN).count > 60 * 96 / 2);
    assert_near(find_patch(image, MAGENTA).center.x, 110, 0.01f);
    assert_true(find_patch(image, WHITE).count > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_mesh_dithers_out_as_its_icon_fades_in),
        ON_BOTH(only_players_units_and_buildings_become_icons),
        ON_BOTH(the_fade_goes_by_points_and_spares_thumbnails),
        ON_BOTH(shapes_differ_and_are_centred_on_their_objects),
        ON_BOTH(a_ghost_is_dimmed_and_a_selected_icon_is_outlined),
        ON_BOTH(a_sheet_gives_the_hosts_own_icons),
        ON_BOTH(the_picture_bounds_the_cost_of_a_crowd),
    };
    return RUN_RIG_TESTS(tests);
}
