// The platform layer's window and the view command, on both back ends. What is on screen is read with XCB.
#include "app/screen.h"
#include "app/window_input.h"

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
    sand_Quality quality = sand_preset_quality(SAND_PRESET_LOW);
    quality.temporal = false; // So that two frames are alike.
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

#define VIEWED(backend) "viewed.json", "--backend", backend, "--size", "160x120", "--quality", "sharp.json"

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
    write_json("sharp.json", "{'preset': 'low', 'temporal': false}");
    write_json("viewed.json", scene);
    write_cube("cube", 2, "1, 0, 0", true);
    SDL_Surface *large = render_viewed(backend);
    write_cube("cube", 1, "1, 0, 0", true);
    SDL_Surface *small = render_viewed(backend);
    assert_false(same_pictures(small, large));

    Program viewer = start_program((const char *[]){SANDTABLE_PROGRAM, "view", VIEWED(backend), NULL}, true);
    wait_for_words(&viewer, viewer.output, "back end");
    const Window window = find_titled(display, "Sandtable: viewed.json");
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

int main(void) {
    SDL_setenv_unsafe("SDL_VIDEO_DRIVER", "x11", true);
    const struct CMUnitTest tests[] = {
        {"a_cpu_window_shows_frames_at_any_size", a_window_shows_frames_at_any_size, NULL, NULL, "cpu"},
        {"a_gpu_window_shows_frames_at_any_size", a_window_shows_frames_at_any_size, NULL, NULL, "gpu"},
        {"view_follows_its_files_on_the_cpu", view_follows_its_files, NULL, NULL, "cpu"},
        {"view_follows_its_files_on_the_gpu", view_follows_its_files, NULL, NULL, "gpu"},
        cmocka_unit_test(the_mouse_selects_what_is_seen_and_follows_the_minimap),
        cmocka_unit_test(ordered_units_go_where_the_mouse_points),
        cmocka_unit_test(a_right_click_on_an_enemy_attacks_it),
        cmocka_unit_test(each_key_does_what_the_help_says),
        cmocka_unit_test(a_key_switches_the_back_end_and_keeps_the_game),
        cmocka_unit_test(with_no_gpu_the_game_goes_on),
    };
    // An X server resets when its last client leaves, and refuses new ones meanwhile.
    Display *keeper = xcb_connect(NULL, NULL);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    SDL_Quit();
    xcb_disconnect(keeper);
    return failures;
}
