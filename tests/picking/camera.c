// The strategy camera. Where the ground shows is asked of a renderer, which shares no code with it.
#include "questions.h"

static sand_StrategyInput idle(const Rig *rig, float seconds) {
    return sand_default_strategy_input(seconds, rig->width, rig->height);
}

static sand_StrategyInput pointing(const Rig *rig, float seconds, Vec2 cursor) {
    sand_StrategyInput input = idle(rig, seconds);
    input.has_cursor = true;
    input.cursor = cursor;
    return input;
}

static sand_StrategyCamera steered(sand_StrategyCamera camera, sand_StrategyInput input) {
    assert_ok(sand_steer_strategy_camera(&camera, &input));
    return camera;
}

static Vec3 ground_under(Rig *rig, sand_StrategyCamera camera, Vec2 pixel, float height) {
    rig->frame.camera = sand_camera_from_strategy(&camera);
    rig_render(rig);
    sand_PickDesc desc = exact_pick(rig, pixel.x, pixel.y);
    desc.ground_height = height;
    return ask(rig, desc).ground;
}

static void pitch_follows_height(Rig *rig) {
    (void)rig;
    sand_StrategyCamera camera = sand_default_strategy_camera();
    camera.focus = (Vec3){1, 2, 3};
    const float cases[][2] = {{18, 50}, {sqrtf(18 * 90), 55}, {90, 60}};
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        camera.height = cases[i][0];
        const float back = camera.height / tanf(radians(cases[i][1]));
        camera.yaw = 0;
        assert_same_point(sand_camera_from_strategy(&camera).eye, ((Vec3){1, 2 + camera.height, 3 + back}), 1e-3f);
        camera.yaw = 90;
        assert_same_point(sand_camera_from_strategy(&camera).eye, ((Vec3){1 + back, 2 + camera.height, 3}), 1e-3f);
    }
    assert_same_point(sand_camera_from_strategy(&camera).target, camera.focus, 0.0f);
}

static void keys_and_edges_pan(Rig *rig) {
    sand_StrategyCamera camera = sand_default_strategy_camera();
    sand_StrategyInput input = idle(rig, 0.5f);
    input.pan = (Vec2){0, 1};
    assert_same_point(steered(camera, input).focus, ((Vec3){0, 0, -20}), 1e-3f);
    input.pan = (Vec2){1, 1};
    assert_near(vec3_length(steered(camera, input).focus), 20.0f, 1e-3f);

    camera.yaw = 90;
    assert_same_point(steered(camera, pointing(rig, 0.5f, (Vec2){64, 0})).focus, ((Vec3){-20, 0, 0}), 1e-3f);
    input = pointing(rig, 0.5f, (Vec2){127, 48});
    assert_same_point(steered(camera, input).focus, ((Vec3){0, 0, -20}), 1e-3f);
    assert_same_point(steered(camera, pointing(rig, 0.5f, (Vec2){119, 9})).focus, camera.focus, 0.0f);
    input.dragging = true;
    assert_same_point(steered(camera, input).focus, camera.focus, 0.0f);
    camera.settings.edge_width = 0;
    assert_same_point(steered(camera, pointing(rig, 0.5f, (Vec2){128, -1})).focus, camera.focus, 0.0f);
}

static void turning_while_panning_follows_a_circle(Rig *rig) {
    sand_StrategyInput input = idle(rig, 1);
    input.pan = (Vec2){0, 1};
    input.turn = 1;
    const sand_StrategyCamera camera = steered(sand_default_strategy_camera(), input);
    const float radius = 40 / radians(90);
    assert_near(camera.yaw, 90.0f, 1e-2f);
    assert_same_point(camera.focus, ((Vec3){-radius, 0, -radius}), 1e-2f);
    input = idle(rig, 0);
    input.twist = 300;
    assert_near(steered(camera, input).yaw, 30.0f, 1e-2f);
}

static void zoom_holds_the_ground_under_the_cursor(Rig *rig) {
    sand_StrategyCamera camera = sand_default_strategy_camera();
    camera.focus.y = 10;
    camera.yaw = 35;
    sand_StrategyInput input = pointing(rig, 0.03f, (Vec2){100, 20});
    input.cursor_rise = 4;
    input.zoom = 3;
    const Vec3 held = ground_under(rig, camera, input.cursor, 14);
    for (int frame = 0; frame < 5; frame++) {
        const float before = camera.height;
        camera = steered(camera, input);
        input.zoom = 0;
        assert_true(camera.height < before);
        assert_same_point(ground_under(rig, camera, input.cursor, 14), held, 1e-3f);
    }
    assert_near(camera.height, 40 / (1.2f * 1.2f * 1.2f), 1e-4f);
}

static void notches_add_up_and_stop_at_the_limits(Rig *rig) {
    sand_StrategyInput input = idle(rig, 0.01f);
    input.zoom = -1;
    sand_StrategyCamera camera = steered(steered(sand_default_strategy_camera(), input), input);
    assert_near(steered(camera, idle(rig, 0.15f)).height, 40 * 1.2f * 1.2f, 1e-4f);
    camera.settings.zoom_seconds = 0;
    input.zoom = 1e9f;
    assert_near(steered(camera, input).height, 18.0f, 0.0f);
    input.zoom = -1e9f;
    assert_near(steered(camera, input).height, 90.0f, 0.0f);
}

static void a_drag_carries_the_ground(Rig *rig) {
    const float pitches[] = {55, 90};
    for (size_t i = 0; i < SDL_arraysize(pitches); i++) {
        sand_StrategyCamera camera = sand_default_strategy_camera();
        camera.settings.near_pitch = camera.settings.far_pitch = pitches[i];
        camera.yaw = -120;
        sand_StrategyInput input = pointing(rig, 0.1f, (Vec2){126, 80});
        input.dragging = true;
        input.drag = (Vec2){96, 70};
        const Vec3 held = ground_under(rig, camera, (Vec2){30, 10}, 0);
        assert_same_point(ground_under(rig, steered(camera, input), input.cursor, 0), held, 1e-3f);
    }
}

static sand_StrategyCamera after_a_second(const Rig *rig, int frames) {
    sand_StrategyCamera camera = sand_default_strategy_camera();
    sand_StrategyInput input = pointing(rig, 1.0f / (float)frames, (Vec2){3, 30});
    input.pan = (Vec2){0, 0.5f};
    input.turn = -1;
    input.zoom = 2;
    for (int frame = 0; frame < frames; frame++) {
        camera = steered(camera, input);
        input.zoom = 0;
    }
    return camera;
}

static void the_frame_rate_does_not_matter(Rig *rig) {
    const sand_StrategyCamera expected = after_a_second(rig, 60);
    const int rates[] = {1, 7, 30, 144, 1000};
    for (size_t i = 0; i < SDL_arraysize(rates); i++) {
        const sand_StrategyCamera camera = after_a_second(rig, rates[i]);
        assert_same_point(camera.focus, expected.focus, 0.01f);
        assert_near(camera.height, expected.height, 1e-4f);
        assert_near(camera.yaw, expected.yaw, 0.01f);
    }
}

static void stays_in_bounds(Rig *rig) {
    sand_StrategyInput input = idle(rig, 1e9f);
    input.pan = (Vec2){1, 1};
    sand_StrategyCamera camera = steered(sand_default_strategy_camera(), input);
    assert_same_point(camera.focus, ((Vec3){64, 0, -64}), 0.0f);

    input = idle(rig, 0.01f);
    input.zoom = 1;
    camera = steered(camera, input);
    assert_ok(sand_jump_strategy_camera(&camera, (Vec3){-500, 3, 7}));
    assert_near(camera.height, 40 / 1.2f, 1e-4f);
    assert_same_point(steered(camera, pointing(rig, 1, (Vec2){20, 20})).focus, ((Vec3){-64, 3, 7}), 0.0f);
}

static void a_cursor_above_the_horizon_is_harmless(Rig *rig) {
    sand_StrategyCamera camera = sand_default_strategy_camera();
    camera.settings.near_pitch = camera.settings.far_pitch = 5;
    sand_StrategyInput input = pointing(rig, 1, (Vec2){64, 10});
    input.zoom = 0.01f;
    const Vec3 focus = steered(camera, input).focus;
    assert_true(focus.x == 0 && focus.z < 0 && focus.z > -10);
}

static void assert_refused(sand_StrategyCamera camera, sand_StrategyInput input, const char *words) {
    const sand_StrategyCamera before = camera;
    assert_fails(sand_steer_strategy_camera(&camera, &input), SAND_ERROR_INVALID_ARGUMENT, words);
    assert_memory_equal(&camera, &before, sizeof camera);
}

#define assert_refuses(member, value, words)                                                                       \
    do {                                                                                                           \
        sand_StrategyCamera camera = sand_default_strategy_camera();                                               \
        sand_StrategyInput input = pointing(rig, 1, (Vec2){0, 0});                                                 \
        (member) = (value);                                                                                        \
        assert_refused(camera, input, words);                                                                      \
    } while (0)

static void bad_values_are_refused(Rig *rig) {
    assert_refuses(camera.settings.max.y, -65, "min and max");
    assert_refuses(camera.settings.min_height, 0, "min_height");
    assert_refuses(camera.settings.far_pitch, 91, "far_pitch");
    assert_refuses(camera.settings.fov, 180, "fov");
    assert_refuses(camera.settings.zoom_step, 0.5f, "zoom_step");
    assert_refuses(camera.settings.zoom_seconds, -1, "zoom_seconds");
    assert_refuses(camera.settings.pan_speed, INFINITY, "pan_speed");
    assert_refuses(camera.yaw, NAN, "yaw");
    assert_refuses(input.seconds, -1, "seconds");
    assert_refuses(input.height, 0, "height");
    assert_refuses(input.drag.x, NAN, "drag");
    assert_refuses(input.zoom, INFINITY, "zoom");
    sand_StrategyCamera valid = sand_default_strategy_camera();
    assert_fails(sand_steer_strategy_camera(&valid, NULL), SAND_ERROR_INVALID_ARGUMENT, "null");
    assert_fails(sand_jump_strategy_camera(NULL, (Vec3){0}), SAND_ERROR_INVALID_ARGUMENT, "null");
    assert_fails(sand_jump_strategy_camera(&valid, (Vec3){NAN, 0, 0}), SAND_ERROR_INVALID_ARGUMENT, "focus");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_CPU(pitch_follows_height),
        ON_CPU(keys_and_edges_pan),
        ON_CPU(turning_while_panning_follows_a_circle),
        ON_CPU(zoom_holds_the_ground_under_the_cursor),
        ON_CPU(notches_add_up_and_stop_at_the_limits),
        ON_CPU(a_drag_carries_the_ground),
        ON_CPU(the_frame_rate_does_not_matter),
        ON_CPU(stays_in_bounds),
        ON_CPU(a_cursor_above_the_horizon_is_harmless),
        ON_CPU(bad_values_are_refused),
    };
    return RUN_RIG_TESTS(tests);
}
