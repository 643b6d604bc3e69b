// A recording as a source: its frames, with what the command line and the window change in them.
#pragma once

#include "source.h"

typedef struct Playback Playback;

// Sets the settings' size unless that was given.
bool open_playback(Source *source);
void close_playback(Playback *playback);

// Without --fps, the shot's time counts frames, at the demo's rate, whatever the recording's own.
bool prepare_playback(Source *source, const Shot *shot, sand_Frame *frame);

uint32_t last_frame(const Playback *playback);

// Seconds from the first frame, at the game's pace. The second gives the last frame that has begun by then.
double frame_start(const Playback *playback, uint32_t number);
uint32_t frame_at(const Playback *playback, double seconds);
