#include "questions.h"

sand_PickDesc exact_pick(const Rig *rig, float x, float y) {
    sand_PickDesc desc = sand_default_pick(x, y);
    desc.view = rig->frame.view;
    desc.tolerance = 0;
    return desc;
}

sand_Pick ask(const Rig *rig, sand_PickDesc desc) {
    sand_Pick pick;
    assert_ok(sand_pick(rig->renderer, &desc, &pick));
    return pick;
}

uint64_t id_by(const Rig *rig, sand_PickDesc desc) {
    const sand_Pick pick = ask(rig, desc);
    assert_true(pick.found == (pick.id != 0));
    return pick.id;
}

uint64_t id_at(const Rig *rig, float x, float y) {
    return id_by(rig, exact_pick(rig, x, y));
}

Vec2 pixel_of(const Rig *rig, Vec3 position) {
    sand_ScreenPoint point;
    assert_ok(sand_project(rig->renderer, rig->frame.view, position, &point));
    return point.pixel;
}

Selection select_by(const Rig *rig, sand_SelectionDesc desc) {
    Selection selection;
    assert_ok(sand_select(rig->renderer, &desc, NULL, 0, &selection.count));
    selection.ids = POOL_ARRAY(uint64_t, selection.count + 1);
    assert_ok(sand_select(rig->renderer, &desc, selection.ids, selection.count, &selection.count));
    return selection;
}

Selection select_all(const Rig *rig) {
    sand_SelectionDesc desc = sand_default_selection((Vec2){0, 0}, (Vec2){(float)rig->width, (float)rig->height});
    desc.view = rig->frame.view;
    desc.filter.kinds = EVERY_KIND;
    return select_by(rig, desc);
}

void assert_picks_equal(sand_Pick a, sand_Pick b) {
    assert_int_equal(a.id, b.id);
    assert_true(a.found == b.found && a.kind == b.kind && a.player == b.player && a.ghost == b.ghost);
    assert_true(a.retained == b.retained && a.by_icon == b.by_icon && a.found_ground == b.found_ground);
    assert_memory_equal(&a.position, &b.position, sizeof a.position);
    assert_memory_equal(&a.distance, &b.distance, sizeof a.distance);
    assert_memory_equal(&a.ground, &b.ground, sizeof a.ground);
}

sand_Mesh plain_mesh(Rig *rig, Shape shape) {
    return rig_shape(rig, shape, unlit_material((Vec4){1, 1, 1, 1}, SAND_ALPHA_OPAQUE));
}

sand_Object piece(sand_Mesh mesh, uint64_t id, sand_Kind kind, int32_t player, Vec3 position, float size) {
    sand_Object object = object_at(mesh, position, (Vec3){size, size, size});
    object.id = id;
    object.kind = kind;
    object.player = player;
    return object;
}

void look_down(Rig *rig) {
    rig_look_down_at_pixels(rig);
    rig->frame.overlay.icons.enabled = false;
}
