// A posed mesh must look like a still one that was built in that pose, shadow and all.
#include "animation/kit.h"

static void clips_controls_and_fades_give_the_pose(Rig *rig) {
    static const struct {
        sand_Animation animation;
        Posture posture;
    } cases[] = {
        {{.playing = {SAND_NO_CLIP, 7, true}}, {.degrees = 0}},
        {{.playing = {SWING, 0.5f, true}}, {.degrees = 45}},
        {{.playing = {SWING, 5.5f, true}}, {.degrees = 135}},
        {{.playing = {SWING, -1.5f, true}}, {.degrees = 45}},
        {{.playing = {SWING, 5.5f, false}}, {.degrees = 180}},
        {{.playing = {THRUST, 0.15f, true}}, {.thrust = 1.5f}},
        {{.playing = {SWELL, 0.75f, true}}, {.swell = 0.75f}},
        {{.playing = {SWING, 1, true}, .controls = {[AIM] = -400, [LIFT] = 0.5f}}, {.degrees = 50, .lift = 1}},
        {{{SWING, 1, true}, {THRUST, 0.5f, true}, .fade = 0.2f}, {.degrees = 72, .thrust = 1}},
        {{{SAND_NO_CLIP, 0, true}, {SWELL, 1, false}, .fade = 0.6f}, {.swell = 0.6f}},
    };
    set_scene(rig);
    Random random = random_seeded(3);
    for (sand_AlphaMode mode = SAND_ALPHA_OPAQUE; mode <= SAND_ALPHA_BLEND; mode++) {
        sand_MaterialDesc desc = sand_default_material();
        desc.alpha_mode = mode;
        desc.base_color = (Vec4){0.8f, 0.2f, 0.1f, mode == SAND_ALPHA_BLEND ? 0.9f : 1.0f};
        desc.maps[SAND_MAP_NORMAL].texture = rig_texture(rig, texture_bumps(&random, 4));
        const sand_Material material = rig_material(rig, desc);
        sand_Object object = spearman(rig, material);
        for (size_t i = 0; i < SDL_arraysize(cases); i += mode == SAND_ALPHA_OPAQUE ? 1 : 4) {
            name_case("mode %d, case %zu", mode, i);
            object.animation = cases[i].animation;
            assert_same_pose(draw_object(rig, object), draw_object(rig, statue(rig, cases[i].posture, material)));
        }
    }
}

// A flat sheet whose far side follows a joint upwards, and whose middle a morph raises.
static sand_Object bendy_sheet(Rig *rig, Shape sheet, sand_LodMode lod_mode) {
    static const float times[] = {0};
    static const float raised[] = {1, 1, 1};
    sand_Influence *influences = POOL_ARRAY(sand_Influence, sheet.vertex_count);
    Vec3 *offsets = POOL_ARRAY(Vec3, sheet.vertex_count);
    for (uint32_t i = 0; i < sheet.vertex_count; i++) {
        const float x = sheet.positions[i].x;
        influences[i] = (sand_Influence){{9, 0, 1, 9}, {0, 2 - 2 * x * x, 2 * x * x, 0}};
        offsets[i].y = 1 - fabsf(sheet.positions[i].z);
    }
    const sand_Joint joints[] = {sand_default_joint(), sand_default_joint()};
    const sand_Track tracks[] = {{1, SAND_PROPERTY_POSITION, SAND_KEYS_STEP, 1, times, raised},
                                 {0, SAND_PROPERTY_WEIGHT, SAND_KEYS_STEP, 1, times, raised}};
    const sand_MorphTarget target = {0, offsets, NULL};
    sand_MeshPart part =
        shape_part(sheet, rig_material(rig, unlit_material((Vec4){1, 0, 0, 1}, SAND_ALPHA_OPAQUE)));
    part.influences = influences;
    part.targets = &target;
    part.target_count = 1;
    const sand_MeshDesc desc = {.parts = &part,
                                .part_count = 1,
                                .lod_mode = lod_mode,
                                .skeleton = {joints, 2, 1, NULL, &(sand_ClipDesc){NULL, tracks, 2}, 1, NULL, 0}};
    return playing(object_at(rig_mesh(rig, desc), (Vec3){0}, (Vec3){2, 2, 2}), 0, 0);
}

static void weights_blend_and_generated_levels_keep_what_bends(Rig *rig) {
    set_scene(rig);
    const Shape bent = shape_grid(24, 24);
    for (uint32_t i = 0; i < bent.vertex_count; i++) {
        const Vec3 flat = bent.positions[i];
        bent.positions[i] =
            vec3_add_scaled((Vec3){flat.x, 1 - fabsf(flat.z), flat.z}, (Vec3){1, 1, 1}, flat.x * flat.x);
    }
    const sand_Mesh still = rig_shape(rig, bent, unlit_material((Vec4){1, 0, 0, 1}, SAND_ALPHA_OPAQUE));
    const Image expected = draw_object(rig, object_at(still, (Vec3){0}, (Vec3){2, 2, 2}));
    assert_images_close(draw_object(rig, bendy_sheet(rig, shape_grid(24, 24), SAND_LOD_NONE)), expected, 12, 30);
    assert_images_close(draw_object(rig, bendy_sheet(rig, shape_grid(24, 24), SAND_LOD_GENERATE)), expected, 40,
                        150);
    assert_int_equal(sand_stats(rig->renderer).level_objects[0], 2); // The scene's own.
}

static void a_spear_alone_in_view_is_drawn_and_picked(Rig *rig) {
    sand_Object object = spearman(rig, (sand_Material){0});
    object.id = 14;
    rig_look(rig, (Vec3){0, 5, 12.001f}, (Vec3){0, 0, 12});
    const Image empty = draw_object(rig, object);
    const sand_PickDesc desc = sand_default_pick(64, 48);
    sand_Pick pick;
    assert_ok(sand_pick(rig->renderer, &desc, &pick));
    assert_false(pick.found);
    assert_int_equal(sand_stats(rig->renderer).objects, 0);

    assert_images_differ(draw_object(rig, playing(object, THRUST, 0.99f)), empty);
    rig_submit(rig, NULL, 0);
    assert_ok(sand_pick(rig->renderer, &desc, &pick));
    assert_int_equal(pick.id, 14);
    assert_float_equal(pick.position.y, 1.35f, 1e-3f);
    const sand_SelectionDesc box = sand_default_selection((Vec2){50, 40}, (Vec2){70, 50});
    uint32_t count = 0;
    assert_ok(sand_select(rig->renderer, &box, NULL, 0, &count));
    assert_int_equal(count, 1);
}

static void assert_near(Vec3 actual, Vec3 expected) {
    assert_true(vec3_length(vec3_sub(actual, expected)) < 1e-3f);
}

static void attachments_follow_clips_controls_and_the_object(Rig *rig) {
    sand_Object object = playing(spearman(rig, (sand_Material){0}), SWING, 0.5f);
    object.animation.controls[AIM] = 45;
    object.animation.controls[LIFT] = 9;
    object.position = (Vec3){100, 0, 50};
    object.scale = (Vec3){2, 2, 2};
    int32_t tip = 0;
    assert_ok(sand_find_joint(rig->renderer, object.mesh, "tip", &tip));
    for (int degrees = 0; degrees < 360; degrees += 30) {
        object.rotation = sand_yaw((float)degrees - 90);
        const Vec3 forward = {sinf(radians((float)degrees)), 0, cosf(radians((float)degrees))};
        sand_Attachment muzzle;
        assert_ok(sand_attachment(rig->renderer, &object, tip, &muzzle));
        assert_near(muzzle.position, vec3_add_scaled((Vec3){100, 6.4f, 50}, forward, 2 * SPEAR_LENGTH));
        assert_near(muzzle.axes[2], vec3_scale(forward, 2));
        const Affine turn = affine_compose((Vec3){0}, muzzle.rotation, (Vec3){1, 1, 1});
        assert_near(affine_apply(&turn, (Vec3){0, 1, 1}), vec3_add(forward, (Vec3){0, 1, 0}));
    }
}

// The spline overshoots both its keys, and the bounds must hold that too.
static void cubic_slopes_count(Rig *rig) {
    static const float times[] = {1, 3};
    static const float values[] = {0, 0, 0, 0, 1.2f, 0, 0, 0, 24, 0, 0, -16, 0, 1.2f, 0, 0, 0, 0};
    Spearman *man = describe_spearman((sand_Material){0});
    man->tracks[THRUST] = (sand_Track){ARM, SAND_PROPERTY_POSITION, SAND_KEYS_CUBIC, 2, times, values};
    const sand_Object object = playing(object_at(rig_mesh(rig, man->desc), (Vec3){0}, (Vec3){1, 1, 1}), THRUST, 2);
    rig_look(rig, (Vec3){0, 5, 12.001f}, (Vec3){0, 0, 12});
    assert_same_pose(draw_object(rig, object),
                     draw_object(rig, statue(rig, (Posture){.thrust = 10}, (sand_Material){0})));
    assert_int_equal(sand_stats(rig->renderer).objects, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(clips_controls_and_fades_give_the_pose),
        ON_BOTH(weights_blend_and_generated_levels_keep_what_bends),
        ON_BOTH(a_spear_alone_in_view_is_drawn_and_picked),
        ON_CPU(attachments_follow_clips_controls_and_the_object),
        ON_CPU(cubic_slopes_count),
    };
    return RUN_RIG_TESTS(tests);
}
