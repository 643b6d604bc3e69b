// Swaying and vanishing.
#include "frame/objects/plants.h"
#include "support/rig.h"

enum { HEIGHT = 80 };

// A white pole, 2 m wide, that stands on the origin. It is seen from the side, at a metre to a pixel.
static sand_Object set_pole(Rig *rig, float strength) {
    const sand_Object standing =
        object_at((sand_Mesh){0}, (Vec3){0, 0.5f * HEIGHT, 0}, (Vec3){1, 0.5f * HEIGHT, 1});
    const sand_Mesh mesh =
        rig_shape(rig, shape_placed(shape_box(), &standing), unlit_material((Vec4){1, 1, 1, 1}, SAND_ALPHA_OPAQUE));
    rig_darken(rig);
    rig->height = HEIGHT;
    rig->frame.camera.projection = SAND_ORTHOGRAPHIC;
    rig->frame.camera.height = HEIGHT;
    rig_look(rig, (Vec3){0, 0.5f * HEIGHT, 100}, (Vec3){0, 0.5f * HEIGHT, 0});
    assert_ok(sand_set_wind(rig->renderer, &(sand_Wind){{3, 0}, strength, 0, 7, 36}));
    sand_Object pole = object_at(mesh, (Vec3){0}, (Vec3){1, 1, 1});
    pole.sway = 1;
    return pole;
}

static Image render_at(Rig *rig, sand_Object object, double time) {
    rig_submit(rig, &object, 1);
    rig->frame.time = time;
    return rig_render(rig);
}

// Of a row's white, in pixels from the picture's middle.
static double middle_of(Image image, uint32_t row) {
    double sum = 0;
    double weight = 0;
    for (uint32_t x = 0; x < image.width; x++) {
        sum += (x + 0.5 - 0.5 * image.width) * image_pixel(image, x, row)[0];
        weight += image_pixel(image, x, row)[0];
    }
    return sum / weight;
}

static void tops_lean_downwind_and_roots_stay(Rig *rig) {
    const sand_Object pole = set_pole(rig, 1);
    const Image first = image_copy(render_at(rig, pole, 1e6));
    double least = INFINITY;
    double most = 0;
    for (int i = 0; i < 10; i++) {
        const Image image = render_at(rig, pole, 1e6 + 0.2 * i);
        assert_true(fabs(middle_of(image, HEIGHT - 1)) < 0.6);
        least = fmin(least, middle_of(image, 0));
        most = fmax(most, middle_of(image, 0));
    }
    assert_true(least > 0.1 * HEIGHT && most > least + 5 && most <= 0.25 * HEIGHT);
    assert_images_equal(render_at(rig, pole, 1e6), first);
}

static void plants_are_still_when_far_or_becalmed(Rig *rig) {
    sand_Object pole = set_pole(rig, 0);
    assert_true(middle_of(render_at(rig, pole, 1), 0) == 0);
    pole = set_pole(rig, 1);
    sand_Quality quality = rig_default_quality();
    double before = 0;
    for (int size = HEIGHT + 1; size > HEIGHT / 3; size--) {
        quality.sway_size = (float)size;
        rig_set_quality(rig, quality);
        const double lean = middle_of(render_at(rig, pole, 1), 0);
        assert_true(size > HEIGHT ? lean == 0 : lean >= before - 0.5 && lean < before + 2);
        before = lean;
    }
    assert_true(before > 0.1 * HEIGHT);
}

// At rest, even its bounding sphere is out of view.
static void a_top_that_leans_into_view_is_drawn_and_picked(Rig *rig) {
    sand_Object pole = set_pole(rig, 1);
    pole.id = 7;
    const Vec3 tip = {(float)middle_of(render_at(rig, pole, 1), 0), HEIGHT - 0.5f, 0};
    rig->frame.camera.height = 0.5f;
    const Vec3 along = vec3_normalize(vec3_sub(tip, (Vec3){0, 0.5f * HEIGHT, 0}));
    rig->frame.camera.up = along;
    rig_look(rig, vec3_add(tip, (Vec3){0, 0, 100}), tip);
    assert_int_equal(image_pixel(render_at(rig, pole, 1), rig->width / 2, HEIGHT / 2)[0], 255);
    const sand_PickDesc desc = sand_default_pick(0.5f * (float)rig->width, 0.5f * HEIGHT);
    sand_Pick pick;
    assert_ok(sand_pick(rig->renderer, &desc, &pick));
    assert_int_equal(pick.id, 7);
    pole.sway = 0;
    render_at(rig, pole, 1);
    assert_int_equal(sand_stats(rig->renderer).objects, 0);
}

static void shadows_sway(Rig *rig) {
    sand_Object pole = set_pole(rig, 1);
    rig_add(rig,
            object_at(rig_shape(rig, shape_grid(1, 1), sand_default_material()), (Vec3){0}, (Vec3){99, 1, 99}));
    sand_Light sun = sand_default_sun();
    sun.direction = (Vec3){0, -1, -1};
    rig_set_lights(rig, &sun, 1);
    rig->frame.camera.height = 30;
    rig_look(rig, (Vec3){0, 50, -60}, (Vec3){0, 0, -60});
    const Image leaning = image_copy(render_at(rig, pole, 1));
    pole.sway = 0;
    const Image upright = render_at(rig, pole, 1);
    assert_true(image_pixel(upright, rig->width / 2, 40)[0] < 20 && middle_of(upright, 40) > -0.1);
    assert_true(image_pixel(leaning, rig->width / 2, 40)[0] > 100 && middle_of(leaning, 40) < -0.5);
}

// The bush is 40 pixels wide, and its sphere 69.3.
static void small_plants_shrink_away(Rig *rig) {
    set_pole(rig, 0);
    const sand_Mesh mesh = rig_shape(rig, shape_box(), unlit_material((Vec4){1, 1, 1, 1}, SAND_ALPHA_OPAQUE));
    sand_Object bush = object_at(mesh, (Vec3){0, 0.5f * HEIGHT, 0}, (Vec3){20, 20, 20});
    const Image empty = image_copy(rig_render(rig));
    uint32_t before = 40 * 40;
    for (bush.vanish_size = 34; bush.vanish_size <= 70; bush.vanish_size++) {
        const uint32_t pixels = image_differing_pixels(render_at(rig, bush, 0), empty, 0);
        assert_true(pixels <= before && pixels + 320 > before);
        before = pixels;
    }
    assert_int_equal(sand_stats(rig->renderer).objects, 0);
}

static float lean_at(float x, double time) {
    const Lens lens = {.half_size = {1, 1}, .height = 1000};
    const sand_Quality quality = sand_default_quality();
    const PlantRule rule = sand_plant_rule(&(sand_Wind){{1, 0}, 1, 1, 7, 36}, time, &lens, &quality);
    const Affine upright = affine_compose((Vec3){x, 0, 0}, (Quat){0, 0, 0, 1}, (Vec3){1, 1, 1});
    return sand_plant_transform(&rule, &(Object){.sway = 255}, upright, (Vec3){x, 1, 0}, 1).rows[0].y;
}

static void gusts_travel_at_their_speed(void **state) {
    (void)state;
    float best = 0;
    float least = INFINITY;
    for (int shift = -17; shift <= 17; shift++) {
        float difference = 0;
        for (int x = 0; x < 500; x++) {
            difference += powf(lean_at((float)x, 3) - lean_at((float)(x + shift), 4), 2);
        }
        best = difference < least ? (float)shift : best;
        least = fminf(least, difference);
    }
    assert_true(fabsf(best - 7) <= 1);
}

static void bad_winds_are_refused(Rig *rig) {
    const sand_Wind winds[] = {{{0, 0}, 1, 1, 1, 1},   {{NAN, 1}, 1, 1, 1, 1}, {{1, 0}, 2, 1, 1, 1},
                               {{1, 0}, 1, NAN, 1, 1}, {{1, 0}, 1, 1, -1, 1},  {{1, 0}, 1, 1, 1, 0}};
    for (size_t i = 0; i < SDL_arraysize(winds); i++) {
        assert_int_equal(sand_set_wind(rig->renderer, &winds[i]), SAND_ERROR_INVALID_ARGUMENT);
    }
    sand_Object pole = set_pole(rig, 1);
    pole.sway = NAN;
    assert_int_equal(submit_objects(rig->renderer, &pole, 1), SAND_ERROR_INVALID_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(tops_lean_downwind_and_roots_stay),
        ON_CPU(plants_are_still_when_far_or_becalmed),
        ON_CPU(a_top_that_leans_into_view_is_drawn_and_picked),
        ON_CPU(shadows_sway),
        ON_CPU(small_plants_shrink_away),
        ON_CPU(bad_winds_are_refused),
        cmocka_unit_test(gusts_travel_at_their_speed),
    };
    return RUN_RIG_TESTS(tests);
}
