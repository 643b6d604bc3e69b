// Box selection.
#include "questions.h"

static Selection select_box(const Rig *rig, float left, float top, float right, float bottom) {
    return select_by(rig, sand_default_selection((Vec2){left, top}, (Vec2){right, bottom}));
}

static void goes_by_the_outline(Rig *rig) {
    // A diamond with its corners 10 from its middle.
    sand_Object unit = piece(plain_mesh(rig, shape_box()), 1, SAND_KIND_UNIT, 0, (Vec3){40, 0, 40}, sqrtf(50));
    unit.rotation = sand_yaw(45);
    rig_submit(rig, &unit, 1);
    look_down(rig);
    rig_render(rig);
    assert_selection(select_box(rig, 44.9f, 44.9f, 60, 60), 1);
    assert_int_equal(select_box(rig, 45.1f, 45.1f, 60, 60).count, 0);
    assert_selection(select_box(rig, 60, 0, 49.9f, 90), 1);
    assert_selection(select_box(rig, 41, 42, 41, 42), 1);
    assert_selection(select_box(rig, -1e9f, 1e9f, 1e9f, -1e9f), 1);
}

static void stops_at_the_edge_of_the_picture(Rig *rig) {
    const sand_Mesh box = plain_mesh(rig, shape_box());
    const sand_Object units[] = {piece(box, 1, SAND_KIND_UNIT, 0, (Vec3){-4, 0, 40}, 5),
                                 piece(box, 2, SAND_KIND_UNIT, 0, (Vec3){-6, 0, 60}, 5),
                                 piece(box, 3, SAND_KIND_UNIT, 0, (Vec3){20, 70, 60}, 5)};
    rig_submit(rig, units, 3);
    look_down(rig);
    rig_render(rig);
    assert_selection(select_box(rig, -50, 0, 50, 90), 1);
    assert_int_equal(select_box(rig, -50, 0, -1, 90).count, 0);
}

static void sorts_filters_and_keeps_to_the_capacity(Rig *rig) {
    const sand_Mesh box = plain_mesh(rig, shape_box());
    rig_add(rig, piece(box, 1ull << 40, SAND_KIND_SCENERY, SAND_NO_PLAYER, (Vec3){10, 0, 10}, 2));
    rig_add(rig, piece(box, 4, SAND_KIND_SCENERY, SAND_NO_PLAYER, (Vec3){20, 0, 10}, 2));
    const sand_Object objects[] = {piece(box, 9, SAND_KIND_UNIT, 0, (Vec3){40, 0, 40}, 2),
                                   piece(box, 5, SAND_KIND_BUILDING, 0, (Vec3){40, 20, 40}, 9),
                                   piece(box, 2, SAND_KIND_UNIT, 1, (Vec3){60, 0, 40}, 2)};
    rig_submit(rig, objects, 3);
    look_down(rig);
    rig_render(rig);
    assert_selection(select_all(rig), 2, 4, 5, 9, 1ull << 40);
    sand_SelectionDesc desc = sand_default_selection((Vec2){0, 0}, (Vec2){128, 96});
    assert_selection(select_by(rig, desc), 2, 9);
    desc.filter.players = 1u << 0;
    assert_selection(select_by(rig, desc), 9);

    uint64_t ids[3] = {0, 0, 77};
    uint32_t count = 0;
    desc.filter.kinds = EVERY_KIND;
    assert_ok(sand_select(rig->renderer, &desc, ids, 2, &count));
    assert_true(count == 4 && ids[0] == 4 && ids[1] == 5 && ids[2] == 77);
}

// A unit is selected if one of its vertices is in the box, and is not if the bounds of them all miss it.
static void check_against_vertices(const Rig *rig, Shape shape, sand_SelectionDesc desc, bool selected) {
    Vec3 low = {INFINITY, INFINITY, 0};
    Vec3 high = {-INFINITY, -INFINITY, 0};
    for (uint32_t i = 0; i < shape.vertex_count; i++) {
        const Vec2 pixel = pixel_of(rig, shape.positions[i]);
        low = vec3_min(low, (Vec3){pixel.x, pixel.y, 0});
        high = vec3_max(high, (Vec3){pixel.x, pixel.y, 0});
        assert_true(selected || !float_within(pixel.x, desc.from.x, desc.to.x) ||
                    !float_within(pixel.y, desc.from.y, desc.to.y));
    }
    assert_true(!selected ||
                (high.x >= desc.from.x && low.x <= desc.to.x && high.y >= desc.from.y && low.y <= desc.to.y));
}

static void agrees_with_projected_vertices(Rig *rig) {
    enum { COUNT = 300 };
    Random random = random_seeded(1);
    const Shape shape = shape_box();
    const sand_Mesh box = plain_mesh(rig, shape);
    sand_Object *units = POOL_ARRAY(sand_Object, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        units[i] = piece(box, i, SAND_KIND_UNIT, SAND_NO_PLAYER, random_vec3(&random, -20, 20), 1);
        units[i].rotation = random_rotation(&random);
        units[i].scale = random_vec3(&random, -2, 2);
    }
    rig_submit(rig, units, COUNT);
    rig_render(rig);
    for (int round = 0; round < 20; round++) {
        const Vec3 from = random_vec3(&random, 0, 40);
        const Vec3 to = random_vec3(&random, 56, 96);
        const sand_SelectionDesc desc = sand_default_selection((Vec2){from.x, from.y}, (Vec2){to.x, to.y});
        const Selection selection = select_by(rig, desc);
        uint32_t next = 0;
        for (uint32_t i = 0; i < COUNT; i++) {
            const bool selected = next < selection.count && selection.ids[next] == i;
            check_against_vertices(rig, shape_placed(shape, &units[i]), desc, selected);
            next += selected;
        }
        assert_true(next > 0 && next == selection.count);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(goes_by_the_outline),
        ON_CPU(stops_at_the_edge_of_the_picture),
        ON_BOTH(sorts_filters_and_keeps_to_the_capacity),
        ON_CPU(agrees_with_projected_vertices),
    };
    return RUN_RIG_TESTS(tests);
}
