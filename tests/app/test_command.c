// The sandtable command as a user runs it: usage, models, options, bench and the demo.
#include "app/program.h"
#include "support/test.h"

#include <jansson.h>
#include <math.h>

#define SMALL "--backend", "cpu", "--size", "96x64"
#define RENDER(...) picture_of(SANDTABLE("render", SMALL, "-o", "out.png", __VA_ARGS__))

static SDL_Surface *picture_of(Program program) {
    assert_succeeded(program);
    return take_picture("out.png");
}

// Both take the picture's ownership.
static SDL_Color middle_of(SDL_Surface *picture) {
    const SDL_Color color = pixel_at(picture, picture->w / 2, picture->h / 2);
    SDL_DestroySurface(picture);
    return color;
}

static Patch red_patch_of(SDL_Surface *picture) {
    const Patch patch = find_patch(picture, RED);
    SDL_DestroySurface(picture);
    return patch;
}

static int write_models(void **state) {
    (void)state;
    write_cube("red", 1, "0.8, 0, 0", false);
    write_cube("grey", 1, "0.2, 0.2, 0.2", true);
    return 0;
}

static void help_and_version_succeed(void **state) {
    (void)state;
    const Program help = SANDTABLE("render", "--help");
    assert_succeeded(help);
    assert_non_null(strstr(help.output, "--backend auto|gpu|cpu"));
    const Program version = SANDTABLE("--version");
    assert_succeeded(version);
    assert_string_equal(version.output, "sandtable " SANDTABLE_VERSION "\n");
}

static void bad_usage_gives_status_2(void **state) {
    (void)state;
    assert_refused(SANDTABLE(NULL), 2, "name a command");
    assert_refused(SANDTABLE("draw"), 2, "\"draw\"");
    assert_refused(SANDTABLE("convert", "in.dds"), 2, "convert IN OUT.png");
    assert_refused(SANDTABLE("render", "-o", "out.png"), 2, "SOURCE");
    assert_refused(SANDTABLE("render", "red.gltf"), 2, "-o");
    assert_refused(SANDTABLE("render", "red.gltf", "-o"), 2, "-o needs a value");
    assert_refused(SANDTABLE("render", "demo", "-o", "out.png", "--units", "99"), 2, "100 to 1000000");
    assert_refused(SANDTABLE("render", "demo", "-o", "out.png", "--viewer", "2"), 2, "0, 1 or spectator");
    assert_refused(SANDTABLE("render", "demo", "-o", "out.png", "--viewer", "1", "--plain"), 2, "--plain");
    const char *const cases[][3] = {
        {"--size", "0x0", "--size"},
        {"--size", "64", "--size"},
        {"--size", "9000x10", "8192"},
        {"--size", "0x20x20", "--size"},
        {"--size", "64x64x", "--size"},
        {"--threads", "1.5", "whole number"},
        {"--fov", "nan", "--fov"},
        {"--fov", "180", "--fov"},
        {"--eye", "1,2", "X,Y,Z"},
        {"--exposure", "", "--exposure"},
        {"--backend", "g", "auto|gpu|cpu"},
        {"--shadows", "traced", "cascaded|planar|stencil|none"},
        {"--json", "--no-sun", "--json"},
        {"--no-sun=1", "-o", "no value"},
        {"--units", "200", "only for the demo"},
        {"--viewer", "me", "or spectator"},
        {"--viewer", "0", "only for a scene"},
        {"--minimap", "out.png", "same file"},
        {"--plain", "--no-sun", "only for the demo"},
        {"extra", "--no-sun", "\"extra\""},
        {"--eye=1,2,3", "--target=1,2,3", "same point"},
    };
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        assert_refused(SANDTABLE("render", "red.gltf", "-o", "out.png", cases[i][0], cases[i][1]), 2, cases[i][2]);
    }
}

static void bad_input_gives_status_1(void **state) {
    (void)state;
    assert_refused(SANDTABLE("convert", "red.gltf", "out.png"), 1, "red.gltf: it is not a DDS");
    write_text("broken.glb", "glTF");
    assert_refused(SANDTABLE("render", "broken.glb", SMALL, "-o", "out.png"), 1, "broken.glb");
    assert_refused(SANDTABLE("render", "absent.glb", SMALL, "-o", "out.png"), 1, "absent.glb");
    assert_refused(SANDTABLE("render", "two\nlines.json", SMALL, "-o", "out.png"), 1, "two lines.json");
    assert_refused(SANDTABLE("render", "red.gltf", SMALL, "-o", "absent/out.png"), 1, "absent/out.png");
    assert_refused(SANDTABLE("render", "red.gltf", SMALL, "-o", "out.jpg"), 1, ".png or .tga");
    assert_refused(SANDTABLE("render", "red.gltf", SMALL, "-o", "out.png", "--minimap", "absent/map.png"), 1,
                   "absent/map.png");
    assert_refused(SANDTABLE("render", "red.gltf", SMALL, "-o", "absent/a.png", "--minimap", "out.png"), 1,
                   "absent/a.png");
    assert_refused(SANDTABLE("bench", "absent.glb", SMALL, "--json"), 1, "absent.glb");
    assert_refused(SANDTABLE("view", "red.gltf", SMALL), 1, "no display");
}

static void render_names_its_back_end(void **state) {
    (void)state;
    const Program cpu = SANDTABLE("render", "red.gltf", SMALL, "-o", "out.png");
    assert_non_null(strstr(cpu.output, "cpu back end"));
    const int area = red_patch_of(picture_of(cpu)).area;
    const Program gpu = SANDTABLE("render", "red.gltf", SMALL, "--backend", "gpu", "-o", "out.png");
    assert_non_null(strstr(gpu.output, "gpu back end"));
    assert_int_in_range(red_patch_of(picture_of(gpu)).area, area - 8, area + 8);
}

static void a_model_is_framed_and_lit_alike_at_any_scale(void **state) {
    (void)state;
    const Patch metre = red_patch_of(RENDER("red.gltf"));
    const SDL_Color color = middle_of(RENDER("red.gltf"));
    assert_int_in_range(metre.bounds.h, 48, 63);
    assert_true(metre.bounds.y > 0 && metre.bounds.y + metre.bounds.h < 64);
    assert_true(color.r > 128);
    const float sides[] = {0.002f, 800};
    for (size_t i = 0; i < SDL_arraysize(sides); i++) {
        write_cube("scaled", sides[i], "0.8, 0, 0", false);
        assert_int_in_range(red_patch_of(RENDER("scaled.gltf")).area, metre.area - 4, metre.area + 4);
        assert_int_in_range(middle_of(RENDER("scaled.gltf")).r, color.r - 2, color.r + 2);
    }
}

static void the_camera_options_give_the_size_that_geometry_says(void **state) {
    (void)state;
    // The front face is 2 m away, where a right angle spans 4 m: a quarter of the picture's 64 rows.
    const Patch patch = red_patch_of(RENDER("red.gltf", "--eye", "0,0.5,2.5", "--target=0,0.5,0", "--fov", "90"));
    assert_memory_equal(&patch.bounds, (&(SDL_Rect){40, 24, 16, 16}), sizeof patch.bounds);
}

static void the_look_options_take_effect(void **state) {
    (void)state;
    const long clipped = lround(255 * pow(0.2 * 2, 1 / 2.2));
    assert_int_in_range(middle_of(RENDER("grey.gltf", "--tonemap", "none", "--exposure", "2")).g, clipped - 2,
                        clipped + 2);
    assert_true(middle_of(RENDER("red.gltf", "--no-sun")).r + 10 < middle_of(RENDER("red.gltf")).r);
    SDL_Surface *picture = RENDER("red.gltf", "--transparent");
    assert_int_equal(pixel_at(picture, 0, 0).a, 0);
    assert_int_equal(middle_of(picture).a, 255);
}

static void bench_reports_json(void **state) {
    (void)state;
    const char *backends[] = {"cpu", "gpu"};
    for (int gpu = 0; gpu < 2; gpu++) {
        const Program program = SANDTABLE("bench", "red.gltf", "--size", "64x64", "--backend", backends[gpu],
                                          "--shadows", "none", "--samples", "4", "--json");
        assert_succeeded(program);
        json_t *report = json_loads(program.output, 0, NULL);
        const char *backend = "";
        double median = 0;
        double p95 = 0;
        json_int_t draw_calls = 0;
        json_int_t triangles = 0;
        json_int_t peak_bytes = 0;
        assert_int_equal(json_unpack(report, "{s:s, s:{s:F, s:F}, s:I, s:I, s:I}", "backend", &backend, "frame_ms",
                                     "median", &median, "p95", &p95, "draw_calls", &draw_calls, "triangles",
                                     &triangles, "peak_bytes", &peak_bytes),
                         0);
        assert_string_equal(backend, backends[gpu]);
        assert_true(median > 0 && p95 >= median && peak_bytes > 0);
        assert_int_equal(draw_calls > 0, gpu);
        assert_int_equal(triangles, 12);
        json_decref(report);
    }
}

static void the_demo_depends_on_its_seed_and_frame_alone(void **state) {
    (void)state;
    SDL_Surface *pictures[] = {
        RENDER("demo", "--quality", "low", "--frame", "90", "--threads", "1"),
        RENDER("demo", "--quality", "low", "--frame", "90", "--threads", "3"),
        RENDER("demo", "--quality", "low", "--frame", "150"),
        RENDER("demo", "--quality", "low", "--frame", "90", "--seed", "2"),
    };
    assert_true(find_patch(pictures[0], RED).area > 0 && find_patch(pictures[0], BLUE).area > 0);
    assert_true(same_pictures(pictures[0], pictures[1]));
    assert_false(same_pictures(pictures[0], pictures[2]));
    assert_false(same_pictures(pictures[0], pictures[3]));
    for (size_t i = 0; i < SDL_arraysize(pictures); i++) {
        SDL_DestroySurface(pictures[i]);
    }
}

static json_t *bench_report(Program program) {
    assert_succeeded(program);
    return json_loads(program.output, 0, NULL);
}

#define BENCH_DEMO(...)                                                                                            \
    bench_report(SANDTABLE("bench", "demo", "--size=160x90", "--samples=1", "--json", __VA_ARGS__))

static json_int_t count_in(const json_t *report, const char *key) {
    assert_true(json_is_integer(json_object_get(report, key)));
    return json_integer_value(json_object_get(report, key));
}

// From high enough to see every road, and low enough that units are not yet icons.
static void the_demo_keeps_to_its_draw_calls(void **state) {
    (void)state;
    json_t *report = BENCH_DEMO("--backend=gpu", "--units=500", "--frame=600", "--viewer=spectator",
                                "--bars=always", "--eye=0,175,100", "--target=0,0,8");
    assert_int_in_range(count_in(report, "draw_calls"), 1, 100);
    assert_int_in_range(count_in(report, "particles"), 10000, 16384);
    json_decref(report);
    report = BENCH_DEMO("--backend=cpu", "--units=100", "--plain");
    assert_int_equal(count_in(report, "sprites") + count_in(report, "particles"), 0);
    json_decref(report);
}

static void a_tour_shows_half_of_the_units(void **state) {
    (void)state;
    json_t *report = BENCH_DEMO("--backend=cpu", "--units=3000", "--quality=low", "--tour");
    assert_int_in_range(count_in(report, "units_on_screen"), 1500, 3000);
    assert_true(count_in(report, "objects") > count_in(report, "units_on_screen"));
    json_decref(report);
}

static void a_long_bench_reports_each_minute(void **state) {
    (void)state;
    json_t *report = BENCH_DEMO("--backend=cpu", "--units=100", "--quality=low", "--minutes=2");
    const json_t *minutes = json_object_get(report, "minutes");
    assert_int_equal(json_array_size(minutes), 2);
    assert_true(count_in(json_array_get(minutes, 1), "bytes") > 0);
    json_decref(report);
}

static void the_demo_writes_a_picture_when_there_is_no_display(void **state) {
    (void)state;
    const Program program = SANDTABLE("demo", SMALL, "--quality", "low", "--units", "100");
    assert_succeeded(program);
    assert_non_null(strstr(program.output, "sandtable-demo.png"));
    SDL_Surface *picture = take_picture("sandtable-demo.png");
    assert_int_equal(picture->w, 96);
    SDL_DestroySurface(picture);
}

static void the_yardstick_draws_its_scene(void **state) {
    (void)state;
    write_json("scene.json",
               "{'frame_time': 0.1, 'ground': {'hill': 0, 'wave': 1}, 'ambient': [1, 1, 1], 'exposure': 1,"
               " 'camera': {'position': [0, 0.5, 2.5], 'pitch': 0, 'fov_y': 1.5707963, 'near': 1, 'far': 9,"
               "            'pan': 1, 'pan_rate': 1},"
               " 'sun': {'direction': [0, -1, 0], 'colour': [1, 1, 1], 'intensity': 1, 'cascades': 4,"
               "         'shadow_pixels': 128, 'pcf': 3},"
               " 'lights': [], 'models': [{'file': 'red.gltf', 'casts_shadow': true, 'has_lods': true}],"
               " 'statics': [], 'units': [[0, -2, 0, 2, 0, 1]]}");
    const Program program =
        run_program((const char *[]){YARDSTICK_PROGRAM, ".", "--backend", "cpu", "--width", "96", "--height", "64",
                                     "--frames", "5", "--threads", "0", "--png", "out.png", NULL});
    assert_non_null(strstr(program.output, "\nunits=1 size=96x64 threads=1 median_ms="));
    // In frame 0, and no other, the unit is at the origin and the camera faces it.
    const Patch patch = red_patch_of(picture_of(program));
    assert_memory_equal(&patch.bounds, (&(SDL_Rect){40, 24, 16, 16}), sizeof patch.bounds);
    assert_refused(run_program((const char *[]){YARDSTICK_PROGRAM, "absent", "--backend", "cpu", NULL}), 1,
                   "absent/scene.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_and_version_succeed),
        cmocka_unit_test(bad_usage_gives_status_2),
        cmocka_unit_test(bad_input_gives_status_1),
        cmocka_unit_test(render_names_its_back_end),
        cmocka_unit_test(a_model_is_framed_and_lit_alike_at_any_scale),
        cmocka_unit_test(the_camera_options_give_the_size_that_geometry_says),
        cmocka_unit_test(the_look_options_take_effect),
        cmocka_unit_test(bench_reports_json),
        cmocka_unit_test(the_demo_depends_on_its_seed_and_frame_alone),
        cmocka_unit_test(the_demo_keeps_to_its_draw_calls),
        cmocka_unit_test(a_tour_shows_half_of_the_units),
        cmocka_unit_test(a_long_bench_reports_each_minute),
        cmocka_unit_test(the_demo_writes_a_picture_when_there_is_no_display),
        cmocka_unit_test(the_yardstick_draws_its_scene),
    };
    return cmocka_run_group_tests(tests, write_models, NULL);
}
