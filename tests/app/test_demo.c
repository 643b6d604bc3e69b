// The demo's view of its battle.
#include "source.h"
#include "support/test.h"

enum { WIDTH = 160, HEIGHT = 90 };

typedef struct Run {
    Settings settings;
    sand_Renderer *renderer;
    Source source;
    uint8_t pixels[WIDTH * HEIGHT * 4];
} Run;

static Run *start_run(void) {
    Run *run = allocate(1, sizeof *run);
    assert_true(
        parse_settings((char *[]){"demo", "--size=160x90", "--quality=low", "--units=200", NULL}, &run->settings));
    sand_RendererDesc desc = sand_default_renderer();
    desc.backend = SAND_BACKEND_CPU;
    assert_ok(sand_create_renderer(&desc, &run->renderer));
    assert_true(open_source(&run->source, run->renderer, &run->settings));
    return run;
}

static void end_run(Run *run) {
    close_source(&run->source);
    sand_destroy_renderer(run->renderer);
    SDL_free(run);
}

static sand_Frame advance_to(Run *run, uint32_t number) {
    Shot shot = run->source.first_shot;
    shot.seconds = (double)number / DEMO_FRAMES_PER_SECOND;
    sand_Frame frame;
    assert_true(prepare_frame(&run->source, &shot, &frame));
    return frame;
}

// In a view of its own, so that nothing is still easing.
static void draw(Run *run, sand_Frame frame) {
    const sand_Pixels pixels = sand_default_pixels(run->pixels, WIDTH, HEIGHT);
    assert_ok(sand_create_view(run->renderer, &frame.view));
    assert_ok(sand_render_pixels(run->renderer, &frame, &pixels));
}

static void jumping_to_a_frame_shows_what_playing_to_it_does(void **state) {
    (void)state;
    Run *played = start_run();
    uint32_t number = 0;
    const uint32_t goals[] = {4, 1501};
    for (size_t i = 0; i < SDL_arraysize(goals); i++) {
        for (; number < goals[i]; number++) {
            advance_to(played, number);
        }
        Run *jumped = start_run();
        draw(played, advance_to(played, goals[i]));
        draw(jumped, advance_to(jumped, goals[i]));
        assert_memory_equal(played->pixels, jumped->pixels, sizeof played->pixels);

        sand_Memories memories[2];
        assert_ok(sand_save_memories(played->renderer, &memories[0]));
        assert_ok(sand_save_memories(jumped->renderer, &memories[1]));
        assert_true(memories[0].ghost_count > 0);
        assert_int_equal(memories[0].ghost_count, memories[1].ghost_count);
        for (uint32_t ghost = 0; ghost < memories[0].ghost_count; ghost++) {
            assert_int_equal(memories[0].ghosts[ghost].object.id, memories[1].ghosts[ghost].object.id);
            assert_true(memories[0].ghosts[ghost].seen_at == memories[1].ghosts[ghost].seen_at);
        }
        end_run(jumped);
    }
    end_run(played);
}

static void frames_between_two_ticks_differ(void **state) {
    (void)state;
    Run *run = start_run();
    uint8_t before[sizeof run->pixels];
    draw(run, advance_to(run, 1));
    SDL_memcpy(before, run->pixels, sizeof before);
    draw(run, advance_to(run, 2));
    assert_memory_not_equal(before, run->pixels, sizeof before);
    end_run(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jumping_to_a_frame_shows_what_playing_to_it_does),
        cmocka_unit_test(frames_between_two_ticks_differ),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
