// Scenes in which occlusion culling is known to go wrong. The camera looks along -Z at a wall through the origin.
#include "occluders/kit.h"
#include "support/ledger.h"

enum { GROUND, WALL, BALL, OTHER_WALL, OBJECTS };

typedef struct Yard {
    sand_Object objects[OBJECTS];
    uint32_t count;
} Yard;

static Yard make_yard(Rig *rig, sand_Projection projection) {
    const sand_Mesh box = rig_shape(rig, shape_box(), paint((Vec3){0.6f, 0.6f, 0.6f}));
    const sand_Mesh ball = rig_shape(rig, shape_sphere(32, 24), paint((Vec3){1, 0.1f, 0.1f}));
    Yard yard = {
        {object_at(rig_shape(rig, shape_grid(2, 2), paint((Vec3){0.3f, 0.6f, 0.3f})), (Vec3){0}, (Vec3){40, 1, 40}),
         object_at(box, (Vec3){0, 3, 0}, (Vec3){8, 5, 0.1f}), object_at(ball, (Vec3){0, 2, -8}, (Vec3){1, 1, 1})},
        BALL + 1};
    for (uint32_t i = 0; i < yard.count; i++) {
        yard.objects[i].id = i;
        yard.objects[i].kind = i == BALL ? SAND_KIND_UNIT : SAND_KIND_BUILDING;
    }
    rig_look(rig, (Vec3){0, 4, 24}, (Vec3){0, 2, 0});
    rig->frame.camera.projection = projection;
    rig->frame.camera.height = 18;
    return yard;
}

static sand_Stats compare(Rig *rig, const Yard *yard) {
    rig_submit(rig, yard->objects, yard->count);
    return assert_culling_changes_nothing(rig, rig_default_quality());
}

// Keeps a comparison from passing only because the ball makes no difference.
static void assert_ball_matters(Rig *rig, Yard yard) {
    const Image with = rig_render(rig);
    yard.objects[BALL].casts_shadow = false;
    yard.objects[BALL].position.x += 1000;
    rig_submit(rig, yard.objects, yard.count);
    assert_images_differ(rig_render(rig), with);
}

static void set_sun(Rig *rig, Vec3 direction) {
    sand_Light sun = sand_default_sun();
    sun.direction = direction;
    rig_set_lights(rig, &sun, 1);
}

static void a_shadow_is_culled_only_if_it_is_hidden_too(Rig *rig) {
    sand_Quality quality = rig_default_quality();
    for (uint32_t i = 0; i < 2 * (SAND_SHADOWS_STENCIL + 1); i++) {
        name_case("mode %u, projection %u", i / 2, i % 2);
        quality.shadows = i / 2;
        Yard yard = make_yard(rig, i % 2);
        yard.objects[GROUND].kind = SAND_KIND_GROUND;
        yard.objects[WALL].receives_shadow = false; // Its footing would count as the lowest ground.
        yard.objects[BALL].position.z = -20;
        rig_submit(rig, yard.objects, yard.count);
        set_sun(rig, (Vec3){0.1f, -1, -0.1f});
        sand_Stats stats = assert_culling_changes_nothing(rig, quality);
        assert_int_equal(stats.hidden_objects, 1);
        assert_true(stats.hidden_shadows > 0);

        yard.objects[BALL].position.z = -8;
        rig_submit(rig, yard.objects, yard.count);
        set_sun(rig, (Vec3){1, -0.18f, 0});
        stats = assert_culling_changes_nothing(rig, quality);
        assert_int_equal(stats.hidden_objects, 1);
        assert_int_equal(stats.hidden_shadows, 0);
        assert_ball_matters(rig, yard);
    }
}

static void a_unit_shows_through_a_slit_of_one_pixel(Rig *rig) {
    for (sand_Projection projection = SAND_PERSPECTIVE; projection <= SAND_ORTHOGRAPHIC; projection++) {
        Yard yard = make_yard(rig, projection);
        const float pixel = 18.0f / (float)rig->height;
        yard.count = OBJECTS;
        yard.objects[OTHER_WALL] = yard.objects[WALL];
        yard.objects[OTHER_WALL].id = OTHER_WALL;
        yard.objects[BALL].casts_shadow = false;
        for (int step = 0; step < 3; step++) {
            yard.objects[WALL].position.x = (float)step * pixel / 3 - 8;
            yard.objects[OTHER_WALL].position.x = yard.objects[WALL].position.x + 16 + pixel;
            const sand_Stats stats = compare(rig, &yard);
            assert_int_equal(stats.occluders, 2);
            assert_int_equal(stats.hidden_objects, 0);
            assert_ball_matters(rig, yard);
        }
        // Neither hides it alone, but they do once they overlap.
        yard.objects[OTHER_WALL].position.x -= 4 * pixel;
        assert_int_equal(compare(rig, &yard).hidden_objects, 1);
    }
}

static void the_near_plane_may_cut_an_occluder(Rig *rig) {
    for (sand_Projection projection = SAND_PERSPECTIVE; projection <= SAND_ORTHOGRAPHIC; projection++) {
        Yard yard = make_yard(rig, projection);
        yard.objects[BALL].casts_shadow = false;
        yard.objects[WALL].scale.z = 3;
        rig->frame.camera.near_plane = 23;
        assert_int_equal(compare(rig, &yard).hidden_objects, 0);
        assert_ball_matters(rig, yard);
    }
    // One that runs past the camera is still whole where it is seen.
    Yard yard = make_yard(rig, SAND_PERSPECTIVE);
    rig->frame.camera.near_plane = 0.1f;
    yard.objects[WALL].position.x = 3;
    yard.objects[WALL].scale = (Vec3){1, 5, 40};
    yard.objects[BALL].position.x = 8;
    assert_int_equal(compare(rig, &yard).hidden_objects, 1);
}

static void an_open_mesh_hides_nothing_that_shows_through_its_gap(Rig *rig) {
    for (sand_Projection projection = SAND_PERSPECTIVE; projection <= SAND_ORTHOGRAPHIC; projection++) {
        Yard yard = make_yard(rig, projection);
        yard.objects[BALL].casts_shadow = false;
        yard.objects[WALL].mesh = rig_shape(rig, shape_box_without((Vec3){0, 0, -1}), sand_default_material());
        assert_int_equal(compare(rig, &yard).hidden_objects, 1);
        yard.objects[WALL].scale.z *= -1;
        assert_int_equal(compare(rig, &yard).hidden_objects, 0);
        assert_ball_matters(rig, yard);
    }
}

static void only_whole_and_solid_objects_hide_others(Rig *rig) {
    const Yard whole = make_yard(rig, SAND_PERSPECTIVE);
    enum { WAYS = 6 };
    Yard yards[WAYS];
    for (int i = 0; i < WAYS; i++) {
        yards[i] = whole;
        yards[i].objects[WALL].occluder = SAND_OCCLUDER_PREFERRED;
    }
    yards[0].objects[WALL].damage = 0.9f;
    yards[1].objects[WALL].build_progress = 0.5f;
    yards[2].objects[WALL].burn = 0.2f;
    yards[3].objects[WALL].sway = 1;
    yards[4].objects[WALL].stealth = 0.1f;
    yards[5].objects[WALL].occluder = SAND_OCCLUDER_NEVER;
    for (int i = 0; i < WAYS; i++) {
        assert_int_equal(compare(rig, &yards[i]).hidden_objects, 0);
    }
    yards[0].objects[WALL].occluder = SAND_OCCLUDER_NEVER + 1;
    assert_fails(submit_objects(rig->renderer, yards[0].objects, whole.count), SAND_ERROR_INVALID_ARGUMENT,
                 "occluder");
}

static void a_covered_unit_keeps_its_bar_its_silhouette_and_its_pick(Rig *rig) {
    Yard yard = make_yard(rig, SAND_PERSPECTIVE);
    yard.objects[BALL].casts_shadow = false;
    yard.objects[BALL].health = 0.5f;
    assert_int_equal(compare(rig, &yard).hidden_objects, 1);
    sand_PickDesc desc = sand_default_pick(0.5f * (float)rig->width, 0.5f * (float)rig->height - 2);
    desc.filter.kinds = SAND_KIND_BIT(SAND_KIND_UNIT);
    sand_Pick pick;
    assert_ok(sand_pick(rig->renderer, &desc, &pick));
    assert_true(pick.found && pick.id == BALL);
    assert_ball_matters(rig, yard);

    yard.objects[BALL].health = SAND_NO_BAR;
    yard.objects[BALL].player = 0;
    assert_int_equal(compare(rig, &yard).hidden_objects, 0);
    assert_ball_matters(rig, yard);
}

static double total_brightness(Image image) {
    double sum = 0;
    for (uint32_t i = 0; i < image.width * image.height; i++) {
        sum += image.data[4 * (size_t)i + 1];
    }
    return sum;
}

// Overdraw shows what a back end has rasterised.
static void back_ends_drop_the_meshlets_of_a_partly_hidden_object(Rig *rig) {
    Yard yard = make_yard(rig, SAND_PERSPECTIVE);
    yard.objects[BALL] =
        object_at(rig_shape(rig, shape_sphere(24, 20), paint((Vec3){1, 1, 1})), (Vec3){8, 4, -8}, (Vec3){5, 3, 3});
    yard.objects[BALL].id = BALL;
    const sand_Stats stats = compare(rig, &yard);
    assert_int_equal(stats.hidden_objects, 0);
    assert_true(stats.partly_hidden_objects > 0);
    rig->frame.debug.view = SAND_DEBUG_OVERDRAW;
    const double culled = total_brightness(rig_render(rig));
    sand_Quality quality = rig_default_quality();
    quality.cover = SAND_COVER_OFF;
    rig_set_quality(rig, quality);
    assert_true(culled < total_brightness(rig_render(rig)) - 1000);
}

static void auto_culls_only_when_enough_is_hidden(Rig *rig) {
    Yard yard = make_yard(rig, SAND_PERSPECTIVE);
    yard.objects[BALL].casts_shadow = false;
    rig_submit(rig, yard.objects, yard.count);
    rig_render(rig);
    assert_int_equal(sand_stats(rig->renderer).occluders, 0);
    for (int i = 0; i < 20; i++) {
        rig_add(rig, object_at(yard.objects[BALL].mesh, (Vec3){0, 2, -10 - (float)i}, (Vec3){1, 1, 1}));
    }
    rig_render(rig);
    assert_int_equal(sand_stats(rig->renderer).hidden_objects, 21);
    rig_look(rig, (Vec3){0, 40, -30}, (Vec3){0, 0, -10});
    rig_render(rig);
    assert_int_equal(sand_stats(rig->renderer).occluders, 0);
}

static void any_allocation_may_fail_and_a_steady_frame_makes_none(Rig *unused) {
    (void)unused;
    static Ledger ledger;
    ledger = (Ledger){.refused_call = UINT64_MAX};
    sand_RendererDesc desc = rig_renderer_desc(SAND_BACKEND_CPU);
    desc.allocator = ledger_allocator(&ledger);
    Rig *rig = rig_open_new(desc);
    const Yard yard = make_yard(rig, SAND_PERSPECTIVE);
    const Image image = image_create(64, 48);
    sand_Quality quality = rig_default_quality();
    quality.cover = SAND_COVER_ON;
    rig_set_quality(rig, quality);
    rig_submit(rig, yard.objects, yard.count);
    rig->frame.debug = (sand_Debug){SAND_DEBUG_OVERDRAW, true, true, true, true, false};
    // Arrays keep what they have been given, so each try gets one allocation further.
    sand_Status status = SAND_ERROR_OUT_OF_MEMORY;
    for (int tries = 0; status == SAND_ERROR_OUT_OF_MEMORY && tries < 1000; tries++) {
        ledger.refused_call = ledger.calls + 1;
        status = sand_render_pixels(rig->renderer, &rig->frame, &image);
    }
    assert_ok(status);
    assert_true(ledger.refusals > 10);
    ledger.refused_call = UINT64_MAX;
    assert_ok(sand_render_pixels(rig->renderer, &rig->frame, &image));
    const uint64_t calls = ledger.calls;
    assert_ok(sand_render_pixels(rig->renderer, &rig->frame, &image));
    assert_int_equal(ledger.calls, calls);
    assert_int_equal(sand_stats(rig->renderer).hidden_objects, 1);
}

int test_cases(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_shadow_is_culled_only_if_it_is_hidden_too),
        ON_BOTH(a_unit_shows_through_a_slit_of_one_pixel),
        ON_BOTH(the_near_plane_may_cut_an_occluder),
        ON_CPU(an_open_mesh_hides_nothing_that_shows_through_its_gap),
        ON_CPU(only_whole_and_solid_objects_hide_others),
        ON_BOTH(a_covered_unit_keeps_its_bar_its_silhouette_and_its_pick),
        ON_BOTH(back_ends_drop_the_meshlets_of_a_partly_hidden_object),
        ON_CPU(auto_culls_only_when_enough_is_hidden),
        ON_CPU(any_allocation_may_fail_and_a_steady_frame_makes_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
