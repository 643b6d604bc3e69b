// PNG and JPEG decoding.
#include "fixture.h"

#include "import/image.h"

#include <png.h>
#include <stdlib.h>

#include <jpeglib.h> // It needs stdio.h first.

enum { WIDTH = 19, HEIGHT = 11, SIZE = WIDTH * HEIGHT * 4 };

typedef struct PngForm {
    int color_type, depth;
    bool interlaced, transparent_key;
} PngForm;

static sand_Status decode(Bytes file, uint8_t pixels[SIZE]) {
    Image image;
    TRY(sand_measure_image(file, &image));
    assert_true(image.width == WIDTH && image.height == HEIGHT);
    image.pixels = pixels;
    return sand_decode_image(file, &image);
}

static uint32_t sample(PngForm form, uint32_t pixel, uint32_t channel) {
    return (pixel * 2711 + channel * pixel * 977) % (1u << form.depth);
}

static void write_to_fixture(png_structp png, png_bytep data, size_t size) {
    Fixture *fixture = png_get_io_ptr(png);
    append(fixture, &fixture->packed, data, size);
}

static void write_png_header(png_structp png, png_infop info, PngForm form) {
    png_set_IHDR(png, info, WIDTH, HEIGHT, form.depth, form.color_type, form.interlaced, 0, 0);
    png_set_gAMA(png, info, 1.0); // A reader that obeyed it would brighten everything.
    png_color palette[256];
    png_byte alphas[256];
    for (int i = 0; i < 256; i++) {
        palette[i] = (png_color){(png_byte)i, (png_byte)(255 - i), 7};
        alphas[i] = (png_byte)(i / 2);
    }
    if (form.color_type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, palette, 1 << form.depth);
        if (form.transparent_key) {
            png_set_tRNS(png, info, alphas, 1 << form.depth, NULL);
        }
    } else if (form.transparent_key) {
        png_set_tRNS(png, info, NULL, 0, &(png_color_16){0});
    }
    png_write_info(png, info);
}

static Bytes encode_form(Fixture *fixture, PngForm form) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    fixture->packed.count = 0;
    png_set_write_fn(png, fixture, write_to_fixture, NULL);
    write_png_header(png, info, form);
    png_set_packing(png);
    uint8_t samples[SIZE * 2];
    uint8_t *rows[HEIGHT];
    uint8_t *next = samples;
    for (uint32_t pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
        if (pixel % WIDTH == 0) {
            rows[pixel / WIDTH] = next;
        }
        for (uint32_t channel = 0; channel < png_get_channels(png, info); channel++) {
            if (form.depth == 16) {
                *next++ = (uint8_t)(sample(form, pixel, channel) >> 8);
            }
            *next++ = (uint8_t)sample(form, pixel, channel);
        }
    }
    png_write_image(png, rows);
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    return (Bytes){fixture->packed.items, fixture->packed.count};
}

static uint32_t expected_byte(PngForm form, uint32_t pixel, uint32_t channel) {
    const uint32_t first = sample(form, pixel, 0);
    if (form.color_type == PNG_COLOR_TYPE_PALETTE) {
        return (uint32_t[]){first, 255 - first, 7, form.transparent_key ? first / 2 : 255}[channel];
    }
    const bool color = form.color_type & PNG_COLOR_MASK_COLOR;
    if (channel == 3 && !(form.color_type & PNG_COLOR_MASK_ALPHA)) {
        const bool black = first == 0 && (!color || sample(form, pixel, 1) + sample(form, pixel, 2) == 0);
        return form.transparent_key && black ? 0 : 255;
    }
    const uint32_t value = sample(form, pixel, color ? channel : channel / 3);
    return (uint32_t)lround(value * 255.0 / ((1 << form.depth) - 1));
}

static void every_png_form_decodes_exactly(void **state) {
    const struct {
        int color_type, least_depth, most_depth;
    } types[] = {{PNG_COLOR_TYPE_GRAY, 1, 16},
                 {PNG_COLOR_TYPE_PALETTE, 1, 8},
                 {PNG_COLOR_TYPE_RGB, 8, 16},
                 {PNG_COLOR_TYPE_GRAY_ALPHA, 8, 16},
                 {PNG_COLOR_TYPE_RGB_ALPHA, 8, 16}};
    for (size_t type = 0; type < SDL_arraysize(types); type++) {
        const int variants = types[type].color_type & PNG_COLOR_MASK_ALPHA ? 2 : 4;
        for (int depth = types[type].least_depth; depth <= types[type].most_depth; depth *= 2) {
            for (int variant = 0; variant < variants; variant++) {
                const PngForm form = {types[type].color_type, depth, variant & 1, variant & 2};
                uint8_t pixels[SIZE] = {0};
                assert_ok(decode(encode_form(*state, form), pixels));
                for (uint32_t i = 0; i < SIZE; i++) {
                    assert_int_equal(pixels[i], expected_byte(form, i / 4, i % 4));
                }
            }
        }
    }
}

static void height_maps_keep_every_bit_of_grey(void **state) {
    sand_RendererDesc desc = sand_default_renderer();
    desc.backend = SAND_BACKEND_CPU;
    sand_Renderer *renderer = NULL;
    assert_ok(sand_create_renderer(&desc, &renderer));
    const Path path = scratch_path("heights.png");
    sand_HeightMap map = {0};
    for (int depth = 1; depth <= 16; depth *= 2) {
        const PngForm form = {PNG_COLOR_TYPE_GRAY, depth, depth == 8, depth == 4};
        const Bytes file = encode_form(*state, form);
        assert_true(SDL_SaveFile(path.text, file.data, file.size / 2));
        assert_fails(sand_load_height_map(renderer, path.text, 0, 1, &map), SAND_ERROR_BAD_DATA, "heights.png");
        assert_true(SDL_SaveFile(path.text, file.data, file.size));
        assert_ok(sand_load_height_map(renderer, path.text, -8, 24, &map));
        assert_true(map.columns == WIDTH && map.rows == HEIGHT);
        for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) {
            assert_double_equal(map.heights[i], -8 + 32.0 * sample(form, i, 0) / ((1 << depth) - 1), 1e-5);
        }
        sand_free_height_map(renderer, &map);
    }
    sand_destroy_renderer(renderer);
}

static void draw_gradient(uint8_t pixels[SIZE], bool grey) {
    for (size_t i = 0; i < WIDTH * HEIGHT; i++) {
        const uint8_t level = (uint8_t)(60 + 3 * (i % WIDTH) + 6 * (i / WIDTH));
        memcpy(&pixels[4 * i], (uint8_t[]){grey ? level : level + 50, level, grey ? level : level - 50, 255}, 4);
    }
}

static void every_jpeg_form_decodes_closely(void **state) {
    for (JpegForm form = JPEG_BASELINE; form <= JPEG_CMYK; form++) {
        uint8_t original[SIZE];
        uint8_t pixels[SIZE] = {0};
        draw_gradient(original, form == JPEG_GREY);
        assert_ok(decode(encode_jpeg(*state, WIDTH, HEIGHT, original, form), pixels));
        for (size_t i = 0; i < SIZE; i++) {
            assert_true(SDL_abs(pixels[i] - original[i]) <= (i % 4 == 3 ? 0 : 2));
        }
    }
}

static Bytes encode_deep_jpeg(Fixture *fixture, const uint8_t *rgba, int precision, bool lossless) {
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    unsigned char *data = NULL;
    unsigned long size = 0;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &data, &size);
    jpeg.image_width = WIDTH;
    jpeg.image_height = HEIGHT;
    jpeg.input_components = 4;
    jpeg.in_color_space = JCS_EXT_RGBX;
    jpeg.data_precision = precision;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    if (lossless) {
        jpeg_enable_lossless(&jpeg, 1, 0);
    }
    jpeg_start_compress(&jpeg, TRUE);
    for (size_t y = 0; y < HEIGHT; y++, rgba += 4 * WIDTH) {
        uint16_t row[4 * WIDTH];
        for (size_t i = 0; i < 4 * WIDTH; i++) {
            row[i] = (uint16_t)(rgba[i] * 257 >> (16 - precision));
        }
        precision == 8    ? jpeg_write_scanlines(&jpeg, &(JSAMPROW){(JSAMPROW)rgba}, 1)
        : precision == 12 ? jpeg12_write_scanlines(&jpeg, &(J12SAMPROW){(J12SAMPROW)row}, 1)
                          : jpeg16_write_scanlines(&jpeg, &(J16SAMPROW){row}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    fixture->packed.count = 0;
    append(fixture, &fixture->packed, data, size);
    free(data);
    return (Bytes){fixture->packed.items, fixture->packed.count};
}

static void deep_and_lossless_jpeg_decode(void **state) {
    uint8_t original[SIZE];
    draw_gradient(original, false);
    for (int form = 0; form < 4; form++) {
        const bool lossless = form > 0;
        uint8_t pixels[SIZE] = {0};
        assert_ok(decode(encode_deep_jpeg(*state, original, lossless ? 4 + 4 * form : 12, lossless), pixels));
        for (size_t i = 0; i < SIZE; i++) {
            assert_true(SDL_abs(pixels[i] - original[i]) <= (lossless ? 0 : 2));
        }
    }
}

// Each holds red and green over blue and white. A row is two pixels.
static void every_tga_form_decodes_exactly(void **state) {
    (void)state;
    static const struct {
        uint8_t header[18], data[20];
    } files[] = {
        {{[2] = 2, [12] = 2, 0, 2, 0, 24, 0x20}, {0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255}},
        {{[2] = 2, [12] = 2, 0, 2, 0, 16, 0x10}, {0xFF, 0x7F, 0x1F, 0, 0xE0, 0x03, 0, 0x7C}},
        {{[2] = 10, [12] = 2, 0, 2, 0, 32, 0}, {0x80, 255, 0, 0, 0, 2, 255, 255, 255, 0, 0, 0, 255, 0, 0, 255}},
        {{1, 1, 1, 5, 0, 4, 0, 24, [12] = 2, 0, 2, 0, 8, 0},
         {'?', 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 7, 8, 5, 6}},
    };
    static const uint8_t expected[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255};
    for (size_t i = 0; i < SDL_arraysize(files); i++) {
        const Bytes file = {(const uint8_t *)&files[i], sizeof files[i]};
        Image image;
        assert_ok(sand_measure_image(file, &image));
        assert_int_equal(image.width * 10 + image.height, 22);
        image.pixels = (uint8_t[sizeof expected]){0};
        assert_ok(sand_decode_image(file, &image));
        assert_memory_equal(image.pixels, expected, sizeof expected);
        assert_fails(sand_decode_image((Bytes){file.data, 25}, &image), SAND_ERROR_BAD_DATA, "cut short");
    }
}

static void other_formats_are_refused_by_name(void **state) {
    uint8_t pixels[SIZE] = {0};
    (void)state;
    assert_fails(decode((Bytes){(const uint8_t *)"GIF89a", 6}, pixels), SAND_ERROR_UNSUPPORTED,
                 "not a TGA, PNG, JPEG or WebP");
}

static void expect_no_made_up_pixels(Bytes file) {
    uint8_t whole[SIZE];
    assert_ok(decode(file, whole));
    for (size_t size = 0; size < file.size; size++) {
        uint8_t pixels[SIZE];
        if (decode((Bytes){file.data, size}, pixels) == SAND_OK) {
            assert_memory_equal(pixels, whole, SIZE);
        }
    }
}

static void a_cut_image_is_refused_or_whole(void **state) {
    uint8_t pixels[SIZE];
    draw_gradient(pixels, false);
    expect_no_made_up_pixels(encode_png(*state, WIDTH, HEIGHT, pixels));
    expect_no_made_up_pixels(encode_jpeg(*state, WIDTH, HEIGHT, pixels, JPEG_BASELINE));
    expect_no_made_up_pixels(encode_jpeg(*state, WIDTH, HEIGHT, pixels, JPEG_PROGRESSIVE));
}

static void a_side_has_a_limit(void **state) {
    static const uint8_t row[(SAND_MAX_TEXTURE_SIZE + 1) * 4];
    Image image;
    assert_ok(sand_measure_image(encode_png(*state, SAND_MAX_TEXTURE_SIZE, 1, row), &image));
    assert_fails(sand_measure_image(encode_png(*state, SAND_MAX_TEXTURE_SIZE + 1, 1, row), &image),
                 SAND_ERROR_LIMIT, "16385x1 is over the limit of 16384");
    assert_fails(sand_measure_image(encode_jpeg(*state, 1, SAND_MAX_TEXTURE_SIZE + 1, row, JPEG_GREY), &image),
                 SAND_ERROR_LIMIT, "1x16385");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(every_png_form_decodes_exactly),  IMPORT_TEST(height_maps_keep_every_bit_of_grey),
        IMPORT_TEST(every_jpeg_form_decodes_closely), IMPORT_TEST(other_formats_are_refused_by_name),
        IMPORT_TEST(a_cut_image_is_refused_or_whole), IMPORT_TEST(a_side_has_a_limit),
        IMPORT_TEST(deep_and_lossless_jpeg_decode),   IMPORT_TEST(every_tga_form_decodes_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
