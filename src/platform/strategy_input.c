// From SDL's mouse and keys to a strategy camera's input.
#include "base/maths.h"

#include <SDL3/SDL_events.h>
#include <sandtable/platform.h>

#define TWIST_DEGREES 200.0f // For a drag of the window's height.

sand_Vec2 sand_window_to_pixels(SDL_Window *window, float x, float y) {
    const float density = SDL_GetWindowPixelDensity(window);
    return (Vec2){x * density, y * density};
}

static void add_motion(sand_StrategyInput *input, const SDL_MouseMotionEvent *motion) {
    SDL_Window *window = SDL_GetWindowFromID(motion->windowID);
    const Vec2 moved = sand_window_to_pixels(window, motion->xrel, motion->yrel);
    int height;
    if (motion->state & SDL_BUTTON_MMASK && SDL_GetWindowSizeInPixels(window, NULL, &height)) {
        input->twist -= TWIST_DEGREES * moved.x / (float)SDL_max(height, 1);
    } else if (motion->state & SDL_BUTTON_RMASK) {
        input->drag = (Vec2){input->drag.x + moved.x, input->drag.y + moved.y};
        input->dragging = true;
    }
}

void sand_add_strategy_event(sand_StrategyInput *input, const SDL_Event *event) {
    if (input && event && event->type == SDL_EVENT_MOUSE_WHEEL) {
        input->zoom += event->wheel.y;
    } else if (input && event && event->type == SDL_EVENT_MOUSE_MOTION) {
        add_motion(input, &event->motion);
    }
}

void sand_add_strategy_window(sand_StrategyInput *input, SDL_Window *window) {
    int width;
    int height;
    if (!input || !SDL_GetWindowSizeInPixels(window, &width, &height)) {
        return;
    }
    input->width = (uint32_t)SDL_clamp(width, 1, SAND_MAX_TARGET_SIZE);
    input->height = (uint32_t)SDL_clamp(height, 1, SAND_MAX_TARGET_SIZE);
    Vec2 cursor;
    input->dragging |= SDL_GetMouseState(&cursor.x, &cursor.y) != 0;
    input->cursor = sand_window_to_pixels(window, cursor.x, cursor.y);
    input->has_cursor = SDL_GetMouseFocus() == window;

    const bool *held = SDL_GetKeyboardState(NULL);
    const bool left = held[SDL_SCANCODE_LEFT] || held[SDL_SCANCODE_A];
    const bool right = held[SDL_SCANCODE_RIGHT] || held[SDL_SCANCODE_D];
    const bool down = held[SDL_SCANCODE_DOWN] || held[SDL_SCANCODE_S];
    const bool up = held[SDL_SCANCODE_UP] || held[SDL_SCANCODE_W];
    input->pan = (Vec2){(float)(right - left), (float)(up - down)};
    input->turn = (float)(held[SDL_SCANCODE_E] - held[SDL_SCANCODE_Q]);
}
