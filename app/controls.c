#include "controls.h"

#include "camera.h"
#include "support/vectors.h"

#define DRAG_DEGREES 200.0f // For a drag of the window's height.
#define KEY_DEGREES 90.0f   // A second.
#define WHEEL_ZOOM 0.88f    // A notch.

Vec2 to_pixels(SDL_WindowID window, float x, float y) {
    const float density = SDL_GetWindowPixelDensity(SDL_GetWindowFromID(window));
    return (Vec2){x * density, y * density};
}

Cursor find_cursor(SDL_Window *window) {
    int width = 1;
    int height = 1;
    SDL_GetWindowSizeInPixels(window, &width, &height);
    Vec2 at;
    const SDL_MouseButtonFlags buttons = SDL_GetMouseState(&at.x, &at.y);
    return (Cursor){(uint32_t)SDL_clamp(width, 1, SAND_MAX_TARGET_SIZE),
                    (uint32_t)SDL_clamp(height, 1, SAND_MAX_TARGET_SIZE), SDL_GetMouseFocus() == window,
                    to_pixels(SDL_GetWindowID(window), at.x, at.y), buttons};
}

Controls start_controls(const sand_Camera *camera, const sand_Battlefield *field) {
    Controls controls = {.camera = *camera};
    controls.is_strategy = field && match_strategy_camera(camera, field, &controls.strategy);
    controls.min = controls.strategy.settings.min;
    controls.max = controls.strategy.settings.max;
    return controls;
}

void steer_by_event(Controls *controls, const SDL_Event *event) {
    if (event->type == SDL_EVENT_MOUSE_WHEEL) {
        controls->notches += event->wheel.y;
    }
    if (event->type != SDL_EVENT_MOUSE_MOTION) {
        return;
    }
    const SDL_MouseMotionEvent *motion = &event->motion;
    const SDL_MouseButtonFlags turning = controls->is_strategy ? SDL_BUTTON_MMASK : SDL_BUTTON_LMASK;
    if (motion->state & (turning | SDL_BUTTON_MMASK | SDL_BUTTON_RMASK)) {
        const Vec2 moved = to_pixels(motion->windowID, motion->xrel, motion->yrel);
        Vec2 *drag = motion->state & turning ? &controls->turn_drag : &controls->pan_drag;
        *drag = (Vec2){drag->x + moved.x, drag->y + moved.y};
    }
}

static float key_axis(SDL_Scancode negative, SDL_Scancode positive) {
    const bool *held = SDL_GetKeyboardState(NULL);
    return (float)held[positive] - (float)held[negative];
}

static sand_StrategyInput gather_input(const Controls *controls, const Cursor *cursor, float seconds) {
    const float right = key_axis(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT) + key_axis(SDL_SCANCODE_A, SDL_SCANCODE_D);
    const float up = key_axis(SDL_SCANCODE_DOWN, SDL_SCANCODE_UP) + key_axis(SDL_SCANCODE_S, SDL_SCANCODE_W);
    sand_StrategyInput input = sand_default_strategy_input(seconds, cursor->width, cursor->height);
    input.has_cursor = cursor->present;
    input.cursor = cursor->pixel;
    input.pan = (Vec2){clamp(right, -1, 1), clamp(up, -1, 1)};
    input.turn = key_axis(SDL_SCANCODE_Q, SDL_SCANCODE_E);
    input.drag = controls->pan_drag;
    input.dragging = cursor->buttons != 0 || input.drag.x != 0 || input.drag.y != 0;
    input.twist = -controls->turn_drag.x / (float)cursor->height * DRAG_DEGREES;
    input.zoom = controls->notches;
    return input;
}

static bool steer_orbit(Controls *controls, const sand_StrategyInput *input) {
    const float height = (float)input->height;
    const float yaw = input->twist + (input->pan.x + input->turn) * KEY_DEGREES * input->seconds;
    const float pitch = controls->turn_drag.y / height * DRAG_DEGREES + input->pan.y * KEY_DEGREES * input->seconds;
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

bool steer(Controls *controls, const Cursor *cursor, float seconds) {
    const sand_StrategyInput input = gather_input(controls, cursor, seconds);
    const bool moved = (controls->is_strategy ? steer_strategy : steer_orbit)(controls, &input);
    controls->steered |= moved;
    controls->pan_drag = (Vec2){0};
    controls->turn_drag = (Vec2){0};
    controls->notches = 0;
    return moved;
}

void jump_to(Controls *controls, Vec2 ground) {
    sand_StrategyCamera *strategy = &controls->strategy;
    if (sand_jump_strategy_camera(strategy, (Vec3){ground.x, strategy->focus.y, ground.y}) == SAND_OK) {
        follow_strategy_camera(&controls->camera, strategy);
        controls->steered = true;
    }
}
