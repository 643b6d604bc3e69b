// The light of environment maps, against brute-force integration.
#include "environment/panoramas.h"

static const Triple FURNACE = {0.5, 0.3, 0.7};

static Triple furnace_sky(Triple direction) {
    (void)direction;
    return FURNACE;
}

static void show_shape(Rig *rig, Shape shape, float color, float metallic, float roughness) {
    sand_MaterialDesc material = sand_default_material();
    material.base_color = (Vec4){color, color, color, 1};
    material.metallic = metallic;
    material.roughness = roughness;
    material.two_sided = true;
    const sand_Object object = object_at(rig_shape(rig, shape, material), (Vec3){0}, (Vec3){1, 1, 1});
    rig_submit(rig, &object, 1);
}

// One step of 255 is at most 1.5% here. Junk among the map's pixels must make no difference.
static void white_vanishes_in_a_furnace(Rig *rig) {
    const Panorama panorama = panorama_of(furnace_sky, 512);
    const float junk[] = {NAN, INFINITY, -INFINITY, -5, 3e38f};
    for (uint32_t i = 0; i < SDL_arraysize(junk); i++) {
        panorama.pixels[(100 + i) * panorama.width + 128 + 3 * i].z = junk[i]; // Behind the sphere.
    }
    sand_Environment environment = light_with(rig, panorama);
    environment.sky = environment.horizon = environment.ground = panorama.pixels[0];
    environment.background = panorama.pixels[0];
    environment.skybox = SAND_SKYBOX_OFF;
    rig_look(rig, (Vec3){1, 1, 2.5f}, (Vec3){0});
    rig->width = rig->height = 24;
    const Shape sphere = shape_sphere(16, 8);
    for (int tenths = 0; tenths <= 10; tenths++) {
        for (int metallic = 0; metallic <= 1; metallic++) {
            show_shape(rig, sphere, 1, (float)metallic, 0.1f * (float)tenths);
            for (int fade = 0; fade <= 1; fade++) {
                name_case("roughness %d / 10, metallic %d, gradient %d", tenths, metallic, fade);
                environment.map_fade = (float)fade;
                assert_ok(sand_set_environment(rig->renderer, &environment));
                // A mirror rightly shows the pixels that count as black.
                const Image drawn = rig_render(rig);
                assert_images_close(drawn, paint(rig, drawn, paint_evenly, &FURNACE), 1,
                                    tenths < 2 && !fade ? 4 : 0);
            }
        }
    }
}

// Tinted walls, and a window that straddles a corner of the cube.
static Triple room_sky(Triple direction) {
    const double window = saturated((dot(direction, unit((Triple){1, 1, -1})) - 0.9) * 20);
    return plus(scaled(rainbow_sky(direction), 0.25), scaled((Triple){3, 2.5, 2}, window));
}

typedef struct Ambience {
    Panorama panorama;
    Triple *directions, *light; // For each pixel.
    double roughness;
    bool matte;
} Ambience;

// The sun is one pixel.
static Ambience sunlit_room(void) {
    Ambience ambience = {.panorama = panorama_of(room_sky, 128)};
    const Panorama panorama = ambience.panorama;
    panorama.pixels[25 * panorama.width + 20] = (Vec3){300, 250, 200};
    ambience.directions = POOL_ARRAY(Triple, panorama.width * panorama.height);
    ambience.light = POOL_ARRAY(Triple, panorama.width * panorama.height);
    for (uint32_t i = 0; i < panorama.width * panorama.height; i++) {
        ambience.directions[i] = panorama_direction(panorama, i);
        ambience.light[i] = scaled(precise(panorama.pixels[i]), panorama_solid_angle(panorama, i));
    }
    return ambience;
}

// The mean radiance under the cosine, or under the GGX lobe of a white metal.
static Triple integrate(const Ambience *ambience, Triple normal, Triple to_eye) {
    const double a2 = pow(ambience->roughness, 4);
    const double v = dot(normal, to_eye);
    const uint32_t width = ambience->panorama.width;
    Triple sum = grey(0);
    double total = 0;
    for (uint32_t row = 0; row < ambience->panorama.height; row++) {
        const double solid_angle = panorama_solid_angle(ambience->panorama, row * width);
        for (uint32_t i = row * width; i < (row + 1) * width; i++) {
            const double l = dot(normal, ambience->directions[i]);
            if (l > 0) {
                const double spread =
                    1 + (a2 - 1) * (l + v) * (l + v) / (2 + 2 * dot(to_eye, ambience->directions[i]));
                const double masking = l * sqrt(a2 + (1 - a2) * v * v) + v * sqrt(a2 + (1 - a2) * l * l);
                const double weight = ambience->matte ? l : l / (spread * spread * masking);
                sum = plus(sum, scaled(ambience->light[i], weight));
                total += weight * solid_angle;
            }
        }
    }
    return scaled(sum, 1 / total);
}

static Triple paint_from_inside(const Rig *rig, const void *context, double x, double y) {
    const Triple normal = unit(scaled(camera_ray(rig, x, y).direction, -1));
    return integrate(context, normal, normal);
}

typedef struct Errors {
    double mean, worst; // Of 255.
} Errors;

// Large pixels would blur the reflections, and integrals are slow, so only some pixels of a fine picture are
// judged.
static Errors measure(Rig *rig, Painter *painter, const Ambience *ambience) {
    rig->width = rig->height = 120;
    const Image image = rig_render(rig);
    Errors errors = {0};
    double count = 0;
    for (uint32_t i = 0; i < 100; i++) {
        const uint32_t x = 6 + 12 * (i % 10);
        const uint32_t y = 6 + 12 * (i / 10);
        const Triple color = painter(rig, ambience, x + 0.5, y + 0.5);
        const double channels[3] = {color.x, color.y, color.z};
        for (int channel = 0; channel < 3 && !isnan(color.x); channel++) {
            const double error = SDL_abs(image_pixel(image, x, y)[channel] - encode_gamma(channels[channel]));
            errors = (Errors){errors.mean + (error - errors.mean) / ++count, fmax(errors.worst, error)};
        }
    }
    return errors;
}

// From the middle of a sphere, every pixel sees it head on. These two views take in all six faces of the cube.
static void check_from_inside(Rig *rig, const Ambience *ambience, Errors limits) {
    rig->frame.camera.fov = 130;
    for (int side = -1; side <= 1; side += 2) {
        rig_look(rig, (Vec3){0}, (Vec3){0.2f * (float)side, 0.3f * (float)side, -(float)side});
        const Errors errors = measure(rig, paint_from_inside, ambience);
        assert_true(errors.mean <= limits.mean && errors.worst <= limits.worst);
    }
}

static Triple paint_from_outside(const Rig *rig, const void *context, double x, double y) {
    const Ray ray = camera_ray(rig, x, y);
    const Triple across = plus(ray.origin, scaled(ray.direction, -dot(ray.origin, ray.direction)));
    const Triple to_eye = scaled(ray.direction, -1);
    const double squared = dot(across, across);
    return squared < 0.9 ? integrate(context, plus(across, scaled(to_eye, sqrt(1 - squared))), to_eye) : UNJUDGED;
}

static void light_equals_its_integral(Rig *rig) {
    Ambience ambience = sunlit_room();
    light_with(rig, ambience.panorama);
    const Shape sphere = shape_sphere(48, 24);
    // Some are levels of the cube, and some lie between two.
    for (int step = 0; step < 5; step++) {
        ambience.roughness = 0.28 + 0.18 * step;
        show_shape(rig, sphere, 1, 1, (float)ambience.roughness);
        check_from_inside(rig, &ambience, (Errors){1.5, step < 2 ? 10 : 3});
    }
    ambience.matte = true;
    show_shape(rig, sphere, 1, 0, 1);
    check_from_inside(rig, &ambience, (Errors){0.5, 2});

    // From the side, a lobe has a shape that the cube can only approximate.
    ambience.matte = false;
    rig_look(rig, (Vec3){-3, 0, 4}, (Vec3){0});
    rig->frame.camera.projection = SAND_ORTHOGRAPHIC;
    rig->frame.camera.height = 2;
    for (int step = 0; step < 3; step++) {
        ambience.roughness = 0.5 + 0.25 * step;
        show_shape(rig, sphere, 1, 1, (float)ambience.roughness);
        assert_true(measure(rig, paint_from_outside, &ambience).mean < (step < 2 ? 8 : 1));
    }
}

static Triple dim_sky(Triple direction) {
    (void)direction;
    return grey(0.02);
}

// Brightness may only fall with the angle from the sun. A firefly, a ring or a seam would make it rise.
static void a_tiny_sun_fades_evenly(Rig *rig) {
    const Panorama panorama = panorama_of(dim_sky, 2048);
    const uint32_t sun = 312 * panorama.width + 1280; // At a corner of the cube.
    panorama.pixels[sun] = (Vec3){2e5f, 2e5f, 2e5f};
    light_with(rig, panorama);
    const Triple to_sun = panorama_direction(panorama, sun);
    rig_look(rig, (Vec3){0}, (Vec3){(float)-to_sun.x, (float)-to_sun.y, (float)-to_sun.z});
    rig->frame.camera.fov = 120;
    rig->width = rig->height = 65;
    const Shape sphere = shape_sphere(48, 24);
    for (int step = 1; step <= 5; step++) {
        show_shape(rig, sphere, 1, 1, 0.2f * (float)step);
        const Image image = rig_render(rig);
        for (uint32_t way = 0; way < 9; way++) {
            for (uint32_t far = 1; far <= 32; far++) {
                const uint32_t x = 32 + far * (way % 3) - far;
                const uint32_t y = 32 + far * (way / 3) - far;
                assert_true(*image_pixel(image, x, y) <= *image_pixel(image, x + 1 - way % 3, y + 1 - way / 3) + 1);
            }
        }
    }

    // None of its light is lost, and none reaches the far side, from which nothing is taken either.
    show_shape(rig, sphere, 1, 0, 1);
    const double lit = 0.02 + 2e5 * panorama_solid_angle(panorama, sun) / SDL_PI_D;
    assert_true(fabs(decode_gamma(*image_pixel(rig_render(rig), 32, 32)) / lit - 1) < 0.02);
    rig->frame.camera.target = vec3_scale(rig->frame.camera.target, -1);
    assert_fills(rig, grey(0.02));
}

// The share of an even light that the BRDF sends to the eye in one bounce.
static double single_bounce(const Patch *patch) {
    enum { STEPS = 96 };
    sand_Light light = sand_default_sun();
    light.color = (Vec3){1, 1, 1};
    light.intensity = 2 * SDL_PI_F / (STEPS * STEPS);
    double sum = 0;
    for (int i = 0; i < STEPS * STEPS; i++) {
        const float y = ((float)i + 0.5f) / (STEPS * STEPS);
        const float around = (float)fmod(i * SDL_PI_D * (3 - sqrt(5)), 2 * SDL_PI_D);
        light.direction = (Vec3){sqrtf(1 - y * y) * cosf(around), -y, sqrtf(1 - y * y) * sinf(around)};
        sum += reflected_light(patch, &light).x;
    }
    return sum;
}

// On black paint, later bounces add a few percent at the most.
static void the_environment_brdf_is_the_integral_of_the_direct_one(Rig *rig) {
    const Vec3 white = {1, 1, 1};
    rig_darken(rig);
    assert_ok(sand_set_environment(
        rig->renderer, &(sand_Environment){.sky = white, .horizon = white, .ground = white, .intensity = 1}));
    rig->width = rig->height = 1;
    rig->frame.camera.fov = 0.1f;
    rig->frame.exposure = 4;
    for (int step = 0; step < 4; step++) {
        const float roughness = 0.4f + 0.2f * (float)step;
        show_shape(rig, shape_grid(1, 1), 0, 0, roughness);
        for (int height = 1; height <= 27; height *= 3) {
            rig_look(rig, (Vec3){0, (float)height, 5}, (Vec3){0});
            const Patch patch = {
                .normal = {0, 1, 0}, .to_eye = unit((Triple){0, height, 5}), .roughness = roughness};
            const double ratio = decode_gamma(*rig_render(rig).data) / (4 * single_bounce(&patch));
            assert_true(ratio > 0.97 && ratio < 1.03 + 0.07 * roughness * roughness);
        }
    }
}

static Vec3 occluded_color(Rig *rig, sand_MaterialDesc material, Vec3 eye) {
    material.maps[SAND_MAP_OCCLUSION].texture =
        rig_texture(rig, texture_solid((Texel){128, 0, 0, 0}, SAND_COLOR_LINEAR));
    rig_look(rig, eye, (Vec3){0});
    double seen[2][3];
    for (int strength = 0; strength <= 1; strength++) {
        material.occlusion_strength = (float)strength;
        const sand_Object floor = object_at(rig_shape(rig, shape_grid(1, 1), material), (Vec3){0}, (Vec3){9, 1, 9});
        rig_submit(rig, &floor, 1);
        const uint8_t *pixel = image_pixel(rig_render(rig), rig->width / 2, rig->height / 2);
        for (int channel = 0; channel < 3; channel++) {
            seen[strength][channel] = decode_gamma(pixel[channel]);
        }
    }
    return (Vec3){(float)(seen[1][0] / seen[0][0]), (float)(seen[1][1] / seen[0][1]),
                  (float)(seen[1][2] / seen[0][2])};
}

static void occlusion_keeps_colour_and_spares_a_mirror_seen_head_on(Rig *rig) {
    rig_set_lights(rig, NULL, 0);
    rig->frame.tone_mapper = SAND_TONE_NONE;
    sand_MaterialDesc material = sand_default_material();
    material.base_color = (Vec4){0.9f, 0.5f, 0.1f, 1};
    const Vec3 paint = occluded_color(rig, material, (Vec3){0, 5, 1});
    assert_true(paint.x < 0.95f && paint.x > paint.y + 0.1f && paint.y > paint.z + 0.1f && paint.z > 0.47f);
    material.metallic = 1;
    material.roughness = 0;
    assert_true(occluded_color(rig, material, (Vec3){0, 5, 1}).z > 0.68f);
    assert_true(occluded_color(rig, material, (Vec3){0, 1, 5}).z < 0.4f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(white_vanishes_in_a_furnace),
        ON_BOTH(light_equals_its_integral),
        ON_BOTH(a_tiny_sun_fades_evenly),
        ON_BOTH(the_environment_brdf_is_the_integral_of_the_direct_one),
        ON_BOTH(occlusion_keeps_colour_and_spares_a_mirror_seen_head_on),
    };
    return RUN_RIG_TESTS(tests);
}
