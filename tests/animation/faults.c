// Bad skeletons and animations get errors that name the cause.
#include "animation/kit.h"
#include "support/ledger.h"

#define assert_refused(change, status, words)                                                                      \
    do {                                                                                                           \
        Spearman *man = describe_spearman((sand_Material){0});                                                     \
        sand_Mesh mesh;                                                                                            \
        (void)(change);                                                                                            \
        assert_fails(sand_create_mesh(rig->renderer, &man->desc, &mesh), status, words);                           \
    } while (0)
#define assert_invalid(change, words) assert_refused(change, SAND_ERROR_INVALID_ARGUMENT, words)

static sand_Influence *all_influences(sand_Influence influence) {
    sand_Influence *influences = POOL_ARRAY(sand_Influence, shape_box().vertex_count);
    for (uint32_t i = 0; i < shape_box().vertex_count; i++) {
        influences[i] = influence;
    }
    return influences;
}

static void bad_joints_and_parts_are_refused(Rig *rig) {
    assert_invalid(man->joints[ARM].parent = ARM, "joint 1: its parent, 1, is not an earlier joint");
    assert_invalid(man->joints[TIP].scale.y = NAN, "joint 2: its position or scale");
    assert_invalid(man->joints[TIP].rotation.w = 0, "joint 2: its rotation");
    assert_invalid(man->joints[ARM].scale.x = man->joints[BODY].scale.x = 1e8f, "its joints can take it beyond");
    assert_invalid(man->desc.skeleton.joints = NULL, "joints is null");
    assert_invalid(man->controls[LIFT].joint = "leg", "control 1: there is no joint \"leg\"");
    assert_invalid(man->controls[AIM].axis.y = 0, "control 0: its axis");
    assert_invalid(man->parts[1].joint = 3, "part 1: there is no joint 3");
    assert_invalid(man->parts[1].influences = all_influences((sand_Influence){{0, 7}, {1, 1}}), "no joint 7");
    assert_invalid(man->parts[1].influences = all_influences((sand_Influence){{0}, {0}}), "weights are all 0");
    assert_invalid(man->parts[1].influences = all_influences((sand_Influence){{0}, {2, -1}}), "below 0");
    assert_invalid(man->target.morph = 1, "part 0: target 0: there is no morph 1");
    assert_refused(man->desc.skeleton.joint_count = 513, SAND_ERROR_LIMIT, "513 joints");
    assert_refused(man->desc.skeleton.morph_count = 65, SAND_ERROR_LIMIT, "65 morphs");
}

static void bad_clips_are_refused(Rig *rig) {
    static const float falling[] = {1, 0.5f};
    static const float broken[] = {0, INFINITY};
    assert_invalid(man->tracks[THRUST].times = falling, "clip 1: track 0: key 1: its time, 0.5,");
    assert_invalid(man->tracks[SWELL].values = broken, "clip 2: track 0: key 1: a value is not finite");
    assert_invalid(man->tracks[SWING].target = 3, "there is no joint 3");
    assert_invalid(man->tracks[SWELL].target = 1, "there is no morph 1");
    assert_invalid(man->tracks[SWING].key_count = 0, "it has no keys");
    assert_invalid(man->clips[SWING].tracks = NULL, "clip 0: tracks is null");
    assert_refused(man->tracks[SWING].key_count = 1u << 30, SAND_ERROR_LIMIT, "times and values");
    assert_refused(man->desc.skeleton.clip_count = 256, SAND_ERROR_LIMIT, "256 clips");
}

static void bad_animations_and_names_are_refused(Rig *rig) {
    const sand_Object man = spearman(rig, (sand_Material){0});
    const sand_Object still = statue(rig, (Posture){0}, (sand_Material){0});
    const sand_Object objects[] = {playing(man, 3, 0), playing(man, -2, 0), playing(still, 0, 0),
                                   playing(man, 0, NAN)};
    for (size_t i = 0; i < SDL_arraysize(objects); i++) {
        assert_fails(submit_objects(rig->renderer, &objects[i], 1), SAND_ERROR_INVALID_ARGUMENT, "its animation");
    }
    int32_t found = 0;
    sand_ClipInfo clip;
    sand_JointInfo joint;
    sand_Attachment attachment;
    assert_fails(sand_find_clip(rig->renderer, man.mesh, "wing", &found), SAND_ERROR_INVALID_ARGUMENT, "\"wing\"");
    assert_fails(sand_find_clip(rig->renderer, man.mesh, "", &found), SAND_ERROR_INVALID_ARGUMENT, "no clip");
    assert_fails(sand_find_joint(rig->renderer, still.mesh, "arm", &found), SAND_ERROR_INVALID_ARGUMENT,
                 "no joint");
    assert_fails(sand_find_clip(rig->renderer, (sand_Mesh){0}, "a", &found), SAND_ERROR_STALE_HANDLE, "null");
    assert_fails(sand_clip_info(rig->renderer, man.mesh, 3, &clip), SAND_ERROR_INVALID_ARGUMENT, "no clip 3");
    assert_fails(sand_attachment(rig->renderer, &man, 3, &attachment), SAND_ERROR_INVALID_ARGUMENT, "no joint 3");

    assert_ok(sand_find_clip(rig->renderer, man.mesh, "swing", &found));
    assert_ok(sand_clip_info(rig->renderer, man.mesh, found, &clip));
    assert_string_equal(clip.name, "Rig|swing");
    assert_float_equal(clip.duration, 2, 0);
    assert_ok(sand_joint_info(rig->renderer, man.mesh, TIP, &joint));
    assert_string_equal(joint.name, "tip");
    assert_int_equal(joint.parent, ARM);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    const Spearman *man = describe_spearman((sand_Material){0});
    sand_Status status = SAND_ERROR_OUT_OF_MEMORY;
    for (uint64_t granted = 0; status != SAND_OK; granted++) {
        Ledger ledger = {.refused_call = UINT64_MAX};
        sand_RendererDesc desc = rig_renderer_desc(SAND_BACKEND_CPU);
        desc.allocator = ledger_allocator(&ledger);
        sand_Renderer *renderer = NULL;
        assert_ok(sand_create_renderer(&desc, &renderer));
        assert_ok(sand_set_lights(renderer, NULL, 0));
        ledger.refused_call = ledger.calls + granted;
        sand_Object object = playing(sand_default_object(), SWING, 1);
        const sand_Frame frame = sand_default_frame();
        const Image image = image_create(32, 32);
        status = sand_create_mesh(renderer, &man->desc, &object.mesh);
        status = status == SAND_OK ? submit_objects(renderer, &object, 1) : status;
        status = status == SAND_OK ? sand_render_pixels(renderer, &frame, &image) : status;
        assert_int_equal(status, ledger.refusals == 0 ? SAND_OK : SAND_ERROR_OUT_OF_MEMORY);
        sand_destroy_renderer(renderer);
        assert_int_equal(ledger.bytes, 0);
    }
    pool_empty();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(bad_joints_and_parts_are_refused),
        ON_CPU(bad_clips_are_refused),
        ON_CPU(bad_animations_and_names_are_refused),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return RUN_RIG_TESTS(tests);
}
