// Textures, their mips, and materials.
#include "fixture.h"

static const uint8_t WHITE[4] = {255, 255, 255, 255};

static const uint8_t *mip_texels(const Assets *assets, sand_Texture handle, uint32_t mip) {
    const Texture *texture = &assets->textures.items[handle.index];
    return texture->pixels + texture->mips[mip].offset;
}

static sand_Texture make_data_texture(Assets *assets, uint32_t width, uint32_t height, const uint8_t *pixels) {
    const sand_TextureDesc desc = {
        .width = width, .height = height, .pixels = pixels, .color_space = SAND_COLOR_LINEAR, .mips = true};
    sand_Texture texture = {0};
    assert_ok(sand_assets_create_texture(assets, &desc, &texture));
    return texture;
}

static void mips_halve_down_to_one_texel(void **state) {
    Assets *assets = assets_of(state);
    static const uint8_t pixels[11 * 3 * 4];
    const sand_Texture handle = make_texture(assets, 11, 3, pixels);
    const Texture *texture = &assets->textures.items[handle.index];
    const Mip expected[] = {{11, 3, 0}, {5, 1, 132}, {2, 1, 152}, {1, 1, 160}};
    assert_int_equal(texture->mip_count, 4);
    assert_memory_equal(texture->mips, expected, sizeof expected);
    assert_int_equal(texture->size, 164);

    static const uint8_t row[SAND_MAX_TEXTURE_SIZE * 4];
    const sand_Texture widest = make_texture(assets, SAND_MAX_TEXTURE_SIZE, 1, row);
    assert_int_equal(assets->textures.items[widest.index].mip_count, MAX_MIPS);

    sand_Texture single;
    assert_ok(sand_assets_create_texture(assets, &(sand_TextureDesc){.width = 11, .height = 3, .pixels = pixels},
                                         &single));
    assert_int_equal(assets->textures.items[single.index].mip_count, 1);
}

static void mips_average_light(void **state) {
    Assets *assets = assets_of(state);
    const uint8_t pixels[] = {0, 0, 0, 101, 255, 255, 0, 201};
    // Half of white's light is 187.5 in sRGB.
    assert_memory_equal(mip_texels(assets, make_texture(assets, 2, 1, pixels), 1), ((uint8_t[]){188, 188, 0, 151}),
                        4);
    assert_memory_equal(mip_texels(assets, make_data_texture(assets, 2, 1, pixels), 1),
                        ((uint8_t[]){128, 128, 0, 151}), 4);
}

static void mips_keep_every_flat_color(void **state) {
    Assets *assets = assets_of(state);
    for (int value = 0; value < 256; value++) {
        uint8_t pixels[7 * 6 * 4];
        memset(pixels, value, sizeof pixels);
        assert_memory_equal(mip_texels(assets, make_texture(assets, 7, 6, pixels), 2), pixels, 4);
        assert_memory_equal(mip_texels(assets, make_data_texture(assets, 7, 6, pixels), 2), pixels, 4);
    }
}

static void odd_sizes_weigh_every_texel_equally(void **state) {
    Assets *assets = assets_of(state);
    for (size_t lit = 0; lit < 15; lit++) {
        uint8_t pixels[5 * 3 * 4] = {0};
        pixels[lit * 4] = 255;
        assert_near(mip_texels(assets, make_data_texture(assets, 5, 3, pixels), 2)[0], 255.0f / 15.0f, 1);
    }
}

static void cut_outs_get_no_dark_fringe(void **state) {
    Assets *assets = assets_of(state);
    const uint8_t pixels[4 * 4] = {40, 200, 90, 255};
    const sand_Texture texture = make_texture(assets, 4, 1, pixels);
    assert_memory_equal(mip_texels(assets, texture, 0), pixels, sizeof pixels);
    assert_memory_equal(mip_texels(assets, texture, 1), ((uint8_t[]){40, 200, 90, 128, 40, 200, 90, 0}), 8);
    assert_memory_equal(mip_texels(assets, texture, 2), ((uint8_t[]){40, 200, 90, 64}), 4);
}

static void color_under_zero_alpha_counts(void **state) {
    Assets *assets = assets_of(state);
    const uint8_t no_alpha[] = {0, 0, 0, 0, 255, 255, 255, 0};
    const uint8_t alpha_as_data[] = {255, 0, 0, 0, 0, 255, 0, 254};
    assert_memory_equal(mip_texels(assets, make_texture(assets, 2, 1, no_alpha), 1),
                        ((uint8_t[]){188, 188, 188, 0}), 4);
    assert_memory_equal(mip_texels(assets, make_texture(assets, 2, 1, alpha_as_data), 1),
                        ((uint8_t[]){188, 188, 0, 127}), 4);
}

#define assert_texture_fails(member, value, status, words)                                                         \
    do {                                                                                                           \
        sand_TextureDesc desc = {.name = "rust", .width = 1, .height = 1, .pixels = WHITE};                        \
        desc.member = value;                                                                                       \
        assert_fails(sand_assets_create_texture(assets_of(state), &desc, &(sand_Texture){0}), status,              \
                     "texture \"rust\": " words);                                                                  \
    } while (0)

static void bad_textures_are_named(void **state) {
    assert_texture_fails(width, 0, SAND_ERROR_INVALID_ARGUMENT, "its size is 0x1");
    assert_texture_fails(height, 16385, SAND_ERROR_LIMIT, "its size is 1x16385");
    assert_texture_fails(pixels, NULL, SAND_ERROR_INVALID_ARGUMENT, "pixels is null");
    assert_texture_fails(color_space, 2, SAND_ERROR_INVALID_ARGUMENT, "color_space 2");
    assert_texture_fails(wrap_u, 3, SAND_ERROR_INVALID_ARGUMENT, "wrap_u 3");
    assert_texture_fails(wrap_v, (sand_Wrap)-1, SAND_ERROR_INVALID_ARGUMENT, "wrap_v -1");
    assert_texture_fails(magnify, 2, SAND_ERROR_INVALID_ARGUMENT, "magnify 2");
}

#define assert_material_fails(member, value, status, words)                                                        \
    do {                                                                                                           \
        sand_MaterialDesc desc = good;                                                                             \
        desc.member = value;                                                                                       \
        assert_fails(sand_assets_create_material(assets, &desc, &(sand_Material){0}), status,                      \
                     "unnamed material: " words);                                                                  \
    } while (0)

static void bad_materials_are_named(void **state) {
    Assets *assets = assets_of(state);
    const sand_Status invalid = SAND_ERROR_INVALID_ARGUMENT;
    sand_MaterialDesc good = sand_default_material();
    good.maps[SAND_MAP_NORMAL].texture = make_texture(assets, 1, 1, WHITE);
    assert_material_fails(base_color.w, 1.5f, invalid, "base_color (1, 1, 1, 1.5)");
    assert_material_fails(metallic, NAN, invalid, "metallic");
    assert_material_fails(roughness, -1, invalid, "roughness -1");
    assert_material_fails(emissive.y, INFINITY, invalid, "emissive");
    assert_material_fails(normal_scale, NAN, invalid, "normal_scale");
    assert_material_fails(occlusion_strength, 2, invalid, "occlusion_strength 2");
    assert_material_fails(alpha_mode, 4, invalid, "alpha_mode 4");
    assert_material_fails(alpha_cutoff, -1, invalid, "alpha_cutoff -1");
    assert_material_fails(maps[SAND_MAP_NORMAL].uv_set, 2, invalid, "normal map: uv_set 2");
    assert_material_fails(maps[SAND_MAP_NORMAL].scale.x, NAN, invalid, "normal map: scale");
    assert_material_fails(maps[SAND_MAP_NORMAL].rotation, INFINITY, invalid, "normal map: rotation");
    assert_material_fails(maps[SAND_MAP_NORMAL].offset.y, NAN, invalid, "normal map: offset");
    assert_material_fails(maps[SAND_MAP_EMISSIVE].texture.generation, 9, SAND_ERROR_STALE_HANDLE,
                          "emissive map: the texture");
    assert_int_equal(assets->textures.items[0].references, 1);
}

static void a_record_holds_its_material(void **state) {
    Assets *assets = assets_of(state);
    sand_MaterialDesc desc = sand_default_material();
    desc.roughness = 0;
    desc.metallic = 0.25f;
    desc.alpha_mode = SAND_ALPHA_ADD;
    desc.unlit = true;
    desc.maps[SAND_MAP_OCCLUSION] = (sand_Map){make_texture(assets, 1, 1, WHITE), 1, {2, 3}, 90, {10, 20}};
    const sand_Material material = make_material(assets, desc);
    const MaterialRecord *record = &assets->material_records.items[material.index];
    assert_memory_equal(&record->factors, &((Vec4){0.25f, 0, 1, 1}), sizeof(Vec4));
    assert_int_equal(record->bits.x, MATERIAL_UNLIT | MATERIAL_BLENDED | MATERIAL_ADDITIVE);
    assert_int_equal(record->bits.y, 1 << MAP_OCCLUSION);

    // (1, 1) is scaled to (2, 3), and a quarter turn counter-clockwise, with v down, takes that to (3, -2).
    const MapTransform *transform = &record->maps[MAP_OCCLUSION];
    assert_near(vec3_dot(vec4_xyz(transform->u_row), (Vec3){1, 1, 1}), 13, 1e-5f);
    assert_near(vec3_dot(vec4_xyz(transform->v_row), (Vec3){1, 1, 1}), 18, 1e-5f);
    assert_near(transform->u_row.w, 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ASSETS_TEST(mips_halve_down_to_one_texel), ASSETS_TEST(mips_average_light),
        ASSETS_TEST(mips_keep_every_flat_color),   ASSETS_TEST(odd_sizes_weigh_every_texel_equally),
        ASSETS_TEST(cut_outs_get_no_dark_fringe),  ASSETS_TEST(color_under_zero_alpha_counts),
        ASSETS_TEST(bad_textures_are_named),       ASSETS_TEST(bad_materials_are_named),
        ASSETS_TEST(a_record_holds_its_material),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
