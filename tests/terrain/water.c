// Water over a beach that falls by a metre in four towards +X.
#include "terrain/land.h"

static float beach(float x, float z) {
    (void)z;
    return -0.25f * x;
}

static void set_beach(Rig *rig) {
    sand_TerrainDesc desc = land_of(65, 65, beach);
    desc.layers[0].base_color = (Vec3){0.7f, 0, 0};
    land_set(rig, desc);
    land_look_down(rig, 4);
}

static sand_Water still_water(void) {
    sand_Water water = sand_default_water();
    water.shallow_color = (Vec3){0, 0.6f, 0};
    water.deep_color = (Vec3){0, 0, 0.5f};
    water.foam = 0;
    water.wave_slope = 0;
    return water;
}

static void colour_follows_depth_from_the_shore(Rig *rig) {
    set_beach(rig);
    land_light_evenly(rig);
    const Image dry = rig_render(rig);
    land_flood(rig, still_water());
    const Image wet = rig_render(rig);
    assert_memory_equal(image_pixel(wet, 0, 40), image_pixel(dry, 0, 40), 4 * 64);
    for (uint32_t x = 64; x < 128; x++) {
        const int fading = image_pixel(wet, x - 1, 40)[0] - image_pixel(wet, x, 40)[0];
        assert_int_in_range(fading + 1, 0, 26);
    }
    const uint8_t *shallow = land_pixel(rig, wet, (Vec3){4, 0, 0});
    assert_true(shallow[1] > shallow[0] && shallow[1] > image_pixel(dry, 0, 0)[1] + 50);

    // Beyond its clarity, it is the deep colour and the 4% that it mirrors.
    const uint8_t *deep = land_pixel(rig, wet, (Vec3){14, 0, 0});
    assert_float_equal(deep[0], 255 * powf(0.04f, 1 / 2.2f), 5);
    assert_float_equal(deep[2], 255 * powf(0.52f, 1 / 2.2f), 3);
    assert_ok(sand_set_water(rig->renderer, NULL));
    assert_images_equal(rig_render(rig), dry);
}

static void objects_sink_into_it(Rig *rig) {
    set_beach(rig);
    land_flood(rig, still_water());
    const Image empty = rig_render(rig);
    const sand_Mesh box = rig_shape(rig, shape_box(), sand_default_material());
    sand_Object object = object_at(box, (Vec3){14.5f, -3.3f, 0}, (Vec3){1, 0.2f, 1});
    object.casts_shadow = false;
    rig_submit(rig, &object, 1);
    assert_images_close(rig_render(rig), empty, 1, 0);
    object.mesh = rig_shape(rig, shape_box(), unlit_material((Vec4){1, 0, 0, 1}, SAND_ALPHA_OPAQUE));
    rig_submit(rig, &object, 1);
    assert_images_close(rig_render(rig), empty, 1, 0);
    object.position.y = -0.7f;
    rig_submit(rig, &object, 1);
    assert_images_differ(rig_render(rig), empty);
}

static void waves_follow_the_time_of_the_frame(Rig *rig) {
    set_beach(rig);
    land_flood(rig, sand_default_water());
    land_look_down(rig, 12);
    const double times[] = {2, 1e7};
    for (int i = 0; i < 2; i++) {
        rig->frame.time = times[i];
        const Image first = rig_render(rig);
        rig->frame.time += 0.004;
        assert_images_close(rig_render(rig), first, 8, 20);
        rig->frame.time += 1;
        assert_images_differ(rig_render(rig), first);

        sand_Snapshot snapshot = sand_default_snapshot();
        snapshot.time = times[i];
        assert_ok(sand_submit(rig->renderer, &snapshot));
        rig->frame.time = SAND_LATEST;
        assert_images_equal(rig_render(rig), first);
    }
}

static void shadows_and_picks_land_on_its_surface(Rig *rig) {
    set_beach(rig);
    land_flood(rig, still_water());
    rig_darken(rig);
    sand_Light sun = sand_default_sun();
    sun.direction = (Vec3){0, -1, 1};
    rig_set_lights(rig, &sun, 1);
    const sand_Mesh box = rig_shape(rig, shape_box(), sand_default_material());
    rig_add(rig, object_at(box, (Vec3){14, 4, -4}, (Vec3){1, 0.1f, 1}));
    const Image image = rig_render(rig);
    assert_int_equal(land_pixel(rig, image, (Vec3){14, 0, 0})[2], 0);
    assert_true(land_pixel(rig, image, (Vec3){14, 0, 3.5f})[2] > 100);

    rig->frame.camera = sand_default_camera();
    rig->frame.camera.target = (Vec3){14, 0, 5};
    rig_render(rig);
    const sand_PickDesc middle = sand_default_pick(64, 48);
    sand_Pick pick;
    assert_ok(sand_pick(rig->renderer, &middle, &pick));
    assert_true(vec3_length(vec3_sub(pick.ground, rig->frame.camera.target)) < 0.01f);
}

static float shallows(float x, float z) {
    (void)x;
    (void)z;
    return -1.5f;
}

// The camera looks through water that is in sight, at a wreck on the unexplored bed beyond.
static void it_shows_nothing_of_an_unexplored_bed(Rig *rig) {
    enum { SIDE = 128 };
    uint32_t *cells = POOL_ARRAY(uint32_t, SIDE * SIDE);
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        cells[i] = i / SIDE >= SIDE / 2;
    }
    sand_Snapshot snapshot = sand_default_snapshot();
    snapshot.sight = &(sand_Sight){SIDE, SIDE, cells, cells};
    Rig *twins[] = {rig, rig_open(rig_backend(rig))};
    const sand_Mesh box = rig_shape(rig, shape_box(), sand_default_material());
    sand_Object wreck = object_at(box, (Vec3){0, -1.4f, -2.2f}, (Vec3){2, 0.1f, 0.5f});
    wreck.casts_shadow = false;
    rig_add(rig, wreck);
    for (int i = 0; i < 2; i++) {
        land_set(twins[i], land_of(65, 65, shallows));
        land_flood(twins[i], sand_default_water());
        assert_ok(sand_submit(twins[i]->renderer, &snapshot));
        rig_look(twins[i], (Vec3){0, 4, 8}, (Vec3){0});
        twins[i]->frame.viewer = 0;
    }
    assert_images_close(rig_render(twins[0]), rig_render(twins[1]), 1, 0);
    twins[0]->frame.viewer = twins[1]->frame.viewer = SAND_SPECTATOR;
    assert_true(image_differing_pixels(rig_render(twins[0]), rig_render(twins[1]), 8) > 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(colour_follows_depth_from_the_shore),   ON_BOTH(objects_sink_into_it),
        ON_BOTH(waves_follow_the_time_of_the_frame),    ON_BOTH(shadows_and_picks_land_on_its_surface),
        ON_BOTH(it_shows_nothing_of_an_unexplored_bed),
    };
    return RUN_RIG_TESTS(tests);
}
