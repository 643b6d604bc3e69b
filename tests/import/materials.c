// Materials, samplers and the textures made from images.
#include "fixture.h"

static const uint8_t PIXELS[] = {1, 2, 3, 4, 250, 251, 252, 253};

static const ModelMaterial *parse_material(Fixture *fixture, const char *json) {
    put(fixture, "materials", "[%s]", json);
    put(fixture, PRIMITIVE "/material", "0");
    parse_one_part(fixture);
    return &fixture->model.materials.items[fixture->model.parts.items[0].material];
}

static const sand_TextureDesc *texture_of(const Fixture *fixture, const ModelMaterial *material,
                                          sand_MapKind kind) {
    assert_true(material->textures[kind] < fixture->model.textures.count);
    return &fixture->model.textures.items[material->textures[kind]];
}

static void the_default_material_is_rough_white_metal(void **state) {
    Fixture *fixture = *state;
    parse_one_part(fixture);
    const sand_MaterialDesc *desc = &fixture->model.materials.items[0].desc;
    assert_floats(desc->base_color, 1, 1, 1, 1);
    assert_floats(desc->emissive, 0, 0, 0);
    assert_true(desc->metallic == 1 && desc->roughness == 1 && !desc->two_sided && !desc->unlit);
    assert_int_equal(desc->alpha_mode, SAND_ALPHA_OPAQUE);
}

static void factors_are_read_and_clamped(void **state) {
    add_image(*state, encode_png(*state, 2, 1, PIXELS));
    const ModelMaterial *material = parse_material(
        *state,
        "{'pbrMetallicRoughness': {'baseColorFactor': [0.1, 1.01, -1, 0.4], 'metallicFactor': 0,"
        " 'roughnessFactor': 0.25}, 'normalTexture': {'index': 0, 'scale': -2}, 'occlusionTexture':"
        " {'index': 0, 'strength': 0.5}, 'emissiveFactor': [1, 0.5, 0], 'alphaMode': 'MASK', 'alphaCutoff':"
        " 0.75, 'doubleSided': true, 'extensions': {'KHR_materials_emissive_strength': {'emissiveStrength': 8}}}");
    const sand_MaterialDesc *desc = &material->desc;
    assert_floats(desc->base_color, 0.1f, 1, 0, 0.4f);
    assert_floats(desc->emissive, 8, 4, 0);
    assert_true(desc->metallic == 0 && desc->roughness == 0.25f && desc->two_sided);
    assert_true(desc->normal_scale == -2 && desc->occlusion_strength == 0.5f);
    assert_true(desc->alpha_mode == SAND_ALPHA_MASK && desc->alpha_cutoff == 0.75f);
    assert_int_equal(parse_material(*state, "{'alphaMode': 'BLEND'}")->desc.alpha_mode, SAND_ALPHA_BLEND);
}

static float team_share_of(Fixture *fixture, const char *name) {
    char json[64];
    SDL_snprintf(json, sizeof json, "{'name': %s}", name);
    return parse_material(fixture, json)->desc.team_share;
}

static void the_team_material_is_found_as_artists_name_it(void **state) {
    Fixture *fixture = *state;
    fixture->importer.desc.team_material = sand_default_model("").team_material;
    const char *found[] = {"'Team'", "'team'", "'TEAM'", "'Team.001'", "'team.1234'"};
    for (size_t i = 0; i < SDL_arraysize(found); i++) {
        assert_true(team_share_of(fixture, found[i]) == 1);
    }
    const char *others[] = {"'Steam'", "'Teammate'", "'Tea'", "'Team.'", "'Team.old'", "'Team2'", "''", "7"};
    for (size_t i = 0; i < SDL_arraysize(others); i++) {
        assert_true(team_share_of(fixture, others[i]) == 0);
    }
    fixture->importer.desc.team_material = "Équipe.002";
    assert_true(team_share_of(fixture, "'équipe.002'") == 1);
    assert_true(team_share_of(fixture, "'Équipe'") == 0);
    fixture->importer.desc.team_material = NULL;
    assert_true(team_share_of(fixture, "'Team'") == 0);
}

static void an_image_used_as_colour_and_data_is_decoded_once(void **state) {
    Fixture *fixture = *state;
    add_image(fixture, encode_png(fixture, 2, 1, PIXELS));
    put(fixture, "textures/1/source", "0");
    const ModelMaterial *material = parse_material(
        fixture,
        "{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}, 'metallicRoughnessTexture': {'index': 0}},"
        " 'normalTexture': {'index': 1}, 'occlusionTexture': {'index': 0}, 'emissiveTexture': {'index': 1}}");
    assert_int_equal(fixture->model.textures.count, 2);
    for (sand_MapKind kind = SAND_MAP_BASE_COLOR; kind <= SAND_MAP_EMISSIVE; kind++) {
        const sand_TextureDesc *texture = texture_of(fixture, material, kind);
        const bool is_color = kind == SAND_MAP_BASE_COLOR || kind == SAND_MAP_EMISSIVE;
        assert_int_equal(texture->color_space, is_color ? SAND_COLOR_SRGB : SAND_COLOR_LINEAR);
        assert_true(texture->width == 2 && texture->height == 1);
        assert_ptr_equal(texture->pixels, fixture->model.textures.items[0].pixels);
        assert_memory_equal(texture->pixels, PIXELS, sizeof PIXELS);
    }
}

static void a_lightmap_comes_from_its_extension(void **state) {
    add_image(*state, encode_png(*state, 2, 1, PIXELS));
    const ModelMaterial *material =
        parse_material(*state, "{'extensions': {'MOZ_lightmap': {'index': 0, 'texCoord': 0, 'intensity': 2.5}}}");
    assert_int_equal(texture_of(*state, material, SAND_MAP_LIGHT)->color_space, SAND_COLOR_SRGB);
    assert_true(material->desc.lightmap_intensity == 2.5f);
}

static void each_sampler_state_gets_a_texture(void **state) {
    add_image(*state, encode_png(*state, 2, 1, PIXELS));
    put(*state, "samplers", "[{'wrapS': 33071, 'wrapT': 33648, 'magFilter': 9728, 'minFilter': 9729}]");
    put(*state, "textures/1", "{'source': 0, 'sampler': 0}");
    const ModelMaterial *material =
        parse_material(*state, "{'normalTexture': {'index': 0}, 'occlusionTexture': {'index': 1}}");
    const sand_TextureDesc *plain = texture_of(*state, material, SAND_MAP_NORMAL);
    const sand_TextureDesc *sampled = texture_of(*state, material, SAND_MAP_OCCLUSION);
    assert_true(plain->wrap_u == SAND_WRAP_REPEAT && plain->wrap_v == SAND_WRAP_REPEAT);
    assert_true(plain->magnify == SAND_FILTER_LINEAR && plain->mips);
    assert_true(sampled->wrap_u == SAND_WRAP_CLAMP && sampled->wrap_v == SAND_WRAP_MIRROR);
    assert_true(sampled->magnify == SAND_FILTER_NEAREST && !sampled->mips);
}

static void a_material_picks_two_uv_sets(void **state) {
    Fixture *fixture = *state;
    add_image(fixture, encode_png(fixture, 2, 1, PIXELS));
    PUT_FLOATS(fixture, PRIMITIVE "/attributes/TEXCOORD_0", "VEC2", 0, 10, [5] = 0);
    PUT_FLOATS(fixture, PRIMITIVE "/attributes/TEXCOORD_1", "VEC2", 1, 11, [5] = 0);
    PUT_FLOATS(fixture, PRIMITIVE "/attributes/TEXCOORD_2", "VEC2", 2, 12, [5] = 0);
    const ModelMaterial *material = parse_material(
        fixture, "{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0, 'texCoord': 2}}, 'normalTexture':"
                 " {'index': 0, 'extensions': {'KHR_texture_transform': {'texCoord': 1, 'offset': [1, 2], 'scale':"
                 " [3, 4], 'rotation': 0.52359878}}}, 'occlusionTexture': {'index': 0}}");
    const sand_MeshPart *part = &fixture->model.parts.items[0].geometry;
    const sand_Map *normal = &material->desc.maps[SAND_MAP_NORMAL];
    assert_floats(part->uvs[material->desc.maps[SAND_MAP_BASE_COLOR].uv_set][0], 2, 12);
    assert_floats(part->uvs[normal->uv_set][0], 1, 11);
    assert_floats(normal->offset, 1, 2);
    assert_floats(normal->scale, 3, 4);
    assert_floats(normal->rotation, 30);
    assert_int_equal(material->textures[SAND_MAP_OCCLUSION], NO_TEXTURE);
    assert_non_null(strstr(fixture->notes, "occlusionTexture, which needs a third UV set"));
}

static void what_is_not_drawn_is_not_opened(void **state) {
    Fixture *fixture = *state;
    put(fixture, "images", "[{'uri': 'absent.png'}]");
    put(fixture, "textures", "[{'source': 0}, {}]");
    put(fixture, "buffers/1", "{'uri': 'absent.bin', 'byteLength': 4}");
    const ModelMaterial *material = parse_material(
        fixture,
        "{'extensions': {'KHR_materials_unlit': {}}, 'emissiveFactor': [1, 1, 1], 'normalTexture': {'index': 0},"
        " 'pbrMetallicRoughness': {'baseColorTexture': {'index': 1}}}, {'normalTexture': {'index': 0}}");
    assert_true(material->desc.unlit);
    assert_floats(material->desc.emissive, 0, 0, 0);
    assert_int_equal(fixture->model.materials.count, 1);
    assert_int_equal(fixture->model.textures.count, 0);
    assert_string_equal(fixture->opened, "");
}

static void an_extensions_image_comes_before_the_textures_own(void **state) {
    Fixture *fixture = *state;
    add_image(fixture, encode_png(fixture, 1, 1, PIXELS));
    add_image(fixture, encode_png(fixture, 2, 1, PIXELS));
    put(fixture, "extensionsRequired", "['KHR_texture_basisu', 'EXT_texture_webp']");
    put(fixture, "textures/0/extensions/KHR_texture_basisu/source", "1");
    put(fixture, PRIMITIVE "/material", "0");
    put(fixture, "materials",
        "[{'pbrMetallicRoughness': {'metallicRoughnessTexture': {'index': 0}}, 'extras': {'mask_map': true}}]");
    assert_ok(parse(fixture));
    const ModelMaterial *material = &fixture->model.materials.items[0];
    assert_int_equal(texture_of(fixture, material, SAND_MAP_METALLIC_ROUGHNESS)->width, 2);
    assert_true(material->desc.mask_map && material->desc.team_share == 1.0f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(the_default_material_is_rough_white_metal),
        IMPORT_TEST(factors_are_read_and_clamped),
        IMPORT_TEST(the_team_material_is_found_as_artists_name_it),
        IMPORT_TEST(an_extensions_image_comes_before_the_textures_own),
        IMPORT_TEST(an_image_used_as_colour_and_data_is_decoded_once),
        IMPORT_TEST(each_sampler_state_gets_a_texture),
        IMPORT_TEST(a_lightmap_comes_from_its_extension),
        IMPORT_TEST(a_material_picks_two_uv_sets),
        IMPORT_TEST(what_is_not_drawn_is_not_opened),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
