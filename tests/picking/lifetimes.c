// Answers as the world moves on, across views, and to bad questions.
#include "questions.h"

static sand_Mesh draw_a_unit(Rig *rig) {
    const sand_Object unit = piece(plain_mesh(rig, shape_box()), 1, SAND_KIND_UNIT, 3, (Vec3){40, 0, 40}, 5);
    rig_submit(rig, &unit, 1);
    look_down(rig);
    rig_render(rig);
    return unit.mesh;
}

static void answers_outlast_changes_to_the_world(Rig *rig) {
    enum { COUNT = 5000 };
    const sand_Mesh box = draw_a_unit(rig);
    const sand_Scenery rock = rig_add(rig, piece(box, 2, SAND_KIND_SCENERY, SAND_NO_PLAYER, (Vec3){80, 0, 40}, 5));
    rig_render(rig);
    const sand_Pick before[] = {ask(rig, exact_pick(rig, 40, 40)), ask(rig, exact_pick(rig, 80, 40))};

    assert_ok(sand_remove_scenery(rig->renderer, rock));
    const sand_Mesh ball = plain_mesh(rig, shape_sphere(64, 64));
    sand_Object *crowd = POOL_ARRAY(sand_Object, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        crowd[i] = piece(ball, 10 + i, SAND_KIND_BUILDING, 0, (Vec3){60, 20, 40}, 30);
        rig_add(rig, crowd[i]);
    }
    for (int tick = 1; tick <= 3; tick++) {
        assert_ok(
            sand_submit(rig->renderer, &(sand_Snapshot){.time = tick, .objects = crowd, .object_count = COUNT}));
    }
    assert_picks_equal(ask(rig, exact_pick(rig, 40, 40)), before[0]);
    assert_picks_equal(ask(rig, exact_pick(rig, 80, 40)), before[1]);
    assert_selection(select_all(rig), 1, 2);
}

static void objects_go_with_their_meshes(Rig *rig) {
    sand_Object units[6];
    for (uint32_t i = 0; i < 6; i++) {
        units[i] =
            piece(plain_mesh(rig, shape_box()), i + 1, SAND_KIND_UNIT, 0, (Vec3){10 + 20 * (float)i, 0, 40}, 5);
    }
    rig_submit(rig, units, 6);
    look_down(rig);
    assert_ok(sand_destroy_mesh(rig->renderer, units[0].mesh));
    assert_ok(sand_destroy_mesh(rig->renderer, units[2].mesh));
    assert_ok(sand_destroy_mesh(rig->renderer, units[5].mesh));
    rig_render(rig);
    assert_selection(select_all(rig), 2, 4, 5);

    assert_ok(sand_destroy_mesh(rig->renderer, units[3].mesh));
    assert_int_equal(id_at(rig, 70, 40), 0);
    assert_int_equal(plain_mesh(rig, shape_sphere(8, 8)).index, units[3].mesh.index);
    assert_int_equal(id_at(rig, 70, 40), 0);
    assert_int_equal(id_at(rig, 90, 40), 5);
    assert_selection(select_all(rig), 2, 5);
}

static void assert_closed(const Rig *rig, sand_Status status, const char *words) {
    const sand_PickDesc desc = exact_pick(rig, 40, 40);
    sand_Pick pick = {.found = true, .id = 1, .found_ground = true};
    assert_fails(sand_pick(rig->renderer, &desc, &pick), status, words);
    assert_picks_equal(pick, (sand_Pick){0});

    sand_SelectionDesc box = sand_default_selection((Vec2){0, 0}, (Vec2){100, 100});
    box.view = rig->frame.view;
    uint32_t count = 1;
    assert_fails(sand_select(rig->renderer, &box, NULL, 0, &count), status, words);
    assert_int_equal(count, 0);
    assert_fails(sand_project(rig->renderer, desc.view, (Vec3){0}, &(sand_ScreenPoint){0}), status, words);
    assert_fails(sand_pixel_ray(rig->renderer, desc.view, desc.pixel, &(sand_Ray){0}), status, words);
}

static void fails_closed_without_a_frame(Rig *rig) {
    draw_a_unit(rig);
    sand_Frame frame = rig->frame;
    frame.viewer = 99;
    Image image = image_create(8, 8);
    assert_fails(sand_render_pixels(rig->renderer, &frame, &image), SAND_ERROR_UNKNOWN_PLAYER, "99");
    assert_closed(rig, SAND_ERROR_INVALID_ARGUMENT, "last frame failed");
    rig_render(rig);
    assert_int_equal(id_at(rig, 40, 40), 1);

    image.width = 0;
    assert_fails(sand_render_pixels(rig->renderer, &rig->frame, &image), SAND_ERROR_INVALID_ARGUMENT, "size");
    assert_closed(rig, SAND_ERROR_INVALID_ARGUMENT, "last frame failed");

    rig_render(rig);
    const sand_Battlefield field = sand_default_battlefield();
    assert_ok(sand_set_battlefield(rig->renderer, &field));
    assert_closed(rig, SAND_ERROR_INVALID_ARGUMENT, "battlefield");
}

static void each_view_answers_for_itself(Rig *rig) {
    draw_a_unit(rig);
    Rig portrait = *rig;
    assert_ok(sand_create_view(rig->renderer, &portrait.frame.view));
    assert_closed(&portrait, SAND_ERROR_INVALID_ARGUMENT, "not been drawn");
    portrait.width = portrait.height = 32;
    portrait.frame.camera = sand_default_camera();
    rig_look(&portrait, (Vec3){40, 0, 80}, (Vec3){40, 0, 40});
    rig_render(&portrait);
    assert_same_point(ask(&portrait, exact_pick(&portrait, 16, 16)).position, ((Vec3){40, 0, 45}), 1e-4f);
    assert_int_equal(id_at(rig, 16, 16), 0);

    assert_ok(sand_destroy_view(rig->renderer, portrait.frame.view));
    assert_closed(&portrait, SAND_ERROR_STALE_HANDLE, "view");
    assert_int_equal(id_at(rig, 40, 40), 1);
}

static void asking_again_allocates_nothing(Rig *rig) {
    draw_a_unit(rig);
    select_all(rig);
    const uint64_t allocations = sand_stats(rig->renderer).allocations;
    assert_int_equal(id_at(rig, 40, 40), 1);
    assert_selection(select_all(rig), 1);
    assert_int_equal(sand_stats(rig->renderer).allocations, allocations);
}

#define assert_invalid(call, words) assert_fails(call, SAND_ERROR_INVALID_ARGUMENT, words)
#define assert_pick_refuses(member, value, words)                                                                  \
    do {                                                                                                           \
        sand_PickDesc bad = sand_default_pick(40, 40);                                                             \
        bad.member = (value);                                                                                      \
        assert_invalid(sand_pick(rig->renderer, &bad, &(sand_Pick){0}), words);                                    \
    } while (0)

static void bad_picks_are_refused(Rig *rig) {
    draw_a_unit(rig);
    assert_pick_refuses(pixel.x, NAN, "pixel");
    assert_pick_refuses(pixel.y, INFINITY, "pixel");
    assert_pick_refuses(filter.kinds, EVERY_KIND + 1, "kinds");
    assert_pick_refuses(blockers, EVERY_KIND + 1, "blockers");
    assert_pick_refuses(tolerance, -1, "tolerance");
    assert_pick_refuses(tolerance, SAND_MAX_PICK_TOLERANCE + 1, "tolerance");
    assert_pick_refuses(ground_height, NAN, "ground_height");
}

static void other_bad_questions_are_refused(Rig *rig) {
    draw_a_unit(rig);
    sand_Renderer *renderer = rig->renderer;
    const sand_View view = rig->frame.view;
    const sand_PickDesc desc = sand_default_pick(40, 40);
    const sand_SelectionDesc box = sand_default_selection((Vec2){0, 0}, (Vec2){9, NAN});
    uint32_t count;
    assert_invalid(sand_pick(NULL, &desc, &(sand_Pick){0}), "null");
    assert_invalid(sand_pick(renderer, NULL, &(sand_Pick){0}), "null");
    assert_invalid(sand_pick(renderer, &desc, NULL), "null");
    assert_invalid(sand_select(renderer, &box, NULL, 0, &count), "to is not finite");
    assert_invalid(sand_select(renderer, &box, NULL, 1, &count), "null");
    assert_invalid(sand_select(renderer, &box, NULL, 0, NULL), "null");
    assert_invalid(sand_project(renderer, view, (Vec3){0, NAN, 0}, &(sand_ScreenPoint){0}), "position");
    assert_invalid(sand_project(renderer, view, (Vec3){0}, NULL), "null");
    assert_invalid(sand_pixel_ray(renderer, view, (Vec2){NAN, 0}, &(sand_Ray){0}), "pixel");
    assert_invalid(sand_pixel_ray(renderer, view, desc.pixel, NULL), "null");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(answers_outlast_changes_to_the_world), ON_CPU(objects_go_with_their_meshes),
        ON_BOTH(fails_closed_without_a_frame),        ON_BOTH(each_view_answers_for_itself),
        ON_CPU(asking_again_allocates_nothing),       ON_CPU(bad_picks_are_refused),
        ON_CPU(other_bad_questions_are_refused),
    };
    return RUN_RIG_TESTS(tests);
}
