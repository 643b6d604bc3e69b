// The debug overlay, on scenes whose pictures can be worked out by hand. The twin test has its secrecy.
#include "occluders/kit.h"

static sand_Object square_at(sand_Mesh mesh, float x, float height, float half_size) {
    return object_at(mesh, (Vec3){x, height, 48}, (Vec3){half_size, 1, half_size});
}

static void overdraw_counts_the_layers_of_every_kind_of_surface(Rig *rig) {
    rig_look_down_at_pixels(rig);
    for (sand_AlphaMode mode = SAND_ALPHA_OPAQUE; mode <= SAND_ALPHA_BLEND; mode++) {
        const sand_Mesh mesh = rig_shape(rig, shape_grid(1, 1), unlit_material((Vec4){0, 0, 1, 1}, mode));
        rig_add(rig, square_at(mesh, 64, -(float)mode, 30 - 10 * (float)mode));
    }
    rig->frame.debug.view = SAND_DEBUG_OVERDRAW;
    const Image image = rig_render(rig);
    for (uint32_t layers = 0; layers <= 3; layers++) {
        const float red = 255 * powf((float)layers / 8, 1 / 2.2f);
        assert_true(fabsf((float)image_pixel(image, 29 + 10 * layers, 45)[0] - red) <= 1.5f);
    }
}

static void the_wireframe_follows_edges(Rig *rig) {
    rig_darken(rig);
    rig_look_down_at_pixels(rig);
    const sand_Mesh mesh = rig_shape(rig, shape_grid(2, 1), unlit_material((Vec4){0, 0, 0, 1}, SAND_ALPHA_OPAQUE));
    rig_add(rig, square_at(mesh, 64.5f, 0, 40));
    rig->frame.debug.view = SAND_DEBUG_WIREFRAME;
    const Image image = rig_render(rig);
    assert_true(image_pixel(image, 64, 48)[1] > 150);
    assert_int_equal(image_pixel(image, 62, 48)[1], 0);
    assert_int_equal(image_pixel(image, 66, 48)[1], 0);
}

static int strongest_channel(const uint8_t *pixel) {
    return pixel[0] > SDL_max(pixel[1], pixel[2]) ? 0 : 1 + (pixel[2] > pixel[1]);
}

static void levels_and_cascades_have_their_colours(Rig *rig) {
    const sand_MeshPart part = shape_part(shape_grid(1, 1), rig_material(rig, paint((Vec3){0.5f, 0.5f, 0.5f})));
    const sand_MeshLevel levels[] = {{&part, 1, 30}, {&part, 1, 60}};
    sand_MeshDesc desc = sand_default_mesh();
    desc.parts = &part;
    desc.part_count = 1;
    desc.lod_mode = SAND_LOD_BY_DISTANCE;
    desc.levels = levels;
    desc.level_count = SDL_arraysize(levels);
    const sand_Mesh mesh = rig_mesh(rig, desc);
    rig_add(rig, object_at(mesh, (Vec3){0, 0, -10}, (Vec3){30, 1, 10}));
    rig_add(rig, object_at(mesh, (Vec3){0, 0, -65}, (Vec3){30, 1, 45}));
    rig_look(rig, (Vec3){0, 8, 0}, (Vec3){0, 0, -25});
    sand_Quality quality = rig_default_quality();
    quality.shadow_cascades = 2;
    rig_set_quality(rig, quality);

    rig->frame.debug.view = SAND_DEBUG_LEVELS;
    Image image = rig_render(rig);
    assert_int_equal(strongest_channel(image_pixel(image, 64, 90)), 2);
    assert_int_equal(strongest_channel(image_pixel(image, 64, 20)), 1);
    rig->frame.debug.view = SAND_DEBUG_CASCADES;
    image = rig_render(rig);
    assert_int_equal(strongest_channel(image_pixel(image, 64, 90)), 0);
    assert_int_equal(strongest_channel(image_pixel(image, 64, 20)), 1);
    rig->frame.debug.view = SAND_DEBUG_WIREFRAME + 1;
    assert_fails(sand_render_pixels(rig->renderer, &rig->frame, &image), SAND_ERROR_INVALID_ARGUMENT, "debug view");
}

// A slab over pixels 24 to 104 and 8 to 88 hides a block over 54 to 74 and 38 to 58.
static void hulls_intervals_and_boxes_lie_where_their_objects_are(Rig *rig) {
    rig_darken(rig);
    rig_look_down_at_pixels(rig);
    const sand_Mesh box = rig_shape(rig, shape_box(), unlit_material((Vec4){0, 0, 0, 1}, SAND_ALPHA_OPAQUE));
    rig_add(rig, square_at(box, 64, 0, 40));
    rig_add(rig, square_at(box, 64, -4, 9.9f));
    sand_Quality quality = rig_default_quality();
    quality.cover = SAND_COVER_ON;
    rig_set_quality(rig, quality);
    const Image plain = rig_render(rig);

    rig->frame.debug = (sand_Debug){.hulls = true};
    Image image = rig_render(rig);
    assert_true(image_pixel(image, 24, 30)[1] > 200 && image_pixel(image, 30, 30)[1] == 0);
    rig->frame.debug = (sand_Debug){.intervals = true};
    image = rig_render(rig);
    assert_true(image_pixel(image, 26, 20)[1] > 80 && image_pixel(image, 23, 20)[1] == 0);
    rig->frame.debug = (sand_Debug){.culled_boxes = true};
    image = rig_render(rig);
    assert_int_equal(image_differing_pixels(image, plain, 0), 4 * 19);
    assert_true(image_pixel(image, 54, 48)[0] > 150);
    rig->frame.debug = (sand_Debug){.counters = true};
    image = rig_render(rig);
    assert_images_differ(image, plain);
    assert_images_equal(rig_render(rig), image);
    rig->frame.debug = (sand_Debug){.times = true};
    assert_images_differ(rig_render(rig), plain);
}

int test_debug(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(overdraw_counts_the_layers_of_every_kind_of_surface),
        ON_BOTH(the_wireframe_follows_edges),
        ON_BOTH(levels_and_cascades_have_their_colours),
        ON_BOTH(hulls_intervals_and_boxes_lie_where_their_objects_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
