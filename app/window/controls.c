#include "window/controls.h"

#include "camera.h"
#include "support/vectors.h"

#define DRAG_DEGREES 200.0f // For a drag of the window's height.
#define KEY_DEGREES 90.0f   // A second.
#define WHEEL_ZOOM 0.88f    // A notch.

Cursor find_cursor(SDL_Window *window) {
    sand_StrategyInput input = sand_default_strategy_input(0, 1, 1);
    sand_add_strategy_window(&input, window);
    return (Cursor){input.width, input.height, input.has_cursor, input.cursor};
}

Controls start_controls(const sand_Camera *camera, const sand_Battlefield *field) {
    Controls controls = {.camera = *camera};
    controls.is_strategy = field && match_strategy_camera(camera, field, &controls.strategy);
    controls.min = controls.strategy.settings.min;
    controls.max = controls.strategy.settings.max;
    return controls;
}

// In orbit the left button turns, and both the others pan.
void steer_by_event(Controls *controls, const SDL_Event *event) {
    SDL_Event meant = *event;
    if (!controls->is_strategy && event->type == SDL_EVENT_MOUSE_MOTION && event->motion.state != 0) {
        const bool turns = event->motion.state & SDL_BUTTON_LMASK;
        meant.motion.state = turns ? SDL_BUTTON_MMASK : SDL_BUTTON_RMASK;
        const float down = sand_window_to_pixels(SDL_GetWindowFromEvent(event), 0, event->motion.yrel).y;
        controls->tilt_drag += turns ? down : 0;
    }
    sand_add_strategy_event(&controls->input, &meant);
}

static bool steer_orbit(Controls *controls, const sand_StrategyInput *input) {
    const float height = (float)input->height;
    const float yaw = input->twist + (input->pan.x + input->turn) * KEY_DEGREES * input->seconds;
    const float pitch = controls->tilt_drag / height * DRAG_DEGREES + input->pan.y * KEY_DEGREES * input->seconds;
    if (yaw == 0 && pitch == 0 && input->drag.x == 0 && input->drag.y == 0 && input->zoom == 0) {
        return false;
    }
    orbit_camera(&controls->camera, yaw, pitch);
    pan_camera(&controls->camera, -input->drag.x / height, input->drag.y / height);
    zoom_camera(&controls->camera, powf(WHEEL_ZOOM, input->zoom));
    return true;
}

// Towards the top of the zoom the bounds close in, so that it ends with the whole map in the middle of the picture.
static void narrow_bounds(Controls *controls) {
    sand_StrategySettings *settings = &controls->strategy.settings;
    const float share = smoothstep(0.5f, 1, controls->strategy.height / settings->max_height) / 2;
    const Vec2 min = controls->min;
    const Vec2 max = controls->max;
    settings->min = (Vec2){mix(min.x, max.x, share), mix(min.y, max.y, share)};
    settings->max =
        (Vec2){fmaxf(mix(max.x, min.x, share), settings->min.x), fmaxf(mix(max.y, min.y, share), settings->min.y)};
}

static bool steer_strategy(Controls *controls, const sand_StrategyInput *input) {
    sand_StrategyCamera *strategy = &controls->strategy;
    const sand_StrategyCamera before = *strategy;
    strategy->settings.edge_width =
        controls->scrolls_at_edges ? sand_default_strategy_camera().settings.edge_width : 0;
    narrow_bounds(controls);
    const bool moved = sand_steer_strategy_camera(strategy, input) == SAND_OK &&
                       (length(subtract(strategy->focus, before.focus)) > 0 || strategy->height != before.height ||
                        input->twist != 0 || input->turn != 0 || strategy->zoom_seconds_left > 0);
    if (moved) {
        follow_strategy_camera(&controls->camera, strategy);
    }
    return moved;
}

bool steer(Controls *controls, SDL_Window *window, float seconds) {
    controls->input.seconds = seconds;
    sand_add_strategy_window(&controls->input, window);
    const bool moved = (controls->is_strategy ? steer_strategy : steer_orbit)(controls, &controls->input);
    controls->steered |= moved;
    controls->input = sand_default_strategy_input(0, 1, 1);
    controls->tilt_drag = 0;
    return moved;
}

void jump_to(Controls *controls, Vec2 ground) {
    sand_StrategyCamera *strategy = &controls->strategy;
    if (sand_jump_strategy_camera(strategy, (Vec3){ground.x, strategy->focus.y, ground.y}) == SAND_OK) {
        follow_strategy_camera(&controls->camera, strategy);
        controls->steered = true;
    }
}
