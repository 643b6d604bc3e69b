// The skybox, distance fog, lighting profiles, and the life of an environment map.
#include "environment/panoramas.h"
#include "support/ledger.h"

static void set_environment(Rig *rig, sand_Environment environment) {
    assert_ok(sand_set_environment(rig->renderer, &environment));
}

// An object that is turned by a yaw shows in a direction what it had in that direction turned back.
static Triple paint_rainbow(const Rig *rig, const void *context, double x, double y) {
    const sand_Environment *environment = context;
    const Triple seen = unit(camera_ray(rig, x, y).direction);
    const double yaw = environment->rotation * SDL_PI_D / 180;
    const Triple back = {cos(yaw) * seen.x - sin(yaw) * seen.z, seen.y, cos(yaw) * seen.z + sin(yaw) * seen.x};
    return scaled(rainbow_sky(back), environment->intensity);
}

static void show_spheres(Rig *rig) {
    sand_Object objects[8];
    for (uint32_t i = 0; i < SDL_arraysize(objects); i++) {
        sand_MaterialDesc material = sand_default_material();
        material.base_color = (Vec4){0.9f, 0.6f, 0.3f, 0.7f};
        material.metallic = (float)(i >= 4);
        material.roughness = (float)(i % 4) / 3;
        material.alpha_mode = i == 1 ? SAND_ALPHA_BLEND : SAND_ALPHA_OPAQUE;
        const Vec3 place = {2.2f * (float)(i % 4) - 3.3f, i >= 4 ? 1.1f : -1.1f, 0};
        objects[i] = object_at(rig_shape(rig, shape_sphere(16, 8), material), place, (Vec3){1, 1, 1});
        objects[i].id = i;
    }
    rig_submit(rig, objects, SDL_arraysize(objects));
    rig_look(rig, (Vec3){1, 1, 10}, (Vec3){0});
}

static void check_skybox(Rig *rig, sand_Environment environment) {
    // Across the seam of the panorama, and at both poles.
    const Vec3 targets[] = {{-1, 0, 0}, {0, 1, 0}, {0.1f, -1, 0}, {1, 0.3f, 1}};
    for (size_t i = 0; i < SDL_arraysize(targets); i++) {
        name_case("view %zu", i);
        set_environment(rig, environment);
        rig_look(rig, (Vec3){0}, targets[i]);
        assert_paints(rig, paint_rainbow, &environment, 2);
        environment.rotation += 70;
        environment.intensity *= 0.8f;
    }
}

static void check_switching_the_skybox_off(Rig *rig, sand_Environment environment) {
    show_spheres(rig);
    set_environment(rig, environment);
    const Image shown = rig_render(rig);
    environment.skybox = SAND_SKYBOX_OFF;
    environment.background = (Vec3){1, 0, 0};
    set_environment(rig, environment);
    const Image hidden = rig_render(rig);
    assert_memory_equal(image_pixel(hidden, 0, 0), ((uint8_t[]){255, 0, 0, 255}), 4);
    assert_memory_equal(image_pixel(hidden, 78, 34), image_pixel(shown, 78, 34), 4);
    assert_true(image_pixel(hidden, 78, 34)[1] > 50);
    environment.skybox = SAND_SKYBOX_ON;
    set_environment(rig, environment);
    rig->frame.transparent = true;
    assert_int_equal(image_pixel(rig_render(rig), 0, 0)[3], 0);
    rig->frame.transparent = false;
}

static void check_destroying_the_map(Rig *rig, sand_Environment environment) {
    set_environment(rig, sand_default_environment());
    const Image gradient = rig_render(rig);
    set_environment(rig, environment);
    assert_images_differ(rig_render(rig), gradient);
    const sand_Stats before = sand_stats(rig->renderer);
    rig_render(rig);
    assert_int_equal(sand_stats(rig->renderer).allocations, before.allocations);

    assert_ok(sand_destroy_environment_map(rig->renderer, environment.map));
    assert_images_equal(rig_render(rig), gradient);
    const sand_Stats after = sand_stats(rig->renderer);
    assert_true(after.bytes < before.bytes);
    assert_true(after.gpu_bytes < before.gpu_bytes || rig_backend(rig) == SAND_BACKEND_CPU);
    assert_fails(sand_set_environment(rig->renderer, &environment), SAND_ERROR_STALE_HANDLE, "environment map");
}

// One map serves all of these, as each takes a while to make.
static void a_map_is_the_skybox_until_it_is_destroyed(Rig *rig) {
    const sand_Environment environment = light_with(rig, panorama_of(rainbow_sky, 256));
    check_skybox(rig, environment);
    check_switching_the_skybox_off(rig, environment);
    check_destroying_the_map(rig, environment);
}

static void a_very_large_map_is_reduced_in_place(Rig *rig) {
    Panorama panorama = {9001, 64, POOL_ARRAY(Vec3, 9001 * 64)};
    for (uint32_t pixel = 0; pixel < panorama.width * panorama.height; pixel++) {
        const Triple color = rainbow_sky(panorama_direction(panorama, pixel));
        panorama.pixels[pixel] = (Vec3){(float)color.x, (float)color.y, (float)color.z};
    }
    const sand_Environment environment = light_with(rig, panorama);
    rig_look(rig, (Vec3){0}, (Vec3){-1, 0, 0.1f});
    assert_paints(rig, paint_rainbow, &environment, 1);
}

static void the_back_ends_agree(Rig *gpu) {
    Rig *rigs[2] = {gpu, rig_open(SAND_BACKEND_CPU)};
    const Panorama panorama = panorama_of(rainbow_sky, 256);
    panorama.pixels[40 * 256 + 170] = (Vec3){9e4f, 7e4f, 5e4f};
    Image images[2];
    for (int side = 0; side < 2; side++) {
        sand_Environment environment = light_with(rigs[side], panorama);
        environment.intensity = 0.2f;
        environment.rotation = 25;
        environment.map_fade = 0.3f;
        environment.skybox = SAND_SKYBOX_ON;
        environment.distance_fog.density = 0.02f;
        set_environment(rigs[side], environment);
        const sand_Light sun = sand_default_sun();
        rig_set_lights(rigs[side], &sun, 1);
        show_spheres(rigs[side]);
        images[side] = rig_render(rigs[side]);
    }
    assert_images_agree(images[0], images[1], MODEL_PSNR);
}

static Triple paint_fogged_floor(const Rig *rig, const void *context, double x, double y) {
    enum { STEPS = 64 };
    const sand_DistanceFog *fog = context;
    Ray ray = camera_ray(rig, x, y);
    ray.direction = unit(ray.direction);
    const double path = fmax(travel_to_floor(ray) - fog->start, 0);
    double depth = 0;
    for (int step = 0; step < STEPS; step++) {
        const double height = ray_point(ray, fog->start + path * (step + 0.5) / STEPS).y;
        depth += fog->density * exp2(-fog->falloff * (height - fog->height)) * path / STEPS;
    }
    return blend(precise(fog->color), (Triple){1, 0.1, 0.1}, exp(-depth));
}

static void distance_fog_is_its_integral_along_the_ray(Rig *rig) {
    const sand_MaterialDesc red = unlit_material((Vec4){1, 0.1f, 0.1f, 1}, SAND_ALPHA_OPAQUE);
    const sand_Object floor = object_at(rig_shape(rig, shape_grid(4, 4), red), (Vec3){0}, (Vec3){400, 1, 400});
    rig_submit(rig, &floor, 1);
    rig_darken(rig);
    rig_look(rig, (Vec3){0, 30, 40}, (Vec3){0});
    rig->width = rig->height = 32;
    const sand_DistanceFog fogs[] = {{0.02f, {0.1f, 0.5f, 0.9f}, 0, 0, 0},
                                     {0.05f, {0.1f, 0.5f, 0.9f}, 45, 0, 0.025f},
                                     {0.01f, {0.7f, 0.7f, 0.2f}, 10, 8, 0.2f}};
    for (size_t i = 0; i < 2 * SDL_arraysize(fogs); i++) {
        name_case("fog %zu, projection %zu", i / 2, i % 2);
        rig->frame.camera.projection = (sand_Projection)(i % 2);
        set_environment(rig, (sand_Environment){.distance_fog = fogs[i / 2]});
        assert_paints(rig, paint_fogged_floor, &fogs[i / 2], 1);
    }
}

static Image draw_minimap(Rig *rig) {
    const Image image = image_create(32, 32);
    assert_ok(sand_render_minimap_pixels(rig->renderer, &rig->frame, &image));
    return image;
}

static void the_minimap_has_the_light_but_no_fog_or_skybox(Rig *rig) {
    sand_Quality quality = rig_default_quality();
    quality.minimap_size = 32;
    rig_set_quality(rig, quality);
    sand_Object ground =
        object_at(rig_shape(rig, shape_grid(1, 1), sand_default_material()), (Vec3){0}, (Vec3){40, 1, 40});
    ground.kind = SAND_KIND_GROUND;
    rig_add(rig, ground);
    const Image plain = draw_minimap(rig);
    sand_Environment environment = sand_default_environment();
    environment.skybox = SAND_SKYBOX_ON;
    environment.distance_fog.density = 1;
    set_environment(rig, environment);
    assert_images_equal(draw_minimap(rig), plain);
    environment.intensity = 4;
    set_environment(rig, environment);
    assert_images_differ(draw_minimap(rig), plain);
}

// There is no ground to hide the sky, but for a tile that is never explored. The viewer sees round the origin.
static void neither_sky_nor_fog_shows_where_nothing_is_explored(Rig *rig) {
    enum { CELLS = 128 * 128 };
    uint32_t *cells = memset(POOL_ARRAY(uint32_t, 2 * CELLS), 0, 2 * CELLS * sizeof(uint32_t));
    const sand_Battlefield field = sand_default_battlefield();
    assert_ok(sand_stamp_sight(&field, &(sand_SightCircle){{0, 0}, 6, 0}, 1, cells, cells + CELLS));
    rig_add(rig, object_at(rig_shape(rig, shape_grid(1, 1), sand_default_material()), (Vec3){0, 0, -30},
                           (Vec3){9, 1, 9}));
    assert_ok(sand_submit(rig->renderer, &(sand_Snapshot){.sight = &(sand_Sight){128, 128, cells, cells + CELLS}}));
    sand_Environment environment = sand_default_environment();
    environment.skybox = SAND_SKYBOX_ON;
    environment.distance_fog.density = 0.01f;
    set_environment(rig, environment);
    rig_look(rig, (Vec3){0, 10, 30}, (Vec3){0, 5, 0});
    rig->frame.viewer = 0;
    const Image image = rig_render(rig);
    for (uint32_t pixel = 0; pixel < image.width * image.height; pixel++) {
        const uint32_t row = pixel / image.width;
        const Ray ray = camera_ray(rig, pixel % image.width + 0.5, row + 0.5);
        const Triple ground = ray_point(ray, travel_to_floor(ray));
        const double away = sqrt(dot(ground, ground));
        if (ray.direction.y < 0 && away > 9) {
            assert_memory_equal(&image.data[4 * pixel], ((uint8_t[]){0, 0, 0, 255}), 4);
        } else if (ray.direction.y > 0.1 || (ray.direction.y < 0 && away < 4)) {
            assert_true(image.data[4 * pixel + 2] > 100);
        }
    }
}

static Image draw_lighting(Rig *rig, sand_Lighting lighting) {
    rig_set_lights(rig, &lighting.sun, 1);
    set_environment(rig, lighting.environment);
    return rig_render(rig);
}

static double largest_block_step(Rig *rig, const sand_Lighting *from, const sand_Lighting *to) {
    enum { STEPS = 40 };
    Image last = draw_lighting(rig, *from);
    double largest = 0;
    for (int step = 0; step <= STEPS; step++) {
        const Image next = draw_lighting(rig, sand_mix_lighting(from, to, (float)step / STEPS));
        largest = fmax(largest, image_worst_block(next, last));
        last = next;
    }
    assert_images_equal(last, draw_lighting(rig, *to));
    return largest;
}

static Triple green_sky(Triple direction) {
    return (Triple){0.1, 0.6 + 0.3 * direction.x, 0.1};
}

static void profiles_fade_without_a_jump(Rig *rig) {
    sand_Lighting profiles[4] = {sand_preset_lighting(SAND_LIGHTING_DUSK), sand_preset_lighting(SAND_LIGHTING_DAY),
                                 sand_preset_lighting(SAND_LIGHTING_OVERCAST)};
    profiles[1].environment.map = light_with(rig, panorama_of(rainbow_sky, 8)).map;
    profiles[2].environment.map = light_with(rig, panorama_of(green_sky, 8)).map;
    profiles[3] = profiles[2];
    profiles[3].environment.rotation = 170;
    profiles[3].sun.direction = vec3_scale(profiles[2].sun.direction, -1);
    show_spheres(rig);
    rig->width = rig->height = 32;
    for (int i = 0; i < 4; i++) {
        const sand_Lighting *to = &profiles[(i + 1) % 4];
        const double whole_change = image_worst_block(draw_lighting(rig, profiles[i]), draw_lighting(rig, *to));
        assert_true(largest_block_step(rig, &profiles[i], to) < whole_change / 5);
    }
}

static void bad_input_and_no_memory_change_nothing(Rig *rig) {
    Ledger ledger = {.refused_call = UINT64_MAX};
    sand_RendererDesc desc = rig_renderer_desc(rig_backend(rig));
    desc.allocator = ledger_allocator(&ledger);
    sand_Renderer *renderer = NULL;
    assert_ok(sand_create_renderer(&desc, &renderer));
    sand_EnvironmentMap map;
    sand_EnvironmentMapDesc black = {"night", 16384, 8193, &(Vec3){0}};
    assert_fails(sand_create_environment_map(renderer, &black, &map), SAND_ERROR_LIMIT, "night");
    black.width = 0;
    assert_fails(sand_create_environment_map(renderer, &black, &map), SAND_ERROR_INVALID_ARGUMENT, "0x8193");
    const struct {
        sand_Environment environment;
        const char *word;
    } cases[] = {{{.rotation = NAN}, "rotation"},
                 {{.map_fade = 2}, "map_fade"},
                 {{.skybox = 3}, "skybox"},
                 {{.distance_fog.density = -1}, "density"},
                 {{.distance_fog.color.y = INFINITY}, "color"},
                 {{.distance_fog.start = NAN}, "start"},
                 {{.distance_fog.height = NAN}, "height"},
                 {{.distance_fog.falloff = -1}, "falloff"}};
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        assert_fails(sand_set_environment(renderer, &cases[i].environment), SAND_ERROR_INVALID_ARGUMENT,
                     cases[i].word);
    }

    black.width = black.height = 1;
    sand_Status status = SAND_ERROR_OUT_OF_MEMORY;
    for (uint64_t granted = 0; status == SAND_ERROR_OUT_OF_MEMORY; granted++) {
        ledger.refused_call = ledger.calls + granted;
        status = sand_create_environment_map(renderer, &black, &map);
    }
    assert_ok(status);
    assert_true(ledger.refusals >= 3);
    sand_destroy_renderer(renderer);
    assert_int_equal(ledger.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_map_is_the_skybox_until_it_is_destroyed),
        ON_CPU(a_very_large_map_is_reduced_in_place),
        ON_GPU(the_back_ends_agree),
        ON_BOTH(distance_fog_is_its_integral_along_the_ray),
        ON_CPU(the_minimap_has_the_light_but_no_fog_or_skybox),
        ON_BOTH(neither_sky_nor_fog_shows_where_nothing_is_explored),
        ON_CPU(profiles_fade_without_a_jump),
        ON_CPU(bad_input_and_no_memory_change_nothing),
    };
    return RUN_RIG_TESTS(tests);
}
