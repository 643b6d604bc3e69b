// Textures of every format on both back ends. The GPU's own decoding of blocks is an outside reference for ours.
#include "assets/textures/texture_data.h"
#include "support/files.h"
#include "support/ledger.h"
#include "support/rig.h"
#include "writers.h"

#include <SDL3/SDL_iostream.h>
#include <sandtable/import.h>
#include <sandtable/texture_files.h>

// Shows a square of this many pixels a side in the picture's corner.
static Image draw_square(Rig *rig, sand_MaterialDesc material, float side) {
    sand_Object square = object_at(rig_shape(rig, shape_grid(1, 1), material), (Vec3){side / 2, 0, side / 2},
                                   (Vec3){side / 2, 1, side / 2});
    square.player = 0;
    rig_submit(rig, &square, 1);
    rig_look_down_at_pixels(rig);
    return rig_render(rig);
}

static Image draw_unlit(Rig *rig, sand_Texture texture, float brightness, float side) {
    sand_MaterialDesc material = unlit_material((Vec4){brightness, brightness, brightness, 1}, SAND_ALPHA_BLEND);
    material.maps[SAND_MAP_BASE_COLOR].texture = texture;
    rig_darken(rig);
    return draw_square(rig, material, side);
}

static sand_TextureDesc noise(sand_TextureFormat format, uint32_t width, uint32_t height) {
    Random random = random_seeded(format);
    sand_TextureDesc desc = {NULL, width, height, NULL, format, whole_mip_count(width, height) - 1, .mips = true};
    desc.color_space =
        format == SAND_TEXTURE_BC4 || format == SAND_TEXTURE_BC5 ? SAND_COLOR_LINEAR : SAND_COLOR_SRGB;
    desc.pixels = random_bytes(&random, sand_texture_desc_size(&desc)).data;
    return desc;
}

static void expect_agreement(Rig *gpu, Rig *cpu, sand_TextureDesc desc, float side) {
    name_case("format_%d_%ux%u_at_%g", desc.format, desc.width, desc.height, side);
    const Image expected = draw_unlit(cpu, rig_texture(cpu, desc), 1, side);
    assert_images_differ(expected, image_create(expected.width, expected.height));
    // Linear bytes that round apart are many steps apart once dark and gamma-encoded.
    assert_images_close(draw_unlit(gpu, rig_texture(gpu, desc), 1, side), expected, 6,
                        (uint32_t)(side * side / 50));
}

static void the_back_ends_agree_on_random_blocks(Rig *gpu) {
    Rig *cpu = rig_open(SAND_BACKEND_CPU);
    for (sand_TextureFormat format = 0; format < SAND_TEXTURE_FORMAT_COUNT; format++) {
        sand_TextureDesc desc = noise(format, 96, 96);
        desc.magnify = SAND_FILTER_NEAREST;
        desc.given_mips = 0;
        desc.mips = false;
        expect_agreement(gpu, cpu, desc, 96);
    }
}

static void odd_sizes_and_last_mips_agree(Rig *gpu) {
    static const sand_TextureFormat formats[] = {SAND_TEXTURE_BC1, SAND_TEXTURE_BC3, SAND_TEXTURE_BC5,
                                                 SAND_TEXTURE_BC7};
    static const uint32_t sizes[][2] = {{1, 1}, {9, 9}, {600, 581}, {256, 4}};
    Rig *cpu = rig_open(SAND_BACKEND_CPU);
    for (size_t i = 0; i < 16; i++) {
        const sand_TextureDesc desc = noise(formats[i % 4], sizes[i / 4][0], sizes[i / 4][1]);
        expect_agreement(gpu, cpu, desc, 48);
        expect_agreement(gpu, cpu, desc, 2);
    }
}

static void blocks_take_less_room_on_the_device(Rig *rig) {
    draw_unlit(rig, (sand_Texture){0}, 1, 8);
    draw_unlit(rig, rig_texture(rig, noise(SAND_TEXTURE_BC1, 4, 4)), 1, 8);
    const size_t before = sand_stats(rig->renderer).gpu_bytes;
    draw_unlit(rig, rig_texture(rig, noise(SAND_TEXTURE_BC1, 64, 64)), 1, 8);
    const size_t added = sand_stats(rig->renderer).gpu_bytes - before;
    assert_true(added >= 64 * 64 / 2 && added < 64 * 64 * 3);
}

static void a_files_own_mips_are_drawn(Rig *rig) {
    // Red, green and blue BC1 blocks, for 4x4, 2x2 and 1x1.
    static const uint8_t blocks[24] = {[1] = 0xF8, [8] = 0xE0, 0x07, [16] = 0x1F};
    const Bytes file = write_dds((Dds){4, 4, 3, .four_cc = "DXT1", .data = {blocks, sizeof blocks}});
    const Path path = scratch_path("mips.dds");
    const sand_TextureDesc use = sand_default_texture();
    sand_Texture texture;
    assert_true(SDL_SaveFile(path.text, file.data, file.size - 1));
    assert_fails(sand_load_texture(rig->renderer, path.text, &use, &texture), SAND_ERROR_BAD_DATA,
                 "mips.dds: it is cut");
    assert_true(SDL_SaveFile(path.text, file.data, file.size));
    assert_ok(sand_load_texture(rig->renderer, path.text, &use, &texture));
    for (int level = 0; level < 3; level++) {
        assert_true(image_pixel(draw_unlit(rig, texture, 1, (float)(4 >> level)), 0, 0)[level] > 250);
    }
    assert_ok(sand_destroy_texture(rig->renderer, texture));
}

static void floats_keep_their_range_through_mips(Rig *rig) {
    const float texels[2][2][4] = {{{1600, 0, NAN, 1}, {0, 400, -5, 1}}, {{0, 0, 0, 1}, {0, 0, 0, 1}}};
    const sand_TextureDesc desc = {NULL, 2, 2, (const uint8_t *)texels, SAND_TEXTURE_RGBA32F, .mips = true};
    const uint8_t *pixel = image_pixel(draw_unlit(rig, rig_texture(rig, desc), 0.001f, 1), 0, 0);
    assert_true(fabs(pixel[0] - 255 * pow(0.4, 1 / 2.2)) < 2);
    assert_true(fabs(pixel[1] - 255 * pow(0.1, 1 / 2.2)) < 2);
    assert_int_equal(pixel[2], 0);
}

static void light_from_the_side(Rig *rig) {
    sand_Light sun = sand_default_sun();
    sun.direction = (Vec3){-1, -0.6f, -0.3f};
    sun.intensity = 1;
    rig_set_lights(rig, &sun, 1);
}

static sand_MaterialDesc mapped(Rig *rig, sand_MaterialDesc material, sand_MapKind kind, sand_TextureDesc desc) {
    material.maps[kind].texture = rig_texture(rig, desc);
    return material;
}

static sand_TextureDesc data_texel(Texel texel) {
    return texture_solid(texel, SAND_COLOR_LINEAR);
}

static Image draw_bent(Rig *rig, sand_TextureDesc desc) {
    return draw_square(rig, mapped(rig, sand_default_material(), SAND_MAP_NORMAL, desc), 32);
}

static void two_channel_normals_shade_like_three(Rig *rig) {
    light_from_the_side(rig);
    const Image expected = draw_bent(rig, data_texel((Texel){189, 82, 229, 255})); // 0.48, -0.36, 0.8.
    assert_images_differ(draw_bent(rig, data_texel((Texel){82, 189, 229, 255})), expected);
    assert_images_close(draw_bent(rig, data_texel((Texel){189, 82, 0, 255})), expected, 1, 0);
    sand_TextureDesc blocks = {
        NULL, 4, 4, (uint8_t[16]){189, [8] = 82}, SAND_TEXTURE_BC5, .color_space = SAND_COLOR_LINEAR};
    assert_images_close(draw_bent(rig, blocks), expected, 1, 0);
    blocks.format = SAND_TEXTURE_BC5_SIGNED;
    blocks.pixels = (uint8_t[16]){61, [8] = 256 - 45};
    assert_images_close(draw_bent(rig, blocks), expected, 1, 0);
}

static void a_mask_map_is_three_maps_in_one(Rig *rig) {
    light_from_the_side(rig);
    sand_MaterialDesc plain = sand_default_material();
    plain.metallic = plain.roughness = plain.team_share = 1;
    sand_MaterialDesc apart =
        mapped(rig, plain, SAND_MAP_METALLIC_ROUGHNESS, data_texel((Texel){0, 255 - 90, 40, 255}));
    apart = mapped(rig, apart, SAND_MAP_OCCLUSION, data_texel((Texel){100, 0, 0, 255}));
    apart = mapped(rig, apart, SAND_MAP_TEAM, data_texel((Texel){0, 0, 200, 255}));
    const Image expected = draw_square(rig, apart, 32);
    sand_MaterialDesc packed =
        mapped(rig, plain, SAND_MAP_METALLIC_ROUGHNESS, data_texel((Texel){40, 100, 200, 90}));
    assert_images_differ(draw_square(rig, packed, 32), expected);
    packed.mask_map = true;
    assert_images_close(draw_square(rig, packed, 32), expected, 1, 0);
}

// Fitting a cut-out, simplifying and baking an impostor all read texels on the host.
static void blocks_are_decoded_on_demand_despite_a_refusal(Rig *rig) {
    (void)rig;
    const Shape sphere = shape_sphere(8, 6);
    for (uint64_t refused = 0; refused < 24; refused++) {
        Ledger ledger = {.refused_call = UINT64_MAX};
        sand_RendererDesc renderer_desc = rig_renderer_desc(SAND_BACKEND_CPU);
        renderer_desc.allocator = ledger_allocator(&ledger);
        sand_Renderer *renderer;
        assert_ok(sand_create_renderer(&renderer_desc, &renderer));
        ledger.refused_call = ledger.calls + refused;
        sand_MaterialDesc material = sand_default_material();
        material.alpha_mode = SAND_ALPHA_MASK;
        const sand_TextureDesc texture = noise(SAND_TEXTURE_BC7, 8, 8);
        for (sand_MapKind kind = 0; kind <= SAND_MAP_EMISSIVE; kind++) {
            RETRY(sand_create_texture(renderer, &texture, &material.maps[kind].texture));
        }
        sand_MeshPart part = shape_part(sphere, (sand_Material){0});
        RETRY(sand_create_material(renderer, &material, &part.material));
        sand_MeshDesc mesh = sand_default_mesh();
        mesh.parts = &part;
        mesh.part_count = 1;
        mesh.lod_mode = refused == 0 ? SAND_LOD_GENERATE : SAND_LOD_NONE;
        mesh.impostor = refused == 0 ? SAND_IMPOSTOR_ALWAYS : SAND_IMPOSTOR_NEVER;
        RETRY(sand_create_mesh(renderer, &mesh, &(sand_Mesh){0}));
        sand_destroy_renderer(renderer);
        assert_int_equal(ledger.bytes, 0);
    }
}

static Image draw_model(Rig *rig, const char *name) {
    const Path path = shared_path(name);
    const sand_ModelDesc desc = sand_default_model(path.text);
    sand_Mesh mesh;
    assert_ok(sand_load_model(rig->renderer, &desc, &mesh));
    const sand_Object object = object_at(rig_own_mesh(rig, mesh), (Vec3){0}, (Vec3){1, 1, 1});
    rig_submit(rig, &object, 1);
    rig_look(rig, (Vec3){1, 1, 2}, (Vec3){0});
    return rig_render(rig);
}

static void a_model_may_have_only_webp(Rig *rig) {
    assert_images_agree(draw_model(rig, "data/gltf/BoxWebP/box-textured-separate.gltf"),
                        draw_model(rig, "data/gltf/BoxUriWithSpace/box-textured-separate.gltf"), 35);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_GPU(the_back_ends_agree_on_random_blocks),
        ON_GPU(odd_sizes_and_last_mips_agree),
        ON_GPU(blocks_take_less_room_on_the_device),
        ON_BOTH(a_files_own_mips_are_drawn),
        ON_BOTH(floats_keep_their_range_through_mips),
        ON_BOTH(two_channel_normals_shade_like_three),
        ON_BOTH(a_mask_map_is_three_maps_in_one),
        ON_CPU(blocks_are_decoded_on_demand_despite_a_refusal),
        ON_CPU(a_model_may_have_only_webp),
    };
    return RUN_RIG_TESTS(tests);
}
