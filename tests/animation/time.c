// Poses between snapshots, at a distance, and under fog.
#include "animation/kit.h"

static void submit_at(Rig *rig, double time, sand_Object object, const sand_Sight *sight) {
    const sand_Snapshot snapshot = {.time = time, .objects = &object, .object_count = 1, .sight = sight};
    assert_ok(sand_submit(rig->renderer, &snapshot));
}

static void frames_move_between_snapshots(Rig *rig) {
    static const struct {
        sand_Animation from, to;
        Posture halfway;
    } cases[] = {
        {{.playing = {SWING, 0.2f, true}}, {.playing = {SWING, 1.8f, true}}, {.degrees = 90}},
        {{.playing = {SWING, 1.9f, true}}, {.playing = {SWING, 0.5f, true}}, {.degrees = 18}}, // Wrapped.
        {{.playing = {SWING, 1, true}}, {.playing = {SWING, 0.6f, true}}, {.degrees = 72}},    // Backwards.
        {{.playing = {SWING, 1.5f, false}}, {.playing = {SWING, 0, false}}, {.degrees = 135}}, // Started again.
        {{.playing = {SWING, 1, true}}, {.playing = {THRUST, 0.5f, true}}, {.degrees = 90}},   // A cut.
        {{.controls = {350, 0}}, {.controls = {70, 1}}, {.degrees = 30, .lift = 1}},
        {{.playing = {SWING, 0.8f, true}},
         {{THRUST, 0.5f, true}, {SWING, 1.2f, true}, .fade = 0.6f},
         {.degrees = 72, .thrust = 1}},
        {{{THRUST, 0.1f, true}, {SWING, 1, true}, .fade = 0.4f},
         {.playing = {THRUST, 0.15f, true}, .leaving.clip = SAND_NO_CLIP},
         {.degrees = 18, .thrust = 1}},
    };
    set_scene(rig);
    sand_Object object = spearman(rig, (sand_Material){0});
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        name_case("case %zu", i);
        const Image expected = draw_object(rig, statue(rig, cases[i].halfway, (sand_Material){0}));
        object.animation = cases[i].from;
        submit_at(rig, 1, object, NULL);
        object.animation = cases[i].to;
        submit_at(rig, 2, object, NULL);
        rig->frame.time = 1.5;
        assert_same_pose(rig_render(rig), expected);
    }
}

// Without perspective, so that the object's bounding sphere is `pixels` across.
static void zoom(Rig *rig, sand_Mesh mesh, float pixels) {
    sand_MeshInfo info;
    assert_ok(sand_mesh_info(rig->renderer, mesh, &info));
    const float diameter = 2 * vec3_length(box_half_size(info.bounds));
    rig->frame.camera.projection = SAND_ORTHOGRAPHIC;
    rig->frame.camera.height = diameter * (float)rig->height / pixels;
}

static uint32_t poses_in_a_second(Rig *rig, sand_Object object) {
    enum { COUNT = 120 };
    sand_Object *objects = POOL_ARRAY(sand_Object, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        objects[i] = playing(object, SWING, (float)i / COUNT);
        objects[i].id = i;
    }
    rig_submit(rig, objects, COUNT);
    rig_render(rig);
    return sand_stats(rig->renderer).poses;
}

static void smaller_objects_step_more_slowly(Rig *rig) {
    static const struct {
        float pixels;
        uint32_t poses;
    } sizes[] = {{200, 120}, {60, 30}, {16, 15}, {4, 1}, {200, 120}};
    const sand_Object object = spearman(rig, (sand_Material){0});
    for (size_t i = 0; i < SDL_arraysize(sizes); i++) {
        zoom(rig, object.mesh, sizes[i].pixels);
        assert_int_equal(poses_in_a_second(rig, object), sizes[i].poses);
    }
}

static void a_wobbling_zoom_switches_pace_at_most_once(Rig *rig) {
    const sand_Object object = spearman(rig, (sand_Material){0});
    rig_set_lights(rig, NULL, 0);
    rig->width = rig->height = 16;
    uint32_t before = 120;
    uint32_t all_switches = 0;
    for (int step = 0; step < 190; step++) {
        uint32_t switches = 0;
        for (int frame = 0; frame < 4; frame++) {
            zoom(rig, object.mesh, 200 * powf(0.98f, (float)step) * (frame % 2 ? 1.01f : 0.99f));
            const uint32_t poses = poses_in_a_second(rig, object);
            switches += poses != before;
            before = poses;
        }
        assert_uint_in_range(switches, 0, 1);
        all_switches += switches;
    }
    assert_int_equal(all_switches, 3);
}

// Whatever its level and pace, an object shows its own time, to within a step.
static void changes_of_level_and_pace_keep_the_phase(Rig *rig) {
    Spearman *man = describe_spearman((sand_Material){0});
    const sand_MeshLevel coarse = {man->parts, 2, 0.4f};
    man->desc.levels = &coarse;
    man->desc.level_count = 1;
    man->desc.lod_mode = SAND_LOD_BY_SCREEN_SIZE;
    const sand_Object object =
        playing(object_at(rig_mesh(rig, man->desc), (Vec3){0}, (Vec3){1, 1, 1}), SWING, 1.05f);
    const float sizes[][3] = {{200, 1.05f, 0}, {60, 31.0f / 30, 0}, {20, 1, 1}, {60, 31.0f / 30, 0}, {5, 0, 1}};
    rig_set_lights(rig, NULL, 0);
    for (size_t i = 0; i < SDL_arraysize(sizes); i++) {
        zoom(rig, object.mesh, sizes[i][0]);
        const Image actual = draw_object(rig, object);
        assert_int_equal(sand_stats(rig->renderer).level_objects[1], (uint32_t)sizes[i][2]);
        const sand_Object still = statue(rig, (Posture){.degrees = 90 * sizes[i][1]}, (sand_Material){0});
        assert_images_close(actual, draw_object(rig, still), 4, 1);
    }
    zoom(rig, object.mesh, 6);
    sand_Object fallen = playing(object, SWING, 1.9f);
    fallen.animation.playing.loops = false;
    assert_images_close(draw_object(rig, fallen),
                        draw_object(rig, statue(rig, (Posture){.degrees = 180}, (sand_Material){0})), 4, 0);
}

// Player 0 sees all, or nothing.
static sand_Sight sight_of_all(bool visible) {
    enum { CELLS = 128 * 128 };
    uint32_t *cells = POOL_ARRAY(uint32_t, 2 * CELLS);
    memset(cells + CELLS, 0xff, CELLS * sizeof *cells);
    return (sand_Sight){128, 128, visible ? cells + CELLS : cells, cells + CELLS};
}

static Image after_leaving_sight(Rig *rig, sand_Kind kind, sand_Animation hidden, double time) {
    rig_reset(rig);
    set_scene(rig);
    sand_Object object = playing(spearman(rig, (sand_Material){0}), SWING, 0.5f);
    object.kind = kind;
    object.player = 1;
    object.animation.controls[LIFT] = 0.3f;
    const sand_Sight sights[] = {sight_of_all(true), sight_of_all(false)};
    submit_at(rig, 1, object, &sights[0]);
    object.animation = hidden;
    submit_at(rig, 2, object, &sights[1]);
    rig->frame.viewer = 0;
    rig->frame.time = time;
    return rig_render(rig);
}

static void what_moves_in_the_fog_does_not_show(Rig *rig) {
    const sand_Animation calm = {.playing = {SWING, 0.5f, true}, .controls = {[LIFT] = 0.3f}};
    const sand_Animation wild = {{THRUST, 0.9f, true}, {SWING, 1.5f, true}, 0.5f, {120, 1}};
    for (sand_Kind kind = SAND_KIND_UNIT; kind <= SAND_KIND_BUILDING; kind++) {
        for (int late = 0; late < 2; late++) {
            const Image twin = after_leaving_sight(rig, kind, calm, late ? SAND_LATEST : 1.5);
            assert_images_equal(after_leaving_sight(rig, kind, wild, late ? SAND_LATEST : 1.5), twin);
            assert_int_equal(sand_stats(rig->renderer).poses, !late || kind == SAND_KIND_BUILDING);
        }
    }
    const Image ghost = rig_render(rig);
    sand_Memories memories;
    assert_ok(sand_save_memories(rig->renderer, &memories));
    assert_int_equal(memories.ghosts[0].object.animation.playing.clip, SWING);
    assert_float_equal(memories.ghosts[0].object.animation.controls[LIFT], 0.3f, 1e-4f);
    assert_ok(sand_restore_memories(rig->renderer, &memories));
    assert_images_equal(rig_render(rig), ghost);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(frames_move_between_snapshots),
        ON_CPU(smaller_objects_step_more_slowly),
        ON_CPU(a_wobbling_zoom_switches_pace_at_most_once),
        ON_BOTH(changes_of_level_and_pace_keep_the_phase),
        ON_BOTH(what_moves_in_the_fog_does_not_show),
    };
    return RUN_RIG_TESTS(tests);
}
