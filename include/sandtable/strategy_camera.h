/* The usual camera of a strategy game. It is a plain struct that needs no renderer, clock or event system: gather
 * each frame's input, steer, and draw with the result. Any member may be set between calls. */
#ifndef SANDTABLE_STRATEGY_CAMERA_H
#define SANDTABLE_STRATEGY_CAMERA_H

#include "frame.h"

typedef struct sand_StrategySettings {
    sand_Vec2 min, max;           /* The x and z between which the focus stays. Default: -64 to 64. */
    float min_height, max_height; /* Of the eye above the focus; 0.001 or more. Default: 18 and 90. */
    float near_pitch, far_pitch;  /* Below level at those heights, 1 to 90. Default: 50 and 60. */
    float fov;                    /* The vertical angle, 1 to 179. Default: 40. */
    float zoom_step;              /* A notch divides the height by this; 1 or more. Default: 1.2. */
    float zoom_seconds;           /* For a zoom to come to rest; 0 or more. Default: 0.15. */
    float pan_speed;              /* Of keys and edges, in heights of the eye a second. Default: 1. */
    float turn_speed;             /* Of keys, in degrees a second. Default: 90. */
    float edge_width;             /* Pixels from the picture's edge that scroll; 0 for none. Default: 8. */
} sand_StrategySettings;

typedef struct sand_StrategyCamera {
    sand_StrategySettings settings;
    sand_Vec3 focus; /* The ground in the middle of the picture. Default: the origin. */
    float yaw;       /* At 0, the default, it looks towards -Z; at 90, towards -X. */
    float height;    /* Default: 40. */

    float zoom_goal;         /* The height that a zoom is easing to... */
    float zoom_seconds_left; /* ...while this is above 0. */
} sand_StrategyCamera;

SAND_API sand_StrategyCamera sand_default_strategy_camera(void);

/* What the player did over one frame. Pixels count from the picture's top left corner. Default: nothing. */
typedef struct sand_StrategyInput {
    float seconds;          /* 0 or more. */
    uint32_t width, height; /* The picture's; at least 1. */

    bool has_cursor; /* Without one, edges do not scroll, and zooms and drags hold the picture's middle. */
    sand_Vec2 cursor;
    float cursor_rise; /* How far the ground under it is above the focus; on hills, take it from sand_pick(). */

    sand_Vec2 pan; /* Held keys or a stick, -1 to 1: x is rightwards, and y up the picture. */
    float turn;    /* Held keys, -1 to 1; positive raises the yaw. */

    bool dragging;  /* The cursor has hold of the ground, so edges do not scroll. */
    sand_Vec2 drag; /* The pixels that it has moved in this frame while it had. */
    float twist;    /* Degrees to add to the yaw at once, as from a drag with another button. */
    float zoom;     /* Notches of the wheel; positive is closer. The ground under the cursor stays put. */
} sand_StrategyInput;

SAND_API sand_StrategyInput sand_default_strategy_input(float seconds, uint32_t width, uint32_t height);

/* Held keys and easing cover the same path at any frame rate. */
SAND_API sand_Status sand_steer_strategy_camera(sand_StrategyCamera *camera, const sand_StrategyInput *input);

/* Centres a point, as far as the bounds allow, and ends any zoom at its goal. */
SAND_API sand_Status sand_jump_strategy_camera(sand_StrategyCamera *camera, sand_Vec3 focus);

/* For sand_Frame.camera. */
SAND_API sand_Camera sand_camera_from_strategy(const sand_StrategyCamera *camera);

#endif
