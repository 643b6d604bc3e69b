// Which pixels a triangle owns. Surfaces add light, so a pixel that is missed or drawn twice stands out.
#include "render/optics.h"

#define GLOW 0.125f

static void show_glowing(Rig *rig, Shape shape, bool two_sided, sand_Object object) {
    sand_MaterialDesc material = unlit_material((Vec4){GLOW, GLOW, GLOW, 1}, SAND_ALPHA_ADD);
    material.two_sided = two_sided;
    object.mesh = rig_shape(rig, shape, material);
    rig_darken(rig);
    rig_submit(rig, &object, 1);
}

// From triangles smaller than a pixel to ones a million pixels long.
static void a_sheet_covers_each_pixel_once(Rig *rig) {
    static const struct {
        uint32_t cells, width, height;
        float reach;
    } cases[] = {{90, 40, 30, 36},    {30, 150, 130, 130}, {6, 150, 130, 200},
                 {2, 150, 130, 9000}, {4, 150, 130, 1e6f}, {20, 8192, 3, 6000},
                 {2, 8192, 3, 30000}, {20, 3, 8192, 6000}, {2, 3, 8192, 30000}};
    for (uint32_t i = 0; i < 3 * SDL_arraysize(cases); i++) {
        name_case("case %u", i);
        Random random = random_seeded(i);
        rig->width = cases[i / 3].width;
        rig->height = cases[i / 3].height;
        rig_look_down_at_pixels(rig);
        const float reach = cases[i / 3].reach;
        const Shape shape = shape_jittered_grid(&random, cases[i / 3].cells);
        sand_Object sheet = object_at((sand_Mesh){0}, rig->frame.camera.target, (Vec3){reach, 1, reach});
        sheet.rotation = sand_yaw(random_float(&random, 0, 360));
        // The middle vertex goes in the picture, however large the triangles are.
        shape.positions[shape.vertex_count / 2] = (Vec3){0};
        show_glowing(rig, shape, false, sheet);
        assert_fills(rig, grey(GLOW));
    }
}

// Its triangles pass beside and behind the eye, so they cross the near plane and the guard band.
static void a_shell_round_the_eye_covers_each_pixel_once(Rig *rig) {
    rig->width = 150;
    rig->height = 70;
    for (uint32_t seed = 0; seed < 120; seed++) {
        name_case("seed %u", seed);
        Random random = random_seeded(seed);
        const Shape shape = seed % 2 ? shape_box() : shape_sphere(3 + seed % 7, 2 + seed % 5);
        sand_Object shell = object_at((sand_Mesh){0}, random_vec3(&random, -0.1f, 0.1f), (Vec3){0});
        shell.scale = random_vec3(&random, 1, seed % 3 ? 5.0f : 300.0f);
        shell.rotation = random_rotation(&random);
        show_glowing(rig, shape, true, shell);
        const Vec3 corner = shape_placed(shape, &shell).positions[random_below(&random, shape.vertex_count)];
        rig_look(rig, (Vec3){0}, corner);
        rig->frame.camera.fov = expf(random_float(&random, logf(0.2f), logf(150)));
        rig->frame.camera.near_plane = 0.01f;
        assert_fills(rig, grey(GLOW));
    }
}

static Triple paint_clipped_floor(const Rig *rig, const void *context, double x, double y) {
    (void)context;
    const double depth = travel_to_floor(camera_ray(rig, x, y));
    const double past_near = depth - rig->frame.camera.near_plane;
    const double short_of_far = rig->frame.camera.far_plane - depth;
    if (fmin(fabs(past_near), fabs(short_of_far)) < 0.01) {
        return UNJUDGED;
    }
    return grey(past_near > 0 && short_of_far > 0 ? GLOW : 0);
}

static void the_near_and_far_planes_cut_where_they_should(Rig *rig) {
    for (uint32_t seed = 0; seed < 24; seed++) {
        name_case("seed %u", seed);
        Random random = random_seeded(seed);
        sand_Object floor = object_at((sand_Mesh){0}, (Vec3){0}, (Vec3){60, 1, 60});
        show_glowing(rig, shape_jittered_grid(&random, 2 + 2 * seed), false, floor);
        if (seed % 3 == 0) {
            floor.mesh =
                rig_shape(rig, shape_grid(3, 3), unlit_material((Vec4){GLOW, GLOW, GLOW, 1}, SAND_ALPHA_OPAQUE));
            rig_submit(rig, &floor, 1);
        }
        sand_Camera *camera = &rig->frame.camera;
        rig_look(rig, random_in_box(&random, (Vec3){-3, 2, 4}, (Vec3){3, 3, 5}), (Vec3){0});
        camera->up = (Vec3){random_float(&random, -1, 1), 1, 0};
        camera->projection = (sand_Projection)(seed % 2);
        camera->fov = 70;
        camera->height = 10;
        camera->near_plane = seed % 4 == 1 ? -1.0f : 4.0f;
        camera->far_plane = 11;
        assert_paints(rig, paint_clipped_floor, NULL, 1);
    }
}

// Exact, since the corners lie on half pixels. A top edge is level with the inside below it.
static bool owns(const Vec3 corners[3], double x, double y) {
    for (int i = 0; i < 3; i++) {
        const Triple from = precise(corners[i]);
        const Triple edge = minus(precise(corners[(i + 1) % 3]), from);
        const Triple third = minus(precise(corners[(i + 2) % 3]), from);
        const double side = edge.x * third.z - edge.z * third.x;
        const Triple inwards = scaled((Triple){-edge.z, 0, edge.x}, side);
        const double inside = dot(inwards, minus((Triple){x, 0, y}, from));
        const bool top_or_left = inwards.x > 0 || (inwards.x == 0 && inwards.z > 0);
        if (inside < 0 || (inside == 0 && !top_or_left)) {
            return false;
        }
    }
    return true;
}

static Triple paint_triangles(const Rig *rig, const void *context, double x, double y) {
    (void)rig;
    const Shape *shape = context;
    double sum = 0;
    for (uint32_t i = 0; i < shape->vertex_count; i += 3) {
        sum += owns(&shape->positions[i], x, y) ? GLOW : 0;
    }
    return grey(sum);
}

// The triangles stay inside the picture, since a GPU may clip at its edges and round the new corners.
static void pixel_centers_on_an_edge_follow_the_top_left_rule(Rig *rig) {
    enum { CORNERS = 3 * 36 };
    rig->width = rig->height = 128;
    rig_look_down_at_pixels(rig);
    for (uint32_t seed = 0; seed < 4; seed++) {
        name_case("seed %u", seed);
        Random random = random_seeded(seed);
        const Shape shape = {.vertex_count = CORNERS, .positions = POOL_ARRAY(Vec3, CORNERS)};
        Vec3 middle = {0};
        for (uint32_t i = 0; i < CORNERS; i++) {
            middle = i % 3 == 0 ? random_vec3(&random, 30, 98) : middle;
            const float step = (float)(1 << 2 * (i / 3 % 3)) / 2;
            const Vec3 steps = vec3_add(vec3_scale(middle, 1 / step), random_vec3(&random, -3, 3));
            shape.positions[i] = (Vec3){step * roundf(steps.x) + 0.5f, 0, step * roundf(steps.z) + 0.5f};
        }
        show_glowing(rig, shape, true, sand_default_object());
        assert_paints(rig, paint_triangles, &shape, 1);
    }
}

static Triple paint_crossing_sheets(const Rig *rig, const void *context, double x, double y) {
    (void)context;
    const Ray ray = camera_ray(rig, x, y);
    const double side = ray_point(ray, travel_to_floor(ray)).x;
    return fabs(side) < 0.1 ? UNJUDGED : (Triple){side > 0, side < 0, 0};
}

// The red sheet rises by 1 in 100 towards +X, through the level green one.
static void the_nearer_surface_wins(Rig *rig) {
    const sand_Mesh mesh = rig_shape(rig, shape_grid(3, 3), unlit_material((Vec4){1, 1, 1, 1}, SAND_ALPHA_OPAQUE));
    sand_Object sheets[2] = {object_at(mesh, (Vec3){0}, (Vec3){99, 1, 99}),
                             object_at(mesh, (Vec3){0}, (Vec3){90, 1, 90})};
    sheets[0].tint = (Vec3){1, 0, 0};
    sheets[0].rotation = (Quat){0, 0, 0.005f, 1};
    sheets[1].tint = (Vec3){0, 1, 0};
    rig_darken(rig);
    rig->frame.camera.eye.x = 9;
    for (uint32_t i = 0; i < 4; i++) {
        name_case("case %u", i);
        sheets[0].id = i % 2;
        sheets[1].id = 1 - i % 2;
        rig->frame.camera.projection = (sand_Projection)(i / 2);
        rig->frame.camera.far_plane = i < 2 ? 1e4f : 200.0f;
        rig_submit(rig, sheets, 2);
        assert_paints(rig, paint_crossing_sheets, NULL, 0);
    }
}

// Runs the tests above on a narrower instruction set.
static void check_instruction_set(sand_Simd simd) {
    static void (*const checks[])(Rig *) = {
        a_sheet_covers_each_pixel_once, a_shell_round_the_eye_covers_each_pixel_once,
        the_near_and_far_planes_cut_where_they_should, pixel_centers_on_an_edge_follow_the_top_left_rule,
        the_nearer_surface_wins};
    sand_RendererDesc desc = rig_renderer_desc(SAND_BACKEND_CPU);
    desc.widest_simd = simd;
    for (size_t i = 0; i < SDL_arraysize(checks); i++) {
        checks[i](rig_open_new(desc));
    }
}

static void all_that_holds_at_128_bits(Rig *rig) {
    (void)rig;
    check_instruction_set(SAND_SIMD_128);
}

static void all_that_holds_at_256_bits(Rig *rig) {
    (void)rig;
    check_instruction_set(SAND_SIMD_256);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_sheet_covers_each_pixel_once),
        ON_BOTH(a_shell_round_the_eye_covers_each_pixel_once),
        ON_BOTH(the_near_and_far_planes_cut_where_they_should),
        ON_BOTH(pixel_centers_on_an_edge_follow_the_top_left_rule),
        ON_BOTH(the_nearer_surface_wins),
        ON_CPU(all_that_holds_at_128_bits),
        ON_CPU(all_that_holds_at_256_bits),
    };
    return RUN_RIG_TESTS(tests);
}
