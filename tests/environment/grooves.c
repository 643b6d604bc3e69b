// The ambient light on a normal map, against paths traced through the grooves that it stands for.
#include "environment/panoramas.h"

enum { PATHS = 20000, BOUNCES = 24 };

// The groove runs along Z. Its sides are y = |x| tan(slope), out to |x| = 1, and the eye looks down on the left
// one.
typedef struct Groove {
    double slope, albedo;
    bool mirror;
    Sky *sky;
} Groove;

static Triple scatter(Random *random, const Groove *groove, Triple normal, Triple arriving) {
    if (groove->mirror) {
        return plus(arriving, scaled(normal, -2 * dot(arriving, normal)));
    }
    const double z = random_float(random, -1, 1);
    const double around = random_float(random, 0, 2 * SDL_PI_F);
    return unit(plus(normal, (Triple){sqrt(1 - z * z) * cos(around), sqrt(1 - z * z) * sin(around), z}));
}

static Triple trace_path(Random *random, const Groove *groove) {
    const double start = random_float(random, 0, 1);
    Ray ray = {{-start, start * tan(groove->slope), 0}, {0, -1, 0}};
    Triple normal = {sin(groove->slope), cos(groove->slope), 0};
    for (int bounce = 1; bounce <= BOUNCES; bounce++) {
        ray.direction = scatter(random, groove, normal, ray.direction);
        normal.x = -normal.x;
        const double travel = -dot(ray.origin, normal) / dot(ray.direction, normal);
        ray.origin = ray_point(ray, travel);
        if (!(travel > 0 && fabs(ray.origin.x) <= 1)) {
            return scaled(groove->sky(ray.direction), pow(groove->albedo, bounce));
        }
    }
    return grey(0);
}

static Image draw_groove(Rig *rig, const Groove *groove) {
    sand_MaterialDesc material = sand_default_material();
    // Rough paint reflects 1.5% before its colour has a say.
    const float color = (float)(groove->mirror ? groove->albedo : (groove->albedo - 0.015) / 0.985);
    material.base_color = (Vec4){color, color, color, 1};
    material.metallic = groove->mirror;
    material.roughness = 1 - material.metallic;
    const Texel tilt = {(uint8_t)lround(127.5 + 127.5 * sin(groove->slope)), 128,
                        (uint8_t)lround(127.5 + 127.5 * cos(groove->slope)), 255};
    material.maps[SAND_MAP_NORMAL].texture = rig_texture(rig, texture_solid(tilt, SAND_COLOR_LINEAR));
    const sand_Object floor = object_at(rig_shape(rig, shape_grid(1, 1), material), (Vec3){0}, (Vec3){9, 1, 9});
    rig_submit(rig, &floor, 1);
    rig->width = rig->height = 1;
    rig_look_down_at_pixels(rig);
    return rig_render(rig);
}

static void assert_traced(Rig *rig, Groove groove, double tolerance) {
    name_case("slope %g, albedo %g, mirror %d", groove.slope, groove.albedo, groove.mirror);
    Random random = random_seeded(1);
    Triple mean = grey(0);
    for (int path = 0; path < PATHS; path++) {
        mean = plus(mean, scaled(trace_path(&random, &groove), 1.0 / PATHS));
    }
    const uint8_t *pixel = draw_groove(rig, &groove).data;
    const double traced[3] = {mean.x, mean.y, mean.z};
    for (int channel = 0; channel < 3; channel++) {
        assert_double_equal(decode_gamma(pixel[channel]) / traced[channel], 1, tolerance);
    }
}

static Triple even_sky(Triple direction) {
    (void)direction;
    return grey(0.6);
}

static void a_slope_is_lit_like_the_side_of_a_groove(Rig *rig) {
    light_with(rig, panorama_of(rainbow_sky, 64));
    for (int step = 0; step <= 4; step++) {
        assert_traced(rig, (Groove){0.25 * step, 0.3, false, rainbow_sky}, 0.03 + 0.03 * step);
        assert_traced(rig, (Groove){0.25 * step, 0.8, false, rainbow_sky}, 0.03 + 0.03 * step);
    }
    assert_traced(rig, (Groove){0.4, 0.8, true, rainbow_sky}, 0.03);

    light_with(rig, panorama_of(even_sky, 64));
    for (int step = 1; step <= 3; step++) {
        assert_traced(rig, (Groove){0.3 * step, 0.7, true, even_sky}, step < 3 ? 0.02 : 0.16);
        // The furnace.
        assert_traced(rig, (Groove){0.4 * step, 1, true, even_sky}, 0.02);
        assert_traced(rig, (Groove){0.4 * step, 1, false, even_sky}, 0.02);
    }
}

static Triple bright_below(Triple direction) {
    return grey(direction.y < -0.2);
}

// Both slopes mirror the eye's ray into the floor.
static void no_light_comes_from_below_the_surface(Rig *rig) {
    light_with(rig, panorama_of(bright_below, 128));
    assert_uint_in_range(*draw_groove(rig, &(Groove){.slope = 1.0, .albedo = 1, .mirror = true}).data, 0, 2);
    assert_uint_in_range(*draw_groove(rig, &(Groove){.slope = 1.3, .albedo = 1, .mirror = true}).data, 0, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_slope_is_lit_like_the_side_of_a_groove),
        ON_BOTH(no_light_comes_from_below_the_surface),
    };
    return RUN_RIG_TESTS(tests);
}
