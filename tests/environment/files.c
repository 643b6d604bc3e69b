// Radiance and OpenEXR files, in the forms that tools save, and broken.
#include "support/files.h"
#include "environment/exr_writer.h"
#include "import/hdr_image.h"
#include "support/ledger.h"
#include "support/rig.h"

#include <SDL3/SDL_iostream.h>
#include <sandtable/import.h>

enum { WIDTH = 44, HEIGHT = 38 };

// A string literal, which may hold zeros.
#define BYTES(text) ((Bytes){(const uint8_t *)(text), sizeof(text) - 1})

// The pixels are in the pool.
static sand_Status decode(const Rig *rig, Bytes file, HdrImage *image) {
    const sand_RendererInfo info = sand_renderer_info(rig->renderer);
    Arena arena = {.memory = &(Memory){.allocator = info.allocator}};
    const sand_Status status = bytes_start_with(file, "#") ? sand_read_radiance(file, &arena, image)
                                                           : sand_read_exr(file, &arena, &info.jobs, image);
    if (status == SAND_OK) {
        const size_t count = (size_t)image->width * image->height;
        image->pixels = memcpy(POOL_ARRAY(Vec3, count), image->pixels, count * sizeof(Vec3));
    }
    sand_arena_free(&arena);
    return status;
}

static Bytes read_whole(const char *path) {
    size_t size = 0;
    void *data = SDL_LoadFile(path, &size);
    assert_non_null(data);
    const Bytes file = {memcpy(POOL_ARRAY(uint8_t, size), data, size), size};
    SDL_free(data);
    return file;
}

static void assert_color(Vec3 actual, Vec3 expected, float tolerance) {
    if (!(vec3_largest(vec3_abs(vec3_sub(actual, expected))) <= tolerance * vec3_largest(expected))) {
        fail_msg("%g %g %g is not %g %g %g", actual.x, actual.y, actual.z, expected.x, expected.y, expected.z);
    }
}

static void assert_cuts_are_refused(const Rig *rig, Bytes file, size_t step) {
    for (size_t size = 1; size < file.size; size += step) {
        const Bytes cut = {memcpy(POOL_ARRAY(uint8_t, size), file.data, size), size};
        assert_int_equal(decode(rig, cut, &(HdrImage){0}), SAND_ERROR_BAD_DATA);
    }
}

#define PIXEL "\x80\x40\x20\x81" // 1, 0.5, 0.25
#define ROW "-Y 1 +X 8\n"
#define RUNS "\2\2\0\x08\x88\x80\x03\x40\x40\x40\x85\x40\x88\x20\x88"

static void radiance_forms_read_alike(Rig *rig) {
    const Bytes files[] = {
        BYTES("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n" ROW PIXEL PIXEL PIXEL PIXEL PIXEL PIXEL PIXEL PIXEL),
        BYTES("#?RGBE\n\n" ROW PIXEL "\1\1\1\7"),
        BYTES("#?RADIANCE\r\n# Made by hand\r\nFORMAT=32-bit_rle_rgbe \r\n\r\n-Y  1 +X 8\r\n" RUNS "\x81"),
        BYTES("#?RADIANCE\nGAMMA=1\nPRIMARIES=0 0 0 0 0 0 0 0\nEXPOSURE=0\n\n" ROW RUNS "\x81"),
        BYTES("#?RADIANCE\nPRIMARIES= 0.640 0.330 0.300 0.600 0.150 0.060 0.3127 0.329\n\n" ROW RUNS "\x81"),
        BYTES("#?RADIANCE\nEXPOSURE=8.000000e+00\nEXPOSURE= 5e-1\nCOLORCORR=2 2. 2.0\n\n" ROW RUNS "\x84"),
    };
    for (size_t i = 0; i < SDL_arraysize(files); i++) {
        HdrImage image;
        assert_ok(decode(rig, files[i], &image));
        assert_int_equal(image.width * 100 + image.height, 801);
        for (uint32_t x = 0; x < image.width; x++) {
            assert_color(image.pixels[x], (Vec3){1, 0.5f, 0.25f}, 0);
        }
        assert_cuts_are_refused(rig, files[i], 1);
    }
    HdrImage daylight;
    assert_ok(decode(rig, BYTES("#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\n\xbe\xc8\xda\x88"), &daylight));
    assert_color(daylight.pixels[0], (Vec3){200, 200, 200}, 0.005f);
}

static void radiance_scanlines_run_in_any_direction(Rig *rig) {
    static const char *const cases[][2] = {
        {"-Y 2 +X 3", "abcdef"}, {"-Y 2 -X 3", "cbafed"}, {"+Y 2 +X 3", "defabc"}, {"+Y 2 -X 3", "fedcba"},
        {"+X 3 -Y 2", "adbecf"}, {"+X 3 +Y 2", "daebfc"}, {"-X 3 -Y 2", "cfbead"}, {"-X 3 +Y 2", "fcebda"}};
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        char text[64];
        size_t size = (size_t)SDL_snprintf(text, sizeof text, "#?RADIANCE\n\n%s\n", cases[i][0]);
        for (int k = 0; k < 6; k++) {
            size += (size_t)SDL_snprintf(text + size, sizeof text - size, "%c..\x88", cases[i][1][k]);
        }
        HdrImage image;
        assert_ok(decode(rig, (Bytes){(const uint8_t *)text, size}, &image));
        assert_int_equal(image.width, 3);
        for (int k = 0; k < 6; k++) {
            assert_true(image.pixels[k].x == (float)('a' + k));
        }
    }
}

static void broken_radiance_files_name_the_cause(Rig *rig) {
    HdrImage image;
    assert_fails(decode(rig, BYTES("#?RADIANCE\nFORMAT=ascii\n\n" ROW), &image), SAND_ERROR_UNSUPPORTED, "FORMAT");
    assert_fails(decode(rig, BYTES("#?RADIANCE\nEXPOSURE=-1\n\n" ROW), &image), SAND_ERROR_BAD_DATA, "EXPOSURE");
    assert_fails(decode(rig, BYTES("#?RADIANCE\n\n-Y 1 +Y 8\n"), &image), SAND_ERROR_BAD_DATA, "size");
    assert_fails(decode(rig, BYTES("#?RADIANCE\n\n-Y -1 +X 8\n"), &image), SAND_ERROR_BAD_DATA, "no pixels");
    assert_fails(decode(rig, BYTES("#?RADIANCE\n\n-Y 9999999999 +X 8\n"), &image), SAND_ERROR_LIMIT, "limit");
    assert_fails(decode(rig, BYTES("#?RADIANCE\n\n" ROW "\2\2\0\x08\x89\1"), &image), SAND_ERROR_BAD_DATA,
                 "longer");
    assert_fails(decode(rig, BYTES("#?RADIANCE\n\n" ROW PIXEL "\1\1\1\x08"), &image), SAND_ERROR_BAD_DATA,
                 "longer");
    assert_fails(decode(rig, BYTES("#?RADIANCE\n\n" ROW "\2\2\0\x09"), &image), SAND_ERROR_BAD_DATA, "length");
}

static float red(int x, int y) {
    return 4 + 0.03125f * (float)(x + y);
}

static float green(int x, int y) {
    return 3 + 0.03125f * (float)(x - y);
}

static float blue(int x, int y) {
    return 0.5f * red(y, x / 2);
}

static float luminance(int x, int y) {
    return 0.2126f * red(x, y) + 0.7152f * green(x, y) + 0.0722f * blue(x, y);
}

static float red_chroma(int x, int y) {
    return red(x, y) / luminance(x, y) - 1;
}

static float blue_chroma(int x, int y) {
    return blue(x, y) / luminance(x, y) - 1;
}

static const ExrForm PLAIN = {
    .channels = {{"R", 1, red}, {"G", 1, green}, {"B", 1, blue}},
    .compression = EXR_COMPRESSION_ZIP,
    .data = {.max = {.x = WIDTH - 1, .y = HEIGHT - 1}},
    .display = {.max = {.x = WIDTH - 1, .y = HEIGHT - 1}},
};

static Bytes encode(const ExrForm *form) {
    const Path path = scratch_path("form.exr");
    write_exr(path.text, form);
    return read_whole(path.text);
}

static void check_exr(const Rig *rig, ExrForm form, float tolerance) {
    HdrImage image;
    assert_ok(decode(rig, encode(&form), &image));
    assert_int_equal(image.width * 100 + image.height, WIDTH * 100 + HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int x = i % WIDTH;
        const int y = i / WIDTH;
        const Vec3 color = form.channels[1].name || form.next_part ? (Vec3){red(x, y), green(x, y), blue(x, y)}
                                                                   : vec3_scale((Vec3){1, 1, 1}, luminance(x, y));
        assert_color(image.pixels[i], x >= form.data.min.x ? color : (Vec3){0}, tolerance);
    }
}

static void exr_reads_in_every_compression_type_and_layout(Rig *rig) {
    for (ExrForm form = PLAIN; form.tile_size <= 16; form.tile_size += 16) {
        for (int i = 0; i < 2 * EXR_COMPRESSION_LAST_TYPE; i++) {
            form.compression = (exr_compression_t)(i / 2);
            form.half = i % 2;
            // B44 compresses only halves, and floats do not survive the encoder's round trip.
            if (form.half ||
                (form.compression != EXR_COMPRESSION_B44 && form.compression != EXR_COMPRESSION_B44A)) {
                check_exr(rig, form, form.compression <= EXR_COMPRESSION_PIZ ? 0.0f : 0.05f);
            }
        }
    }
}

static void exr_colours_are_found_beside_depth_and_in_a_later_part(Rig *rig) {
    ExrForm color = PLAIN;
    color.half = true;
    color.channels[3] = (ExrChannel){"Z", 1, luminance};
    ExrForm depth = PLAIN;
    memcpy(depth.channels, (ExrChannel[8]){{"Z", 1, red}}, sizeof depth.channels);
    depth.next_part = &color;
    for (uint32_t i = 0; i < 4; i++) {
        color.compression = i % 2 ? EXR_COMPRESSION_B44 : EXR_COMPRESSION_B44A;
        color.tile_size = i / 2 * 16;
        depth.tile_size = i % 2 * 16;
        check_exr(rig, color, 0.05f);
        check_exr(rig, depth, 0.05f);
    }
    assert_cuts_are_refused(rig, encode(&depth), 211);
}

static void exr_channels_and_windows_are_understood(Rig *rig) {
    const ExrChannel sets[][8] = {
        {{"A", 1, luminance}, {"R", 1, red}, {"G", 1, green}, {"B", 1, blue}, {"Z", 1, red}},
        {{"View.Albedo.R", 1, blue},
         {"View.Albedo.G", 1, blue},
         {"View.Albedo.B", 1, red},
         {"View.Combined.R", 1, red},
         {"View.Combined.G", 1, green},
         {"View.Combined.B", 1, blue}},
        {{"rgba.red", 1, red}, {"rgba.green", 1, green}, {"rgba.blue", 1, blue}},
        {{"Y", 1, luminance}},
        {{"Y", 1, luminance}, {"RY", 2, red_chroma}, {"BY", 2, blue_chroma}},
    };
    ExrForm form = PLAIN;
    for (size_t i = 0; i < SDL_arraysize(sets); i++) {
        memcpy(form.channels, sets[i], sizeof form.channels);
        form.half = true;
        check_exr(rig, form, 0.02f);
    }
    form = PLAIN;
    form.data = (exr_attr_box2i_t){{.x = 5, .y = -3}, {.x = WIDTH + 2, .y = HEIGHT}};
    check_exr(rig, form, 0);

    // ACEScg's red is 1.705, -0.130, -0.024 in sRGB's primaries, and its blue is -0.083, -0.011, 1.153.
    form = PLAIN;
    form.chromaticities =
        &(exr_attr_chromaticities_t){0.713f, 0.293f, 0.165f, 0.83f, 0.128f, 0.044f, 0.32168f, 0.33767f};
    HdrImage image;
    assert_ok(decode(rig, encode(&form), &image));
    assert_color(image.pixels[0], (Vec3){3 + 1.705f + 0.083f, 3 - 0.130f + 0.011f, 3 - 0.024f - 1.153f}, 0.01f);
}

static void broken_exr_files_name_the_cause(Rig *rig) {
    assert_cuts_are_refused(rig, encode(&PLAIN), 37);
    ExrForm form = PLAIN;
    form.cube = true;
    assert_fails(decode(rig, encode(&form), &(HdrImage){0}), SAND_ERROR_UNSUPPORTED, "cube map");
    form.channels[0].name = "Z";
    assert_fails(decode(rig, encode(&form), &(HdrImage){0}), SAND_ERROR_UNSUPPORTED, "channels");
    form = PLAIN;
    form.display.max.x = 20000;
    assert_fails(decode(rig, encode(&form), &(HdrImage){0}), SAND_ERROR_LIMIT, "20001x38");
}

static void loading_names_the_file_and_survives_no_memory(Rig *rig) {
    Ledger ledger = {.refused_call = UINT64_MAX};
    sand_RendererDesc desc = rig_renderer_desc(rig_backend(rig));
    desc.allocator = ledger_allocator(&ledger);
    sand_Renderer *renderer = NULL;
    assert_ok(sand_create_renderer(&desc, &renderer));
    const Path path = scratch_path("sky.exr");
    sand_EnvironmentMap map;
    assert_true(SDL_SaveFile(path.text, "\x89PNG", 4));
    assert_fails(sand_load_environment_map(renderer, path.text, &map), SAND_ERROR_UNSUPPORTED,
                 "sky.exr: it is neither");
    write_exr(path.text, &PLAIN);
    for (uint64_t granted = 0; granted < 3; granted++) {
        ledger.refused_call = ledger.calls + granted;
        assert_fails(sand_load_environment_map(renderer, path.text, &map), SAND_ERROR_OUT_OF_MEMORY, "sky.exr");
    }
    assert_ok(sand_load_environment_map(renderer, path.text, &map));
    sand_destroy_renderer(renderer);
    assert_int_equal(ledger.bytes, 0);
}

static void a_real_sun_keeps_its_brightness(Rig *rig) {
    HdrImage image;
    assert_ok(decode(rig, read_whole(shared_path("data/hdr/qwantani_afternoon_puresky_1k.hdr").text), &image));
    float brightest = 0;
    for (uint32_t i = 0; i < image.width * image.height; i++) {
        brightest = float_max(vec3_largest(image.pixels[i]), brightest);
    }
    assert_true(brightest == 109568);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(radiance_forms_read_alike),
        ON_CPU(radiance_scanlines_run_in_any_direction),
        ON_CPU(broken_radiance_files_name_the_cause),
        ON_CPU(exr_reads_in_every_compression_type_and_layout),
        ON_CPU(exr_colours_are_found_beside_depth_and_in_a_later_part),
        ON_CPU(exr_channels_and_windows_are_understood),
        ON_CPU(broken_exr_files_name_the_cause),
        ON_CPU(loading_names_the_file_and_survives_no_memory),
        ON_CPU(a_real_sun_keeps_its_brightness),
    };
    return RUN_RIG_TESTS(tests);
}
