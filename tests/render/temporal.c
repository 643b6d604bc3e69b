// The temporal upscaler, against pictures that are drawn larger and averaged down.
#include "animation/kit.h"
#include "render/optics.h"

enum { WIDTH = 160, HEIGHT = 96, FINER = 4 };

static void set_temporal(Rig *rig, float render_scale) {
    sand_Quality quality = rig_default_quality();
    quality.temporal = render_scale > 0.0f;
    quality.render_scale = quality.temporal ? render_scale : 1.0f;
    quality.smooth_size = 0.0f;
    quality.shadow_cascades = 0;
    rig_set_quality(rig, quality);
}

static Image render_plainly(Rig *rig, uint32_t width, uint32_t height) {
    set_temporal(rig, 0.0f);
    rig->width = width;
    rig->height = height;
    const Image image = rig_render(rig);
    rig->width = WIDTH;
    rig->height = HEIGHT;
    return image;
}

static Image supersampled(Rig *rig) {
    const Image large = render_plainly(rig, FINER * WIDTH, FINER * HEIGHT);
    const Image image = image_create(WIDTH, HEIGHT);
    for (uint32_t i = 0; i < 4 * WIDTH * HEIGHT; i++) {
        double sum = 0;
        for (uint32_t k = 0; k < FINER * FINER; k++) {
            sum += decode_gamma(
                image_pixel(large, i / 4 % WIDTH * FINER + k % FINER, i / 4 / WIDTH * FINER + k / FINER)[i % 4]);
        }
        image.data[i] = encode_gamma(sum / (FINER * FINER));
    }
    return image;
}

static Image stretched(Rig *rig) {
    const Image small = render_plainly(rig, WIDTH * 3 / 4, HEIGHT * 3 / 4);
    const Image image = image_create(WIDTH, HEIGHT);
    for (uint32_t i = 0; i < 4 * WIDTH * HEIGHT; i++) {
        const uint32_t row = i / 4 / WIDTH;
        const float x =
            float_clamp(((float)(i / 4 % WIDTH) + 0.5f) * 0.75f - 0.5f, 0.0f, (float)small.width - 1.001f);
        const float y = float_clamp(((float)row + 0.5f) * 0.75f - 0.5f, 0.0f, (float)small.height - 1.001f);
        const uint8_t *upper = image_pixel(small, (uint32_t)x, (uint32_t)y) + i % 4;
        const uint8_t *lower = upper + small.pitch;
        image.data[i] = (uint8_t)lroundf(float_mix(float_mix(upper[0], upper[4], x - floorf(x)),
                                                   float_mix(lower[0], lower[4], x - floorf(x)), y - floorf(y)));
    }
    return image;
}

static sand_MaterialDesc speckled(Rig *rig, Random *random, uint32_t size) {
    sand_MaterialDesc material = sand_default_material();
    material.metallic = 0.0f;
    material.maps[SAND_MAP_BASE_COLOR].texture = rig_texture(rig, texture_noise(random, size, size));
    return material;
}

static void add_floor(Rig *rig, Random *random, Vec3 middle, float half_side) {
    sand_Object floor = object_at(rig_shape(rig, shape_grid(4, 4), speckled(rig, random, 64)), middle,
                                  (Vec3){half_side, 1, half_side});
    floor.kind = SAND_KIND_GROUND;
    rig_add(rig, floor);
}

static void upscaling_beats_bilinear_while_the_camera_moves(Rig *rig) {
    Random random = random_seeded(3);
    rig->width = WIDTH;
    rig->height = HEIGHT;
    add_floor(rig, &random, (Vec3){0}, 30.0f);
    const sand_Mesh box = rig_shape(rig, shape_box(), speckled(rig, &random, 2));
    for (int i = 0; i < 150; i++) {
        const Vec3 place = random_in_box(&random, (Vec3){-20, 0, -20}, (Vec3){20, 2, 20});
        sand_Object object = object_at(box, place, random_vec3(&random, 0.15f, 1.2f));
        object.rotation = random_rotation(&random);
        rig_add(rig, object);
    }
    set_temporal(rig, 0.75f);
    Image upscaled;
    for (int frame = 0; frame < 20; frame++) {
        const float step = (float)frame;
        rig_look(rig, (Vec3){0.23f * step - 3, 22 - 0.05f * step, 17}, (Vec3){0.19f * step - 2, 0, 0.07f * step});
        upscaled = rig_render(rig);
    }
    const Image truth = supersampled(rig);
    const double bilinear = image_psnr(stretched(rig), truth);
    print_message("upscaled %.2f dB, bilinear %.2f dB\n", image_psnr(upscaled, truth), bilinear);
    assert_true(image_psnr(upscaled, truth) > bilinear + 2.0);
}

enum { UNITS = 200 };

// They are 6 pixels tall.
typedef struct March {
    sand_Object units[UNITS];
    uint32_t count;
    Random random;
} March;

static March begin_march(Rig *rig) {
    March march = {.count = UNITS, .random = random_seeded(5)};
    rig_reset(rig);
    rig->width = WIDTH;
    rig->height = HEIGHT;
    rig_look_down_at_pixels(rig);
    rig->frame.overlay.icons.enabled = false;
    const sand_Mesh box = rig_shape(rig, shape_box(), speckled(rig, &march.random, 2));
    for (uint32_t i = 0; i < UNITS; i++) {
        const uint32_t row = i / 20;
        march.units[i] =
            object_at(box, (Vec3){(float)(i % 20) * 8.1f, 0, (float)row * 9.3f + 5}, (Vec3){1.6f, 1, 3});
        march.units[i].id = i;
        march.units[i].rotation = sand_yaw(random_float(&march.random, -25, 25));
    }
    set_temporal(rig, 0.75f);
    return march;
}

typedef enum Order { IN_ORDER, SHUFFLED, RENAMED } Order;

static Image march_on(Rig *rig, March *march, int frames, Order order) {
    Image image = {0};
    for (int frame = 0; frame < frames; frame++) {
        for (uint32_t i = 0; i < march->count; i++) {
            sand_Object *unit = &march->units[i];
            unit->position.x += unit->id / 20 % 2 ? 2.0f : -2.0f;
            unit->id += order == RENAMED ? 1000 : 0;
        }
        random_shuffle(&march->random, march->units, order == SHUFFLED ? march->count : 0, sizeof *march->units);
        rig_submit(rig, march->units, march->count);
        image = rig_render(rig);
    }
    return image;
}

static void motion_follows_ids(Rig *rig) {
    Image images[3];
    for (Order order = IN_ORDER; order <= RENAMED; order++) {
        March march = begin_march(rig);
        images[order] = march_on(rig, &march, 10, order);
    }
    const Image truth = supersampled(rig);
    assert_images_equal(images[SHUFFLED], images[IN_ORDER]);
    assert_true(image_psnr(images[IN_ORDER], truth) > image_psnr(images[RENAMED], truth) + 0.75);
}

// The floor's speckles have every colour, so that comparing colours alone could not tell a trail.
static void trails_are_gone_in_two_frames(Rig *rig) {
    Image images[2];
    for (int red = 0; red < 2; red++) {
        March march = begin_march(rig);
        add_floor(rig, &march.random, (Vec3){0.5f * WIDTH, -2, 0.5f * HEIGHT}, 0.5f * WIDTH);
        for (uint32_t i = 0; i < UNITS; i++) {
            march.units[i].tint = red && i >= UNITS / 2 ? (Vec3){1, 0, 0} : (Vec3){0, 1, 1};
        }
        march_on(rig, &march, 6, IN_ORDER);
        march.count = UNITS / 2;
        images[red] = march_on(rig, &march, 2, SHUFFLED);
    }
    assert_images_close(images[1], images[0], 4, 0);
}

static void bars_stay_sharp(Rig *rig) {
    March march = begin_march(rig);
    rig_darken(rig);
    for (uint32_t i = 0; i < UNITS; i++) {
        march.units[i].player = 0;
        march.units[i].health = i % 7 == 0 ? 0.6f : SAND_NO_BAR;
    }
    const Image upscaled = march_on(rig, &march, 3, IN_ORDER);
    assert_images_differ(upscaled, image_create(WIDTH, HEIGHT));
    assert_images_equal(upscaled, render_plainly(rig, WIDTH, HEIGHT));
}

static void joints_have_motion_vectors(Rig *rig) {
    double decibels[2];
    for (int renamed = 0; renamed < 2; renamed++) {
        Random random = random_seeded(7);
        rig_reset(rig);
        rig->width = WIDTH;
        rig->height = HEIGHT;
        sand_Object object = spearman(rig, rig_material(rig, speckled(rig, &random, 16)));
        rig_look(rig, (Vec3){0, 6, 3}, (Vec3){1, 0, 1.5f});
        set_temporal(rig, 0.75f);
        Image image;
        for (int frame = 0; frame < 12; frame++) {
            object.id += (uint64_t)renamed;
            image = draw_object(rig, playing(object, SWING, 0.05f * (float)frame));
        }
        decibels[renamed] = image_psnr(image, supersampled(rig));
    }
    assert_true(decibels[0] > decibels[1] + 1.5);
}

static void a_new_size_or_viewer_starts_afresh(Rig *rig) {
    March march = begin_march(rig);
    march_on(rig, &march, 3, IN_ORDER);
    rig->frame.viewer = SAND_SPECTATOR;
    const Image first = rig_render(rig);
    assert_images_differ(rig_render(rig), first);
    rig->width = WIDTH - 1;
    rig_render(rig);
    rig->width = WIDTH;
    assert_images_equal(rig_render(rig), first);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(upscaling_beats_bilinear_while_the_camera_moves),
        ON_BOTH(motion_follows_ids),
        ON_BOTH(trails_are_gone_in_two_frames),
        ON_BOTH(bars_stay_sharp),
        ON_BOTH(joints_have_motion_vectors),
        ON_BOTH(a_new_size_or_viewer_starts_afresh),
    };
    return RUN_RIG_TESTS(tests);
}
