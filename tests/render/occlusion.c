// Ambient occlusion, against the share of the sky that a floor sees beside a wall.
#include "render/optics.h"

enum { SIZE = 128 };

#define WALL_HEIGHT 1.0

static void set_occlusion(Rig *rig, bool on) {
    sand_Quality quality = rig_default_quality();
    quality.ambient_occlusion = on;
    rig_set_quality(rig, quality);
}

// A long wall whose face is the plane x = 0, seen from the side that it faces.
static void build_yard(Rig *rig, sand_Projection projection, float radius) {
    rig_reset(rig);
    rig->width = rig->height = SIZE;
    rig_darken(rig);
    sand_Environment environment = sand_default_environment();
    environment.sky = environment.horizon = environment.ground = (Vec3){1, 1, 1};
    assert_ok(sand_set_environment(rig->renderer, &environment));
    sand_Look look = sand_default_look();
    look.occlusion_radius = radius;
    assert_ok(sand_set_look(rig->renderer, &look));
    sand_MaterialDesc paint = sand_default_material();
    paint.base_color = (Vec4){0.2f, 0.2f, 0.2f, 1};
    paint.metallic = 0.0f;
    paint.roughness = 1.0f;
    rig_add(rig, object_at(rig_shape(rig, shape_grid(1, 1), paint), (Vec3){0}, (Vec3){50, 1, 50}));
    rig_add(rig, object_at(rig_shape(rig, shape_box(), paint), (Vec3){-2, 0, 0}, (Vec3){2, WALL_HEIGHT, 50}));
    rig_look(rig, (Vec3){9, 9, 1}, (Vec3){0.5f, 0, 0});
    rig->frame.camera.projection = projection;
    rig->frame.camera.height = 9.0f;
    rig->frame.exposure = 3.0f;
}

static double darkening(Image occluded, Image open, uint32_t x, uint32_t y) {
    return decode_gamma(image_pixel(occluded, x, y)[0]) / decode_gamma(image_pixel(open, x, y)[0]);
}

// The form factor of an endless wall. Light that bounces off paint this dark adds up to 0.05.
static void a_floor_beside_a_wall_sees_less_sky(Rig *rig) {
    for (sand_Projection projection = SAND_PERSPECTIVE; projection <= SAND_ORTHOGRAPHIC; projection++) {
        build_yard(rig, projection, 8.0f);
        const Image open = rig_render(rig);
        set_occlusion(rig, true);
        const Image occluded = rig_render(rig);
        uint32_t judged = 0;
        for (uint32_t y = 0; y < SIZE; y++) {
            const Ray ray = camera_ray(rig, SIZE / 2.0 + 0.5, y + 0.5);
            const double distance = ray_point(ray, travel_to_floor(ray)).x;
            if (distance > 0.3 && distance < 3.0) {
                const double sky = 0.5 + 0.5 * distance / hypot(distance, WALL_HEIGHT);
                assert_double_equal(darkening(occluded, open, SIZE / 2, y), sky + 0.025, 0.08);
                judged++;
            }
        }
        assert_true(judged > 15);
    }
}

static void open_ground_and_direct_light_are_untouched(Rig *rig) {
    build_yard(rig, SAND_PERSPECTIVE, 1.0f);
    rig_look(rig, (Vec3){19, 9, 3}, (Vec3){12, 0, 0});
    Image open = rig_render(rig);
    set_occlusion(rig, true);
    assert_images_close(rig_render(rig), open, 1, 0);

    build_yard(rig, SAND_PERSPECTIVE, 1.0f);
    rig_darken(rig);
    rig_set_lights(rig, (sand_Light[]){sand_default_sun()}, 1);
    open = rig_render(rig);
    set_occlusion(rig, true);
    assert_images_differ(open, image_create(SIZE, SIZE));
    assert_images_close(rig_render(rig), open, 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_floor_beside_a_wall_sees_less_sky),
        ON_BOTH(open_ground_and_direct_light_are_untouched),
    };
    return RUN_RIG_TESTS(tests);
}
