// The terrain's shape in the picture: cracks, levels of detail, shadows, and what is meshed anew.
#include "terrain/land.h"

// Rough islands in a plain, so that chunks of very different levels meet.
static float patchy_land(float x, float z) {
    const bool rough = sinf(0.013f * x + 1) * sinf(0.011f * z) > 0.8f || hypotf(x, z) < 40;
    return rough ? 0.5f * rolling_land(3 * x, 3 * z) : 0.8f * sinf(0.02f * x) * sinf(0.03f * z);
}

static void no_crack_lets_the_background_through(Rig *rig) {
    land_set(rig, land_of(1100, 1061, patchy_land));
    rig->frame.transparent = true;
    rig->width = 256;
    rig->height = 192;
    sand_Quality quality = rig_default_quality();
    quality.shadow_cascades = 0;
    Random random = random_seeded(1);
    for (int i = 0; i < 24; i++) {
        quality.lod_error = random_float(&random, 1, 12); // Coarse levels would leave wide cracks.
        rig_set_quality(rig, quality);
        const float spread = i % 2 ? 60.0f : 470.0f;
        const Vec3 target = random_in_box(&random, (Vec3){-spread, 0, -spread}, (Vec3){spread, 0, spread});
        const Vec3 offset = random_in_box(&random, (Vec3){-0.3f, 1, -0.3f}, (Vec3){0.3f, 1, 0.3f});
        rig_look(rig, vec3_add_scaled(target, offset, i % 2 ? 250.0f : 60.0f), target);
        const Image image = rig_render(rig);
        for (uint32_t pixel = 0; pixel < rig->width * rig->height; pixel++) {
            assert_int_equal(image.data[4 * pixel + 3], 255);
        }
    }
}

static void levels_keep_the_outline_with_fewer_triangles(Rig *rig) {
    land_set(rig, land_of(400, 400, patchy_land));
    rig->frame.transparent = true;
    land_light_evenly(rig);
    rig_look(rig, (Vec3){-150, 12, 190}, (Vec3){0});
    const Image coarse = rig_render(rig);
    const uint64_t coarse_triangles = sand_stats(rig->renderer).triangles;
    sand_Quality quality = rig_default_quality();
    quality.lod = false;
    rig_set_quality(rig, quality);
    assert_images_close(coarse, rig_render(rig), 16, rig->width / 2);
    assert_true(coarse_triangles > 0 && 8 * coarse_triangles < sand_stats(rig->renderer).triangles);
}

static void only_what_changes_is_meshed_anew(Rig *rig) {
    sand_Quality quality = rig_default_quality();
    quality.lod = false;
    quality.shadow_cascades = 0;
    rig_set_quality(rig, quality);
    land_set(rig, land_of(257, 257, rolling_land));
    land_look_down(rig, 1.1f);
    const Image before = rig_render(rig);
    assert_int_equal(sand_stats(rig->renderer).chunks_built, sand_stats(rig->renderer).chunks);
    const uint64_t allocations = sand_stats(rig->renderer).allocations;
    rig_render(rig);
    assert_int_equal(sand_stats(rig->renderer).chunks_built, 0);

    land_dig(rig, (Vec2){16, 16}, 5, 3);
    assert_images_differ(rig_render(rig), before);
    assert_int_equal(sand_stats(rig->renderer).chunks_built, 1);
    land_dig(rig, (Vec2){-3, 16}, 1.9f, 3); // It ends a sample short of the next chunk, and tilts its normals.
    const Image edited = rig_render(rig);
    assert_int_equal(sand_stats(rig->renderer).chunks_built, 2);
    assert_int_equal(sand_stats(rig->renderer).allocations, allocations);

    assert_ok(sand_create_view(rig->renderer, &rig->frame.view));
    assert_images_equal(rig_render(rig), edited);
    assert_ok(sand_destroy_view(rig->renderer, rig->frame.view));
}

static void a_second_pan_allocates_nothing(Rig *rig) {
    land_set(rig, land_of(513, 129, rolling_land));
    uint64_t allocations = 0;
    uint32_t built = 0;
    for (int lap = 0; lap < 2; lap++) {
        allocations = sand_stats(rig->renderer).allocations;
        built = 0;
        for (int x = -200; x <= 200; x += 25) {
            rig_look(rig, (Vec3){(float)x, 30, 20}, (Vec3){(float)x, 0, 0});
            rig_render(rig);
            built += sand_stats(rig->renderer).chunks_built;
        }
    }
    assert_true(built > 10);
    assert_int_equal(sand_stats(rig->renderer).allocations, allocations);
}

static void a_wobbling_zoom_switches_levels_once(Rig *rig) {
    land_set(rig, land_of(65, 65, rolling_land));
    int switches = 0;
    uint32_t last = 0;
    for (int step = 0; step < 300; step++) {
        rig_look(rig, (Vec3){0, 40 * powf(0.995f, (float)step) * (step % 2 ? 1.01f : 0.99f), 0}, (Vec3){0});
        rig->frame.camera.fov = 120;
        rig_render(rig);
        switches += last > sand_stats(rig->renderer).chunks;
        last = sand_stats(rig->renderer).chunks;
    }
    assert_int_equal(last, 4);
    assert_int_equal(switches, 0);
}

// Its top ends at x = -34.
static float mesa(float x, float z) {
    (void)z;
    return x <= -34 ? 20.0f : 0.0f;
}

static void a_cliff_out_of_view_casts_its_shadow(Rig *rig) {
    sand_Quality quality = rig_default_quality();
    quality.lod = false;
    rig_set_quality(rig, quality);
    land_set(rig, land_of(257, 65, mesa));
    rig_darken(rig);
    sand_Light sun = sand_default_sun();
    sun.direction = (Vec3){2, -1, 0};
    rig_set_lights(rig, &sun, 1);
    land_look_down(rig, 4);
    const Image image = rig_render(rig);
    assert_int_equal(land_pixel(rig, image, (Vec3){-10, 0, 0})[1], 0);
    assert_int_equal(land_pixel(rig, image, (Vec3){5, 0, 0})[1], 0);
    assert_true(land_pixel(rig, image, (Vec3){7, 0, 0})[1] > 50);
}

static void the_largest_terrain_is_drawn_in_bounded_chunks(Rig *rig) {
    sand_TerrainDesc desc = sand_default_terrain();
    desc.columns = desc.rows = SAND_MAX_TERRAIN_SIZE;
    desc.min = (Vec2){-2048, -2048};
    desc.max = (Vec2){2048, 2048};
    land_set(rig, desc);
    land_dig(rig, (Vec2){2040, 2040}, 4, 2);
    rig_look(rig, (Vec3){2047, 9, 2047}, (Vec3){2035, 0, 2035});
    rig_render(rig);
    assert_int_in_range(sand_stats(rig->renderer).chunks, 4, 40);
    sand_ScreenPoint place;
    sand_Pick pick;
    assert_ok(sand_project(rig->renderer, rig->frame.view, (Vec3){2039, -1.9f, 2039}, &place));
    const sand_PickDesc question = sand_default_pick(place.pixel.x, place.pixel.y);
    assert_ok(sand_pick(rig->renderer, &question, &pick));
    assert_float_equal(pick.ground.y, -1.9f, 0.1f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(no_crack_lets_the_background_through),
        ON_BOTH(levels_keep_the_outline_with_fewer_triangles),
        ON_BOTH(only_what_changes_is_meshed_anew),
        ON_BOTH(a_second_pan_allocates_nothing),
        ON_CPU(a_wobbling_zoom_switches_levels_once),
        ON_BOTH(a_cliff_out_of_view_casts_its_shadow),
        ON_CPU(the_largest_terrain_is_drawn_in_bounded_chunks),
    };
    return RUN_RIG_TESTS(tests);
}
