// Tone mapping, and output that stays finite. An 8-bit picture shows a NaN or an overflow as a dark pixel.
#include "render/optics.h"

static double narkowicz(double x) {
    return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
}

static double hill_fit(double x) {
    return (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.4329510) + 0.238081);
}

static Triple hill(Triple color) {
    static const Triple in[3] = {
        {0.59719, 0.35458, 0.04823}, {0.076, 0.90834, 0.01566}, {0.0284, 0.13383, 0.83777}};
    static const Triple out[3] = {
        {1.60475, -0.53108, -0.07367}, {-0.10208, 1.10813, -0.00605}, {-0.00327, -0.07276, 1.07602}};
    const Triple c = scaled(color, 1 / 0.6);
    const Triple fitted = {hill_fit(dot(in[0], c)), hill_fit(dot(in[1], c)), hill_fit(dot(in[2], c))};
    return (Triple){dot(out[0], fitted), dot(out[1], fitted), dot(out[2], fitted)};
}

static Triple neutral(Triple color) {
    const double fresnel = 0.04;
    const double start = 0.8 - fresnel;
    const double least = fmin(color.x, fmin(color.y, color.z));
    const Triple c = minus(color, grey(least <= 2 * fresnel ? least - least * least / (4 * fresnel) : fresnel));
    const double peak = fmax(c.x, fmax(c.y, c.z));
    if (peak <= start) {
        return c;
    }
    const double new_peak = 1 - pow(1 - start, 2) / (peak + 1 - 2 * start);
    return blend(grey(new_peak), scaled(c, new_peak / peak), 1 / (0.15 * (peak - new_peak) + 1));
}

static Triple tone_mapped(Triple color, sand_ToneMapper mapper) {
    switch (mapper) {
    case SAND_TONE_ACES:
        return (Triple){narkowicz(color.x), narkowicz(color.y), narkowicz(color.z)};
    case SAND_TONE_ACES_HILL:
        return hill(color);
    case SAND_TONE_NEUTRAL:
        return neutral(color);
    default:
        return color;
    }
}

static void each_tone_mapper_follows_its_curve(Rig *rig) {
    const Vec3 colors[] = {
        {0.5f, 0.5f, 0.5f}, {1, 0.25f, 0.125f}, {0.125f, 0.375f, 0.75f}, {0.25f, 1, 0}, {0, 0, 0}};
    const float exposures[] = {0, 0.02f, 0.2f, 1, 3, 40};
    sand_Environment environment = sand_default_environment();
    rig->width = rig->height = 3;
    for (size_t i = 0; i < SDL_arraysize(colors); i++) {
        environment.background = colors[i];
        assert_ok(sand_set_environment(rig->renderer, &environment));
        for (size_t k = 0; k < 4 * SDL_arraysize(exposures); k++) {
            name_case("color %zu, tone mapper %zu, exposure %g", i, k % 4, exposures[k / 4]);
            rig->frame.tone_mapper = (sand_ToneMapper)(k % 4);
            rig->frame.exposure = exposures[k / 4];
            assert_fills(rig, tone_mapped(scaled(precise(colors[i]), rig->frame.exposure), rig->frame.tone_mapper));
        }
    }
}

// Three floors in a stack, so that added light piles up. The middle pixel looks exactly down.
static void show_floors(Rig *rig, Shape shape, sand_MaterialDesc material) {
    const sand_Mesh mesh = rig_shape(rig, shape, material);
    sand_Object floors[3];
    for (uint32_t i = 0; i < 3; i++) {
        floors[i] = object_at(mesh, (Vec3){0, -(float)i, 0}, (Vec3){16, 1, 16});
        floors[i].id = i;
    }
    rig_submit(rig, floors, 3);
    rig_look(rig, (Vec3){0, 8, 0}, (Vec3){0});
    rig->width = rig->height = 33;
}

static void assert_white_under_every_tone_mapper(Rig *rig) {
    for (sand_ToneMapper mapper = SAND_TONE_ACES; mapper <= SAND_TONE_NONE; mapper++) {
        rig->frame.tone_mapper = mapper;
        assert_fills(rig, grey(1));
    }
}

static void a_huge_emissive_is_white(Rig *rig) {
    sand_MaterialDesc material = sand_default_material();
    material.emissive = (Vec3){1e6f, 1e6f, 1e6f};
    for (sand_AlphaMode mode = SAND_ALPHA_OPAQUE; mode <= SAND_ALPHA_ADD; mode++) {
        name_case("alpha mode %d", mode);
        material.alpha_mode = mode;
        show_floors(rig, shape_grid(1, 1), material);
        assert_white_under_every_tone_mapper(rig);
    }
}

static void opaque_glass_hides_an_overflow_behind_it(Rig *rig) {
    sand_MaterialDesc glow = sand_default_material();
    glow.emissive = (Vec3){1e6f, 1e6f, 1e6f};
    glow.alpha_mode = SAND_ALPHA_ADD;
    rig_darken(rig);
    show_floors(rig, shape_grid(1, 1), glow);
    const sand_MaterialDesc glass = unlit_material((Vec4){0.5f, 0.5f, 0.5f, 1}, SAND_ALPHA_BLEND);
    rig_add(rig, object_at(rig_shape(rig, shape_grid(1, 1), glass), (Vec3){0, 1, 0}, (Vec3){16, 1, 16}));
    assert_fills(rig, grey(0.5));
}

static void the_brightest_sun_is_white_on_a_mirror(Rig *rig) {
    sand_MaterialDesc material = sand_default_material();
    material.roughness = 0;
    show_floors(rig, shape_grid(1, 1), material);
    sand_Light sun = sand_default_sun();
    sun.direction = (Vec3){0, -1, 0};
    sun.color = (Vec3){1, 1, 1};
    sun.intensity = 1e5f;
    rig_set_lights(rig, &sun, 1);
    assert_white_under_every_tone_mapper(rig);
    sun.color = (Vec3){1e9f, 1e9f, 1e9f};
    sun.intensity = rig->frame.exposure = 1e9f;
    rig_set_lights(rig, &sun, 1);
    assert_white_under_every_tone_mapper(rig);
}

// The floor glows, so a NaN from any light would show as less than that glow.
static void assert_keeps_its_glow(Rig *rig, Shape shape, sand_MaterialDesc material) {
    static const Vec3 directions[] = {{0, -1, 0}, {0, 1, 0}, {1, 0, 0}};
    material.emissive = (Vec3){0.25f, 0.25f, 0.25f};
    material.roughness = 0;
    show_floors(rig, shape, material);
    rig->frame.tone_mapper = SAND_TONE_NONE;
    for (size_t i = 0; i < 3 * SDL_arraysize(directions); i++) {
        sand_Light light = sand_default_sun();
        light.kind = (sand_LightKind)(i % 3);
        light.direction = directions[i / 3];
        light.spot_softness = 0;
        rig_set_lights(rig, &light, 1);
        const Image image = rig_render(rig);
        for (size_t byte = 0; byte < image.pitch * image.height; byte++) {
            assert_true(image.data[byte] >= encode_gamma(0.25) - 1);
        }
    }
}

static void lights_along_against_and_on_the_surface_stay_finite(Rig *rig) {
    assert_keeps_its_glow(rig, shape_grid(1, 1), sand_default_material());
    rig->frame.camera.projection = SAND_ORTHOGRAPHIC;
    rig->frame.camera.height = 8;
    assert_keeps_its_glow(rig, shape_grid(1, 1), sand_default_material());
}

static void zero_normals_and_tangents_stay_finite(Rig *rig) {
    sand_MaterialDesc material = sand_default_material();
    const Shape shape = shape_grid(1, 1);
    shape.normals[1] = (Vec3){0, -1, 0};
    shape.normals[0] = shape.normals[3] = (Vec3){0};
    assert_keeps_its_glow(rig, shape, material);

    memset(shape.tangents, 0, 4 * sizeof *shape.tangents);
    memset(shape.uvs, 0, 4 * sizeof *shape.uvs);
    material.maps[SAND_MAP_NORMAL].texture =
        rig_texture(rig, texture_checker(2, 2, (Texel){127, 127, 127, 255}, (Texel){128, 128, 128, 255}));
    assert_keeps_its_glow(rig, shape, material);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(each_tone_mapper_follows_its_curve),
        ON_BOTH(a_huge_emissive_is_white),
        ON_BOTH(opaque_glass_hides_an_overflow_behind_it),
        ON_BOTH(the_brightest_sun_is_white_on_a_mirror),
        ON_BOTH(lights_along_against_and_on_the_surface_stay_finite),
        ON_BOTH(zero_normals_and_tangents_stay_finite),
    };
    return RUN_RIG_TESTS(tests);
}
