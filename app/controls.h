// Steering a camera with the mouse and keys: round a model, or over a battlefield.
#pragma once

#include <SDL3/SDL_events.h>
#include <sandtable/frame.h>

typedef enum Steering { STEER_ORBIT, STEER_STRATEGY } Steering;

const char *steering_help(Steering steering);

// Both return whether the camera moved.
bool steer_by_event(sand_Camera *camera, Steering steering, const SDL_Event *event);
bool steer_by_held_keys(sand_Camera *camera, Steering steering, float seconds);
