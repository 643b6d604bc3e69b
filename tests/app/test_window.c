// The platform layer's window and the view command, on both back ends. What is on screen is read with XCB.
#include "app/program.h"
#include "support/test.h"

#include <stdlib.h>
#include <xcb/xcb.h>

enum { PATIENCE_MILLISECONDS = 60000 };

typedef xcb_connection_t Display;
typedef xcb_window_t Window;

static Display *open_display(void) {
    if (!SDL_getenv("DISPLAY")) {
        print_message("skipped: there is no DISPLAY; run the tests under xvfb-run\n");
        skip();
    }
    Display *display = xcb_connect(NULL, NULL);
    assert_false(xcb_connection_has_error(display));
    return display;
}

// Null unless the window is on screen at this size.
static SDL_Surface *capture(Display *display, Window window, int width, int height) {
    const xcb_get_image_cookie_t request =
        xcb_get_image(display, XCB_IMAGE_FORMAT_Z_PIXMAP, window, 0, 0, (uint16_t)width, (uint16_t)height, ~0u);
    xcb_get_image_reply_t *image = xcb_get_image_reply(display, request, NULL);
    if (!image) {
        return NULL;
    }
    SDL_Surface *borrowed =
        SDL_CreateSurfaceFrom(width, height, image->depth == 16 ? SDL_PIXELFORMAT_RGB565 : SDL_PIXELFORMAT_XRGB8888,
                              xcb_get_image_data(image), xcb_get_image_data_length(image) / height);
    SDL_Surface *picture = SDL_ConvertSurface(borrowed, SDL_PIXELFORMAT_RGBA32);
    SDL_DestroySurface(borrowed);
    free(image);
    return picture;
}

// The tolerance allows for a display of 16 bits a pixel.
static bool shows(Display *display, Window window, SDL_Surface *expected) {
    SDL_Surface *shown = capture(display, window, expected->w, expected->h);
    bool alike = shown;
    for (int i = 0; alike && i < expected->w * expected->h; i++) {
        const SDL_Color a = pixel_at(shown, i % expected->w, i / expected->w);
        const SDL_Color b = pixel_at(expected, i % expected->w, i / expected->w);
        alike = SDL_abs(a.r - b.r) <= 8 && SDL_abs(a.g - b.g) <= 8 && SDL_abs(a.b - b.b) <= 8;
    }
    SDL_DestroySurface(shown);
    return alike;
}

static void wait_a_little(uint64_t started_at) {
    assert_true(SDL_GetTicks() - started_at < PATIENCE_MILLISECONDS);
    SDL_Delay(10);
}

static void add_triangle(sand_Renderer *renderer) {
    sand_MeshPart part = sand_default_mesh_part();
    part.vertex_count = 3;
    part.positions = (const sand_Vec3[]){{-15, 0, 5}, {10, 0, 9}, {0, 0, -12}};
    part.colors = (const sand_Vec4[]){{1, 0, 0, 1}, {0.3f, 0, 0, 1}, {0, 0, 1, 1}};
    sand_MeshDesc desc = sand_default_mesh();
    desc.parts = &part;
    desc.part_count = 1;
    sand_Object object = sand_default_object();
    sand_Scenery scenery;
    assert_ok(sand_create_mesh(renderer, &desc, &object.mesh));
    assert_ok(sand_add_scenery(renderer, &object, &scenery));
}

static void assert_presents_its_screenshot(Display *display, sand_Window *window, int width, int height) {
    SDL_Window *sdl = sand_sdl_window(window);
    assert_true(SDL_SetWindowSize(sdl, width, height) && SDL_SyncWindow(sdl));
    const sand_Frame frame = sand_default_frame();
    assert_ok(sand_save_screenshot(window, &frame, scratch_path("screenshot.png").text));
    SDL_Surface *screenshot = take_picture("screenshot.png");
    assert_true(screenshot->w == width && screenshot->h == height && find_patch(screenshot, RED).area > 0);
    const Window id =
        (Window)SDL_GetNumberProperty(SDL_GetWindowProperties(sdl), SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0);
    for (const uint64_t start = SDL_GetTicks(); !shows(display, id, screenshot); wait_a_little(start)) {
        SDL_PumpEvents();
        assert_ok(sand_present(window, &frame));
    }
    SDL_DestroySurface(screenshot);
}

static void a_window_shows_frames_at_any_size(void **state) {
    Display *display = open_display();
    sand_RendererDesc renderer_desc = sand_default_renderer();
    renderer_desc.backend = strcmp(*state, "gpu") == 0 ? SAND_BACKEND_GPU : SAND_BACKEND_CPU;
    sand_Renderer *renderer = NULL;
    assert_ok(sand_create_renderer(&renderer_desc, &renderer));
    const sand_Quality quality = sand_preset_quality(SAND_PRESET_LOW);
    assert_ok(sand_set_quality(renderer, &quality));
    add_triangle(renderer);

    sand_Window *window = NULL;
    sand_WindowDesc desc = sand_default_window();
    desc.width = 0;
    assert_fails(sand_open_window(renderer, &desc, &window), SAND_ERROR_INVALID_ARGUMENT, "0x720");
    desc.width = 160;
    desc.height = 120;
    for (int vsync = 0; vsync < 2; vsync++) {
        desc.vsync = vsync;
        assert_ok(sand_open_window(renderer, &desc, &window));
        assert_presents_its_screenshot(display, window, 160, 120);
        assert_presents_its_screenshot(display, window, 251, 97);
        sand_Frame frame = sand_default_frame();
        frame.exposure = -1;
        assert_fails(sand_present(window, &frame), SAND_ERROR_INVALID_ARGUMENT, "exposure");
        frame.exposure = 1;
        assert_true(SDL_HideWindow(sand_sdl_window(window)));
        assert_ok(sand_present(window, &frame));
        assert_true(SDL_ShowWindow(sand_sdl_window(window)));
        assert_presents_its_screenshot(display, window, 64, 200);
        sand_close_window(window);
    }
    sand_destroy_renderer(renderer);
    xcb_disconnect(display);
}

// Searches the tree, since a window manager puts a frame round each window.
// NOLINTNEXTLINE(misc-no-recursion)
static Window find_window(Display *display, Window from, const char *title) {
    xcb_get_property_reply_t *name = xcb_get_property_reply(
        display, xcb_get_property(display, 0, from, XCB_ATOM_WM_NAME, XCB_ATOM_ANY, 0, 64), NULL);
    const bool named = name && (size_t)xcb_get_property_value_length(name) == strlen(title) &&
                       memcmp(xcb_get_property_value(name), title, strlen(title)) == 0;
    free(name);
    Window found = named ? from : XCB_NONE;
    xcb_query_tree_reply_t *tree = xcb_query_tree_reply(display, xcb_query_tree(display, from), NULL);
    for (int i = 0; tree && !found && i < tree->children_len; i++) {
        found = find_window(display, xcb_query_tree_children(tree)[i], title);
    }
    free(tree);
    return found;
}

static xcb_atom_t atom_named(Display *display, const char *name) {
    xcb_intern_atom_reply_t *reply =
        xcb_intern_atom_reply(display, xcb_intern_atom(display, false, (uint16_t)strlen(name), name), NULL);
    const xcb_atom_t atom = reply ? reply->atom : XCB_NONE;
    free(reply);
    return atom;
}

// What a window manager sends when the user closes a window.
static void press_close_button(Display *display, Window window) {
    const xcb_client_message_event_t event = {.response_type = XCB_CLIENT_MESSAGE,
                                              .format = 32,
                                              .window = window,
                                              .type = atom_named(display, "WM_PROTOCOLS"),
                                              .data.data32 = {atom_named(display, "WM_DELETE_WINDOW")}};
    xcb_send_event(display, false, window, XCB_EVENT_MASK_NO_EVENT, (const char *)&event);
    xcb_flush(display);
}

#define VIEWED(backend) "viewed.json", "--backend", backend, "--size", "160x120", "--quality", "low"

static SDL_Surface *render_viewed(const char *backend) {
    assert_succeeded(SANDTABLE("render", VIEWED(backend), "-o", "out.png"));
    return take_picture("out.png");
}

static void wait_until_shown(Display *display, Window window, SDL_Surface *expected) {
    for (const uint64_t start = SDL_GetTicks(); !shows(display, window, expected);) {
        wait_a_little(start);
    }
}

static void view_follows_its_files(void **state) {
    const char *backend = *state;
    const char *scene = "{'camera': {'eye': [1, 3, 4]}, 'objects': [{'model': 'cube.gltf'}]}";
    Display *display = open_display();
    write_json("viewed.json", scene);
    write_cube("cube", 2, "1, 0, 0", true);
    SDL_Surface *large = render_viewed(backend);
    write_cube("cube", 1, "1, 0, 0", true);
    SDL_Surface *small = render_viewed(backend);
    assert_false(same_pictures(small, large));

    Program viewer = start_program((const char *[]){SANDTABLE_PROGRAM, "view", VIEWED(backend), NULL}, true);
    wait_for_words(&viewer, viewer.output, "back end");
    const Window root = xcb_setup_roots_iterator(xcb_get_setup(display)).data->root;
    const Window window = find_window(display, root, "Sandtable: viewed.json");
    wait_until_shown(display, window, small);

    // Clearing the window makes the viewer draw again, which shows that it still has the old scene.
    write_json("viewed.json", "{'objects': [{'model': 'cube.gltf', 'scale': 3}, {'model': 'absent.glb'}]}");
    wait_for_words(&viewer, viewer.errors, "absent.glb");
    xcb_change_window_attributes(display, window, XCB_CW_BACK_PIXEL, &(uint32_t){0});
    xcb_clear_area(display, true, window, 0, 0, 0, 0);
    wait_until_shown(display, window, small);

    write_json("viewed.json", scene);
    wait_for_words(&viewer, viewer.output, "Reloaded");
    write_cube("cube", 2, "1, 0, 0", true);
    wait_until_shown(display, window, large);

    press_close_button(display, window);
    finish_program(&viewer);
    assert_int_equal(viewer.status, 0);
    SDL_DestroySurface(small);
    SDL_DestroySurface(large);
    xcb_disconnect(display);
}

// Gives xdotool a line of commands, in which $1 is the window.
static void use_input(Window window, const char *commands) {
    char id[16];
    SDL_snprintf(id, sizeof id, "%u", window);
    write_text("input.txt", commands);
    Program xdotool = start_program((const char *[]){XDOTOOL_PROGRAM, "input.txt", id, NULL}, true);
    finish_program(&xdotool);
    assert_succeeded(xdotool);
}

static Program start_viewer(Display *display, const char *source, Window *window) {
    if (!SDL_GetPathInfo(XDOTOOL_PROGRAM, NULL)) {
        print_message("skipped: xdotool is not installed\n");
        skip();
    }
    Program viewer = start_program((const char *[]){SANDTABLE_PROGRAM, "view", source, "--backend", "cpu", "--size",
                                                    "320x240", "--quality", "low", NULL},
                                   true);
    wait_for_words(&viewer, viewer.output, "back end");
    char title[64];
    SDL_snprintf(title, sizeof title, "Sandtable: %s", source);
    *window = find_window(display, xcb_setup_roots_iterator(xcb_get_setup(display)).data->root, title);
    use_input(*window, "mousemove --window $1 300 20 windowfocus --sync $1\n");
    return viewer;
}

static void wait_for_red(Display *display, Window window, int x, int y) {
    for (const uint64_t start = SDL_GetTicks();; wait_a_little(start)) {
        SDL_Surface *shown = capture(display, window, 320, 240);
        const SDL_Color color = shown ? pixel_at(shown, x, y) : (SDL_Color){0};
        SDL_DestroySurface(shown);
        if (color.r > 128 && color.g < 64) {
            return;
        }
    }
}

static void expect_answer(Program *viewer, Window window, const char *commands, const char *answer) {
    viewer->output[0] = '\0';
    use_input(window, commands);
    wait_for_words(viewer, viewer->output, "\n");
    assert_string_equal(viewer->output, answer);
}

static void stop_viewer(Program *viewer, Display *display, Window window) {
    press_close_button(display, window);
    finish_program(viewer);
    assert_succeeded(*viewer);
    xcb_disconnect(display);
}

// From straight above, at 10 pixels to the metre.
static void the_mouse_selects_what_is_seen_and_follows_the_minimap(void **state) {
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
    Display *display = open_display();
    Window window;
    Program viewer = start_viewer(display, "played.json", &window);
    wait_for_red(display, window, 120, 80);
    expect_answer(&viewer, window, "mousemove --window $1 120 120 click 1\n", "Selected 1\n");
    expect_answer(&viewer, window, "mousemove --window $1 260 120 click 1\n", "Selected 0\n");
    expect_answer(&viewer, window,
                  "mousemove --window $1 90 20 mousedown 1 mousemove --window $1 300 150 mouseup 1\n",
                  "Selected 2\n");
    expect_answer(&viewer, window, "keydown shift mousemove --window $1 120 120 click 1 keyup shift\n",
                  "Selected 3\n");
    expect_answer(&viewer, window, "key 3\n", "Selected 2\n");
    use_input(window, "mousemove --window $1 20 222 click 1\n");
    wait_for_red(display, window, 160, 120);
    stop_viewer(&viewer, display, window);
}

static void a_key_cycles_the_demos_viewer(void **state) {
    (void)state;
    Display *display = open_display();
    Window window;
    Program viewer = start_viewer(display, "demo", &window);
    expect_answer(&viewer, window, "key v\n", "Viewing as player 1\n");
    expect_answer(&viewer, window, "key v\n", "Viewing as a spectator\n");
    expect_answer(&viewer, window, "key v\n", "Viewing as player 0\n");
    stop_viewer(&viewer, display, window);
}

int main(void) {
    SDL_setenv_unsafe("SDL_VIDEO_DRIVER", "x11", true);
    const struct CMUnitTest tests[] = {
        {"a_cpu_window_shows_frames_at_any_size", a_window_shows_frames_at_any_size, NULL, NULL, "cpu"},
        {"a_gpu_window_shows_frames_at_any_size", a_window_shows_frames_at_any_size, NULL, NULL, "gpu"},
        {"view_follows_its_files_on_the_cpu", view_follows_its_files, NULL, NULL, "cpu"},
        {"view_follows_its_files_on_the_gpu", view_follows_its_files, NULL, NULL, "gpu"},
        cmocka_unit_test(the_mouse_selects_what_is_seen_and_follows_the_minimap),
        cmocka_unit_test(a_key_cycles_the_demos_viewer),
    };
    // An X server resets when its last client leaves, and refuses new ones meanwhile.
    Display *keeper = xcb_connect(NULL, NULL);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    SDL_Quit();
    xcb_disconnect(keeper);
    return failures;
}
