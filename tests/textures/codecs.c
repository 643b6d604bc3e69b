// The block decoders, WebP, and the encoder.
#include "import/textures/compress.h"
#include "kit.h"

#include <webp/encode.h>
#include <webp/mux.h>

enum { SIDE = 64, SIZE = SIDE * SIDE * 4 };

// 16,384 blocks, enough for every mode with every partition.
static Bytes hashed_blocks(void) {
    enum { WORDS = 65536 };
    uint8_t *data = pool_allocate(4 * WORDS);
    uint32_t state = 1;
    for (size_t i = 0; i < 4 * WORDS; i++) {
        state = state * 1664525 + 1013904223;
        data[i] = (uint8_t)(state >> 24);
    }
    return (Bytes){data, 4 * WORDS};
}

static void uastc_decodes_every_mode_and_pattern(void **state) {
    (void)state;
    const uint8_t *texels =
        read_texels(write_ktx2((Ktx2){512, 512, 1, .model = KTX2_UASTC, .mips = {hashed_blocks()}}));
    // Of texels that lie within 1 of what astcenc makes of basisu's transcoding. Invalid blocks are magenta.
    assert_int_equal(SDL_crc32(0, texels, 512 * 512 * 4), 0x0C997456);
}

static void bc7_matches_pillow(void **state) {
    (void)state;
    const uint8_t *texels = read_texels(write_dds((Dds){512, 512, 1, 98, .data = hashed_blocks()}));
    // With transparent black for the reserved mode.
    assert_int_equal(SDL_crc32(0, texels, 512 * 512 * 4), 0x0B6CACAE);
}

static void etc1s_gives_each_block_its_shade(void **state) {
    (void)state;
    // Endpoints 1, 2, 3 and 0, with the shades -b, -a, +a and +b.
    static const uint8_t expected[4] = {148 - 29, 156 - 13, 165 + 18, 140 + 17};
    Ktx2 ktx2 = plan_etc1s(19, 14);
    const uint8_t *texels = read_texels(write_ktx2(ktx2));
    for (size_t i = 0; i < 19 * 14 * 4; i++) {
        assert_int_equal(texels[i], expected[(i / 4 % 19 / 4 + i / 4 / 19 / 4 * 5) % 4]);
    }
    memcpy(ktx2.channels, (uint8_t[]){3, 4}, 2); // Red and green.
    assert_memory_equal(read_texels(write_ktx2(ktx2)), ((uint8_t[]){expected[0], expected[0], 0, 255}), 4);
}

// Smooth, but with an edge, and with no two channels alike.
static uint8_t *draw_waves(bool has_alpha) {
    uint8_t *texels = pool_allocate(SIZE);
    for (int i = 0; i < SIZE; i++) {
        const int x = i / 4 % SIDE;
        const int y = i / 4 / SIDE;
        const double wave = 110 + 70 * sin(0.05 * (x * (1 + i % 4) + y * (3 - i % 4))) + (x > y + 5 ? 50 : 0);
        texels[i] = i % 4 == 3 && !has_alpha ? 255 : (uint8_t)wave;
    }
    return texels;
}

static double psnr(const uint8_t *a, const uint8_t *b, int channel_count) {
    double sum = 0;
    for (int i = 0; i < SIZE; i++) {
        sum += i % 4 < channel_count ? (a[i] - b[i]) * (a[i] - b[i]) : 0;
    }
    return 10 * log10(255.0 * 255 * SIDE * SIDE * channel_count / sum);
}

static Bytes keep(const uint8_t *data, size_t size) {
    const Bytes kept = {memcpy(pool_allocate(size), data, size), size};
    WebPFree((void *)data);
    return kept;
}

// Its first frame lies 2 pixels in from the corner.
static Bytes animate(Bytes frame) {
    WebPMux *mux = WebPMuxNew();
    for (int offset = 2; offset >= 0; offset -= 2) {
        const WebPMuxFrameInfo info = {{frame.data, frame.size}, offset, offset, 50, .id = WEBP_CHUNK_ANMF};
        WebPMuxPushFrame(mux, &info, 0);
    }
    WebPMuxSetAnimationParams(mux, &(WebPMuxAnimParams){0});
    WebPData data;
    assert_int_equal(WebPMuxAssemble(mux, &data), WEBP_MUX_OK);
    WebPMuxDelete(mux);
    return keep(data.bytes, data.size);
}

static void every_webp_form_decodes(void **state) {
    (void)state;
    const uint8_t *waves = draw_waves(true);
    uint8_t *data;
    size_t size = WebPEncodeLosslessRGBA(waves, SIDE, SIDE, 4 * SIDE, &data);
    const Bytes lossless = keep(data, size);
    assert_memory_equal(read_texels(lossless), waves, SIZE);
    size = WebPEncodeRGBA(waves, SIDE, SIDE, 4 * SIDE, 100, &data);
    const Bytes lossy = keep(data, size);
    assert_true(psnr(read_texels(lossy), waves, 4) > 35);

    const uint8_t *canvas = read_texels(animate(lossless));
    assert_int_equal(canvas[3], 0);
    assert_memory_equal(&canvas[4 * (2 * (SIDE + 2) + 2)], waves, 4 * SIDE);
    for (size = 0; size < lossy.size; size++) {
        assert_int_not_equal(read_texture((Bytes){lossy.data, size}, &(sand_TextureDesc){0}), SAND_OK);
    }
}

static const uint8_t *round_trip(const uint8_t *texels, sand_TextureFormat format) {
    uint8_t *blocks = pool_allocate(SIZE / 4);
    sand_compress_mip((MipView){SAND_TEXTURE_RGBA8, SIDE, SIDE, texels}, format, blocks);
    return texels_of((sand_TextureDesc){.width = SIDE, .height = SIDE, .pixels = blocks, .format = format});
}

static void compressing_stays_close(void **state) {
    (void)state;
    const uint8_t *waves = draw_waves(true);
    assert_true(psnr(round_trip(waves, SAND_TEXTURE_BC7), waves, 4) > 35);
    assert_true(psnr(round_trip(waves, SAND_TEXTURE_BC5), waves, 2) > 44);
}

static void compressing_keeps_flat_colours_and_cutouts_exact(void **state) {
    (void)state;
    uint8_t *texels = draw_waves(false);
    const uint8_t *opaque = round_trip(texels, SAND_TEXTURE_BC7);
    for (int i = 3; i < SIZE; i += 4) {
        assert_int_equal(opaque[i], 255);
        texels[i] = i / 4 % 3 ? 255 : 0;
    }
    const uint8_t *cut = round_trip(texels, SAND_TEXTURE_BC7);
    for (int i = 0; i < SIZE; i++) {
        assert_true(i % 4 < 3 || cut[i] == texels[i]);
        texels[i] =
            (uint8_t)((i / 4 % SIDE / 4 + i / 4 / SIDE / 4 * 16) * (1 + 2 * (i % 4))); // Every byte, by block.
    }
    assert_memory_equal(round_trip(texels, SAND_TEXTURE_BC7), texels, SIZE);
}

static void a_compressed_texture_has_all_its_mips(void **state) {
    (void)state;
    Memory memory = {.allocator = sand_sdl_allocator()};
    Arena arena = {.memory = &memory};
    uint8_t *stripes = pool_allocate(SIZE);
    for (int i = 0; i < SIZE; i++) {
        stripes[i] = i % 4 == 3 || i / 4 % 2 ? 255 : 0;
    }
    sand_TextureDesc desc = {.width = SIDE, .height = SIDE, .pixels = stripes, .mips = true};
    assert_ok(sand_compress_texture(&arena, SAND_TEXTURE_BC7, &desc));
    assert_int_equal(desc.given_mips, 6);
    const uint8_t *last = desc.pixels + 16 * (256 + 64 + 16 + 4 + 1 + 1);
    const uint8_t *mean = texels_of((sand_TextureDesc){NULL, 1, 1, last, .format = desc.format});
    assert_memory_equal(mean, ((uint8_t[]){188, 188, 188, 255}), 4); // Half of the light.
    sand_arena_free(&arena);
    assert_int_equal(memory.bytes, 0);
}

int run_codec_tests(void) {
    const struct CMUnitTest tests[] = {
        TEXTURE_TEST(uastc_decodes_every_mode_and_pattern),
        TEXTURE_TEST(bc7_matches_pillow),
        TEXTURE_TEST(etc1s_gives_each_block_its_shade),
        TEXTURE_TEST(every_webp_form_decodes),
        TEXTURE_TEST(compressing_stays_close),
        TEXTURE_TEST(compressing_keeps_flat_colours_and_cutouts_exact),
        TEXTURE_TEST(a_compressed_texture_has_all_its_mips),
    };
    return cmocka_run_group_tests_name("codecs", tests, NULL, NULL);
}
