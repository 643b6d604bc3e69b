// The state of the window, which its loop, its keys and its readouts share.
#pragma once

#include "source.h"
#include "window/controls.h"
#include "window/hud.h"
#include "window/selection.h"

typedef struct Viewer {
    Source *source;
    sand_Window *window;
    Controls controls;
    Selection selection;
    Hud hud;
    bool paused, closing, shows_help;
    uint32_t speed; // Of the demo or a recording, as a multiple of real time.
    uint32_t redraws;
    double seconds;      // Of the demo or a recording.
    double frame_ms;     // Eased.
    uint64_t watched_at; // Milliseconds.
    char notice[256];
    double notice_seconds; // Left to show it.
} Viewer;

// In view.c.
void reset_camera(Viewer *viewer);
bool describe_frame(Viewer *viewer, sand_Frame *frame);

// On screen for a few seconds, and on standard output.
__attribute__((format(printf, 2, 3))) void give_notice(Viewer *viewer, const char *format, ...);

// In keys.c.
void press_key(Viewer *viewer, SDL_Keycode code);
void add_key_rows(Viewer *viewer);

// In timeline.c, for a recording.
void play_on(Viewer *viewer, double seconds);
void go_to_frame(Viewer *viewer, uint32_t number);
void step_forwards(Viewer *viewer);
void step_back(Viewer *viewer);
void seek_forwards(Viewer *viewer);
void seek_back(Viewer *viewer);
void seek_by_event(Viewer *viewer, const SDL_Event *event);
void write_timeline(Viewer *viewer);

// In readouts.c: help, the score and the notice.
void write_readouts(Viewer *viewer);
