// Recording and playing from the command line.
#include "program.h"
#include "support/test.h"

#define SMALL "--backend", "cpu", "--threads", "1", "--size", "64x40"

enum { FRAME_BYTES = 64 * 40 * 4 };

typedef struct File {
    uint8_t *bytes;
    size_t size;
} File;

static File load(const char *name) {
    File file;
    file.bytes = SDL_LoadFile(scratch_path(name).text, &file.size);
    assert_non_null(file.bytes);
    return file;
}

static bool take_and_compare(const char *first, const char *second) {
    SDL_Surface *a = take_picture(first);
    SDL_Surface *b = take_picture(second);
    const bool same = same_pictures(a, b);
    SDL_DestroySurface(a);
    SDL_DestroySurface(b);
    return same;
}

static int record_the_demo(void **state) {
    (void)state;
    write_json("plain.json", "{'temporal': false, 'shadow_size': 256, 'samples': 1, 'minimap_size': 64}");
    assert_succeeded(SANDTABLE("demo", SMALL, "--units", "100", "--quality", "plain.json", "--frames", "0:20", "-o",
                               "live.png", "--record", "demo.sandrec"));
    return 0;
}

static void a_range_drawn_apart_has_the_games_own_pictures(void **state) {
    (void)state;
    assert_succeeded(
        SANDTABLE("render", "demo.sandrec", "--backend", "cpu", "--frames", "18:99", "-o", "%03d.png"));
    assert_true(take_and_compare("018.png", "live-000018.png"));
    assert_true(take_and_compare("019.png", "live-000019.png"));
    assert_false(file_exists("017.png") || file_exists("020.png"));
}

static void a_frame_rate_picks_frames_by_the_games_clock(void **state) {
    (void)state;
    assert_succeeded(SANDTABLE("render", "demo.sandrec", SMALL, "--fps", "12", "--frames", "2:", "-o", "at%d.png"));
    assert_true(take_and_compare("at2.png", "live-000010.png"));
    assert_true(take_and_compare("at3.png", "live-000015.png"));
    assert_false(file_exists("at4.png"));
}

static void raw_video_is_the_pixels_and_nothing_else(void **state) {
    (void)state;
    const char *command = "\"$0\" render demo.sandrec --backend cpu --frames 3:5 -o - > video.raw";
    assert_int_equal(run_program((const char *[]){"sh", "-c", command, SANDTABLE_PROGRAM, NULL}).status, 0);
    const File video = load("video.raw");
    SDL_Surface *picture = take_picture("live-000004.png");
    assert_int_equal(video.size, 2 * FRAME_BYTES);
    assert_memory_equal(video.bytes + FRAME_BYTES, picture->pixels, FRAME_BYTES);
    SDL_DestroySurface(picture);
    SDL_free(video.bytes);
}

static void another_viewer_gets_another_picture(void **state) {
    (void)state;
    assert_succeeded(SANDTABLE("render", "demo.sandrec", SMALL, "--frame", "1", "--viewer", "1", "-o", "one.png"));
    assert_false(take_and_compare("one.png", "live-000001.png"));
    assert_refused(SANDTABLE("render", "demo.sandrec", SMALL, "--viewer", "2", "-o", "out.png"), 1, "viewer");
}

static void a_cut_recording_is_described_and_timed_with_a_warning(void **state) {
    (void)state;
    const File file = load("demo.sandrec");
    assert_true(SDL_SaveFile(scratch_path("cut.sandrec").text, file.bytes, file.size - 60));
    SDL_free(file.bytes);
    const Program info = SANDTABLE("info", "cut.sandrec");
    assert_non_null(strstr(info.output, "complete: no\nframes: 19\n"));
    const Program bench = SANDTABLE("bench", "cut.sandrec", SMALL, "--frame", "17");
    assert_int_equal(bench.status, 0);
    assert_non_null(strstr(bench.output, "2 frames of 64x40"));
    assert_non_null(strstr(bench.errors, "ends at frame 18"));
}

static void mistakes_are_named(void **state) {
    (void)state;
    write_text("text.sandrec", "Some other kind of file");
    write_json("empty.json", "{}");
    assert_refused(SANDTABLE("render", "text.sandrec", SMALL, "-o", "out.png"), 1, "text.sandrec: it is not a");
    assert_refused(SANDTABLE("render", "demo.sandrec", SMALL, "--frame", "20", "-o", "out.png"), 1,
                   "its last is 19");
    assert_refused(SANDTABLE("render", "demo.sandrec", SMALL, "--track", "1", "-o", "out.png"), 1, "no track 1");
    assert_refused(SANDTABLE("render", "empty.json", SMALL, "--record", "no/a.sandrec", "-o", "out.png"), 1,
                   "no/a.sandrec");
    assert_refused(SANDTABLE("render", "empty.json", "--record", "empty.json", "-o", "out.png"), 2, ".sandrec");
    assert_refused(SANDTABLE("render", "demo.sandrec", "--record", "demo.sandrec", "-o", "out.png"), 2, "--record");
    assert_refused(SANDTABLE("render", "demo", "--frames", "5:5", "-o", "out.png"), 2, "A less than B");
    assert_refused(SANDTABLE("render", "demo", "--frames", "5:", "-o", "out.png"), 2, "needs an end");
    assert_refused(SANDTABLE("render", "demo", "-o", "-"), 2, "--frames");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_range_drawn_apart_has_the_games_own_pictures),
        cmocka_unit_test(a_frame_rate_picks_frames_by_the_games_clock),
        cmocka_unit_test(raw_video_is_the_pixels_and_nothing_else),
        cmocka_unit_test(another_viewer_gets_another_picture),
        cmocka_unit_test(a_cut_recording_is_described_and_timed_with_a_warning),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, record_the_demo, NULL);
}
