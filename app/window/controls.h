// Steering a camera with the mouse and keys: round a model, or over a battlefield.
#pragma once

#include <SDL3/SDL_events.h>
#include <sandtable/platform.h>

// The mouse over a window, in the picture's pixels.
typedef struct Cursor {
    uint32_t width, height; // The picture's.
    bool present;
    sand_Vec2 pixel;
} Cursor;

Cursor find_cursor(SDL_Window *window);

typedef struct Controls {
    sand_Camera camera;
    bool is_strategy, scrolls_at_edges;
    bool steered; // The user has moved the camera.
    sand_StrategyCamera strategy;
    sand_Vec2 min, max; // Where its focus may go, until it rises high.

    // Gathered from events since the last step.
    sand_StrategyInput input;
    float tilt_drag; // Pixels.
} Controls;

// They orbit if there is no battlefield, or if the camera does not look down on it.
Controls start_controls(const sand_Camera *camera, const sand_Battlefield *field);

void steer_by_event(Controls *controls, const SDL_Event *event);

// Applies the events and the held keys. Returns whether the camera moved.
bool steer(Controls *controls, SDL_Window *window, float seconds);

// For a strategy camera: centres this x and z.
void jump_to(Controls *controls, sand_Vec2 ground);
