// Bloom: how much light it adds and where, and that it stays steady, finite and right on a transparent picture.
#include "post/scenes.h"
#include "post/suites.h"

static Image show_lamp(Rig *rig, sand_Object lamp) {
    rig_submit(rig, &lamp, 1);
    return rig_render(rig);
}

// Dim enough to read back: the threshold is 0.2, so the knee runs from 0.1 to 0.3.
static void an_even_field_gains_its_excess_at_any_size(Rig *rig) {
    static const uint32_t sizes[][2] = {{1, 1}, {2, 3}, {17, 1}, {33, 65}, {131, 70}};
    static const double fields[][2] = {{0.09, 0}, {0.2, 0.025}, {0.4, 0.2}, {0.6, 0.3}};
    sand_PostVolume volume = bloom_volume(0.5f);
    volume.bloom.threshold = 0.2f;
    volume.bloom.limit = 0.3f;
    rig->frame.exposure = 4;
    for (size_t i = 0; i < SDL_arraysize(sizes) * SDL_arraysize(fields); i++) {
        const double light = fields[i % 4][0];
        name_case("%ux%u, light %g", sizes[i / 4][0], sizes[i / 4][1], light);
        rig->width = sizes[i / 4][0];
        rig->height = sizes[i / 4][1];
        volume.bloom.radius = 8.0f - 0.4f * (float)i;
        set_volume(rig, volume);
        show_flat(rig, (Vec3){(float)light / 4, (float)light / 8, 0});
        assert_fills(rig, scaled((Triple){1, 0.5, 0}, light + 0.5 * fields[i % 4][1]));
    }
}

// The lamp is dim, so that nothing clips.
static void a_moving_lamp_glows_evenly_and_steadily(Rig *rig) {
    sand_PostVolume volume = bloom_volume(2);
    volume.bloom.threshold = 0;
    set_volume(rig, volume);
    show_flat(rig, (Vec3){0});
    const sand_Mesh mesh = lamp_mesh(rig, 0.4f);
    double first_spread = 0;
    for (uint32_t step = 0; step < 8; step++) {
        const uint32_t left = 56 + step;
        const uint32_t top = 44 + step / 2;
        const Image image = show_lamp(rig, lamp_over(mesh, (float)left, (float)top, 3, 3));
        const double total = total_light(image);
        Triple moments = {0}; // About the lamp's middle: x, y, and the square of the distance.
        for (uint32_t i = 0; i < image.width * image.height; i++) {
            const uint32_t row = i / image.width;
            const double x = i % image.width - (left + 1.0);
            const double y = row - (top + 1.0);
            const double share = light_at(image, i % image.width, row) / total;
            moments = plus(moments, scaled((Triple){x, y, x * x + y * y}, share));
        }
        first_spread = step == 0 ? moments.z : first_spread;
        assert_double_equal(total, 9 * 0.4 * 3, 0.2);
        assert_true(fabs(moments.x) < 0.2 && fabs(moments.y) < 0.2 && moments.z > 25);
        assert_double_equal(moments.z, first_spread, 0.03 * first_spread);
    }
}

static void the_glow_widens_with_the_radius_and_the_picture(Rig *rig) {
    const sand_Mesh mesh = lamp_mesh(rig, 50);
    sand_PostVolume volume = bloom_volume(0.5f);
    show_flat(rig, (Vec3){0});
    double last = 0;
    for (int step = 0; step < 5; step++) {
        volume.bloom.radius = 1.0f + 0.2f * (float)step;
        set_volume(rig, volume);
        const double far = light_at(show_lamp(rig, lamp_over(mesh, 60, 44, 8, 8)), 88, 48);
        assert_true(far > last);
        last = far;
    }
    rig->width *= 2;
    rig->height *= 2;
    assert_double_equal(light_at(rig_render(rig), 177, 96), last, 0.25 * last);
}

static void a_lone_glint_does_not_glow_but_a_thin_line_does(Rig *rig) {
    const sand_Mesh mesh = lamp_mesh(rig, 1e6f);
    set_volume(rig, bloom_volume(0.02f));
    show_flat(rig, (Vec3){0});
    for (uint32_t step = 0; step < 4; step++) {
        const Vec2 at = {(float)(60 + step % 2), (float)(40 + (step >> 1))};
        assert_double_equal(total_light(show_lamp(rig, lamp_over(mesh, at.x, at.y, 1, 1))), 1, 1e-3);
        // Each pixel gives the limit, and each end half of it. What falls on the line itself is clipped.
        const double glow = total_light(show_lamp(rig, lamp_over(mesh, at.x, at.y, 21, 1))) - 21;
        assert_true(glow > 0.75 * 20 * 16 * 0.02 && glow < 20 * 16 * 0.02);
    }
}

// The sun's image on each ball is far smaller than a pixel, so it comes and goes.
static void glints_on_moving_mirrors_do_not_pulse(Rig *rig) {
    sand_MaterialDesc material = sand_default_material();
    material.metallic = 1;
    material.roughness = 0;
    const sand_Mesh mesh = rig_shape(rig, shape_sphere(24, 12), material);
    sand_Light sun = sand_default_sun();
    sun.direction = (Vec3){0, -1, 0};
    show_flat(rig, (Vec3){0});
    rig_set_lights(rig, &sun, 1);
    double brightest = 0;
    for (int step = 0; step < 10; step++) {
        const sand_Object ball = object_at(mesh, (Vec3){60 + 0.1f * (float)step, 0, 40.5f}, (Vec3){6, 6, 6});
        set_volume(rig, bloom_volume(0));
        const Image plain = show_lamp(rig, ball);
        set_volume(rig, bloom_volume(1));
        assert_double_equal(total_light(rig_render(rig)), total_light(plain), 0.1);
        brightest = fmax(brightest, light_at(plain, 60, 40));
    }
    assert_true(brightest == 1);
}

// An even grey, but for a sun overhead that is over 65504, and a NaN beside it.
static void light_with_a_spoilt_map(Rig *rig) {
    enum { WIDTH = 256, HEIGHT = 128 };
    Vec3 *pixels = POOL_ARRAY(Vec3, WIDTH * HEIGHT);
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) {
        pixels[i] = (Vec3){0.1f, 0.1f, 0.1f};
    }
    pixels[10 * WIDTH + 100] = (Vec3){7e4f, 7e4f, 7e4f};
    pixels[10 * WIDTH + 101] = (Vec3){NAN, NAN, NAN};
    sand_Environment environment = sand_default_environment();
    environment.map = rig_environment_map(rig, (sand_EnvironmentMapDesc){NULL, WIDTH, HEIGHT, pixels});
    environment.skybox = SAND_SKYBOX_OFF;
    environment.background = pixels[0];
    assert_ok(sand_set_environment(rig->renderer, &environment));
}

// The ball crosses a pixel. All round it there is glow, which must be steady, and nothing is black.
static void a_spoilt_map_neither_pulses_nor_leaves_black_at_any_quality(Rig *rig) {
    sand_MaterialDesc material = sand_default_material();
    material.metallic = 1;
    material.roughness = 0;
    const sand_Mesh mesh = rig_shape(rig, shape_sphere(24, 12), material);
    rig->width = rig->height = 40;
    show_flat(rig, (Vec3){0});
    light_with_a_spoilt_map(rig);
    sand_Light sun = sand_default_sun();
    sun.direction = (Vec3){0, -1, 0};
    sun.intensity = 1e5f;
    set_volume(rig, bloom_volume(0.3f));
    for (uint32_t i = 0; i < 6; i++) {
        name_case("preset %u, %u suns", i / 2, i % 2);
        rig_set_lights(rig, &sun, i % 2);
        sand_Quality quality = sand_preset_quality((sand_Preset)(i / 2));
        quality.shadow_cascades = 0;
        rig_set_quality(rig, quality);
        double last = 0;
        double jump = 0;
        for (int step = -6; step < 10; step++) {
            const Image image =
                show_lamp(rig, object_at(mesh, (Vec3){20 + 0.1f * (float)step, 0, 20}, (Vec3){6, 6, 6}));
            for (uint32_t pixel = 0; pixel < 40 * 40; pixel++) {
                assert_true(image.data[4 * pixel] > encode_gamma(0.05));
            }
            const double glow = light_at(image, 20, 12) + light_at(image, 20, 27);
            jump = step > 0 ? fmax(jump, fabs(glow / last - 1)) : 0;
            last = glow;
        }
        assert_true(jump < 0.04);
    }
}

static void assert_never_darker(Image image, Image plain) {
    for (size_t byte = 0; byte < image.pitch * image.height; byte++) {
        assert_true(image.data[byte] >= plain.data[byte] - 1);
    }
    assert_images_differ(image, plain);
}

// Stacked, added light overflows a half float. A NaN would leave a black block.
static void overflows_and_zero_normals_leave_no_black_blocks(Rig *rig) {
    sand_MaterialDesc material = sand_default_material();
    material.roughness = 0;
    const Shape flat = shape_grid(1, 1);
    memset(flat.normals, 0, 3 * sizeof *flat.normals);
    const sand_Mesh mirror = rig_shape(rig, flat, material);
    material.emissive = (Vec3){1e6f, 1e6f, 1e6f};
    material.alpha_mode = SAND_ALPHA_ADD;
    const sand_Mesh flare = rig_shape(rig, shape_grid(1, 1), material);
    show_flat(rig, (Vec3){0.1f, 0.1f, 0.1f});
    rig_add(rig, lamp_over(mirror, 80, 20, 30, 30));
    for (int i = 0; i < 3; i++) {
        rig_add(rig, lamp_over(flare, 20, 20, 9, 9));
    }
    sand_Light sun = sand_default_sun();
    sun.intensity = 1e6f;
    for (int i = 0; i < 4; i++) {
        sun.direction = (Vec3){0, i % 2 == 0 ? -1.0f : 1.0f, 0};
        rig->frame.tone_mapper = i < 2 ? SAND_TONE_ACES : SAND_TONE_NONE;
        rig_set_lights(rig, &sun, 1);
        set_volume(rig, bloom_volume(0));
        const Image plain = rig_render(rig);
        set_volume(rig, bloom_volume(1));
        const Image image = rig_render(rig);
        assert_never_darker(image, plain);
        assert_int_equal(image_pixel(image, 0, 95)[0], image_pixel(plain, 0, 95)[0]);
    }
}

static void a_transparent_picture_over_black_is_the_opaque_one(Rig *rig) {
    sand_PostVolume volume = bloom_volume(0.3f);
    volume.vignette = (sand_Vignette){true, 0.8f, 0.5f, 0.5f};
    set_volume(rig, volume);
    show_flat(rig, (Vec3){0});
    rig_add(rig, lamp_over(lamp_mesh(rig, 0.3f), 0, 0, 40, 96));
    const Image opaque = show_lamp(rig, lamp_over(lamp_mesh(rig, 8), 44, 44, 8, 8));
    rig->frame.transparent = true;
    const Image image = rig_render(rig);
    assert_int_equal(image_pixel(image, 0, 0)[3], 255);
    assert_int_in_range(image_pixel(image, 58, 48)[3], 20, 200);
    assert_memory_equal(image_pixel(image, 127, 0), (uint8_t[4]){0}, 4);
    for (uint8_t *pixel = image.data; pixel < image.data + image.pitch * image.height; pixel += 4) {
        for (int channel = 0; channel < 4; channel++) {
            pixel[channel] = (uint8_t)(channel == 3 ? 255 : (pixel[channel] * pixel[3] + 127) / 255);
        }
    }
    assert_images_close(image, opaque, 1, 0);

    volume.grading.enabled = true;
    volume.grading.lift = (Vec3){0.2f, 0.2f, 0.2f};
    set_volume(rig, volume);
    assert_int_equal(image_pixel(rig_render(rig), 127, 0)[3], 0);
}

// The flame adds light and no alpha, and its right half is behind the thinnest smoke.
static void a_flame_shows_on_a_transparent_picture(Rig *rig) {
    show_flat(rig, (Vec3){0});
    rig->frame.transparent = true;
    const Shape square = shape_grid(1, 1);
    rig_add(rig, lamp_over(rig_shape(rig, square, unlit_material((Vec4){0.5f, 0, 0, 1}, SAND_ALPHA_ADD)), 40, 40,
                           40, 20));
    rig_add(rig, lamp_over(rig_shape(rig, square, unlit_material((Vec4){0, 0, 0, 0.002f}, SAND_ALPHA_BLEND)), 60,
                           40, 20, 20));
    sand_Quality quality = rig_default_quality();
    for (uint32_t i = 0; i < 4; i++) {
        quality.samples = i < 2 ? 1 : 4;
        rig_set_quality(rig, quality);
        set_volume(rig, bloom_volume(i % 2 ? 0.001f : 0));
        const Image image = rig_render(rig);
        for (uint32_t x = 50; x <= 70; x += 20) {
            assert_int_equal(image_pixel(image, x, 50)[0], 255);
            assert_double_equal(image_pixel(image, x, 50)[3], encode_gamma(0.5), 3);
        }
    }
}

static void the_back_ends_agree(Rig *rig) {
    Rig *rigs[2] = {rig, rig_open(SAND_BACKEND_CPU)};
    sand_PostVolume volume = bloom_volume(0.8f);
    volume.bloom.threshold = 0.3f;
    volume.grading = (sand_Grading){true, {0.01f, 0, -0.01f}, {1.2f, 1, 0.9f}, {1, 1.1f, 0.9f}, 1.3f};
    volume.vignette = (sand_Vignette){true, 0.6f, 0.75f, 0.5f};
    for (int side = 0; side < 2; side++) {
        rigs[side]->width = 203;
        rigs[side]->height = 141;
        show_balls(rigs[side]);
        set_volume(rigs[side], volume);
    }
    assert_images_agree(rig_render(rigs[0]), rig_render(rigs[1]), MODEL_PSNR);
}

int run_bloom_tests(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(an_even_field_gains_its_excess_at_any_size),
        ON_BOTH(a_moving_lamp_glows_evenly_and_steadily),
        ON_BOTH(the_glow_widens_with_the_radius_and_the_picture),
        ON_BOTH(a_lone_glint_does_not_glow_but_a_thin_line_does),
        ON_BOTH(glints_on_moving_mirrors_do_not_pulse),
        ON_BOTH(a_spoilt_map_neither_pulses_nor_leaves_black_at_any_quality),
        ON_BOTH(overflows_and_zero_normals_leave_no_black_blocks),
        ON_BOTH(a_transparent_picture_over_black_is_the_opaque_one),
        ON_BOTH(a_flame_shows_on_a_transparent_picture),
        ON_GPU(the_back_ends_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
