#include "terrain/land.h"

sand_TerrainDesc land_of(uint32_t columns, uint32_t rows, float (*height)(float x, float z)) {
    sand_TerrainDesc desc = sand_default_terrain();
    desc.columns = columns;
    desc.rows = rows;
    desc.max = (Vec2){0.5f * (float)(columns - 1), 0.5f * (float)(rows - 1)};
    desc.min = (Vec2){-desc.max.x, -desc.max.y};
    desc.cliff_layer = SAND_NO_LAYER;
    desc.variation = 0;
    float *heights = POOL_ARRAY(float, columns *rows);
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            heights[row * columns + column] = height(desc.min.x + (float)column, desc.min.y + (float)row);
        }
    }
    desc.heights = heights;
    return desc;
}

float flat_land(float x, float z) {
    (void)x;
    (void)z;
    return 0;
}

float rolling_land(float x, float z) {
    return 3 * sinf(0.21f * x) * cosf(0.17f * z) + sinf(0.5f * x + 0.7f * z);
}

sand_TerrainDesc land_in_full_dress(Rig *rig, uint32_t side) {
    Random random = random_seeded(side);
    sand_TerrainDesc desc = land_of(side, side, rolling_land);
    desc.cliff_layer = 3;
    desc.variation = 0.3f;
    for (int i = 0; i < SAND_TERRAIN_LAYERS; i++) {
        desc.layers[i].base_color = vec3_scale(desc.layers[i].base_color, 2);
        desc.layers[i].base_color_map = rig_texture(rig, texture_noise(&random, 16, 16));
        desc.layers[i].metallic_roughness_map =
            rig_texture(rig, texture_solid((Texel){0, (uint8_t)(255 - 30 * i), 0, 255}, SAND_COLOR_LINEAR));
        desc.layers[i].normal_map = rig_texture(rig, texture_bumps(&random, 16));
    }
    sand_Paint *paint = POOL_ARRAY(sand_Paint, side * side);
    for (uint32_t i = 0; i < side * side; i++) {
        paint[i].weights[(i % side / 7 + i / side / 5) % 3] = 200;
        paint[i].weights[random_below(&random, SAND_TERRAIN_LAYERS)] += 55;
    }
    desc.paint = paint;
    return desc;
}

void land_set(Rig *rig, sand_TerrainDesc desc) {
    assert_ok(sand_set_terrain(rig->renderer, &desc));
}

void land_flood(Rig *rig, sand_Water water) {
    assert_ok(sand_set_water(rig->renderer, &water));
}

void land_dig(Rig *rig, Vec2 center, float radius, float depth) {
    sand_Crater crater = sand_default_crater();
    crater.center = center;
    crater.radius = radius;
    crater.depth = depth;
    assert_ok(sand_dig_crater(rig->renderer, &crater));
}

float land_height(const Rig *rig, int32_t viewer, float x, float z) {
    sand_TerrainPoint point;
    assert_ok(sand_terrain_at(rig->renderer, viewer, (Vec2){x, z}, &point));
    return point.position.y;
}

void land_light_evenly(Rig *rig) {
    rig_darken(rig);
    const sand_Environment white = {.sky = {1, 1, 1}, .horizon = {1, 1, 1}, .ground = {1, 1, 1}, .intensity = 1};
    assert_ok(sand_set_environment(rig->renderer, &white));
}

void land_look_down(Rig *rig, float pixels_per_metre) {
    rig_look(rig, (Vec3){0, 64, 0}, (Vec3){0});
    rig->frame.camera.projection = SAND_ORTHOGRAPHIC;
    rig->frame.camera.height = (float)rig->height / pixels_per_metre;
}

const uint8_t *land_pixel(const Rig *rig, Image image, Vec3 point) {
    sand_ScreenPoint place;
    assert_ok(sand_project(rig->renderer, rig->frame.view, point, &place));
    assert_true(place.in_view);
    return image_pixel(image, (uint32_t)place.pixel.x, (uint32_t)place.pixel.y);
}
