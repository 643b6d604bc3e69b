#include "shadows/stage.h"

// The second UV set is turned against the first, and its left half is the lightmap's first texel.
static void add_baked_floor(Rig *rig, Texel left, Texel right, float intensity) {
    sand_TextureDesc texture = texture_checker(2, 1, left, right);
    texture.magnify = SAND_FILTER_NEAREST;
    sand_MaterialDesc material = sand_default_material();
    material.maps[SAND_MAP_LIGHT].texture = rig_texture(rig, texture);
    material.lightmap_intensity = intensity;
    const Shape shape = shape_grid(1, 1);
    Vec2 *turned = POOL_ARRAY(Vec2, shape.vertex_count);
    for (uint32_t i = 0; i < shape.vertex_count; i++) {
        turned[i] = (Vec2){shape.uvs[i].y, shape.uvs[i].x};
    }
    sand_MeshPart part = shape_part(shape, rig_material(rig, material));
    part.uvs[0] = turned;
    part.uvs[1] = shape.uvs;
    rig_add(rig, object_at(rig_parts(rig, &part, 1), (Vec3){0}, (Vec3){30, 1, 30}));
    rig_look(rig, (Vec3){0, 10, 0}, (Vec3){0});
}

static double radiance_at(Image image, uint32_t x, uint32_t y, int channel) {
    return decode_gamma(image_pixel(image, x, y)[channel]);
}

// White paint shows the lightmap's own radiance, less the few hundredths that its gloss keeps.
void a_lightmap_replaces_ambient_light(Rig *rig) {
    stage_set(rig, (Vec3){0, -1, 0}, false);
    rig_set_lights(rig, NULL, 0);
    add_baked_floor(rig, (Texel){200, 100, 50, 255}, (Texel){0, 0, 0, 255}, 1.5f);
    const Image image = rig_render(rig);
    for (int channel = 0; channel < 3; channel++) {
        const double baked = 1.5 * decode_srgb((uint8_t)(200 >> channel));
        assert_true(fabs(radiance_at(image, 30, 20, channel) - baked) < 0.04 * baked + 0.01);
        assert_int_equal(image_pixel(image, 100, 20)[channel], 0);
    }
    sand_MaterialDesc bad = sand_default_material();
    bad.lightmap_intensity = NAN;
    assert_fails(sand_create_material(rig->renderer, &bad, &(sand_Material){0}), SAND_ERROR_INVALID_ARGUMENT,
                 "lightmap_intensity");
}

// The floor's left half has part of the sun baked out, and a roof behind the camera shades its far half.
void baked_and_live_shadows_darken_once(Rig *rig) {
    for (int i = 0; i < 6; i++) {
        const uint8_t baked_sun = (uint8_t)(i % 2 * 128);
        rig_reset(rig);
        stage_set(rig, (Vec3){0, -1, 0}, false);
        stage_mode(rig, (sand_ShadowMode)(i / 2));
        add_baked_floor(rig, (Texel){90, 90, 90, baked_sun}, (Texel){90, 90, 90, 255}, 1);
        rig_add(rig, object_at(rig_shape(rig, shape_box(), sand_default_material()), (Vec3){0, 12, -5},
                               (Vec3){8, 0.5f, 5}));
        const Image image = rig_render(rig);
        const double live = radiance_at(image, 97, 20, 0);
        const double open = radiance_at(image, 97, 75, 0);
        assert_true(fabs(live - decode_srgb(90)) < 0.01 && open > live + 0.4);
        assert_true(fabs(radiance_at(image, 30, 20, 0) - live) < 0.003);
        assert_true(fabs(radiance_at(image, 30, 75, 0) - (live + (open - live) * baked_sun / 255)) < 0.01);
    }
}

// Flat, and each of its tiles has one texel of the lightmap to itself, as a baker's charts do.
static sand_MeshPart tiled_floor(sand_Material material) {
    const Shape grid = shape_grid(8, 8);
    Shape tiles = {.vertex_count = grid.index_count,
                   .index_count = grid.index_count,
                   .positions = POOL_ARRAY(Vec3, grid.index_count),
                   .indices = POOL_ARRAY(uint32_t, grid.index_count)};
    Vec2 *charts = POOL_ARRAY(Vec2, grid.index_count);
    for (uint32_t i = 0; i < grid.index_count; i++) {
        const uint32_t row = i / 6 / 8;
        tiles.positions[i] = grid.positions[grid.indices[i]];
        tiles.indices[i] = i;
        charts[i] = (Vec2){((float)(i / 6 % 8) + 0.5f) / 8, ((float)row + 0.5f) / 8};
    }
    sand_MeshPart part = shape_part(tiles, material);
    part.uvs[1] = charts;
    return part;
}

// The first lightmap varies in its colour, and the second in its sun. Last comes baked occlusion alone.
void levels_of_detail_keep_a_lightmap(Rig *rig) {
    static const Texel shades[] = {{20, 20, 20, 255}, {200, 200, 200, 0}, {20, 20, 20, 255}};
    for (size_t i = 0; i < SDL_arraysize(shades); i++) {
        rig_reset(rig);
        stage_set(rig, (Vec3){0, -1, 0}, false);
        sand_MaterialDesc material = sand_default_material();
        sand_Map *map = &material.maps[i < 2 ? SAND_MAP_LIGHT : SAND_MAP_OCCLUSION];
        map->uv_set = 1;
        map->texture = rig_texture(rig, texture_checker(8, 8, (Texel){200, 200, 200, 255}, shades[i]));
        const sand_MeshPart part = tiled_floor(rig_material(rig, material));
        sand_MeshDesc desc = sand_default_mesh();
        desc.parts = &part;
        desc.part_count = 1;
        desc.impostor = SAND_IMPOSTOR_ALWAYS;
        const sand_Mesh mesh = rig_mesh(rig, desc);
        rig_add(rig, object_at(mesh, (Vec3){0}, (Vec3){5, 5, 5}));
        const Image chosen = rig_render(rig);
        sand_Quality quality = rig_default_quality();
        quality.lod = false;
        rig_set_quality(rig, quality);
        assert_images_equal(chosen, rig_render(rig));
        sand_MeshInfo info;
        assert_ok(sand_mesh_info(rig->renderer, mesh, &info));
        assert_false(i < 2 && info.has_impostor);
    }
}
