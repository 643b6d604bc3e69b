// What each factor and map of a material does, against analytic values.
#include "render/optics.h"

static const Vec4 ORANGE = {0.8f, 0.5f, 0.2f, 1};

// The floor fills the picture, and is the whole snapshot.
static void show_floor(Rig *rig, sand_Mesh mesh) {
    const sand_Object floor = object_at(mesh, (Vec3){0}, (Vec3){16, 1, 16});
    rig_submit(rig, &floor, 1);
    rig_darken(rig);
    rig_look(rig, (Vec3){1, 9, 6}, (Vec3){0});
}

static sand_Light shine(Rig *rig, Vec3 direction) {
    sand_Light sun = sand_default_sun();
    sun.direction = direction;
    sun.intensity = 2;
    rig_set_lights(rig, &sun, 1);
    return sun;
}

// The floor as it should look once its maps have been read.
typedef struct Expected {
    sand_MaterialDesc material;
    Triple normal;
    sand_Light sun;
} Expected;

static Triple paint_floor(const Rig *rig, const void *context, double x, double y) {
    const Expected *expected = context;
    Patch patch = floor_patch(camera_ray(rig, x, y), &expected->material);
    patch.normal = unit(expected->normal);
    return plus(reflected_light(&patch, &expected->sun), precise(expected->material.emissive));
}

static Expected show_mapped_floor(Rig *rig, sand_MapKind kind, Texel texel, sand_ColorSpace space) {
    Expected expected = {.material = sand_default_material(), .normal = {0, 1, 0}};
    expected.material.base_color = ORANGE;
    expected.material.metallic = 0.6f;
    expected.material.emissive = (Vec3){0.05f, 0.1f, 0.2f};
    expected.material.maps[kind].texture = rig_texture(rig, texture_solid(texel, space));
    show_floor(rig, rig_shape(rig, shape_grid(2, 2), expected.material));
    expected.sun = shine(rig, (Vec3){0.5f, -1, 0.6f});
    return expected;
}

static Vec3 from_srgb(Texel texel) {
    return (Vec3){(float)decode_srgb(texel.r), (float)decode_srgb(texel.g), (float)decode_srgb(texel.b)};
}

static void the_base_color_map_multiplies_its_factor(Rig *rig) {
    const Texel texel = {200, 120, 240, 10};
    Expected expected = show_mapped_floor(rig, SAND_MAP_BASE_COLOR, texel, SAND_COLOR_SRGB);
    expected.material.base_color = vec4_from(vec3_mul(vec4_xyz(ORANGE), from_srgb(texel)), 1);
    assert_paints(rig, paint_floor, &expected, 1);
}

static void green_is_roughness_and_blue_is_metallic(Rig *rig) {
    Expected expected =
        show_mapped_floor(rig, SAND_MAP_METALLIC_ROUGHNESS, (Texel){0, 128, 204, 0}, SAND_COLOR_LINEAR);
    expected.material.roughness *= 128 / 255.0f;
    expected.material.metallic *= 204 / 255.0f;
    assert_paints(rig, paint_floor, &expected, 1);
}

static void the_emissive_map_multiplies_its_factor(Rig *rig) {
    const Texel texel = {250, 60, 180, 0};
    Expected expected = show_mapped_floor(rig, SAND_MAP_EMISSIVE, texel, SAND_COLOR_SRGB);
    expected.material.emissive = vec3_mul(expected.material.emissive, from_srgb(texel));
    assert_paints(rig, paint_floor, &expected, 1);
}

static void occlusion_darkens_ambient_light_only(Rig *rig) {
    Expected expected = show_mapped_floor(rig, SAND_MAP_OCCLUSION, (Texel){51, 255, 0, 255}, SAND_COLOR_LINEAR);
    assert_paints(rig, paint_floor, &expected, 1);

    sand_MaterialDesc white = sand_default_material();
    white.maps[SAND_MAP_OCCLUSION] = expected.material.maps[SAND_MAP_OCCLUSION];
    const Vec3 even = {0.5f, 0.5f, 0.5f};
    for (int halves = 0; halves <= 2; halves++) {
        white.occlusion_strength = 0.5f * (float)halves;
        show_floor(rig, rig_shape(rig, shape_grid(1, 1), white));
        assert_ok(sand_set_environment(
            rig->renderer,
            &(sand_Environment){.sky = even, .horizon = even, .ground = even, .intensity = 1, .background = even}));
        // White paint bounces some light back in, by Jimenez's fit.
        const double open = 1 + white.occlusion_strength * (0.2 - 1);
        assert_paints(rig, paint_evenly, (Triple[]){grey(0.5 * open * (3.4455 + open * (1.708 * open - 4.1534)))},
                      2);
    }
}

// On the floor, the image's right is +X and its top is -Z.
static void a_normal_map_tilts_red_right_and_green_up(Rig *rig) {
    const Texel texel = {180, 90, 230, 255};
    Expected expected = show_mapped_floor(rig, SAND_MAP_NORMAL, texel, SAND_COLOR_LINEAR);
    const Triple tilt = minus(scaled((Triple){texel.r, texel.g, texel.b}, 2 / 255.0), grey(1));
    const float scales[] = {1, 0, 1.5f, -1};
    for (size_t i = 0; i < 2 * SDL_arraysize(scales); i++) {
        const float scale = scales[i / 2];
        name_case("scale %g, %s tangents", scale, i % 2 ? "generated" : "given");
        Shape shape = shape_grid(2, 2);
        shape.tangents = i % 2 ? NULL : shape.tangents;
        expected.material.normal_scale = scale;
        expected.normal = (Triple){tilt.x * scale, tilt.z, -tilt.y * scale};
        show_floor(rig, rig_shape(rig, shape, expected.material));
        expected.sun = shine(rig, expected.sun.direction);
        assert_paints(rig, paint_floor, &expected, 1);
    }
}

static void a_back_face_shows_only_when_two_sided(Rig *rig) {
    Expected expected = {.material = sand_default_material(), .normal = {0, -1, 0}};
    for (sand_AlphaMode mode = SAND_ALPHA_OPAQUE; mode <= SAND_ALPHA_ADD; mode++) {
        for (int sides = 1; sides <= 2; sides++) {
            name_case("alpha mode %d, %d sides", mode, sides);
            expected.material.alpha_mode = mode;
            expected.material.two_sided = sides == 2;
            show_floor(rig, rig_shape(rig, shape_grid(2, 2), expected.material));
            expected.sun = shine(rig, (Vec3){0.3f, 1, 0.2f});
            rig->frame.camera.eye.y *= -1;
            if (sides == 2) {
                assert_paints(rig, paint_floor, &expected, 1);
            } else {
                assert_fills(rig, grey(0));
            }
        }
    }
}

static void unlit_ignores_every_light(Rig *rig) {
    const sand_Environment day = sand_default_environment();
    show_floor(rig, rig_shape(rig, shape_grid(1, 1), unlit_material(ORANGE, SAND_ALPHA_OPAQUE)));
    shine(rig, (Vec3){0, -1, 0});
    assert_ok(sand_set_environment(rig->renderer, &day));
    assert_fills(rig, precise(vec4_xyz(ORANGE)));
}

static void tint_multiplies_and_is_clamped(Rig *rig) {
    const sand_Mesh mesh = rig_shape(rig, shape_grid(1, 1), unlit_material(ORANGE, SAND_ALPHA_OPAQUE));
    show_floor(rig, mesh);
    sand_Object floor = object_at(mesh, (Vec3){0}, (Vec3){16, 1, 16});
    floor.tint = (Vec3){0.25f, 0.6f, 0.9f};
    rig_submit(rig, &floor, 1);
    assert_fills(rig, precise(vec3_mul(vec4_xyz(ORANGE), floor.tint)));
    floor.tint = (Vec3){7, -1, 1};
    rig_submit(rig, &floor, 1);
    assert_fills(rig, {ORANGE.x, 0, ORANGE.z});
}

static Vec4 ramp(double x, double z) {
    return (Vec4){(float)(0.55 + 0.45 * x), (float)(0.55 - 0.45 * z), 0.7f, (float)(0.6 + 0.4 * z)};
}

static Triple paint_ramp(const Rig *rig, const void *context, double x, double y) {
    const sand_MaterialDesc *material = context;
    const Patch patch = floor_patch(camera_ray(rig, x, y), material);
    const Vec4 color = ramp(patch.position.x / 16, patch.position.z / 16);
    const double alphas[] = {[SAND_ALPHA_OPAQUE] = 1,
                             [SAND_ALPHA_MASK] = color.w >= material->alpha_cutoff,
                             [SAND_ALPHA_BLEND] = color.w,
                             [SAND_ALPHA_ADD] = color.w};
    if (fabsf(color.w - material->alpha_cutoff) < 0.004f) {
        return UNJUDGED;
    }
    return scaled(times(patch.base_color, precise(vec4_xyz(color))), alphas[material->alpha_mode]);
}

static void vertex_colors_are_interpolated_in_linear_light(Rig *rig) {
    const Shape shape = shape_grid(1, 1);
    Vec4 colors[4];
    for (uint32_t i = 0; i < 4; i++) {
        colors[i] = ramp(shape.positions[i].x, shape.positions[i].z);
    }
    for (sand_AlphaMode mode = SAND_ALPHA_OPAQUE; mode <= SAND_ALPHA_ADD; mode++) {
        name_case("alpha mode %d", mode);
        sand_MaterialDesc material = unlit_material(ORANGE, mode);
        material.alpha_cutoff = 0.58f;
        sand_MeshPart part = shape_part(shape, rig_material(rig, material));
        part.colors = colors;
        show_floor(rig, rig_parts(rig, &part, 1));
        assert_paints(rig, paint_ramp, &material, 1);
    }
}

enum { STRIPES = 64 };

static Texel stripe_texel(uint32_t stripe) {
    return (Texel){(uint8_t)(60 + 3 * stripe), (uint8_t)(255 - 37 * stripe % 190), stripe % 2 ? 80 : 200, 255};
}

static Triple paint_stripes(const Rig *rig, const void *context, double x, double y) {
    (void)rig;
    (void)context;
    (void)y;
    return precise(from_srgb(stripe_texel((uint32_t)x)));
}

// One pixel wide each, so that neighbouring lanes never agree. Every third has a factor instead of a map.
static void each_part_of_a_mesh_keeps_its_own_material(Rig *rig) {
    sand_MeshPart parts[STRIPES];
    for (uint32_t i = 0; i < STRIPES; i++) {
        sand_MaterialDesc material = unlit_material((Vec4){1, 1, 1, 1}, SAND_ALPHA_OPAQUE);
        if (i % 3 == 0) {
            material.base_color = vec4_from(from_srgb(stripe_texel(i)), 1);
        } else {
            material.maps[SAND_MAP_BASE_COLOR].texture =
                rig_texture(rig, texture_checker(1 + i, 1 + i % 5, stripe_texel(i), stripe_texel(i)));
        }
        const sand_Object stripe = object_at((sand_Mesh){0}, (Vec3){(float)i + 0.5f, 0, 8}, (Vec3){0.5f, 1, 8});
        parts[i] = shape_part(shape_placed(shape_grid(1, 1), &stripe), rig_material(rig, material));
    }
    rig_add(rig, object_at(rig_parts(rig, parts, STRIPES), (Vec3){0}, (Vec3){1, 1, 1}));
    rig->width = STRIPES;
    rig->height = 16;
    rig_darken(rig);
    rig_look_down_at_pixels(rig);
    assert_paints(rig, paint_stripes, NULL, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(the_base_color_map_multiplies_its_factor),
        ON_BOTH(green_is_roughness_and_blue_is_metallic),
        ON_BOTH(the_emissive_map_multiplies_its_factor),
        ON_BOTH(occlusion_darkens_ambient_light_only),
        ON_BOTH(a_normal_map_tilts_red_right_and_green_up),
        ON_BOTH(a_back_face_shows_only_when_two_sided),
        ON_BOTH(unlit_ignores_every_light),
        ON_BOTH(tint_multiplies_and_is_clamped),
        ON_BOTH(vertex_colors_are_interpolated_in_linear_light),
        ON_BOTH(each_part_of_a_mesh_keeps_its_own_material),
    };
    return RUN_RIG_TESTS(tests);
}
