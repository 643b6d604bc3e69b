// Clicks and the number keys: selecting, hovering, ordering, placing, and pointing at the minimap.
#pragma once

#include "stage.h"
#include "window/controls.h"

typedef enum Gesture { GESTURE_NONE, GESTURE_CLICK, GESTURE_BOX, GESTURE_MINIMAP } Gesture;

// Zeroed is idle.
typedef struct Selection {
    sand_Area minimap; // Where it was last drawn.
    Gesture gesture;
    sand_Vec2 pressed_at;
    bool adding;  // Shift is down, as of the event in hand: after a slow frame, SDL's own state is ahead of that.
    bool placing; // The next click places a building.
    float right_travel; // Pixels since the right button went down. After a few, it pans and gives no order.
} Selection;

typedef enum WishKind { WISH_NONE, WISH_LOOK, WISH_ORDER, WISH_PLACE, WISH_GROUP } WishKind;

// What the user wants of the camera or the game.
typedef struct Wish {
    WishKind kind;
    sand_Vec2 ground;
    uint64_t target; // The id of what an order points at, or 0.
    uint32_t group;  // To select.
} Wish;

// Changes the stage's selection.
Wish select_by_event(Selection *selection, Stage *stage, const SDL_Event *event);

// The x and z under a pixel of the picture or of its minimap.
bool find_ground(const Selection *selection, const Stage *stage, sand_Vec2 pixel, sand_Vec2 *ground);

// Adds the box that is being dragged, or the object under the cursor.
void show_selection(const Selection *selection, const Stage *stage, const Cursor *cursor, sand_Overlay *overlay);
