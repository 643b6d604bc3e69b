// Selection rings and frames, and the dragged box.
#include "overlay/board.h"

static const uint64_t CHOSEN = 7;

static Board start_with_selection(Rig *rig) {
    const Board board = board_start(rig);
    rig->frame.overlay.selected = &CHOSEN;
    rig->frame.overlay.selected_count = 1;
    return board;
}

// The distances from a point on the ground at which the rays of green pixels meet the ground.
static Vec2 green_distances(const Rig *rig, Image image, Vec3 from) {
    Vec2 range = {INFINITY, 0};
    for (uint32_t i = 0; i < image.width * image.height; i++) {
        const uint32_t x = i % image.width;
        const uint32_t y = i / image.width;
        sand_Ray ray;
        if (hue_at(image, x, y) == GREEN) {
            assert_ok(
                sand_pixel_ray(rig->renderer, rig->frame.view, (Vec2){(float)x + 0.5f, (float)y + 0.5f}, &ray));
            const Vec3 point = vec3_add_scaled(ray.origin, ray.direction, -ray.origin.y / ray.direction.y);
            const float distance = vec3_length(vec3_sub(point, from));
            range = (Vec2){float_min(range.x, distance), float_max(range.y, distance)};
        }
    }
    return range;
}

static void a_ring_is_a_circle_on_the_ground_round_its_unit(Rig *rig) {
    const Board board = start_with_selection(rig);
    sand_Object unit = board_piece(&board, CHOSEN, SAND_KIND_UNIT, 0, 64, 48);
    unit.mesh = rig_shape(rig, shape_sphere(16, 8), unlit_material((Vec4){0, 0, 0, 1}, SAND_ALPHA_OPAQUE));
    const Vec3 foot = {64, 0, 48};
    const Image above = board_show(&board, &unit, 1);
    const Vec2 radii = green_distances(rig, above, foot);
    assert_true(radii.x > 8 && radii.y < 12 && radii.y - radii.x < 1.5f);
    assert_near(find_patch(above, GREEN).center.x, 64, 0.05f);
    assert_near(find_patch(above, GREEN).center.y, 48, 0.05f);

    rig->frame.camera.projection = SAND_PERSPECTIVE;
    rig_look(rig, (Vec3){80, 30, 80}, foot);
    const Vec2 slanted = green_distances(rig, rig_render(rig), foot);
    assert_true(slanted.x > radii.x - 0.5f && slanted.y < radii.y + 0.5f && slanted.x < slanted.y);

    // The same line behind the eye must not show in the sky.
    rig_look(rig, (Vec3){64, 1, 57}, (Vec3){64, 1, 0});
    assert_true(find_patch(rig_render(rig), GREEN).top >= rig->height / 2);
    assert_int_equal(sand_stats(rig->renderer).sprites, 1);
}

static void a_frame_marks_the_corners_of_a_building_and_turns_with_it(Rig *rig) {
    const Board board = start_with_selection(rig);
    sand_Object building = board_piece(&board, CHOSEN, SAND_KIND_BUILDING, 0, 64, 48);
    building.scale = (Vec3){30, 8, 12};
    const Image image = board_show(&board, &building, 1);
    const Patch frame = find_patch(image, GREEN);
    assert_int_in_range(frame.right - frame.left, 62, 70);
    assert_int_in_range(frame.bottom - frame.top, 26, 34);
    assert_int_equal(hue_at(image, frame.left + 1, frame.top + 1), GREEN);
    assert_int_equal(hue_at(image, 64, frame.top + 1), DARK);

    building.rotation = sand_yaw(30);
    const Image turned = board_show(&board, &building, 1);
    const float along = 0.5f * (float)(frame.right - frame.left) - 1.2f;
    const float across = 0.5f * (float)(frame.bottom - frame.top) - 1.2f;
    assert_int_equal(hue_at(turned, (uint32_t)(64 + 0.866f * along + 0.5f * across),
                            (uint32_t)(48 - 0.5f * along + 0.866f * across)),
                     GREEN);
}

static void what_is_nearer_hides_a_ring_unless_it_is_ground_close_by(Rig *rig) {
    static const struct {
        sand_Kind kind;
        float top;
        bool hides;
    } covers[] = {{SAND_KIND_SCENERY, 2, true}, {SAND_KIND_UNIT, 2, true},    {SAND_KIND_SCENERY, 0, false},
                  {SAND_KIND_GROUND, 8, false}, {SAND_KIND_GROUND, 40, true}, {SAND_KIND_SCENERY, -3, false}};
    const Board board = start_with_selection(rig);
    sand_Object objects[2] = {board_piece(&board, CHOSEN, SAND_KIND_UNIT, 0, 64, 48)};
    const Patch whole = find_patch(board_show(&board, objects, 1), GREEN);
    assert_true(whole.right > 72);
    for (size_t i = 0; i < SDL_arraysize(covers); i++) {
        objects[1] = piece_at(board.box, 8, covers[i].kind, SAND_NO_PLAYER, (Vec3){84, covers[i].top - 1, 48});
        objects[1].scale = (Vec3){20, 1, 30};
        const Patch ring = find_patch(board_show(&board, objects, 2), GREEN);
        assert_near(ring.right, covers[i].hides ? 64 : whole.right, 1.1f);
        assert_int_equal(ring.left, whole.left);
    }
}

static void selecting_shows_at_once_and_only_on_what_is_named(Rig *rig) {
    static const uint64_t ids[] = {5, 0, 0, UINT64_MAX};
    const Board board = board_start(rig);
    const sand_Object unit = board_piece(&board, 0, SAND_KIND_UNIT, 1, 30, 48);
    rig_add(rig, board_piece(&board, 0, SAND_KIND_SCENERY, SAND_NO_PLAYER, 90, 48));
    const Image plain = board_show(&board, &unit, 1);
    rig->frame.overlay.hovering = true;
    const Image hovered = rig_render(rig);
    assert_images_differ(hovered, plain);

    rig->frame.overlay.hovering = false;
    rig->frame.overlay.selected = ids;
    rig->frame.overlay.selected_count = 4;
    const Image selected = rig_render(rig);
    assert_images_differ(selected, hovered);
    assert_near(find_patch(selected, RED).center.x, 30, 0.05f);
    assert_int_equal(sand_stats(rig->renderer).sprites, 1);
}

static void a_dragged_box_runs_between_any_two_corners(Rig *rig) {
    board_start(rig);
    rig->frame.overlay.dragging = true;
    rig->frame.overlay.drag_from = (Vec2){100, 10};
    rig->frame.overlay.drag_to = (Vec2){20, 70};
    const Image image = rig_render(rig);
    const Patch border = find_patch(image, GREEN);
    assert_true(border.left == 20 && border.top == 10 && border.right == 100 && border.bottom == 70);
    assert_int_equal(border.count, 80 * 60 - 78 * 58);
    assert_int_equal(image_lit_pixels(image), 80 * 60);

    rig->frame.overlay.drag_from = (Vec2){-1e9f, -1e9f};
    assert_int_equal(image_lit_pixels(rig_render(rig)), 20 * 70);
    assert_int_equal(find_patch(rig_render(rig), GREEN).count, 20 + 70 - 1);
}

// With image passes, the CPU back end draws sprites in a second round of tiles. Nothing here is bright enough to
// glow.
static void bloom_leaves_guides_whole(Rig *rig) {
    Board board = board_start(rig);
    game_add_ground(&board.game, unlit_material((Vec4){0.01f, 0.01f, 0.01f, 1}, SAND_ALPHA_OPAQUE));
    const sand_Guide circle = sand_circle_guide((Vec2){64, 48}, 40);
    rig->frame.overlay.guides = &circle;
    rig->frame.overlay.guide_count = 1;
    const sand_Object unit = board_piece(&board, 1, SAND_KIND_SCENERY, SAND_NO_PLAYER, 24, 40);
    const Image expected = board_show(&board, &unit, 1);
    assert_true(find_patch(expected, WHITE).count > 200);
    sand_PostVolume volume = sand_default_post_volume();
    volume.bloom.enabled = true;
    volume.bloom.intensity = 1;
    assert_ok(sand_set_post_volumes(rig->renderer, &volume, 1));
    assert_images_close(rig_render(rig), expected, 2, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(bloom_leaves_guides_whole),
        ON_BOTH(a_ring_is_a_circle_on_the_ground_round_its_unit),
        ON_BOTH(a_frame_marks_the_corners_of_a_building_and_turns_with_it),
        ON_BOTH(what_is_nearer_hides_a_ring_unless_it_is_ground_close_by),
        ON_BOTH(selecting_shows_at_once_and_only_on_what_is_named),
        ON_BOTH(a_dragged_box_runs_between_any_two_corners),
    };
    return RUN_RIG_TESTS(tests);
}
