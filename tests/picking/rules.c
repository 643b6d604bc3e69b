// Which of several objects under the cursor wins.
#include "questions.h"

enum { UNIT = 1, COVER = 2 };

// A unit from 38 to 42 on both axes, under something wider.
static void draw_covered_unit(Rig *rig, int32_t owner, sand_Kind cover) {
    const sand_Mesh box = plain_mesh(rig, shape_box());
    const sand_Object objects[] = {piece(box, UNIT, SAND_KIND_UNIT, owner, (Vec3){40, 2, 40}, 2),
                                   piece(box, COVER, cover, 1, (Vec3){40, 30, 40}, 10)};
    rig_submit(rig, objects, 2);
    look_down(rig);
    rig_render(rig);
}

static void a_silhouette_wins_over_its_cover(Rig *rig) {
    draw_covered_unit(rig, 0, SAND_KIND_BUILDING);
    assert_int_equal(id_by(rig, sand_default_pick(40, 40)), UNIT);
    assert_int_equal(id_by(rig, sand_default_pick(44, 40)), UNIT);
    assert_int_equal(id_by(rig, sand_default_pick(46, 40)), COVER);

    sand_PickDesc desc = sand_default_pick(40, 40);
    desc.silhouettes = false;
    assert_int_equal(id_by(rig, desc), COVER);

    sand_Look look = sand_default_look();
    look.silhouette_opacity = 0;
    assert_ok(sand_set_look(rig->renderer, &look));
    rig_render(rig);
    assert_int_equal(id_by(rig, sand_default_pick(40, 40)), COVER);
}

static void the_filter_sees_through_all_but_blockers(Rig *rig) {
    draw_covered_unit(rig, SAND_NO_PLAYER, SAND_KIND_SCENERY);
    assert_int_equal(id_by(rig, sand_default_pick(44, 40)), COVER);
    sand_PickDesc desc = sand_default_pick(40, 40);
    assert_int_equal(id_by(rig, desc), COVER);
    desc.filter.kinds = UNITS;
    assert_int_equal(id_by(rig, desc), UNIT);
    desc.blockers = SAND_KIND_BIT(SAND_KIND_SCENERY);
    assert_int_equal(id_by(rig, desc), 0);

    desc = sand_default_pick(40, 40);
    desc.filter.players = ~(1u << 1);
    assert_int_equal(id_by(rig, desc), UNIT);
    desc.filter.unowned = false;
    assert_int_equal(id_by(rig, desc), 0);
}

static void the_ground_hides_what_has_no_silhouette(Rig *rig) {
    draw_covered_unit(rig, SAND_NO_PLAYER, SAND_KIND_GROUND);
    const sand_Pick pick = ask(rig, sand_default_pick(40, 40));
    assert_false(pick.found);
    assert_near(pick.ground.y, 40.0f, 1e-4f);
}

static void effects_are_never_found(Rig *rig) {
    draw_covered_unit(rig, SAND_NO_PLAYER, SAND_KIND_EFFECT);
    sand_PickDesc desc = sand_default_pick(40, 40);
    desc.filter.kinds = desc.blockers = EVERY_KIND;
    assert_int_equal(id_by(rig, desc), UNIT);
    assert_selection(select_all(rig), UNIT);
}

static void the_closest_unit_wins_a_near_miss(Rig *rig) {
    const sand_Mesh box = plain_mesh(rig, shape_box());
    const sand_Object objects[] = {piece(box, 1, SAND_KIND_UNIT, 0, (Vec3){40, 9, 40}, 1),
                                   piece(box, 2, SAND_KIND_UNIT, SAND_NO_PLAYER, (Vec3){45, 1, 40}, 1),
                                   piece(box, 3, SAND_KIND_BUILDING, 0, (Vec3){80, 1, 40}, 1)};
    rig_submit(rig, objects, 3);
    look_down(rig);
    rig_render(rig);
    assert_int_equal(id_by(rig, sand_default_pick(42.4f, 40)), 1);
    assert_int_equal(id_by(rig, sand_default_pick(42.6f, 40)), 2);
    assert_same_point(ask(rig, sand_default_pick(37, 37)).position, ((Vec3){39, 10, 39}), 1e-4f);
    assert_int_equal(id_by(rig, sand_default_pick(36.8f, 36.8f)), 0);
    assert_int_equal(id_by(rig, sand_default_pick(82, 40)), 0);
}

static void the_ground_at_its_feet_does_not_cover_a_unit(Rig *rig) {
    rig_add(rig, piece(plain_mesh(rig, shape_grid(1, 1)), 0, SAND_KIND_GROUND, SAND_NO_PLAYER, (Vec3){0}, 100));
    const sand_Object unit =
        piece(plain_mesh(rig, shape_box()), UNIT, SAND_KIND_UNIT, SAND_NO_PLAYER, (Vec3){0, 0.2f, 0}, 0.2f);
    rig_submit(rig, &unit, 1);
    rig_render(rig);
    const Vec2 feet = pixel_of(rig, (Vec3){0, 0, 0.2f});
    assert_int_equal(id_by(rig, sand_default_pick(feet.x, feet.y + 2.9f)), UNIT);
}

static void nothing_is_found_outside_the_picture(Rig *rig) {
    const sand_Object unit = piece(plain_mesh(rig, shape_box()), UNIT, SAND_KIND_UNIT, 0, (Vec3){0, 0, 40}, 9);
    rig_submit(rig, &unit, 1);
    look_down(rig);
    rig_render(rig);
    assert_int_equal(id_at(rig, 1, 40), UNIT);
    assert_int_equal(id_at(rig, -1, 40), 0);
}

static void far_objects_are_found_by_their_icons(Rig *rig) {
    const sand_Mesh box = plain_mesh(rig, shape_box());
    const sand_Object objects[] = {piece(box, 1, SAND_KIND_UNIT, 0, (Vec3){40, 3, 40}, 1),
                                   piece(box, 2, SAND_KIND_UNIT, 1, (Vec3){48, 3, 40}, 1),
                                   piece(box, 3, SAND_KIND_BUILDING, 1, (Vec3){90, 3, 40}, 20),
                                   piece(box, 4, SAND_KIND_SCENERY, SAND_NO_PLAYER, (Vec3){44, 30, 40}, 15)};
    rig_submit(rig, objects, 4);
    rig_look_down_at_pixels(rig);
    rig->frame.overlay.icons.least_height = (float)rig->height;
    rig->frame.overlay.icons.size = 12;
    rig_render(rig);
    const sand_Pick pick = ask(rig, exact_pick(rig, 34.5f, 45.5f));
    assert_true(pick.id == 1 && pick.by_icon);
    assert_same_point(pick.position, objects[0].position, 1e-4f);
    assert_int_equal(id_at(rig, 33.5f, 40), 4);
    assert_int_equal(id_at(rig, 43.5f, 40), 1);
    assert_int_equal(id_at(rig, 44.5f, 40), 2);
    assert_int_equal(id_at(rig, 97.5f, 40), 3);
    assert_int_equal(id_at(rig, 98.5f, 40), 0);
    assert_selection(select_by(rig, sand_default_selection((Vec2){0, 0}, (Vec2){34.5f, 34.5f})), 1);
    assert_int_equal(select_by(rig, sand_default_selection((Vec2){0, 0}, (Vec2){33.5f, 90})).count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(a_silhouette_wins_over_its_cover),        ON_CPU(the_filter_sees_through_all_but_blockers),
        ON_CPU(the_ground_hides_what_has_no_silhouette), ON_CPU(effects_are_never_found),
        ON_CPU(the_closest_unit_wins_a_near_miss),       ON_CPU(the_ground_at_its_feet_does_not_cover_a_unit),
        ON_CPU(nothing_is_found_outside_the_picture),    ON_CPU(far_objects_are_found_by_their_icons),
    };
    return RUN_RIG_TESTS(tests);
}
