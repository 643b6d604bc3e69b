#include "controls.h"

#include "camera.h"

#include <math.h>

#define DRAG_DEGREES 200.0f // For a drag of the window's height.
#define KEY_DEGREES 90.0f   // A second.
#define KEY_PAN 0.9f        // Picture heights a second.
#define WHEEL_ZOOM 0.88f    // A notch.

const char *steering_help(Steering steering) {
    return steering == STEER_ORBIT
               ? "Drag or use the arrows to turn, right-drag to pan, and scroll to zoom."
               : "Drag or use the arrows to pan, right-drag or Q and E to turn, and scroll to zoom.";
}

static void turn(sand_Camera *camera, Steering steering, float yaw, float pitch) {
    orbit_camera(camera, yaw, pitch, steering == STEER_ORBIT ? -89.0f : 10.0f);
}

static bool drag(sand_Camera *camera, Steering steering, const SDL_MouseMotionEvent *motion) {
    int height;
    if (!motion->state || !SDL_GetWindowSize(SDL_GetWindowFromID(motion->windowID), NULL, &height)) {
        return false;
    }
    const float right = motion->xrel / (float)height;
    const float down = motion->yrel / (float)height;
    const bool left_button = motion->state & SDL_BUTTON_LMASK;
    if (left_button == (steering == STEER_ORBIT)) {
        turn(camera, steering, -right * DRAG_DEGREES, down * DRAG_DEGREES);
    } else {
        pan_camera(camera, -right, down, steering == STEER_STRATEGY);
    }
    return true;
}

bool steer_by_event(sand_Camera *camera, Steering steering, const SDL_Event *event) {
    if (event->type == SDL_EVENT_MOUSE_WHEEL) {
        zoom_camera(camera, powf(WHEEL_ZOOM, event->wheel.y));
        return true;
    }
    return event->type == SDL_EVENT_MOUSE_MOTION && drag(camera, steering, &event->motion);
}

static float key_axis(SDL_Scancode negative, SDL_Scancode positive) {
    const bool *held = SDL_GetKeyboardState(NULL);
    return (float)held[positive] - (float)held[negative];
}

bool steer_by_held_keys(sand_Camera *camera, Steering steering, float seconds) {
    const float right = key_axis(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT) + key_axis(SDL_SCANCODE_A, SDL_SCANCODE_D);
    const float up = key_axis(SDL_SCANCODE_DOWN, SDL_SCANCODE_UP) + key_axis(SDL_SCANCODE_S, SDL_SCANCODE_W);
    const float spin = key_axis(SDL_SCANCODE_Q, SDL_SCANCODE_E);
    if (right == 0 && up == 0 && spin == 0) {
        return false;
    }
    if (steering == STEER_ORBIT) {
        turn(camera, steering, (right + spin) * KEY_DEGREES * seconds, up * KEY_DEGREES * seconds);
    } else {
        pan_camera(camera, right * KEY_PAN * seconds, up * KEY_PAN * seconds, true);
        turn(camera, steering, spin * KEY_DEGREES * seconds, 0);
    }
    return true;
}
