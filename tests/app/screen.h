// Finding windows on an X display, and reading what they show.
#pragma once

#include "app/program.h"
#include "support/test.h"

#include <xcb/xcb.h>

typedef xcb_connection_t Display;
typedef xcb_window_t Window;

// Skips the test if there is none.
Display *open_display(void);
Window find_titled(Display *display, const char *title);

// Null unless the window is on screen at this size.
SDL_Surface *capture(Display *display, Window window, int width, int height);

// For a loop that polls. It fails the test once that has gone on for too long.
void wait_a_little(uint64_t started_at);

// What a window manager sends when the user closes a window.
void press_close_button(Display *display, Window window);
