// DDS and KTX2: sizes, formats, tags, limits, and broken files.
#include "kit.h"

#include <SDL3/SDL_error.h>

#define BYTES(...) ((Bytes){(const uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__})})
#define assert_texel(file, ...) assert_memory_equal(read_texels(file), ((uint8_t[]){__VA_ARGS__}), 4)

static void expect_whole_and_not_short(Bytes file, Bytes blocks, uint32_t mip_count) {
    sand_TextureDesc desc;
    assert_ok(read_texture(file, &desc));
    assert_int_equal(desc.given_mips, mip_count - 1);
    assert_memory_equal(desc.pixels, blocks.data, blocks.size);
    assert_fails(read_texture((Bytes){file.data, file.size - 1}, &desc), SAND_ERROR_BAD_DATA, "cut short");
}

static void blocks_round_up_in_each_mip_and_short_files_are_refused(void **state) {
    (void)state;
    static const uint32_t formats[][3] = {{71, 133, 8}, {77, 137, 16}, {83, 141, 16}, {98, 145, 16}};
    static const struct {
        uint32_t width, height, blocks[11];
    } shapes[] = {{1, 1, {1}},
                  {9, 9, {9, 1, 1, 1}},
                  {600, 581, {150 * 146, 75 * 73, 38 * 37, 19 * 18, 10 * 9, 5 * 5, 3 * 3, 1, 1, 1}},
                  {256, 4, {64, 32, 16, 8, 4, 2, 1, 1, 1}}};
    Random random = random_seeded(16);
    const Bytes noise = random_bytes(&random, 1 << 19);
    for (size_t i = 0; i < 16; i++) {
        const uint32_t *format = formats[i % 4];
        Ktx2 ktx2 = {shapes[i / 4].width, shapes[i / 4].height, .vulkan = format[1]};
        Bytes blocks = {noise.data, 0};
        for (const uint32_t *count = shapes[i / 4].blocks; *count; count++) {
            ktx2.mips[ktx2.mip_count++] = (Bytes){noise.data + blocks.size, *count * format[2]};
            blocks.size += *count * format[2];
        }
        const Dds dds = {ktx2.width, ktx2.height, ktx2.mip_count, format[0], .data = blocks};
        expect_whole_and_not_short(write_dds(dds), blocks, ktx2.mip_count);
        for (uint32_t scheme = KTX2_ZSTD; scheme <= KTX2_ZLIB + 1; scheme++) {
            ktx2.scheme = scheme % 4;
            expect_whole_and_not_short(write_ktx2(ktx2), blocks, ktx2.mip_count);
        }
    }
}

static Bytes dxgi_texel(uint32_t dxgi, Bytes texel) {
    return write_dds((Dds){1, 1, 1, dxgi, .data = texel});
}

static void plain_formats_put_each_channel_in_its_place(void **state) {
    (void)state;
    assert_texel(dxgi_texel(88, BYTES(1, 2, 3, 4)), 3, 2, 1, 255);
    assert_texel(dxgi_texel(61, BYTES(9)), 9, 9, 9, 255);
    assert_texel(dxgi_texel(49, BYTES(9, 7)), 9, 7, 0, 255);
    assert_texel(dxgi_texel(31, BYTES(0x80, 0x81, 0, 0x7F)), 0, 0, 128, 255);
    assert_texel(dxgi_texel(85, BYTES(0x00, 0xFC)), 255, 130, 0, 255);
    assert_texel(dxgi_texel(24, BYTES(0xFF, 0x03, 0x08, 0x40)), 255, 128, 0, 85);
    assert_texel(dxgi_texel(35, BYTES(0x80, 0x80, 0xFF, 0xFF)), 128, 255, 0, 255);
    assert_texel(dxgi_texel(10, BYTES(0, 0x34, 0, 0xBC, 0, 0x7E, 0, 0x7C)), 64, 0, 0,
                 255); // 1/4, -1, NaN, infinity.
    assert_texel(dxgi_texel(41, BYTES(0, 0, 0x40, 0x3F)), 191, 191, 191, 255);
    assert_texel(dxgi_texel(26, BYTES(0xC0, 0x03, 0x1A, 0x60)), 255, 64, 32, 255);
    assert_texel(dxgi_texel(67, BYTES(0x00, 0x01, 0x01, 0x80)), 255, 128, 0, 255);
    assert_texel(write_dds((Dds){1, 1, .flags = 0x20001, 16, {0xFF, 0, 0, 0xFF00}, BYTES(5, 6)}), 5, 5, 5, 6);
    assert_texel(write_dds((Dds){1, 1, .flags = 0x40, 32, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}, BYTES(1, 2, 3, 0)}),
                 3, 2, 1, 255);
    assert_texel(write_ktx2((Ktx2){1, 1, 1, .vulkan = 2, .mips = {BYTES(0x34, 0x12)}}), 0x11, 0x22, 0x33, 0x44);
}

static void swizzles_orientation_and_premultiplied_alpha_are_undone(void **state) {
    (void)state;
    const Bytes column = BYTES(10, 20, 30, 51, 1, 2, 3, 4);
    assert_texel(write_ktx2((Ktx2){1, 2, 1, 37, .key = "KTXswizzle", "a0r1", .mips = {column}}), 51, 0, 10, 255);
    assert_texel(write_ktx2((Ktx2){1, 2, 1, 37, .key = "KTXorientation", "ru", .mips = {column}}), 1, 2, 3, 4);
    assert_texel(write_ktx2((Ktx2){1, 2, 1, 37, .flags = 1, .mips = {column}}), 50, 100, 150, 51);

    const Bytes green = BYTES(77, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0x07, 0, 0, 0, 0, 0, 0);
    assert_texel(write_dds((Dds){4, 4, .four_cc = "DXT5", .data = green}), 0, 255, 255, 77);
    assert_texel(write_dds((Dds){4, 4, .four_cc = "RXGB", .data = green}), 77, 255, 255, 255);
    assert_texel(write_dds((Dds){4, 4, .four_cc = "DXT5", 0x80000000, .data = green}), 77, 255, 0, 255);

    const Bytes hole = BYTES(0, 0, 0, 0, 3, 0, 0, 0);
    assert_texel(write_ktx2((Ktx2){4, 4, 1, 133, .mips = {hole}}), 0, 0, 0, 0);
    assert_texel(write_ktx2((Ktx2){4, 4, 1, 131, .mips = {hole}}), 0, 0, 0, 255);
}

static sand_ColorSpace space_when_used_as(Bytes bytes, sand_ColorSpace use) {
    TextureFile file;
    assert_ok(sand_open_texture_file(bytes, &file));
    sand_TextureDesc desc = {.color_space = use};
    sand_describe_texture_file(&file, NULL, &desc);
    return desc.color_space;
}

static void a_tag_decides_the_colour_space_or_else_the_use(void **state) {
    (void)state;
    const Bytes texel = BYTES(0, 0, 0, 0);
    for (sand_ColorSpace use = SAND_COLOR_SRGB; use <= SAND_COLOR_LINEAR; use++) {
        assert_int_equal(space_when_used_as(dxgi_texel(28, texel), use), use);
        assert_int_equal(space_when_used_as(dxgi_texel(29, texel), use), SAND_COLOR_SRGB);
        assert_int_equal(space_when_used_as(dxgi_texel(41, texel), use), SAND_COLOR_LINEAR);
        Ktx2 ktx2 = plan_etc1s(4, 4);
        assert_int_equal(space_when_used_as(write_ktx2(ktx2), use), use);
        ktx2.transfer = KTX2_LINEAR;
        assert_int_equal(space_when_used_as(write_ktx2(ktx2), use), SAND_COLOR_LINEAR);
        ktx2.transfer = KTX2_SRGB;
        assert_int_equal(space_when_used_as(write_ktx2(ktx2), use), SAND_COLOR_SRGB);
    }
}

#define assert_refused(file, status, words)                                                                        \
    assert_fails(sand_open_texture_file(file, &(TextureFile){0}), status, words)

static void headers_alone_refuse_what_is_too_much_or_unknown(void **state) {
    (void)state;
    const Bytes texel = BYTES(0, 0, 0, 0);
    assert_refused(write_dds((Dds){16385, 1, 1, 28, .data = texel}), SAND_ERROR_LIMIT, "16385x1 is over the limit");
    assert_refused(write_dds((Dds){16384, 4097, 1, 95, .data = texel}), SAND_ERROR_LIMIT, "texels of floats");
    assert_refused(write_dds((Dds){16384, 16384, 1, 28, .data = texel}), SAND_ERROR_BAD_DATA, "cut short");
    assert_refused(with_word(dxgi_texel(28, texel), 140, UINT32_MAX), SAND_ERROR_LIMIT, "65536 layers");
    assert_refused(with_word(dxgi_texel(28, texel), 136, 4), SAND_ERROR_BAD_DATA, "4 of 24 bytes"); // A cube.
    assert_refused(dxgi_texel(103, texel), SAND_ERROR_UNSUPPORTED, "DXGI format 103");
    assert_refused(write_dds((Dds){1, 1, .four_cc = "YUY2"}), SAND_ERROR_UNSUPPORTED, "YUY2");
    assert_refused(write_dds((Dds){1, 1, .flags = 0x40, 8, {0x55}, texel}), SAND_ERROR_BAD_DATA, "0x55 is no");

    const Bytes huge = write_ktx2((Ktx2){16384, 16384, 1, 37, KTX2_ZSTD, .mips = {texel}});
    assert_refused(huge, SAND_ERROR_BAD_DATA, "4 bytes, not 1073741824");
    assert_refused(with_word(with_word(huge, 32, 3), 96, 3u << 30), SAND_ERROR_LIMIT, "bytes once inflated");
    assert_refused(with_word(huge, 12, 157), SAND_ERROR_UNSUPPORTED, "Vulkan format 157");
    assert_refused(with_word(huge, 40, 16), SAND_ERROR_BAD_DATA, "16 mips");
    assert_refused(with_word(huge, 44, 4), SAND_ERROR_UNSUPPORTED, "scheme 4");
    assert_refused(with_word(huge, 84, UINT32_MAX), SAND_ERROR_BAD_DATA, "past the end");
    assert_refused(texel, SAND_ERROR_UNSUPPORTED, "not a DDS, KTX2, TGA, PNG, JPEG or WebP");
}

static void every_cut_file_is_refused(void **state) {
    (void)state;
    Specimen specimens[SPECIMEN_COUNT];
    write_specimens(specimens);
    for (size_t i = 0; i < SPECIMEN_COUNT; i++) {
        const Bytes file = specimens[i].file;
        sand_TextureDesc desc;
        assert_ok(read_texture(file, &desc));
        for (size_t size = 0; size < file.size; size++) {
            assert_int_not_equal(read_texture((Bytes){file.data, size}, &desc), SAND_OK);
        }
    }
}

static void a_changed_file_is_read_or_refused_with_a_reason(void **state) {
    static const uint32_t edges[] = {0, 1, 4, 16384, INT32_MAX, UINT32_MAX};
    Random random = random_seeded(7);
    uint32_t refusals = 0;
    for (int round = 0; round < 500; round++) {
        Specimen specimens[SPECIMEN_COUNT];
        write_specimens(specimens);
        for (size_t i = 0; i < SPECIMEN_COUNT; i++) {
            Bytes file = specimens[i].file;
            for (uint32_t changes = 1 + random_below(&random, 3); changes > 0; changes--) {
                const uint32_t at = random_below(&random, (uint32_t)file.size - 3);
                const uint32_t flipped = read_little_u32(file.data + at) ^ 1u << random_below(&random, 32);
                file = random_one_in(&random, 3) ? with_word(file, at & ~3u, edges[random_below(&random, 6)])
                                                 : with_word(file, at, flipped);
            }
            SDL_ClearError();
            sand_TextureDesc desc;
            if (read_texture(file, &desc) == SAND_OK) {
                texels_of(desc);
            } else {
                assert_true(sand_error_message()[0]);
                refusals++;
            }
        }
        empty_pool(state);
    }
    assert_uint_in_range(refusals, 2000, 10000);
}

int run_container_tests(void) {
    const struct CMUnitTest tests[] = {
        TEXTURE_TEST(blocks_round_up_in_each_mip_and_short_files_are_refused),
        TEXTURE_TEST(plain_formats_put_each_channel_in_its_place),
        TEXTURE_TEST(swizzles_orientation_and_premultiplied_alpha_are_undone),
        TEXTURE_TEST(a_tag_decides_the_colour_space_or_else_the_use),
        TEXTURE_TEST(headers_alone_refuse_what_is_too_much_or_unknown),
        TEXTURE_TEST(every_cut_file_is_refused),
        TEXTURE_TEST(a_changed_file_is_read_or_refused_with_a_reason),
    };
    return cmocka_run_group_tests_name("containers", tests, NULL, NULL);
}
