// The left button and the number keys: selecting, hovering, and pointing at the minimap.
#pragma once

#include "controls.h"
#include "stage.h"

typedef enum Gesture { GESTURE_NONE, GESTURE_CLICK, GESTURE_BOX, GESTURE_MINIMAP } Gesture;

// Zeroed is idle.
typedef struct Selection {
    sand_Area minimap; // Where it was last drawn.
    Gesture gesture;
    sand_Vec2 pressed_at;
    bool adding; // Shift is down, as of the event in hand: after a slow frame, SDL's own state is ahead of that.
} Selection;

// Changes the stage's selection. Returns whether the user points at the minimap, and then sets `ground` to where.
bool select_by_event(Selection *selection, Stage *stage, const SDL_Event *event, sand_Vec2 *ground);

// Adds the box that is being dragged, or the object under the cursor.
void show_selection(const Selection *selection, const Stage *stage, const Cursor *cursor, sand_Overlay *overlay);
