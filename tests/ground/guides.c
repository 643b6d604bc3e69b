// Range circles, order lines, placements and selection rings, on slopes.
#include "ground/ground.h"

static void show_guide(Rig *rig, const sand_Guide *guide) {
    rig->frame.overlay.guides = guide;
    rig->frame.overlay.guide_count = 1;
}

static Vec2 around(Vec2 center, float radius, float share) {
    return (Vec2){center.x + radius * cosf(2 * PI * share), center.y + radius * sinf(2 * PI * share)};
}

// Every point of the outline is inked where the ground or the water is drawn, evenly, and little else is.
void guides_are_whole_on_slopes_and_water(Rig *rig) {
    start_hills(rig);
    land_flood(rig, (sand_Water){.level = -1, .clarity = 1, .shore_depth = 1, .wave_length = 1});
    sand_Guide guides[] = {sand_circle_guide((Vec2){1, 0}, 11), sand_line_guide((Vec2){-14, 9}, (Vec2){13, -8})};
    for (int i = 0; i < 4; i++) {
        sand_Guide *guide = &guides[i % 2];
        guide->color = (Vec4){1, 0, 0, 0.6f};
        guide->width = 4;
        show_guide(rig, guide);
        rig->frame.camera.projection = i < 2 ? SAND_PERSPECTIVE : SAND_ORTHOGRAPHIC;
        const Image image = rig_render(rig);
        for (int step = 5; step < 195; step++) {
            const float share = (float)step / 200;
            const Vec2 place = i % 2 == 0 ? around(guide->position, 11, share)
                                          : (Vec2){float_mix(-14, 13, share), float_mix(9, -8, share)};
            Vec3 point = on_hills(rig, place.x, place.y);
            point.y = fmaxf(point.y, -1);
            const uint8_t *pixel = land_pixel(rig, image, point);
            assert_int_in_range(pixel[0] - pixel[1], 150, 156);
        }
        const uint8_t *aside = land_pixel(rig, image, on_hills(rig, 4, 4));
        assert_int_equal(aside[0], aside[1]);
    }
}

// The scene is jittered and has half the pixels each way, yet crossing lines are as they are without that.
void guides_are_steady_when_upscaled(Rig *rig) {
    land_set(rig, sand_default_terrain());
    rig_look(rig, (Vec3){6, 44, 18}, (Vec3){0});
    rig_darken(rig);
    sand_Guide guides[12];
    for (int i = 0; i < 12; i++) {
        guides[i] = sand_line_guide((Vec2){-12, (float)i - 6}, (Vec2){12, 8 - 1.5f * (float)i});
    }
    rig->frame.overlay.guides = guides;
    rig->frame.overlay.guide_count = 12;
    const Image exact = rig_render(rig);
    assert_true(image_lit_pixels(exact) > 500);
    sand_Quality quality = rig_default_quality();
    quality.temporal = true;
    quality.render_scale = 0.5f;
    rig_set_quality(rig, quality);
    for (int frame = 0; frame < 3; frame++) {
        assert_int_equal(image_differing_pixels(rig_render(rig), exact, 4), 0);
    }
}

void an_outline_costs_its_length(Rig *rig) {
    start_hills(rig);
    const Image bare = rig_render(rig);
    sand_Guide guide = sand_circle_guide((Vec2){0}, 1e8f);
    show_guide(rig, &guide);
    assert_images_equal(rig_render(rig), bare);
    assert_int_equal(sand_stats(rig->renderer).sprites, 0);

    guide = sand_line_guide((Vec2){-1e5f, 0}, (Vec2){1e5f, 0});
    assert_images_differ(rig_render(rig), bare);
    assert_int_in_range(sand_stats(rig->renderer).sprites, 1, 2 * rig->height / 16);
}

void a_placement_shows_its_cells_and_mesh(Rig *rig) {
    start_hills(rig);
    const Image bare = rig_render(rig);
    const bool blocked[] = {true, false, false, false, false, true};
    sand_Placement placement = sand_default_placement();
    placement.position = on_hills(rig, 0, 0);
    placement.yaw = 90;
    placement.columns = 3;
    placement.rows = 2;
    placement.cell_size = 8;
    placement.blocked = blocked;
    placement.mesh = rig_shape(rig, shape_box(), unlit_material((Vec4){1, 1, 1, 1}, SAND_ALPHA_OPAQUE));
    placement.stealth = 0;
    rig->frame.overlay.placements = &placement;
    rig->frame.overlay.placement_count = 1;
    const Image image = rig_render(rig);
    for (int i = 0; i < 6; i++) {
        const uint8_t *pixel = land_pixel(rig, image, on_hills(rig, i < 3 ? -4 : 4, 8 - 8 * (float)(i % 3)));
        assert_true(pixel[!blocked[i]] > pixel[blocked[i]] + 30);
    }
    const Vec3 top = vec3_add(placement.position, (Vec3){0, 1, 0});
    assert_int_equal(land_pixel(rig, image, top)[0], 255);
    placement.blocked = NULL;
    assert_true(land_pixel(rig, rig_render(rig), top)[0] < 160);

    uint32_t count = 1;
    sand_SelectionDesc all = sand_default_selection((Vec2){0}, (Vec2){128, 96});
    assert_ok(sand_select(rig->renderer, &all, &(uint64_t){0}, 1, &count));
    assert_int_equal(count, 0);
    rig->frame.overlay.placement_count = 0;
    assert_images_equal(rig_render(rig), bare);
}

// A unit on a hillside has as much of its ring as one with nothing round it. A ridge in front hides it.
void selection_rings_are_whole_on_terrain(Rig *rig) {
    const sand_Mesh mesh = rig_shape(rig, shape_box(), unlit_material((Vec4){0, 0, 0, 1}, SAND_ALPHA_OPAQUE));
    sand_Object unit = object_at(mesh, (Vec3){0}, (Vec3){1.5f, 0.2f, 1.5f});
    unit.id = 1;
    rig->frame.overlay.selected = &unit.id;
    rig->frame.overlay.selected_count = 1;
    Random random = random_seeded(6);
    for (int i = 0; i < 5; i++) {
        start_hills(rig);
        const Vec3 place = random_vec3(&random, -20, 20);
        unit.position = vec3_add(on_hills(rig, place.x, place.z), (Vec3){0, 0.2f, 0});
        rig_submit(rig, &unit, 1);
        if (i == 4) {
            land_dig(rig, (Vec2){place.x, place.z + 9}, 7, -30);
        }
        rig_look(rig, vec3_add(unit.position, (Vec3){0, 32, 22}), unit.position);
        rig_darken(rig);
        const uint32_t on_land = image_lit_pixels(rig_render(rig));
        assert_ok(sand_set_terrain(rig->renderer, NULL));
        const uint32_t alone = image_lit_pixels(rig_render(rig));
        assert_true(alone > 40);
        assert_int_in_range(on_land, i < 4 ? alone : 0, i < 4 ? alone + alone / 4 : 0);
    }
}
