// What the viewer cannot see is never found, and changes no answer.
#include "questions.h"

enum { SIDE = 128 };

// On the default battlefield, player 0 sees the cells whose x is below `seen`, and has explored those below
// `explored`.
static void submit_with_sight(Rig *rig, double time, const sand_Object *objects, uint32_t count, int seen,
                              int explored) {
    uint32_t *cells = POOL_ARRAY(uint32_t, 2 * SIDE * SIDE);
    const sand_Sight sight = {SIDE, SIDE, cells, &cells[SIDE * SIDE]};
    for (int i = 0; i < SIDE * SIDE; i++) {
        cells[i] = i % SIDE - SIDE / 2 < seen;
        cells[SIDE * SIDE + i] = i % SIDE - SIDE / 2 < explored;
    }
    const sand_Snapshot snapshot = {.time = time, .objects = objects, .object_count = count, .sight = &sight};
    assert_ok(sand_submit(rig->renderer, &snapshot));
    rig->frame.viewer = 0;
}

static sand_Pick pick_over(const Rig *rig, Vec3 position) {
    const Vec2 pixel = pixel_of(rig, position);
    return ask(rig, sand_default_pick(pixel.x, pixel.y));
}

static void a_hidden_unit_does_not_shield_a_visible_one(Rig *rig) {
    const sand_Mesh box = plain_mesh(rig, shape_box());
    const sand_Object units[] = {piece(box, 1, SAND_KIND_UNIT, 1, (Vec3){-3, 1, 0}, 1),
                                 piece(box, 2, SAND_KIND_UNIT, 1, (Vec3){3, 1, 0}, 2)};
    submit_with_sight(rig, 0, units, 2, 0, SIDE);
    rig_look(rig, (Vec3){15, 1, 0}, (Vec3){0, 1, 0});
    rig_render(rig);
    for (uint32_t y = 0; y < rig->height; y++) {
        for (uint32_t x = 0; x < rig->width; x++) {
            assert_int_not_equal(id_by(rig, sand_default_pick((float)x + 0.5f, (float)y + 0.5f)), 2);
        }
    }
    assert_int_equal(id_at(rig, 64, 48), 1);
    assert_selection(select_all(rig), 1);

    rig->frame.viewer = SAND_SPECTATOR;
    rig_render(rig);
    assert_int_equal(id_at(rig, 64, 48), 2);
    assert_selection(select_all(rig), 1, 2);
}

static void a_ghost_is_found_as_it_was_last_seen(Rig *rig) {
    sand_Object building = piece(plain_mesh(rig, shape_box()), 7, SAND_KIND_BUILDING, 1, (Vec3){10, 0, 0}, 2);
    submit_with_sight(rig, 0, &building, 1, SIDE, SIDE);
    building.player = 2;
    submit_with_sight(rig, 1, &building, 1, 0, SIDE);
    submit_with_sight(rig, 2, NULL, 0, 0, SIDE);
    rig_render(rig);
    const sand_Pick pick = pick_over(rig, building.position);
    assert_true(pick.id == 7 && pick.ghost && pick.player == 1);

    const Vec2 pixel = pixel_of(rig, building.position);
    sand_PickDesc desc = sand_default_pick(pixel.x, pixel.y);
    desc.filter.ghosts = false;
    assert_int_equal(id_by(rig, desc), 0);

    submit_with_sight(rig, 3, NULL, 0, SIDE, SIDE);
    rig_render(rig);
    assert_false(pick_over(rig, building.position).found);
}

static void scenery_is_not_found_on_unexplored_ground(Rig *rig) {
    const sand_Mesh box = plain_mesh(rig, shape_box());
    rig_add(rig, piece(box, 1, SAND_KIND_SCENERY, SAND_NO_PLAYER, (Vec3){-10, 0, 0}, 2));
    rig_add(rig, piece(box, 2, SAND_KIND_SCENERY, SAND_NO_PLAYER, (Vec3){10, 0, 0}, 2));
    submit_with_sight(rig, 0, NULL, 0, -SIDE, 0);
    rig_render(rig);
    submit_with_sight(rig, 1, NULL, 0, -SIDE, SIDE);
    assert_int_equal(pick_over(rig, (Vec3){-10, 0, 0}).id, 1);
    assert_false(pick_over(rig, (Vec3){10, 0, 0}).found);
    assert_selection(select_all(rig), 1);
    rig_render(rig);
    assert_selection(select_all(rig), 1, 2);
}

// Units in sight come from one seed, and all that is out of sight from another.
static void play_tick(Rig *rig, sand_Mesh mesh, uint32_t tick, uint32_t secret) {
    Random shared = random_seeded(tick);
    Random hidden = random_seeded(secret + tick);
    sand_Object objects[80];
    const uint32_t count = 40 + random_below(&hidden, 40);
    for (uint32_t i = 0; i < count; i++) {
        const bool seen = i < 40;
        const Vec3 position = seen ? random_in_box(&shared, (Vec3){-15, 0, -15}, (Vec3){-1, 2, 15})
                                   : random_in_box(&hidden, (Vec3){3, 0, -15}, (Vec3){15, 9, 15});
        const sand_Kind kind = seen ? SAND_KIND_UNIT : (sand_Kind)random_below(&hidden, SAND_KIND_EFFECT);
        objects[i] = piece(mesh, seen ? 2 * i + 2 : 2 * (i - 40) + 1, kind, (int32_t)(i % 3), position, 1);
    }
    submit_with_sight(rig, tick, objects, count, 0, SIDE);
    rig->frame.time = tick - 0.5;
    rig_look(rig, (Vec3){30, 20, 0}, (Vec3){0});
    rig->frame.overlay.icons.least_height = (float)rig->height * (tick % 2 ? 1.0f : 10.0f);
    rig_render(rig);
}

static void twins_give_the_same_answers(Rig *rig) {
    Rig *twin = rig_open(rig_backend(rig));
    const sand_Mesh meshes[] = {plain_mesh(rig, shape_box()), plain_mesh(twin, shape_box())};
    for (uint32_t tick = 0; tick < 6; tick++) {
        play_tick(rig, meshes[0], tick, 100);
        play_tick(twin, meshes[1], tick, 200);
        for (uint32_t y = 0; y < rig->height; y += 2) {
            for (uint32_t x = 0; x < rig->width; x += 2) {
                const sand_PickDesc desc = sand_default_pick((float)x, (float)y);
                assert_picks_equal(ask(rig, desc), ask(twin, desc));
            }
        }
        const Selection selection = select_all(rig);
        assert_true(selection.count > 20);
        assert_int_equal(select_all(twin).count, selection.count);
        assert_memory_equal(select_all(twin).ids, selection.ids, selection.count * sizeof *selection.ids);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_hidden_unit_does_not_shield_a_visible_one),
        ON_CPU(a_ghost_is_found_as_it_was_last_seen),
        ON_CPU(scenery_is_not_found_on_unexplored_ground),
        ON_BOTH(twins_give_the_same_answers),
    };
    return RUN_RIG_TESTS(tests);
}
