// The demo's view of its battle.
#include "source.h"
#include "support/backend.h"
#include "support/plane.h"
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
    assert_true(create_renderer(SAND_BACKEND_CPU, 0, &run->renderer));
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

static void a_new_back_end_shows_each_player_what_the_old_one_would(void **state) {
    (void)state;
    Run *stayed = start_run();
    Run *moved = start_run();
    const uint32_t later = 100 * DEMO_FRAMES_PER_SECOND;
    draw(stayed, advance_to(stayed, later));
    draw(moved, advance_to(moved, later));
    assert_true(switch_backend(moved->renderer, SAND_BACKEND_CPU));
    for (int32_t viewer = 0; viewer < DEMO_PLAYERS; viewer++) {
        Run *runs[] = {stayed, moved};
        for (size_t i = 0; i < SDL_arraysize(runs); i++) {
            runs[i]->source.stage.viewer = viewer;
            runs[i]->source.first_shot.camera.eye = (sand_Vec3){0, 200, 90};
            draw(runs[i], advance_to(runs[i], later + 10 * DEMO_FRAMES_PER_SECOND));
        }
        assert_memory_equal(stayed->pixels, moved->pixels, sizeof stayed->pixels);
    }
    end_run(stayed);
    end_run(moved);
}

// The bottom of each end of a hull, or the feet of what walks, against the terrain that is drawn.
static void no_unit_floats_or_sinks(void **state) {
    (void)state;
    Run *run = start_run();
    const Objects *objects = &run->source.stage.present.objects;
    uint32_t tilted = 0;
    for (uint32_t second = 0; second < 60; second += 3) {
        advance_to(run, second * DEMO_FRAMES_PER_SECOND);
        for (const sand_Object *unit = objects->items; unit < objects->items + objects->count; unit++) {
            const bool upright = unit->rotation.x == 0 && unit->rotation.z == 0;
            for (int end = -1; end <= 1 && unit->kind == SAND_KIND_UNIT; end += 2) {
                const Vec3 foot =
                    add(unit->position, rotate(unit->rotation, (Vec3){0, 0, upright ? 0 : 1.3f * (float)end}));
                sand_TerrainPoint ground;
                assert_ok(sand_terrain_at(run->renderer, SAND_SPECTATOR, on_ground(foot), &ground));
                assert_true(fabsf(foot.y - ground.position.y) <= (upright ? 0.001f : 0.4f));
                tilted += !upright;
            }
        }
    }
    assert_true(tilted > 100);
    end_run(run);
}

// The short form of `bench demo --minutes 35`.
static void memory_levels_off(void **state) {
    (void)state;
    Run *run = start_run();
    size_t bytes[10];
    for (uint32_t i = 0; i < SDL_arraysize(bytes); i++) {
        const sand_Frame frame = advance_to(run, (i + 1) * 60 * DEMO_FRAMES_PER_SECOND);
        const sand_Pixels pixels = sand_default_pixels(run->pixels, WIDTH, HEIGHT);
        assert_ok(sand_render_pixels(run->renderer, &frame, &pixels));
        bytes[i] = sand_stats(run->renderer).bytes;
    }
    assert_int_in_range(bytes[9], 1, bytes[4] + bytes[4] / 50);
    end_run(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jumping_to_a_frame_shows_what_playing_to_it_does),
        cmocka_unit_test(frames_between_two_ticks_differ),
        cmocka_unit_test(a_new_back_end_shows_each_player_what_the_old_one_would),
        cmocka_unit_test(no_unit_floats_or_sinks),
        cmocka_unit_test(memory_levels_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
