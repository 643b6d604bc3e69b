#include "app/window_input.h"

#include "app/screen.h"

enum { WIDTH = 320, HEIGHT = 240 };

// A running command and its window.
typedef struct Player {
    Program program;
    Display *display;
    Window window;
    char title[64];
} Player;

// Gives xdotool a line of commands, in which $1 is the window.
static void use_input(const Player *player, const char *commands) {
    char id[16];
    SDL_snprintf(id, sizeof id, "%u", player->window);
    write_text("input.txt", commands);
    Program xdotool = start_program((const char *[]){XDOTOOL_PROGRAM, "input.txt", id, NULL}, true);
    finish_program(&xdotool);
    assert_succeeded(xdotool);
}

static void take_focus(Player *player) {
    player->window = find_titled(player->display, player->title);
    use_input(player, "mousemove --window $1 300 20 windowfocus --sync $1\n");
}

// `arguments` are for the view command, from its source on.
#define START(player, ...)                                                                                         \
    start(player, (const char *[]){SANDTABLE_PROGRAM, "view", __VA_ARGS__, "--backend=cpu", "--size=320x240",      \
                                   "--quality=low", NULL})

static void start(Player *player, const char *const *arguments) {
    if (!SDL_GetPathInfo(XDOTOOL_PROGRAM, NULL)) {
        print_message("skipped: xdotool is not installed\n");
        skip();
    }
    player->display = open_display();
    player->program = start_program(arguments, true);
    wait_for_words(&player->program, player->program.output, "back end");
    SDL_snprintf(player->title, sizeof player->title, "Sandtable: %s", arguments[2]);
    take_focus(player);
}

static void quit(Player *player) {
    use_input(player, "key Escape\n");
    finish_program(&player->program);
    assert_succeeded(player->program);
    xcb_disconnect(player->display);
}

// The line that the command prints in answer.
static const char *answer_to(Player *player, const char *commands) {
    player->program.output[0] = '\0';
    use_input(player, commands);
    wait_for_words(&player->program, player->program.output, "\n");
    return player->program.output;
}

static int selected_by(Player *player, const char *commands) {
    const char *answer = answer_to(player, commands);
    assert_memory_equal(answer, "Selected ", strlen("Selected "));
    return SDL_atoi(answer + strlen("Selected "));
}

static bool is_red(SDL_Color color) {
    return color.r > 128 && color.g < 64;
}

static bool is_panel(SDL_Color color) {
    return color.r < 80 && color.g < 80 && color.b < 80;
}

static void wait_for_pixel(const Player *player, int x, int y, bool (*test)(SDL_Color), bool wanted) {
    for (const uint64_t start = SDL_GetTicks();; wait_a_little(start)) {
        SDL_Surface *shown = capture(player->display, player->window, WIDTH, HEIGHT);
        const bool seen = shown && test(pixel_at(shown, x, y)) == wanted;
        SDL_DestroySurface(shown);
        if (seen) {
            return;
        }
    }
}

// From straight above, at 10 pixels to the metre.
void the_mouse_selects_what_is_seen_and_follows_the_minimap(void **state) {
    (void)state;
    write_cube("cube", 2, "1, 0, 0", true);
    write_json(
        "played.json",
        "{'camera': {'projection': 'orthographic', 'eye': [0, 40, 0], 'height': 24}, 'viewer': 0, 'minimap': true,"
        " 'terrain': {'size': [400, 400]}, 'objects': ["
        " {'model': 'cube.gltf', 'kind': 'unit', 'player': 0, 'position': [-4, 0, -4], 'group': 3, 'sight': 5},"
        " {'model': 'cube.gltf', 'kind': 'unit', 'player': 0, 'position': [4, 0, -4], 'group': 3},"
        " {'model': 'cube.gltf', 'kind': 'unit', 'player': 1, 'position': [-4, 0, 0]},"
        " {'model': 'cube.gltf', 'kind': 'unit', 'player': 1, 'position': [10, 0, 0]},"
        " {'model': 'cube.gltf', 'kind': 'building', 'player': 0, 'position': [-100, 0, 130], 'scale': [70, 1, "
        "70]}]}");
    Player player;
    START(&player, "played.json");
    wait_for_pixel(&player, 120, 80, is_red, true);
    assert_int_equal(selected_by(&player, "mousemove --window $1 120 120 click 1\n"), 1);
    assert_int_equal(selected_by(&player, "mousemove --window $1 260 120 click 1\n"), 0);
    assert_int_equal(
        selected_by(&player, "mousemove --window $1 90 20 mousedown 1 mousemove --window $1 300 150 mouseup 1\n"),
        2);
    assert_int_equal(selected_by(&player, "keydown shift mousemove --window $1 120 120 click 1 keyup shift\n"), 3);
    assert_int_equal(selected_by(&player, "key 3\n"), 2);
    use_input(&player, "mousemove --window $1 20 222 click 1\n");
    wait_for_pixel(&player, 160, 120, is_red, true);
    use_input(&player, "key Home\n");
    wait_for_pixel(&player, 160, 120, is_red, false);
    wait_for_pixel(&player, 120, 80, is_red, true);
    quit(&player);
}

// Straight down on a few metres of bare ground at the front of player 0's base, which a small army never crosses.
#define AT_THE_BASE "demo", "--units=100", "--eye=-53,14,0.1", "--target=-53,0,0", "--shadows=none"
#define BOX_ALL "mousemove --window $1 300 20 mousedown 1 mousemove --window $1 20 220 mouseup 1\n"

// The help shows once a frame has been drawn, and only then can anything be picked.
static void pause_game(Player *player) {
    assert_string_equal(answer_to(player, "key p\n"), "Pause: on\n");
    wait_for_pixel(player, 10, 10, is_panel, true);
}

void ordered_units_go_where_the_mouse_points(void **state) {
    (void)state;
    Player player;
    START(&player, AT_THE_BASE);
    pause_game(&player);
    assert_int_equal(selected_by(&player, BOX_ALL), 0);
    const int count = selected_by(&player, "key 1\n");
    assert_true(count > 0);
    char ordered[32];
    SDL_snprintf(ordered, sizeof ordered, "Ordered %d to move\n", count);
    assert_string_equal(answer_to(&player, "mousemove --window $1 20 200 click 3\n"), ordered); // On the minimap.
    assert_string_equal(answer_to(&player, "mousemove --window $1 160 120 click 3\n"), ordered);
    answer_to(&player, "key f\n");
    answer_to(&player, "key f\n");
    assert_string_equal(answer_to(&player, "key f\n"), "Speed: 8x\n");
    assert_string_equal(answer_to(&player, "key p\n"), "Pause: off\n");
    for (const uint64_t start = SDL_GetTicks(); selected_by(&player, BOX_ALL) == 0;) {
        wait_a_little(start);
    }
    quit(&player);
}

// Low over the enemy's side of the front, where the first red that shows is one of theirs.
void a_right_click_on_an_enemy_attacks_it(void **state) {
    (void)state;
    Player player;
    START(&player, "demo", "--units=100", "--eye=14,30,0.1", "--target=14,0,0", "--shadows=none", "--bars=never");
    pause_game(&player);
    assert_string_equal(answer_to(&player, "key h key m\n"), "Minimap: off\n");
    wait_for_pixel(&player, 10, 10, is_panel, false);
    char ordered[32];
    SDL_snprintf(ordered, sizeof ordered, "Ordered %d to attack\n", selected_by(&player, "key 3\n"));
    assert_string_not_equal(ordered, "Ordered 0 to attack\n");
    SDL_Surface *shown = capture(player.display, player.window, WIDTH, HEIGHT);
    assert_non_null(shown);
    int pixel = 0;
    while (!is_red(pixel_at(shown, pixel % WIDTH, pixel / WIDTH))) {
        assert_true(++pixel < WIDTH * HEIGHT);
    }
    SDL_DestroySurface(shown);
    char click[64];
    SDL_snprintf(click, sizeof click, "mousemove --window $1 %d %d click 3\n", pixel % WIDTH, pixel / WIDTH);
    assert_string_equal(answer_to(&player, click), ordered);
    quit(&player);
}

void each_key_does_what_the_help_says(void **state) {
    (void)state;
    Player player;
    START(&player, AT_THE_BASE);
    pause_game(&player);
    use_input(&player, "key h\n");
    wait_for_pixel(&player, 10, 10, is_panel, false);
    wait_for_pixel(&player, 310, 10, is_panel, false);
    assert_string_equal(answer_to(&player, "key space\n"), "Debug: counters\n");
    wait_for_pixel(&player, 310, 10, is_panel, true);
    const char *const steps[][2] = {
        {"key space\n", "Debug: occluders\n"},
        {"key space\n", "Debug: cascades\n"},
        {"key space\n", "Debug: levels\n"},
        {"key space\n", "Debug: overdraw\n"},
        {"key space\n", "Debug: wireframe\n"},
        {"key space\n", "Debug: off\n"},
        {"key t\n", "Place a turret: on\n"},
        {"mousemove --window $1 160 120 click 1\n", "Building a turret\n"},
        {"key t\n", "Place a turret: on\n"},
        {"click 1\n", "The ground is not clear and level\n"},
        {"key Escape key v\n", "Viewer: player 1\n"},
        {"key v\n", "Viewer: spectator\n"},
        {"click 3\n", "Ordered 0 to move\n"},
        {"key v\n", "Viewer: player 0\n"},
        {"key l\n", "Shadows: cascaded\n"},
        {"key g\n", "Quality: medium\n"},
        {"key g\n", "Quality: high\n"},
        {"key g\n", "Quality: low\n"},
        {"key l\n", "Shadows: planar\n"},
        {"key l\n", "Shadows: stencil\n"},
        {"key l\n", "Shadows: none\n"},
        {"key m\n", "Minimap: off\n"},
        {"key F12\n", "Wrote sandtable-001.png\n"},
    };
    for (size_t i = 0; i < SDL_arraysize(steps); i++) {
        assert_string_equal(answer_to(&player, steps[i][0]), steps[i][1]);
    }
    SDL_Surface *picture = take_picture("sandtable-001.png");
    assert_int_equal(picture->w, WIDTH);
    SDL_DestroySurface(picture);
    quit(&player);
}

// The turret is there only if the game was carried over, and under the cursor only if the camera was.
void a_key_switches_the_back_end_and_keeps_the_game(void **state) {
    (void)state;
    Player player;
    START(&player, AT_THE_BASE);
    pause_game(&player);
    answer_to(&player, "key t\n");
    assert_string_equal(answer_to(&player, "mousemove --window $1 160 120 click 1\n"), "Building a turret\n");
    assert_string_equal(answer_to(&player, "key p\n"), "Pause: off\n");
    const char *const answers[] = {"Back end: gpu\n", "Back end: cpu\n"};
    for (size_t i = 0; i < SDL_arraysize(answers); i++) {
        assert_string_equal(answer_to(&player, "key b\n"), answers[i]);
        for (const uint64_t start = SDL_GetTicks();
             selected_by(&player, "mousemove --window $1 160 120 click 1\n") == 0;) {
            wait_a_little(start);
        }
    }
    quit(&player);
}

void with_no_gpu_the_game_goes_on(void **state) {
    (void)state;
    Player player;
    SDL_setenv_unsafe("SDL_GPU_DRIVER", "none", true);
    START(&player, AT_THE_BASE);
    SDL_unsetenv_unsafe("SDL_GPU_DRIVER");
    assert_non_null(strstr(answer_to(&player, "key b\n"), "Cannot switch to the GPU"));
    assert_true(selected_by(&player, "key 1\n") > 0);
    quit(&player);
}
