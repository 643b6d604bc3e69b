// Direct and ambient light, against analytic values.
#include "render/optics.h"
#include "support/worlds.h"

typedef struct LitFloor {
    sand_MaterialDesc material;
    const sand_Light *lights;
    uint32_t light_count;
} LitFloor;

static Triple paint_lit_floor(const Rig *rig, const void *context, double x, double y) {
    const LitFloor *floor = context;
    const Ray ray = camera_ray(rig, x, y);
    const Patch patch = floor_patch(ray, &floor->material);
    if (travel_to_floor(ray) < 0 || fmax(fabs(patch.position.x), fabs(patch.position.z)) > 60) {
        return UNJUDGED;
    }
    Triple sum = grey(0);
    for (uint32_t i = 0; i < floor->light_count; i++) {
        sum = plus(sum, reflected_light(&patch, &floor->lights[i]));
    }
    return scaled(sum, rig->frame.exposure);
}

static LitFloor lay_floor(Rig *rig, float metallic, float roughness) {
    LitFloor floor = {.material = sand_default_material()};
    floor.material.base_color = (Vec4){0.8f, 0.5f, 0.2f, 1};
    floor.material.metallic = metallic;
    floor.material.roughness = roughness;
    const sand_Object object =
        object_at(rig_shape(rig, shape_grid(3, 3), floor.material), (Vec3){0}, (Vec3){64, 1, 64});
    rig_submit(rig, &object, 1);
    rig_darken(rig);
    rig_look(rig, (Vec3){1, 9, 8}, (Vec3){0});
    return floor;
}

static void check_lights(Rig *rig, LitFloor floor, const sand_Light *lights, uint32_t count) {
    floor.lights = lights;
    floor.light_count = count;
    rig_set_lights(rig, lights, count);
    assert_paints(rig, paint_lit_floor, &floor, 1);
}

static void directional_lights_follow_the_brdf(Rig *rig) {
    sand_Light suns[2] = {sand_default_sun(), sand_default_sun()};
    suns[0].direction = (Vec3){3, -1, 0};
    suns[0].color = (Vec3){0.1f, 0.2f, 0.5f};
    suns[0].casts_shadow = false;
    suns[1].direction = (Vec3){0.2f, -2, 2};
    suns[1].intensity = 1.5f;
    const float roughnesses[] = {0.1f, 0.3f, 0.6f, 1};
    for (int metal = 0; metal <= 2; metal++) {
        for (size_t i = 0; i < SDL_arraysize(roughnesses); i++) {
            name_case("metallic %d / 2, roughness %g", metal, roughnesses[i]);
            const LitFloor floor = lay_floor(rig, 0.5f * (float)metal, roughnesses[i]);
            check_lights(rig, floor, suns, 2);
            rig_look(rig, (Vec3){0, 1.5f, 8}, (Vec3){0});
            check_lights(rig, floor, suns, 2);
        }
    }
}

static void roughness_zero_keeps_a_highlight(Rig *rig) {
    sand_Light sun = sand_default_sun();
    sun.direction = (Vec3){1, -9, 8};
    sun.intensity = 1e-3f;
    lay_floor(rig, 1, 0);
    rig_set_lights(rig, &sun, 1);
    rig->frame.camera.fov = 4;
    const Image smoothest = rig_render(rig);
    lay_floor(rig, 1, 0.04f);
    rig_set_lights(rig, &sun, 1);
    assert_images_equal(rig_render(rig), smoothest);
    assert_int_equal(image_pixel(smoothest, rig->width / 2, rig->height / 2)[0], 255);
}

static void a_point_light_falls_off_to_its_range(Rig *rig) {
    const LitFloor floor = lay_floor(rig, 0, 0.5f);
    sand_Light light = sand_default_light();
    light.position = (Vec3){1, 1.5f, -0.5f};
    light.color = (Vec3){1, 0.8f, 2};
    light.intensity = 6;
    for (int range = 1; range <= 16; range *= 2) {
        name_case("range %d", range);
        light.range = (float)range;
        check_lights(rig, floor, &light, 1);
    }
    light.position.y = -1;
    check_lights(rig, floor, &light, 1);
}

static void a_spot_light_fades_across_its_cone(Rig *rig) {
    const LitFloor floor = lay_floor(rig, 0, 0.5f);
    sand_Light light = sand_default_light();
    light.kind = SAND_LIGHT_SPOT;
    light.position = (Vec3){-2, 3, 0};
    light.direction = (Vec3){2, -4, 1};
    light.intensity = 25;
    const Vec2 cones[] = {{35, 0.15f}, {10, 1}, {60, 0.5f}, {90, 0.05f}};
    for (size_t i = 0; i < SDL_arraysize(cones); i++) {
        name_case("angle %g", cones[i].x);
        light.spot_angle = cones[i].x;
        light.spot_softness = cones[i].y;
        check_lights(rig, floor, &light, 1);
    }
}

// The low cameras have lights beside, behind and around the eye.
static void binned_lights_equal_their_plain_sum(Rig *rig) {
    enum { COUNT = 300 };
    const LitFloor floor = lay_floor(rig, 0, 0.6f);
    Random random = random_seeded(1);
    sand_Light *lights = POOL_ARRAY(sand_Light, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        lights[i] = random_local_light(&random, 20);
    }
    rig->width = 135;
    rig->height = 101;
    rig->frame.exposure = 0.5f;
    rig_look(rig, (Vec3){0, 50, 30}, (Vec3){0});
    check_lights(rig, floor, lights, COUNT);
    assert_true(sand_stats(rig->renderer).lights >= 256);

    rig->frame.camera.fov = 110;
    for (int view = 0; view < 4; view++) {
        name_case("view %d", view);
        const Vec3 eye = random_in_box(&random, (Vec3){-10, 1, -10}, (Vec3){10, 4, 10});
        rig_look(rig, eye, (Vec3){eye.x + 2, 0, eye.z - 3});
        rig->frame.camera.projection = view == 3 ? SAND_ORTHOGRAPHIC : SAND_PERSPECTIVE;
        rig->frame.camera.height = 12;
        rig->frame.camera.near_plane = view == 3 ? -50.0f : 0.1f;
        check_lights(rig, floor, lights, COUNT);
    }
}

static void the_faintest_lights_give_way_past_the_limit(Rig *rig) {
    enum { COUNT = SAND_MAX_VISIBLE_LIGHTS + 600 };
    LitFloor floor = lay_floor(rig, 0, 0.6f);
    Random random = random_seeded(2);
    sand_Light *lights = POOL_ARRAY(sand_Light, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        lights[i] = sand_default_light();
        lights[i].position = random_in_box(&random, (Vec3){-12, 0.5f, -9}, (Vec3){12, 0.6f, 9});
        lights[i].range = 1;
        lights[i].intensity = i < SAND_MAX_VISIBLE_LIGHTS ? 0.4f : 0.1f;
        // The last are the brightest of all, but out of view.
        if (i >= COUNT - 300) {
            lights[i].position.x += 100;
            lights[i].intensity = 1e4f;
        }
    }
    lights[0] = sand_default_sun();
    lights[0].intensity = 0.01f;
    floor.lights = memcpy(POOL_ARRAY(sand_Light, COUNT), lights, COUNT * sizeof *lights);
    floor.light_count = SAND_MAX_VISIBLE_LIGHTS;

    random_shuffle(&random, lights, COUNT, sizeof *lights);
    rig_set_lights(rig, lights, COUNT);
    rig_look(rig, (Vec3){0, 30, 0}, (Vec3){0});
    assert_paints(rig, paint_lit_floor, &floor, 1);
    assert_int_equal(sand_stats(rig->renderer).lights, SAND_MAX_VISIBLE_LIGHTS);
}

static const sand_Environment GRADIENT = {
    .sky = {0.1f, 0.2f, 0.45f}, .horizon = {0.3f, 0.15f, 0.2f}, .ground = {0.15f, 0.4f, 0.1f}, .intensity = 2};

static Triple gradient_towards(Triple direction) {
    const Triple pole = precise(direction.y > 0 ? GRADIENT.sky : GRADIENT.ground);
    return scaled(blend(precise(GRADIENT.horizon), pole, fabs(direction.y)), GRADIENT.intensity);
}

// Not a number near the rim of the unit sphere, or beyond it.
static Triple sphere_normal(Ray ray) {
    const double across = ray.origin.x * ray.origin.x + ray.origin.y * ray.origin.y;
    return across < 0.7 ? (Triple){ray.origin.x, ray.origin.y, sqrt(1 - across)} : UNJUDGED;
}

// Integrates the gradient over the cosine lobe, at the points of a Fibonacci sphere.
static Triple paint_matte_sphere(const Rig *rig, const void *context, double x, double y) {
    (void)context;
    enum { SAMPLES = 600 };
    const Triple normal = sphere_normal(camera_ray(rig, x, y));
    Triple sum = grey(0);
    for (int i = 0; i < SAMPLES; i++) {
        const double height = 1 - (2 * i + 1.0) / SAMPLES;
        const double around = i * SDL_PI_D * (3 - sqrt(5));
        const double radius = sqrt(1 - height * height);
        const Triple direction = {radius * cos(around), height, radius * sin(around)};
        sum = plus(sum, scaled(gradient_towards(direction), fmax(dot(normal, direction), 0) * 4 / SAMPLES));
    }
    return isnan(normal.x) ? UNJUDGED : sum;
}

static Triple paint_mirror_sphere(const Rig *rig, const void *context, double x, double y) {
    (void)context;
    const Ray ray = camera_ray(rig, x, y);
    const Triple normal = sphere_normal(ray);
    return gradient_towards(minus(ray.direction, scaled(normal, 2 * dot(ray.direction, normal))));
}

static void show_sphere(Rig *rig, float metallic, float roughness) {
    sand_MaterialDesc material = sand_default_material();
    material.metallic = metallic;
    material.roughness = roughness;
    const sand_Object sphere =
        object_at(rig_shape(rig, shape_sphere(64, 32), material), (Vec3){0}, (Vec3){1, 1, 1});
    rig_submit(rig, &sphere, 1);
    rig_darken(rig);
    assert_ok(sand_set_environment(rig->renderer, &GRADIENT));
    rig_look(rig, (Vec3){0, 0, 5}, (Vec3){0});
    rig->frame.camera.projection = SAND_ORTHOGRAPHIC;
    rig->frame.camera.height = 2;
    rig->width = rig->height = 32;
}

static void ambient_light_is_the_integral_of_the_gradient(Rig *rig) {
    show_sphere(rig, 0, 1);
    assert_paints(rig, paint_matte_sphere, NULL, 2);
}

static void a_polished_metal_mirrors_the_gradient(Rig *rig) {
    show_sphere(rig, 1, 0);
    assert_paints(rig, paint_mirror_sphere, NULL, 3);
}

static void white_paint_vanishes_in_an_even_environment(Rig *rig) {
    const Vec3 even = {0.5f, 0.3f, 0.1f};
    for (int tenths = 0; tenths <= 10; tenths += 5) {
        show_sphere(rig, 0, 0.1f * (float)tenths);
        assert_ok(sand_set_environment(
            rig->renderer,
            &(sand_Environment){.sky = even, .horizon = even, .ground = even, .intensity = 1, .background = even}));
        assert_fills(rig, precise(even));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(directional_lights_follow_the_brdf),
        ON_BOTH(roughness_zero_keeps_a_highlight),
        ON_BOTH(a_point_light_falls_off_to_its_range),
        ON_BOTH(a_spot_light_fades_across_its_cone),
        ON_BOTH(binned_lights_equal_their_plain_sum),
        ON_BOTH(the_faintest_lights_give_way_past_the_limit),
        ON_BOTH(ambient_light_is_the_integral_of_the_gradient),
        ON_BOTH(a_polished_metal_mirrors_the_gradient),
        ON_BOTH(white_paint_vanishes_in_an_even_environment),
    };
    return RUN_RIG_TESTS(tests);
}
