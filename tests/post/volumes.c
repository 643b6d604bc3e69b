// Grading and the vignette against their formulas, and how volumes blend.
#include "post/scenes.h"
#include "post/suites.h"

static const Vec3 FIELD = {0.5f, 0.25f, 0.125f};

static double graded(double x, float lift, float gamma, float gain) {
    return pow(fmax(x * gain + lift, 0), 1.0 / gamma);
}

static Triple paint_field(const Rig *rig, const void *context, double x, double y) {
    const sand_PostVolume *volume = context;
    const sand_Grading *g = &volume->grading;
    const sand_Vignette *v = &volume->vignette;
    const Triple lit = scaled(precise(FIELD), rig->frame.exposure * volume->exposure.scale);
    const Triple color = {graded(lit.x, g->lift.x, g->gamma.x, g->gain.x),
                          graded(lit.y, g->lift.y, g->gamma.y, g->gain.y),
                          graded(lit.z, g->lift.z, g->gamma.z, g->gain.z)};
    const double t =
        saturated((hypot(x / rig->width - 0.5, y / rig->height - 0.5) - v->radius) / v->smoothness + 1);
    return scaled(blend(grey(dot(color, (Triple){0.2126, 0.7152, 0.0722})), color, g->saturation),
                  1 - v->intensity * t * t * (3 - 2 * t));
}

static sand_PostVolume all_enabled(void) {
    sand_PostVolume volume = bloom_volume(0);
    volume.exposure.enabled = volume.grading.enabled = volume.vignette.enabled = true;
    return volume;
}

// Light goes above 1 in the grading, and the vignette brings it back.
static void exposure_grading_and_vignette_follow_their_formulas(Rig *rig) {
    Random random = random_seeded(7);
    show_flat(rig, FIELD);
    for (int i = 0; i < 8; i++) {
        sand_PostVolume volume = all_enabled();
        rig->frame.exposure = random_float(&random, 0.5f, 2);
        volume.exposure.scale = random_float(&random, 0.5f, 2);
        volume.grading.lift = (Vec3){random_float(&random, -0.1f, 0.1f), 0.05f, i == 0 ? -1.0f : 0.0f};
        volume.grading.gamma = i % 2 == 0 ? (Vec3){0.6f, 1, random_float(&random, 1, 2)} : volume.grading.gamma;
        volume.grading.gain = (Vec3){random_float(&random, 0.5f, 2), 0.8f, 1.2f};
        volume.grading.saturation = random_float(&random, 0, 1.1f);
        volume.vignette =
            (sand_Vignette){true, random_float(&random, 0, 0.9f), random_float(&random, 0.3f, 1), 0.4f};
        set_volume(rig, volume);
        name_case("%d", i);
        assert_paints(rig, paint_field, &volume, 1);
    }
}

static sand_PostVolume strong_volume(bool enabled) {
    sand_PostVolume volume = sand_default_post_volume();
    volume.bloom = (sand_Bloom){enabled, 0.1f, 1, 1, 16};
    volume.grading = (sand_Grading){enabled, {0.1f, 0, 0}, {2, 1, 1}, {1, 2, 1}, 0.5f};
    volume.vignette = (sand_Vignette){enabled, 1, 0.6f, 0.5f};
    volume.exposure = (sand_Exposure){enabled, 3};
    return volume;
}

static void volumes_that_do_nothing_change_no_byte(Rig *rig) {
    show_balls(rig);
    const Image plain = rig_render(rig);
    sand_PostVolume volumes[] = {strong_volume(false), all_enabled(), strong_volume(true)};
    volumes[2].shape = SAND_VOLUME_SPHERE;
    volumes[2].position.x = 1000;
    for (uint32_t count = 1; count <= 3; count++) {
        assert_ok(sand_set_post_volumes(rig->renderer, volumes, count));
        assert_images_equal(rig_render(rig), plain);
        assert_true(sand_stats(rig->renderer).stage_ms[SAND_STAGE_POST] == 0);
    }
    set_volume(rig, strong_volume(true));
    assert_images_differ(rig_render(rig), plain);
    assert_ok(sand_set_post_volumes(rig->renderer, NULL, 0));
    assert_images_equal(rig_render(rig), plain);
}

static void a_profile_leaves_out_the_categories_that_it_forbids(Rig *rig) {
    show_balls(rig);
    for (int i = 0; i < 3; i++) {
        sand_PostVolume volume = strong_volume(true);
        sand_Quality quality = rig_default_quality();
        set_volume(rig, volume);
        *(bool *[]){&quality.bloom, &quality.grading, &quality.vignette}[i] = false;
        rig_set_quality(rig, quality);
        const Image forbidden = rig_render(rig);
        rig_set_quality(rig, rig_default_quality());
        assert_images_differ(rig_render(rig), forbidden);
        *(bool *[]){&volume.bloom.enabled, &volume.grading.enabled, &volume.vignette.enabled}[i] = false;
        set_volume(rig, volume);
        assert_images_equal(rig_render(rig), forbidden);
    }
}

static sand_PostVolume exposing(sand_VolumeShape shape, float scale, int32_t priority) {
    sand_PostVolume volume = sand_default_post_volume();
    volume.shape = shape;
    volume.priority = priority;
    volume.exposure = (sand_Exposure){true, scale};
    return volume;
}

static void assert_exposure_at(Rig *rig, Vec3 eye, double scale) {
    name_case("eye %g, %g, %g", eye.x, eye.y, eye.z);
    rig_look(rig, eye, (Vec3){100, 0, 0});
    assert_fills(rig, scaled(precise(FIELD), scale));
}

static void weight_falls_with_the_distance_from_the_shape(Rig *rig) {
    show_flat(rig, FIELD);
    sand_PostVolume volume = exposing(SAND_VOLUME_SPHERE, 0, 0);
    volume.position = (Vec3){10, 0, 0};
    set_volume(rig, volume);
    assert_exposure_at(rig, (Vec3){13, 4, 0}, 0);
    assert_exposure_at(rig, (Vec3){10, 0, 5.5f}, 0.25);
    assert_exposure_at(rig, (Vec3){10, -7, 0}, 1);

    // Its long side, once along Z, runs along (0.6, 0, 0.8). The rotation's length is not 1.
    volume.shape = SAND_VOLUME_BOX;
    volume.half_extents = (Vec3){1, 2, 10};
    volume.rotation = (sand_Quat){0, 1, 0, 3};
    set_volume(rig, volume);
    assert_exposure_at(rig, (Vec3){16, 2, 8}, 0);
    assert_exposure_at(rig, (Vec3){16.6f, 0, 8.8f}, 0.5);
    assert_exposure_at(rig, (Vec3){16.6f, 3, 8.8f}, sqrt(2) / 2);
    assert_exposure_at(rig, (Vec3){4, 0, 8}, 1);
    volume.blend_distance = 0;
    set_volume(rig, volume);
    assert_exposure_at(rig, (Vec3){10, 2, 0}, 0);
    assert_exposure_at(rig, (Vec3){10, 2.01f, 0}, 1);
}

static void volumes_apply_by_priority_then_order_and_by_category(Rig *rig) {
    show_flat(rig, FIELD);
    sand_PostVolume volumes[] = {exposing(SAND_VOLUME_SPHERE, 0.2f, 1), exposing(SAND_VOLUME_GLOBAL, 0.1f, -1),
                                 exposing(SAND_VOLUME_GLOBAL, 1.8f, -1), exposing(SAND_VOLUME_GLOBAL, 9, 2)};
    assert_ok(sand_set_post_volumes(rig->renderer, volumes, 3));
    assert_exposure_at(rig, (Vec3){0, 20, 0}, 1.8);
    assert_exposure_at(rig, (Vec3){0, 6.5f, 0}, 1.4);
    assert_exposure_at(rig, (Vec3){0, 1, 0}, 0.2);

    volumes[3].exposure.enabled = false;
    volumes[3].vignette = (sand_Vignette){true, 0.7f, 0.6f, 0.3f};
    assert_ok(sand_set_post_volumes(rig->renderer, volumes, 4));
    sand_PostVolume expected = volumes[0];
    expected.vignette = volumes[3].vignette;
    assert_paints(rig, paint_field, &expected, 1);
}

#define REFUSE(member, value, words)                                                                               \
    volumes[1] = sand_default_post_volume();                                                                       \
    volumes[1].member = value;                                                                                     \
    assert_fails(sand_set_post_volumes(rig->renderer, volumes, 2), SAND_ERROR_INVALID_ARGUMENT, "volume 1: " words)

static void a_bad_volume_is_refused_by_name_and_changes_nothing(Rig *rig) {
    show_flat(rig, FIELD);
    set_volume(rig, exposing(SAND_VOLUME_GLOBAL, 0.5f, 0));
    sand_PostVolume volumes[2] = {sand_default_post_volume()};
    REFUSE(shape, 3, "its shape");
    REFUSE(position.z, INFINITY, "position");
    REFUSE(rotation.w, 0, "its rotation");
    REFUSE(blend_distance, -1, "blend_distance");
    REFUSE(bloom.intensity, NAN, "bloom.intensity");
    REFUSE(grading.gamma.y, 0, "grading.gamma");
    REFUSE(vignette.intensity, 1.5f, "vignette.intensity");
    assert_fails(sand_set_post_volumes(rig->renderer, NULL, 1), SAND_ERROR_INVALID_ARGUMENT, "null");
    assert_fails(sand_set_post_volumes(rig->renderer, volumes, SAND_MAX_POST_VOLUMES + 1), SAND_ERROR_LIMIT,
                 "limit");
    assert_fills(rig, scaled(precise(FIELD), 0.5));
}

int run_volume_tests(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(exposure_grading_and_vignette_follow_their_formulas),
        ON_BOTH(volumes_that_do_nothing_change_no_byte),
        ON_CPU(a_profile_leaves_out_the_categories_that_it_forbids),
        ON_CPU(weight_falls_with_the_distance_from_the_shape),
        ON_CPU(volumes_apply_by_priority_then_order_and_by_category),
        ON_CPU(a_bad_volume_is_refused_by_name_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
