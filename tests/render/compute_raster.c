// The GPU's compute rasteriser, alone and beside the graphics pipeline. It makes no draw calls, so their number
// tells which of the two drew what.
#include "render/optics.h"

static const Vec4 WHITE = {1, 1, 1, 1};

static uint32_t draw_calls(const Rig *rig) {
    return sand_stats(rig->renderer).draw_calls;
}

static void show_unlit(Rig *rig, const sand_MeshPart *parts, uint32_t part_count, sand_Object object) {
    object.mesh = rig_parts(rig, parts, part_count);
    rig_darken(rig);
    rig_submit(rig, &object, 1);
}

static sand_MeshPart unlit_part(Rig *rig, Shape shape, Vec4 color, sand_AlphaMode alpha_mode) {
    return shape_part(shape, rig_material(rig, unlit_material(color, alpha_mode)));
}

// From triangles smaller than a pixel to ones that a whole work group walks, and out to the widest target's edges.
static void a_sheet_has_no_holes(Rig *rig) {
    static const struct {
        uint32_t cells, width, height;
        float reach;
    } cases[] = {{120, 41, 30, 36}, {40, 150, 131, 130}, {30, 150, 131, 1200}, {120, 8192, 3, 4400}};
    for (uint32_t i = 0; i < 4 * SDL_arraysize(cases); i++) {
        name_case("case %u", i);
        Random random = random_seeded(i);
        rig->width = cases[i / 4].width;
        rig->height = cases[i / 4].height;
        rig_look_down_at_pixels(rig);
        const float reach = cases[i / 4].reach;
        sand_Object sheet = object_at((sand_Mesh){0}, rig->frame.camera.target, (Vec3){reach, 1, reach});
        sheet.rotation = sand_yaw(random_float(&random, 0, 360));
        sheet.scale.x *= i % 2 ? -1.0f : 1.0f;
        const sand_MeshPart part =
            unlit_part(rig, shape_jittered_grid(&random, cases[i / 4].cells), WHITE, SAND_ALPHA_OPAQUE);
        show_unlit(rig, &part, 1, sheet);
        assert_fills(rig, grey(1));
        assert_int_equal(draw_calls(rig), 0);
    }
}

static Triple paint_clipped_floor(const Rig *rig, const void *context, double x, double y) {
    (void)context;
    const double depth = travel_to_floor(camera_ray(rig, x, y));
    const double inside = fmin(depth - rig->frame.camera.near_plane, rig->frame.camera.far_plane - depth);
    return fabs(inside) < 0.01 ? UNJUDGED : grey(inside > 0);
}

// The floor runs on behind the eye.
static void the_near_and_far_planes_cut_without_clipping(Rig *rig) {
    Random random = random_seeded(1);
    const sand_MeshPart part = unlit_part(rig, shape_jittered_grid(&random, 80), WHITE, SAND_ALPHA_OPAQUE);
    show_unlit(rig, &part, 1, object_at((sand_Mesh){0}, (Vec3){0}, (Vec3){24, 1, 24}));
    for (uint32_t i = 0; i < 8; i++) {
        name_case("case %u", i);
        sand_Camera *camera = &rig->frame.camera;
        rig_look(rig, random_in_box(&random, (Vec3){-3, 2, 4}, (Vec3){3, 3, 5}), (Vec3){0});
        camera->projection = (sand_Projection)(i % 2);
        camera->fov = 70;
        camera->height = 10;
        camera->near_plane = i % 4 == 1 ? -1.0f : 4.0f;
        camera->far_plane = 11;
        assert_paints(rig, paint_clipped_floor, NULL, 0);
        assert_int_equal(draw_calls(rig), 0);
    }
}

// All corners lie on pixel centres at one depth, so the fill rule and the order of drawing decide most pixels.
static Image draw_confetti(Rig *rig) {
    enum { CORNERS = 3 * 1500 };
    Random random = random_seeded(2);
    const Shape shape = {.vertex_count = CORNERS, .positions = POOL_ARRAY(Vec3, CORNERS)};
    Vec4 *colors = POOL_ARRAY(Vec4, CORNERS);
    for (uint32_t i = 0; i < CORNERS; i += 3) {
        const Vec3 middle = random_vec3(&random, 0, 128);
        const Vec4 color = vec4_from(random_vec3(&random, 0.1f, 1), 1);
        for (uint32_t corner = i; corner < i + 3; corner++) {
            const Vec3 point = vec3_add(middle, random_vec3(&random, -8, 8));
            shape.positions[corner] = (Vec3){roundf(point.x) + 0.5f, 0, roundf(point.z) + 0.5f};
            colors[corner] = color;
        }
    }
    sand_MeshPart part = unlit_part(rig, shape, WHITE, SAND_ALPHA_OPAQUE);
    part.colors = colors;
    rig->width = rig->height = 128;
    rig_look_down_at_pixels(rig);
    show_unlit(rig, &part, 1, sand_default_object());
    return rig_render(rig);
}

static void edges_and_ties_go_as_on_the_cpu(Rig *gpu) {
    assert_images_close(draw_confetti(gpu), draw_confetti(rig_open(SAND_BACKEND_CPU)), 1, 0);
    assert_int_equal(draw_calls(gpu), 0);
}

// Artists make a decal by copying a model's faces, which leaves the order of drawing to decide. With the closer
// near plane the sheet's triangles might be large, so the graphics pipeline draws them.
static void a_decal_on_the_same_triangles_shows(Rig *rig) {
    Random random = random_seeded(3);
    const Shape shape = shape_jittered_grid(&random, 60);
    rig_look(rig, (Vec3){1, 12, 5}, (Vec3){0});
    for (uint32_t i = 0; i < 4; i++) {
        name_case("case %u", i);
        const bool in_compute = i / 2;
        const sand_MeshPart parts[] = {
            unlit_part(rig, shape, WHITE, SAND_ALPHA_OPAQUE),
            unlit_part(rig, shape, (Vec4){1, 0, 0, 1}, i % 2 ? SAND_ALPHA_MASK : SAND_ALPHA_BLEND),
        };
        rig->frame.camera.near_plane = in_compute ? 4.0f : 0.1f;
        show_unlit(rig, parts, 2, object_at((sand_Mesh){0}, (Vec3){0}, (Vec3){14, 1, 14}));
        assert_fills(rig, (Triple){1, 0, 0});
        assert_int_equal(draw_calls(rig), in_compute ? 1 : 2);
    }
}

// What a crowd of balls may have. The first four are objects that only the graphics pipeline can draw.
enum { FLOOR = 1, BEAM = 2, GIANT = 4, GLASS = 8, STEALTH = 16, ALL_EXTRAS = 31 };

enum { BALLS = 64, STRAYS = 30 };

// Every other ball has an owner, so that some show as silhouettes behind the rest.
static void add_balls(Rig *rig, sand_Object *objects, bool stealth) {
    Random random = random_seeded(4);
    const sand_Mesh ball = rig_shape(rig, shape_sphere(20, 12), sand_default_material());
    for (uint32_t i = 0; i < BALLS; i++) {
        objects[i] = object_at(ball, random_in_box(&random, (Vec3){-8, 0, -6}, (Vec3){8, 4, 6}),
                               random_vec3(&random, 0.6f, 1.2f));
        objects[i].scale.z *= i % 3 == 0 ? -1.0f : 1.0f;
        objects[i].tint = random_vec3(&random, 0.1f, 1);
        objects[i].player = i % 2 ? 0 : SAND_NO_PLAYER;
        objects[i].stealth = stealth && i % 5 == 0 ? 0.5f : 0.0f;
    }
}

// The beam and the giant, which has an owner, pass over some balls and under others. So does the glass.
static void build_crowd(Rig *rig, uint32_t extras) {
    const sand_Mesh box = rig_shape(rig, shape_box(), sand_default_material());
    const sand_Mesh glass =
        rig_shape(rig, shape_grid(1, 1), unlit_material((Vec4){0, 0.2f, 1, 0.6f}, SAND_ALPHA_BLEND));
    sand_Object large[] = {
        object_at(box, (Vec3){0, -1, 0}, (Vec3){200, 1, 200}),
        object_at(box, (Vec3){0, 3, 2}, (Vec3){200, 0.3f, 1.5f}),
        object_at(box, (Vec3){3, 1.5f, 0}, (Vec3){1, 0.3f, 200}),
        object_at(glass, (Vec3){-4, 2, 0}, (Vec3){4, 1, 8}),
    };
    large[2].player = 1;
    sand_Object *objects = POOL_ARRAY(sand_Object, BALLS + SDL_arraysize(large));
    add_balls(rig, objects, extras & STEALTH);
    uint32_t count = BALLS;
    for (uint32_t i = 0; i < SDL_arraysize(large); i++) {
        if (extras >> i & 1) {
            objects[count++] = large[i];
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        objects[i].id = i;
    }
    rig_submit(rig, objects, count);

    sand_Quality quality = unsmoothed_quality();
    quality.shadow_cascades = 2;
    quality.shadow_size = 256;
    rig_set_quality(rig, quality);
    rig->width = 203;
    rig->height = 141;
    rig_look(rig, (Vec3){1, 20, 14}, (Vec3){0});
}

// One for each list with something large in it: the owned, the other solids, the two cascades and the blended.
static uint32_t crowd_draw_calls(uint32_t extras) {
    return (extras & GIANT ? 1u : 0u) + (extras & (FLOOR | BEAM) ? 1u : 0u) +
           (extras & (FLOOR | BEAM | GIANT) ? 2u : 0u) + (extras & GLASS ? 1u : 0u);
}

static void every_mix_of_the_rasterisers_agrees_with_the_cpu(Rig *gpu) {
    Rig *cpu = rig_open(SAND_BACKEND_CPU);
    for (uint32_t extras = 0; extras <= ALL_EXTRAS; extras++) {
        name_case("extras %u", extras);
        build_crowd(gpu, extras);
        build_crowd(cpu, extras);
        const Image drawn = rig_render(gpu);
        assert_int_equal(draw_calls(gpu), crowd_draw_calls(extras));
        assert_images_close(drawn, rig_render(cpu), 8, STRAYS);
        rig_reset(gpu);
        rig_reset(cpu);
    }
}

// Or that agreement would say nothing of them.
static void the_crowd_shows_stealth_silhouettes_and_shadows(Rig *rig) {
    build_crowd(rig, STEALTH);
    const Image stealthy = rig_render(rig);
    build_crowd(rig, 0);
    const Image plain = rig_render(rig);
    sand_Look look = sand_default_look();
    look.silhouette_opacity = 0;
    assert_ok(sand_set_look(rig->renderer, &look));
    const Image unmarked = rig_render(rig);
    sand_Light sun = sand_default_sun();
    sun.casts_shadow = false;
    rig_set_lights(rig, &sun, 1);
    assert_true(image_differing_pixels(stealthy, plain, 8) > 3 * STRAYS);
    assert_true(image_differing_pixels(plain, unmarked, 8) > 3 * STRAYS);
    assert_true(image_differing_pixels(unmarked, rig_render(rig), 8) > 3 * STRAYS);
    assert_int_equal(draw_calls(rig), 0);
}

// The depths of four would not fit in one buffer on every device.
enum { LARGE_CASCADE = 2816 };

// Copies of a ball, out of sight inside the floor, make up the number of triangles that pays.
static Image draw_with_large_cascades(Rig *rig) {
    build_crowd(rig, FLOOR | BEAM);
    const sand_Mesh ball = rig_shape(rig, shape_sphere(100, 100), sand_default_material());
    for (uint32_t i = 0; i < 120; i++) {
        rig_add(rig, object_at(ball, (Vec3){0, -0.5f, 0}, (Vec3){0.1f, 0.1f, 0.1f}));
    }
    sand_Quality quality = unsmoothed_quality();
    quality.shadow_size = LARGE_CASCADE;
    quality.cover = SAND_COVER_OFF;
    rig_set_quality(rig, quality);
    return rig_render(rig);
}

static void large_cascades_are_drawn_in_turn(Rig *gpu) {
    const size_t bytes_before = sand_stats(gpu->renderer).gpu_bytes;
    assert_images_close(draw_with_large_cascades(gpu), draw_with_large_cascades(rig_open(SAND_BACKEND_CPU)), 8,
                        STRAYS);
    // Only the compute rasteriser needs an atlas of floats.
    assert_true(sand_stats(gpu->renderer).gpu_bytes - bytes_before >=
                sizeof(float) * 4 * LARGE_CASCADE * LARGE_CASCADE);
}

// Without perspective, the slabs' edges are up to 3,000 pixels long, and all ends lie outside the picture.
static Image draw_long_slabs(Rig *rig) {
    build_crowd(rig, 0);
    const sand_Mesh box = rig_shape(rig, shape_box(), sand_default_material());
    for (uint32_t i = 0; i < 5; i++) {
        sand_Object slab = object_at(box, (Vec3){0, 0.7f * (float)i - 1, 0}, (Vec3){150, 0.2f, i == 0 ? 150 : 1});
        slab.rotation = sand_yaw(37.0f * (float)i);
        rig_add(rig, slab);
    }
    sand_Light sun = sand_default_sun();
    sun.casts_shadow = false;
    rig_set_lights(rig, &sun, 1);
    rig->frame.camera.projection = SAND_ORTHOGRAPHIC;
    rig->frame.camera.height = 20;
    rig->frame.camera.near_plane = -500;
    return rig_render(rig);
}

static void a_view_is_taken_whole_where_that_can_be(Rig *gpu) {
    assert_images_close(draw_long_slabs(gpu), draw_long_slabs(rig_open(SAND_BACKEND_CPU)), 8, STRAYS);
    assert_int_equal(draw_calls(gpu), 0);
}

// The frame between leaves other depths and numbers behind, at another width.
static void a_frame_repeats_byte_for_byte(Rig *rig) {
    build_crowd(rig, ALL_EXTRAS);
    const Image first = rig_render(rig);
    for (uint32_t i = 0; i < 4; i++) {
        Rig between = *rig;
        between.width += 9 * i;
        between.frame.camera.eye.y -= 5;
        rig_render(&between);
        assert_images_equal(rig_render(rig), first);
        assert_int_equal(draw_calls(rig), crowd_draw_calls(ALL_EXTRAS));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_GPU(a_sheet_has_no_holes),
        ON_GPU(the_near_and_far_planes_cut_without_clipping),
        ON_GPU(edges_and_ties_go_as_on_the_cpu),
        ON_GPU(a_decal_on_the_same_triangles_shows),
        ON_GPU(every_mix_of_the_rasterisers_agrees_with_the_cpu),
        ON_GPU(the_crowd_shows_stealth_silhouettes_and_shadows),
        ON_GPU(large_cascades_are_drawn_in_turn),
        ON_GPU(a_view_is_taken_whole_where_that_can_be),
        ON_GPU(a_frame_repeats_byte_for_byte),
    };
    return RUN_RIG_TESTS(tests);
}
