/* A window, screenshots and a camera's controls, for hosts that have none of their own. Paths are UTF-8. */
#ifndef SANDTABLE_PLATFORM_H
#define SANDTABLE_PLATFORM_H

#include "strategy_camera.h"

struct SDL_Window;
union SDL_Event;

/* Writes a PNG or TGA file, as the path ends. The file appears whole or not at all. Any thread may call it. */
SAND_API sand_Status sand_save_image(const char *path, const sand_Pixels *pixels);

/* Draws a frame and saves it, as sand_render_pixels() and sand_save_image() do. */
SAND_API sand_Status sand_render_file(sand_Renderer *renderer, const sand_Frame *frame, uint32_t width,
                                      uint32_t height, const char *path);

/* A window that one renderer draws into. Use it on the main thread, and read its events with SDL_PollEvent(). */
typedef struct sand_Window sand_Window;

typedef struct sand_WindowDesc {
    const char *title;      /* UTF-8. Default: "Sandtable". */
    uint32_t width, height; /* In SDL's window units, 1 to SAND_MAX_TARGET_SIZE. Default: 1280, 720. */
    bool resizable;         /* Default: true. */
    bool high_dpi;          /* Draw every pixel of a display that has several to a unit. Default: true. */
    bool vsync;             /* Present no faster than the display refreshes. Default: true. */
} sand_WindowDesc;

SAND_API sand_WindowDesc sand_default_window(void);

/* Starts SDL's video subsystem, and returns SAND_ERROR_UNSUPPORTED where there is no display. The CPU back end
 * needs no GPU driver on X11 or Windows. Close the window before destroying its renderer. */
SAND_API sand_Status sand_open_window(sand_Renderer *renderer, const sand_WindowDesc *desc, sand_Window **window);

/* Null is allowed. */
SAND_API void sand_close_window(sand_Window *window);

/* Lives as long as `window`. */
SAND_API struct SDL_Window *sand_sdl_window(const sand_Window *window);

/* Draws a frame at the window's size, up to SAND_MAX_TARGET_SIZE, and shows it. While the window is minimised it
 * draws nothing, and waits for one refresh so that the host's loop does not spin. */
SAND_API sand_Status sand_present(sand_Window *window, const sand_Frame *frame);

/* sand_render_file() at the window's size in pixels. */
SAND_API sand_Status sand_save_screenshot(sand_Window *window, const sand_Frame *frame, const char *path);

/* The usual controls of a strategy camera, in any SDL window, on the main thread. Each frame, start from
 * sand_default_strategy_input(), add every event, and then add the window.
 *
 * Events: the wheel zooms, the right button drags the ground, and the middle button turns. */
SAND_API void sand_add_strategy_event(sand_StrategyInput *input, const union SDL_Event *event);

/* The window: its size and its cursor, both in pixels; the arrows or W, A, S and D to pan; and Q and E to turn. */
SAND_API void sand_add_strategy_window(sand_StrategyInput *input, struct SDL_Window *window);

/* From the window units of SDL's mouse events to the pixels that picking takes. Call it on the main thread. */
SAND_API sand_Vec2 sand_window_to_pixels(struct SDL_Window *window, float x, float y);

#endif
