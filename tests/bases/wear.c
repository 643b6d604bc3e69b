// Dents, fire, and the growth and depletion of crystals.
#include "sight/game.h"

#include <math.h>

static const Vec4 WHITE = {1, 1, 1, 1};

// From -16 to 16 each way, at a pixel to a metre, seen from the side in a picture of 64 by 48.
enum { LEFT = 16, TOP = 8, SIDE = 32 };

static sand_Object stage(Rig *rig, Shape shape, sand_MaterialDesc material) {
    rig->width = BOARD_WIDTH;
    rig->height = BOARD_DEPTH;
    rig_darken(rig);
    rig_look_down_at_pixels(rig);
    rig_look(rig, (Vec3){0, 0, 100}, (Vec3){0});
    rig->frame.camera.up = (Vec3){0, 1, 0};
    sand_Object object = object_at(rig_shape(rig, shape, material), (Vec3){0}, grey(0.5f * SIDE));
    object.kind = SAND_KIND_BUILDING;
    return object;
}

static Image show(Rig *rig, sand_Object object) {
    rig_submit(rig, &object, 1);
    return rig_render(rig);
}

static bool is_lit(Image image, uint32_t x, uint32_t y) {
    return image_pixel(image, x, y)[0] > 8;
}

static bool is_picked(const Rig *rig, Vec2 pixel) {
    const sand_PickDesc desc = sand_default_pick(pixel.x, pixel.y);
    sand_Pick pick;
    assert_ok(sand_pick(rig->renderer, &desc, &pick));
    return pick.found;
}

static void dents_stay_in_bounds_keep_the_base_and_are_picked(Rig *rig) {
    sand_Object box = stage(rig, shape_box(), unlit_material(WHITE, SAND_ALPHA_OPAQUE));
    box.damage = 1;
    uint32_t areas[6];
    for (box.id = 0; box.id < SDL_arraysize(areas); box.id++) {
        const Image image = show(rig, box);
        uint32_t strays = 0;
        for (uint32_t i = 0; i < image.width * image.height; i++) {
            const uint32_t x = i % image.width;
            const uint32_t y = i / image.width;
            const bool in_bounds = x - LEFT < SIDE && y - TOP < SIDE;
            assert_true(y == TOP + SIDE - 1 ? is_lit(image, x, y) == in_bounds : is_lit(image, x, y) <= in_bounds);
            strays += is_picked(rig, (Vec2){(float)x + 0.5f, (float)y + 0.5f}) != is_lit(image, x, y);
        }
        assert_int_in_range(strays, 0, 4);
        areas[box.id] = image_lit_pixels(image);
        assert_int_in_range(areas[box.id], SIDE * SIDE / 2, SIDE * SIDE - SIDE);
        assert_true(box.id == 0 || areas[box.id] != areas[box.id - 1]);
    }
}

// Without normals, no two triangles share a vertex.
static void dents_open_no_seams(Rig *rig) {
    Shape shell = shape_sphere(16, 10);
    shell.normals = NULL;
    shell.tangents = NULL;
    sand_Object objects[2] = {stage(rig, shell, unlit_material((Vec4){0, 0, 0, 1}, SAND_ALPHA_OPAQUE))};
    objects[0].damage = 1;
    objects[1] =
        object_at(rig_shape(rig, shape_sphere(8, 6), unlit_material((Vec4){0, 1, 0, 1}, SAND_ALPHA_OPAQUE)),
                  (Vec3){0, -5, 0}, grey(7));
    objects[1].id = 100;
    Random random = random_seeded(3);
    for (; objects[0].id < 8; objects[0].id++) {
        rig_look(rig, vec3_scale(vec3_normalize(random_vec3(&random, -1, 1)), 100), (Vec3){0});
        rig_submit(rig, objects, 2);
        const Image image = rig_render(rig);
        for (uint32_t i = 0; i < image.width * image.height; i++) {
            assert_int_in_range(image.data[4 * i + 1], 0, 100);
        }
    }
}

// The sun shines straight through the picture's plane, so a wall behind has the object's outline as its shadow.
static void the_shadow_has_the_same_dents(Rig *rig) {
    sand_Object objects[2] = {stage(rig, shape_box(), unlit_material(WHITE, SAND_ALPHA_OPAQUE))};
    objects[0].damage = 1;
    const Image outline = show(rig, objects[0]);

    sand_Light sun = sand_default_sun();
    sun.direction = (Vec3){1, 0, 0};
    rig_set_lights(rig, &sun, 1);
    objects[0].position.x = -60;
    objects[0].rotation = sand_yaw(-90);
    // Slanted at 45 degrees, it shows each ray of the sun as far to the right as it was in the outline.
    objects[1] = object_at(rig_shape(rig, shape_box(), sand_default_material()), (Vec3){0}, (Vec3){50, 30, 0.01f});
    objects[1].rotation = sand_yaw(-45);
    objects[1].casts_shadow = false;
    objects[1].id = 1;
    rig_submit(rig, objects, 2);
    const Image wall = rig_render(rig);
    uint32_t strays = 0;
    for (uint32_t i = 0; i < wall.width * wall.height; i++) {
        const uint32_t x = i % wall.width;
        const uint32_t y = i / wall.width;
        strays += (image_pixel(wall, x, y)[0] < 0.73 * wall.data[0]) != is_lit(outline, x, y);
    }
    assert_int_in_range(strays, 0, (SIDE * SIDE - image_lit_pixels(outline)) / 4);
}

static float mean_lit_row(Image image) {
    uint32_t sum = 0;
    for (uint32_t i = 0; i < image.width * image.height; i++) {
        sum += is_lit(image, i % image.width, i / image.width) ? i / image.width : 0;
    }
    return (float)sum / (float)image_lit_pixels(image);
}

// In the dark, only the fire shows.
static void fire_climbs_flickers_and_goes_out(Rig *rig) {
    sand_Object plant = stage(rig, shape_box(), sand_default_material());
    assert_int_equal(image_lit_pixels(show(rig, plant)), 0);
    float row = INFINITY;
    for (int step = 1; step <= 4; step++) {
        plant.burn = 0.15f * (float)step;
        const float higher = mean_lit_row(show(rig, plant));
        assert_true(higher < row - 2);
        row = higher;
    }
    rig->frame.time = 1;
    const Image first = rig_render(rig);
    rig->frame.time = 1.2;
    assert_true(image_differing_pixels(rig_render(rig), first, 8) > 200);
    plant.burn = 1;
    assert_int_equal(image_lit_pixels(show(rig, plant)), 0);
}

static void a_burnt_plant_is_black_and_thin(Rig *rig) {
    uint32_t areas[2];
    for (int masked = 0; masked < 2; masked++) {
        sand_Object plant =
            stage(rig, shape_box(), unlit_material(WHITE, masked ? SAND_ALPHA_MASK : SAND_ALPHA_OPAQUE));
        plant.burn = 1;
        const Image image = show(rig, plant);
        areas[masked] = image_lit_pixels(image);
        for (uint32_t i = 0; i < image.width * image.height; i++) {
            assert_int_in_range(image.data[4 * i], 0, 55);
        }
    }
    assert_int_equal(areas[0], 16 * 28);
    assert_int_in_range(areas[1], areas[0] / 8, areas[0] * 2 / 3);
}

static sand_MaterialDesc crystal(void) {
    sand_MaterialDesc material = sand_default_material();
    material.emissive = grey(1);
    return material;
}

static void growth_and_depletion_show_as_size_and_glow(Rig *rig) {
    sand_Object object = stage(rig, shape_box(), crystal());
    object.growth = 0.5f;
    Image image = show(rig, object);
    assert_int_equal(image_lit_pixels(image), 16 * 16);
    assert_radiance(image, 32, 24, grey(0.25f), 1.5);
    object.growth = 1;
    object.depletion = 0.5f;
    image = show(rig, object);
    assert_int_equal(image_lit_pixels(image), 26 * 20);
    assert_radiance(image, 32, 24, grey(0.25f), 1.5);
    object.growth = 0;
    assert_int_equal(image_lit_pixels(show(rig, object)), 0);
    object.burn = NAN;
    assert_fails(submit_objects(rig->renderer, &object, 1), SAND_ERROR_INVALID_ARGUMENT, "burn");
}

// Shares of 255 that are even have exact middles.
static sand_Object worn(sand_Object object, int field, int share) {
    float *fields[] = {&object.damage, &object.burn, &object.growth, &object.depletion};
    *fields[field] = (float)share / 255;
    object.id = 7;
    return object;
}

static void wear_moves_between_snapshots_even_when_retained(Rig *rig) {
    const sand_Object object = stage(rig, shape_sphere(12, 8), crystal());
    const Game game = {.rig = rig};
    for (int field = 0; field < 4; field++) {
        name_case("field %d", field);
        const sand_Object states[] = {worn(object, field, 40), worn(object, field, 120), worn(object, field, 200)};
        game_tick(&game, 0, &states[1], 1);
        const Image middle = game_render(&game, SAND_NO_PLAYER, 0.5);
        game_tick(&game, 0, &states[0], 1);
        assert_images_differ(rig_render(rig), middle);
        game_tick(&game, 1, &states[2], 1);
        assert_images_close(rig_render(rig), middle, 1, 2);

        sand_Scenery scenery;
        assert_ok(sand_add_scenery(rig->renderer, &states[0], &scenery));
        game_tick(&game, 0, NULL, 0);
        assert_ok(sand_update_scenery(rig->renderer, scenery, &states[2]));
        game_tick(&game, 1, NULL, 0);
        assert_images_close(rig_render(rig), middle, 1, 2);
        assert_ok(sand_update_scenery(rig->renderer, scenery, &states[0])); // For the next tick.
        assert_images_close(rig_render(rig), middle, 1, 2);
        assert_ok(sand_remove_scenery(rig->renderer, scenery));
    }
}

// The view above its minimap.
static Image view_and_minimap(Rig *rig) {
    const Image both = image_create(BOARD_WIDTH, 2 * BOARD_DEPTH);
    const Image view = sand_default_pixels(both.data, BOARD_WIDTH, BOARD_DEPTH);
    const Image minimap = sand_default_pixels(image_pixel(both, 0, BOARD_DEPTH), BOARD_WIDTH, BOARD_DEPTH);
    assert_ok(sand_render_pixels(rig->renderer, &rig->frame, &view));
    assert_ok(sand_render_minimap_pixels(rig->renderer, &rig->frame, &minimap));
    return both;
}

static void wear_stays_as_last_seen_and_survives_saving(Rig *rig) {
    Game game = game_start_board(rig, board_field());
    sand_Quality quality = rig_default_quality();
    quality.minimap_size = BOARD_WIDTH;
    rig_set_quality(rig, quality);
    rig->frame.minimap.camera_outline = false;
    game_set_look(&game, look_without_shading());
    sand_Object object = object_at(rig_shape(rig, shape_box(), crystal()), (Vec3){32, 0, 24}, grey(12));
    object.growth = 0.9f;
    object.depletion = 0.2f;
    object.burn = 0.1f;
    object.damage = 0.3f;
    const sand_Scenery scenery = rig_add(rig, object);
    game_see_all(&game, EVERYONE);
    game_commit(&game, 0, NULL, 0);
    game_blind(&game, PLAYER(0));
    game_commit(&game, 0, NULL, 0);
    const Image seen = view_and_minimap(rig);

    object.depletion = 0.6f;
    object.damage = object.burn = 0;
    assert_ok(sand_update_scenery(rig->renderer, scenery, &object));
    game_commit(&game, 0, NULL, 0);
    assert_images_equal(view_and_minimap(rig), seen);
    sand_Memories memories;
    assert_ok(sand_save_memories(rig->renderer, &memories));

    assert_ok(sand_restore_memories(rig->renderer, &(sand_Memories){0}));
    const Image truth = view_and_minimap(rig);
    for (uint32_t top = 0; top <= BOARD_DEPTH; top += BOARD_DEPTH) {
        assert_true(is_lit(seen, 23, top + 24) || is_lit(seen, 24, top + 24));
        assert_radiance(truth, 32, top + 24, grey(0.36f * 0.36f), 3);
    }
    assert_images_differ(truth, seen);
    assert_ok(sand_restore_memories(rig->renderer, &memories));
    assert_images_equal(view_and_minimap(rig), seen);
    game_see_all(&game, EVERYONE);
    game_commit(&game, 0, NULL, 0);
    assert_images_equal(view_and_minimap(rig), truth);
}

static void the_back_ends_agree(Rig *rig) {
    Rig *rigs[] = {rig, rig_open(SAND_BACKEND_CPU)};
    Image images[2];
    for (int i = 0; i < 2; i++) {
        const sand_Mesh mesh = rig_shape(rigs[i], shape_sphere(12, 8), sand_default_material());
        for (int field = 0; field < 4; field++) {
            rig_add(rigs[i],
                    worn(object_at(mesh, (Vec3){field % 2 ? 8 : -8, 0, field / 2 ? 8 : -8}, grey(8)), field, 130));
        }
        images[i] = rig_render(rigs[i]);
    }
    assert_images_agree(images[0], images[1], MODEL_PSNR);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(dents_stay_in_bounds_keep_the_base_and_are_picked),
        ON_BOTH(dents_open_no_seams),
        ON_BOTH(the_shadow_has_the_same_dents),
        ON_BOTH(fire_climbs_flickers_and_goes_out),
        ON_BOTH(a_burnt_plant_is_black_and_thin),
        ON_BOTH(growth_and_depletion_show_as_size_and_glow),
        ON_CPU(wear_moves_between_snapshots_even_when_retained),
        ON_BOTH(wear_stays_as_last_seen_and_survives_saving),
        ON_GPU(the_back_ends_agree),
    };
    return RUN_RIG_TESTS(tests);
}
