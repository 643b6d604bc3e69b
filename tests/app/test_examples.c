// The examples and the tutorial's programs, run as their readers would run them.
#include "app/screen.h"

static SDL_Surface *run_example(const char *program, const char *picture) {
    assert_succeeded(run_without_gpu((const char *[]){program, NULL}));
    return take_picture(picture);
}

// The first player is blue.
static void assert_shows_units(SDL_Surface *picture) {
    assert_true(find_patch(picture, BLUE).area > 100);
    SDL_DestroySurface(picture);
}

static void the_battle_and_the_custom_effect_write_their_pictures(void **state) {
    (void)state;
    assert_shows_units(run_example(EXAMPLES "battle", "battle.png"));
    assert_shows_units(run_example(EXAMPLES "heat_haze", "heat_haze.png"));
}

static void training_gives_the_same_bytes_in_every_run(void **state) {
    (void)state;
    SDL_Surface *first = run_example(EXAMPLES "training", "training.png");
    SDL_Surface *second = run_example(EXAMPLES "training", "training.png");
    assert_true(same_pictures(first, second));
    assert_shows_units(first);
    SDL_DestroySurface(second);
}

static void the_tutorial_draws_land_and_then_a_battle(void **state) {
    (void)state;
    SDL_Surface *land = run_example(EXAMPLES "tutorial_1", "land.png");
    assert_int_equal(find_patch(land, BLUE).area, 0);
    SDL_DestroySurface(land);
    assert_shows_units(run_example(EXAMPLES "tutorial_2", "fog.png"));
}

static void assert_plays_until_closed(const char *path, const char *title, int width, int height) {
    Display *display = open_display();
    Program program = start_program((const char *[]){path, NULL}, true);
    Window window = XCB_NONE;
    int area = 0;
    for (const uint64_t start = SDL_GetTicks(); area < 100; wait_a_little(start)) {
        window = find_titled(display, title);
        SDL_Surface *shown = capture(display, window, width, height);
        area = shown ? find_patch(shown, BLUE).area : 0;
        SDL_DestroySurface(shown);
    }
    press_close_button(display, window);
    finish_program(&program);
    assert_int_equal(program.status, 0);
    xcb_disconnect(display);
}

static void the_editor_draws_into_its_own_frame(void **state) {
    (void)state;
    assert_plays_until_closed(EXAMPLES "viewport", "Editor", 1120, 560);
}

static void the_tutorial_plays_in_a_window(void **state) {
    (void)state;
    assert_plays_until_closed(EXAMPLES "tutorial_3", "Sandtable", 1280, 720);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_battle_and_the_custom_effect_write_their_pictures),
        cmocka_unit_test(training_gives_the_same_bytes_in_every_run),
        cmocka_unit_test(the_tutorial_draws_land_and_then_a_battle),
        cmocka_unit_test(the_editor_draws_into_its_own_frame),
        cmocka_unit_test(the_tutorial_plays_in_a_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
