// The terrain's material, against ordinary meshes and the statistics of its pictures.
#include "terrain/land.h"

static sand_MaterialDesc material_like(const sand_TerrainLayer *layer) {
    sand_MaterialDesc desc = sand_default_material();
    desc.base_color = vec4_from(layer->base_color, 1);
    desc.metallic = layer->metallic;
    desc.roughness = layer->roughness;
    desc.maps[SAND_MAP_BASE_COLOR].texture = layer->base_color_map;
    desc.maps[SAND_MAP_METALLIC_ROUGHNESS].texture = layer->metallic_roughness_map;
    desc.maps[SAND_MAP_NORMAL].texture = layer->normal_map;
    return desc;
}

static void paint_all(Rig *rig, sand_Paint paint) {
    const sand_TerrainEdit edit = {0, 0, 2, 2, NULL, (const sand_Paint[]){paint, paint, paint, paint}};
    assert_ok(sand_edit_terrain(rig->renderer, &edit));
}

static void each_layer_looks_like_a_mesh_of_its_material(Rig *rig) {
    sand_TerrainDesc desc = land_of(2, 2, flat_land);
    desc.min = (Vec2){-64, -64};
    desc.max = (Vec2){64, 64};
    for (uint8_t i = 0; i < SAND_TERRAIN_LAYERS; i++) {
        sand_TerrainLayer *layer = &desc.layers[i];
        const uint8_t step = (uint8_t)(40 * i);
        layer->base_color = (Vec3){0.9f, 0.8f, 0.7f};
        layer->metallic = 0.3f * (float)i;
        layer->base_color_map = rig_texture(rig, texture_solid((Texel){step, 150, 90, 200}, SAND_COLOR_SRGB));
        layer->metallic_roughness_map =
            rig_texture(rig, texture_solid((Texel){0, (uint8_t)(100 + step), 200, 255}, SAND_COLOR_LINEAR));
        layer->normal_map =
            rig_texture(rig, texture_solid((Texel){(uint8_t)(80 + step), 170, 255, 255}, SAND_COLOR_LINEAR));
    }
    land_set(rig, desc);
    // The terrain's slopes are not taken for grooves, so ambient light differs.
    sand_Environment environment = sand_default_environment();
    environment.intensity = 0;
    assert_ok(sand_set_environment(rig->renderer, &environment));
    for (int i = 0; i < SAND_TERRAIN_LAYERS; i++) {
        name_case("layer_%d", i);
        sand_Paint paint = {{9, 9, 9, 9}};
        paint.weights[i] = 77;
        paint_all(rig, paint);
        rig_submit(rig, NULL, 0);
        const Image ground = rig_render(rig);
        const sand_Mesh mesh = rig_shape(rig, shape_grid(1, 1), material_like(&desc.layers[i]));
        const sand_Object cover = object_at(mesh, (Vec3){0, 0.1f, 0}, (Vec3){64, 1, 64});
        rig_submit(rig, &cover, 1);
        assert_images_close(ground, rig_render(rig), 2, 0);
    }
}

static sand_TerrainDesc in_primaries(sand_TerrainDesc desc) {
    const Vec3 colors[] = {{0.8f, 0, 0}, {0, 0.8f, 0}, {0.4f, 0.4f, 0}, {0, 0, 0.8f}};
    for (int i = 0; i < SAND_TERRAIN_LAYERS; i++) {
        desc.layers[i].base_color = colors[i];
    }
    return desc;
}

static void equal_weights_mix_evenly(Rig *rig) {
    land_light_evenly(rig);
    land_look_down(rig, 200);
    land_set(rig, in_primaries(land_of(2, 2, flat_land)));
    paint_all(rig, (sand_Paint){{60, 60, 0, 0}});
    const Image mixed = rig_render(rig);
    paint_all(rig, (sand_Paint){{0, 0, 255, 0}});
    assert_images_close(mixed, rig_render(rig), 1, 0);
    paint_all(rig, (sand_Paint){{0}});
    assert_true(image_pixel(rig_render(rig), 9, 9)[0] > 220);
}

// Slopes of 20 degrees and of 60.
static float two_slopes(float x, float z) {
    (void)z;
    return x < 0 ? 0.364f * x : 1.732f * x;
}

static void cliffs_take_their_layer(Rig *rig) {
    land_light_evenly(rig);
    land_look_down(rig, 4);
    sand_TerrainDesc desc = in_primaries(land_of(33, 33, two_slopes));
    desc.cliff_layer = 3;
    land_set(rig, desc);
    const Image image = rig_render(rig);
    const uint8_t *gentle = land_pixel(rig, image, (Vec3){-8, 0, 0});
    const uint8_t *steep = land_pixel(rig, image, (Vec3){8, 0, 0});
    assert_true(gentle[0] > 220 && gentle[2] < 70);
    assert_true(steep[2] > 220 && steep[0] < 70);
}

// The mean difference between pixels that are so far apart.
static double unlikeness(Image image, uint32_t across, uint32_t down) {
    double sum = 0;
    for (uint32_t y = 0; y + down < image.height; y++) {
        for (uint32_t x = 0; x + across < image.width; x++) {
            sum += SDL_abs(image_pixel(image, x, y)[1] - image_pixel(image, x + across, y + down)[1]);
        }
    }
    return sum / ((image.width - across) * (image.height - down));
}

static void set_noisy(Rig *rig, sand_TerrainDesc desc) {
    Random random = random_seeded(1);
    desc.layers[0] = (sand_TerrainLayer){.base_color = {1, 1, 1},
                                         .roughness = 1,
                                         .base_color_map = rig_texture(rig, texture_noise(&random, 8, 8)),
                                         .tile_size = 2};
    land_set(rig, desc);
    land_light_evenly(rig);
}

// With plain tiling, pixels that are a tile apart would be equal.
static void tiles_do_not_repeat(Rig *rig) {
    set_noisy(rig, land_of(33, 33, flat_land));
    land_look_down(rig, 8);
    const Image image = rig_render(rig);
    const double unrelated = unlikeness(image, 23, 7);
    assert_true(unrelated > 10);
    assert_true(unlikeness(image, 16, 0) > 0.5 * unrelated);
    assert_true(unlikeness(image, 0, 32) > 0.5 * unrelated);
}

static float wall_along_z(float x, float z) {
    (void)z;
    return -8 * x;
}

static float wall_along_x(float x, float z) {
    return wall_along_z(z, x);
}

// Projected from above, the map would be drawn out eight times down these walls.
static void steep_slopes_do_not_stretch_maps(Rig *rig) {
    for (int i = 0; i < 2; i++) {
        set_noisy(rig, land_of(33, 33, i ? wall_along_x : wall_along_z));
        land_look_down(rig, 16);
        rig_look(rig, i ? (Vec3){0, 1, 8} : (Vec3){8, 1, 0}, (Vec3){0});
        const Image image = rig_render(rig);
        assert_true(unlikeness(image, 1, 0) > 3);
        assert_double_equal(unlikeness(image, 0, 1) / unlikeness(image, 1, 0), 1, 0.3);
    }
}

static Image dressed_picture(Rig *rig) {
    Random random = random_seeded(5);
    sand_MaterialDesc material = sand_default_material();
    material.maps[SAND_MAP_BASE_COLOR].texture = rig_texture(rig, texture_noise(&random, 4, 4));
    rig_add(rig, object_at(rig_shape(rig, shape_sphere(16, 8), material), (Vec3){0}, (Vec3){4, 4, 4}));
    land_set(rig, land_in_full_dress(rig, 129));
    sand_Water water = sand_default_water();
    water.level = -1;
    land_flood(rig, water);
    land_dig(rig, (Vec2){8, 3}, 4, 3);
    rig->width = 320;
    rig->height = 200;
    rig->frame.time = 12.5;
    rig->frame.minimap.area = sand_minimap_corner(rig->renderer, rig->width, rig->height);
    return rig_render(rig);
}

static void the_back_ends_agree(Rig *rig) {
    assert_images_agree(dressed_picture(rig), dressed_picture(rig_open(SAND_BACKEND_CPU)), BATTLE_PSNR);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(each_layer_looks_like_a_mesh_of_its_material),
        ON_BOTH(equal_weights_mix_evenly),
        ON_BOTH(cliffs_take_their_layer),
        ON_BOTH(tiles_do_not_repeat),
        ON_BOTH(steep_slopes_do_not_stretch_maps),
        ON_GPU(the_back_ends_agree),
    };
    return RUN_RIG_TESTS(tests);
}
