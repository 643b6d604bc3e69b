// Hits, rays and the ground, against values worked out by hand.
#include "questions.h"

static sand_Ray ray_at(const Rig *rig, float x, float y) {
    sand_Ray ray;
    assert_ok(sand_pixel_ray(rig->renderer, rig->frame.view, (Vec2){x, y}, &ray));
    return ray;
}

// With a right angle of view and 96 rows, a metre at a depth of 1 is 48 pixels.
static void look_along_z(Rig *rig, Vec3 eye) {
    rig_look(rig, eye, vec3_add(eye, (Vec3){0, 0, -1}));
    rig->frame.camera.fov = 90;
}

static void finds_the_point_on_a_face(Rig *rig) {
    const sand_Mesh box = plain_mesh(rig, shape_box());
    const Vec3 eyes[] = {{0, 0, 0}, {4000, 50, -4000}};
    for (size_t i = 0; i < SDL_arraysize(eyes); i++) {
        const uint64_t id = UINT64_MAX - i;
        const sand_Object object = piece(box, id, SAND_KIND_BUILDING, 31, vec3_add(eyes[i], (Vec3){0, 0, -12}), 4);
        rig_submit(rig, &object, 1);
        look_along_z(rig, eyes[i]);
        rig_render(rig);
        const sand_Pick pick = ask(rig, exact_pick(rig, 64 + 18, 48 - 6));
        assert_true(pick.found && pick.id == id && pick.kind == SAND_KIND_BUILDING && pick.player == 31);
        assert_false(pick.ghost || pick.retained || pick.by_icon);
        assert_same_point(pick.position, vec3_add(eyes[i], (Vec3){3, 1, -8}), 1e-3f);
        assert_near(pick.distance, sqrtf(9 + 1 + 64), 1e-4f);
        assert_int_equal(id_at(rig, 64 + 23.9f, 48), id);
        assert_int_equal(id_at(rig, 64 + 24.1f, 48), 0);
    }
}

static void measures_from_beside_the_eye_without_perspective(Rig *rig) {
    sand_Object object =
        piece(plain_mesh(rig, shape_box()), 5, SAND_KIND_SCENERY, SAND_NO_PLAYER, (Vec3){20, 0, 30}, 1);
    object.scale = (Vec3){-10, 4, 2};
    object.rotation = sand_yaw(90);
    rig_add(rig, object);
    look_down(rig);
    rig_render(rig);
    const sand_Pick pick = ask(rig, exact_pick(rig, 21, 39));
    assert_true(pick.id == 5 && pick.retained && pick.player == SAND_NO_PLAYER);
    assert_same_point(pick.position, ((Vec3){21, 4, 39}), 1e-4f);
    assert_near(pick.distance, 60.0f, 1e-4f);
    assert_int_equal(id_at(rig, 23, 30), 0);
    assert_same_point(ray_at(rig, 21, 39).origin, ((Vec3){21, 64, 39}), 1e-4f);
    assert_same_point(ray_at(rig, 21, 39).direction, ((Vec3){0, -1, 0}), 1e-6f);
}

static void hits_a_box_that_is_scaled_flat(Rig *rig) {
    sand_Object object = piece(plain_mesh(rig, shape_box()), 1, SAND_KIND_UNIT, 0, (Vec3){20, 3, 30}, 5);
    object.scale.y = 0;
    rig_submit(rig, &object, 1);
    look_down(rig);
    rig_render(rig);
    assert_same_point(ask(rig, exact_pick(rig, 22, 31)).position, ((Vec3){22, 3, 31}), 1e-4f);
}

static void passes_through_what_the_planes_cut_off(Rig *rig) {
    const sand_Mesh box = plain_mesh(rig, shape_box());
    const sand_Object objects[] = {piece(box, 1, SAND_KIND_UNIT, 0, (Vec3){0, 0, -3}, 1),
                                   piece(box, 2, SAND_KIND_UNIT, 0, (Vec3){0, 0, -10}, 1)};
    rig_submit(rig, objects, 2);
    look_along_z(rig, (Vec3){0});
    rig->frame.camera.near_plane = 2.5f;
    rig_render(rig);
    assert_int_equal(id_at(rig, 64, 48), 2);
    rig->frame.camera.far_plane = 8.5f;
    rig_render(rig);
    assert_int_equal(id_at(rig, 64, 48), 0);
}

static void follows_objects_between_ticks(Rig *rig) {
    sand_Object unit = piece(plain_mesh(rig, shape_box()), 1, SAND_KIND_UNIT, 0, (Vec3){20, 0, 30}, 2);
    sand_Snapshot snapshot = {.time = 1, .objects = &unit, .object_count = 1};
    assert_ok(sand_submit(rig->renderer, &snapshot));
    unit.position = (Vec3){60, 8, 30};
    snapshot.time = 2;
    assert_ok(sand_submit(rig->renderer, &snapshot));
    look_down(rig);
    rig->frame.time = 1.25;
    rig_render(rig);
    assert_same_point(ask(rig, exact_pick(rig, 31, 30)).position, ((Vec3){31, 4, 30}), 1e-4f);
    assert_int_equal(id_at(rig, 20, 30), 0);
    assert_int_equal(id_at(rig, 60, 30), 0);
}

static void projects_points_and_casts_rays(Rig *rig) {
    look_along_z(rig, (Vec3){1, 2, 3});
    rig_render(rig);
    sand_ScreenPoint point;
    assert_ok(sand_project(rig->renderer, rig->frame.view, (Vec3){3, 3, -1}, &point));
    assert_true(point.in_view);
    assert_same_point(((Vec3){point.pixel.x, point.pixel.y, point.depth}), ((Vec3){88, 36, 4}), 1e-4f);
    assert_same_point(ray_at(rig, 88, 36).origin, ((Vec3){1, 2, 3}), 0.0f);
    assert_same_point(ray_at(rig, 88, 36).direction, vec3_normalize((Vec3){2, 1, -4}), 1e-6f);

    assert_ok(sand_project(rig->renderer, rig->frame.view, (Vec3){9, 2, -1}, &point));
    assert_false(point.in_view);
    assert_near(point.pixel.x, 160.0f, 1e-3f);
    assert_ok(sand_project(rig->renderer, rig->frame.view, (Vec3){1, 2, 5}, &point));
    assert_true(!point.in_view && point.depth == -2 && point.pixel.x == 0 && point.pixel.y == 0);
}

static void falls_back_on_the_plane(Rig *rig) {
    look_along_z(rig, (Vec3){0, 10, 0});
    rig_render(rig);
    sand_PickDesc desc = exact_pick(rig, 64 + 12, 48 + 24);
    desc.ground_height = 2;
    assert_true(ask(rig, desc).found_ground);
    assert_same_point(ask(rig, desc).ground, ((Vec3){4, 2, -16}), 1e-4f);
    assert_false(ask(rig, exact_pick(rig, 64, 48)).found_ground);
    assert_false(ask(rig, exact_pick(rig, 64, 20)).found_ground);
    assert_same_point(ask(rig, exact_pick(rig, 64, 48 + 96)).ground, ((Vec3){0, 0, -5}), 1e-4f);
}

static float hill_height(float x, float z) {
    return 0.05f * sinf(6 * x) * cosf(5 * z);
}

// Its 180,000 triangles need four tiers of boxes.
static void finds_the_ground_on_large_hills(Rig *rig) {
    const Shape hills = shape_grid(300, 300);
    for (uint32_t i = 0; i < hills.vertex_count; i++) {
        hills.positions[i].y = hill_height(hills.positions[i].x, hills.positions[i].z);
    }
    rig_add(rig, piece(plain_mesh(rig, hills), 9, SAND_KIND_GROUND, SAND_NO_PLAYER, (Vec3){0}, 50));
    rig_look(rig, (Vec3){10, 160, 110}, (Vec3){0});
    rig->frame.camera.fov = 50;
    rig->width = rig->height = 768;
    rig_render(rig);
    Random random = random_seeded(1);
    for (int i = 0; i < 2000; i++) {
        Vec3 place = random_vec3(&random, -0.99f, 0.99f);
        place.y = hill_height(place.x, place.z);
        const Vec2 pixel = pixel_of(rig, vec3_scale(place, 50));
        const sand_Pick pick = ask(rig, exact_pick(rig, pixel.x, pixel.y));
        assert_true(!pick.found && pick.found_ground);
        assert_same_point(pick.ground, vec3_scale(place, 50), 0.01f);
    }
}

static void finds_no_crack_between_tiles(Rig *rig) {
    const sand_Mesh tile = plain_mesh(rig, shape_grid(3, 3));
    for (int i = 0; i < 4; i++) {
        const Vec3 position = {i & 1 ? 7.3f : -7.3f, 5, i & 2 ? 7.3f : -7.3f};
        rig_add(rig, piece(tile, 0, SAND_KIND_GROUND, SAND_NO_PLAYER, position, 7.3f));
    }
    rig_look(rig, (Vec3){11, 43, 29}, (Vec3){0, 5, 0});
    rig_render(rig);
    for (int i = -500; i <= 500; i++) {
        const Vec2 pixel = pixel_of(rig, (Vec3){0, 5, 0.02f * (float)i});
        assert_near(ask(rig, exact_pick(rig, pixel.x, pixel.y)).ground.y, 5.0f, 1e-3f);
    }
}

static void finds_ground_that_reaches_behind_the_eye(Rig *rig) {
    rig_add(rig,
            piece(plain_mesh(rig, shape_grid(1, 1)), 0, SAND_KIND_GROUND, SAND_NO_PLAYER, (Vec3){0, 2, 0}, 5000));
    look_along_z(rig, (Vec3){0, 10, 0});
    rig_render(rig);
    assert_same_point(ask(rig, exact_pick(rig, 64 + 12, 48 + 24)).ground, ((Vec3){4, 2, -16}), 0.01f);
    assert_false(ask(rig, exact_pick(rig, 64, 24)).found_ground);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(finds_the_point_on_a_face),     ON_CPU(measures_from_beside_the_eye_without_perspective),
        ON_CPU(hits_a_box_that_is_scaled_flat), ON_CPU(passes_through_what_the_planes_cut_off),
        ON_CPU(follows_objects_between_ticks),  ON_CPU(projects_points_and_casts_rays),
        ON_CPU(falls_back_on_the_plane),        ON_CPU(finds_the_ground_on_large_hills),
        ON_CPU(finds_no_crack_between_tiles),   ON_CPU(finds_ground_that_reaches_behind_the_eye),
    };
    return RUN_RIG_TESTS(tests);
}
