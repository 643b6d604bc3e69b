// The command line's SOURCE, whatever its kind, and turning it into frames as the settings ask.
#pragma once

#include "demo/demo.h"
#include "settings.h"
#include "stage.h"
#include "watch.h"

// Where and when a picture is taken.
typedef struct Shot {
    sand_Camera camera;
    uint32_t width, height;
    double seconds; // After the settings' own frame. It only goes forwards.
    bool steered;   // The user has moved the camera, so it takes the place of a recording's.
} Shot;

typedef struct Source {
    Settings *settings; // The window's keys change them.
    Stage stage;
    Watch watch;
    sand_Quality quality;
    Demo *demo;
    struct Playback *playback;
    Shot first_shot; // From the stage's camera, after framing and the command line.
    bool started;    // Not before the first frame: a reload that fails must leave the old game running.
} Source;

// Close the source even if this fails.
bool open_source(Source *source, sand_Renderer *renderer, Settings *settings);
void close_source(Source *source);

// Reads the files again. If that fails, the source shows what it did, and watches the files of the failed attempt.
bool reload_source(Source *source);

// Submits the world as it is at the shot's time, and describes its picture. The frame points into the stage.
bool prepare_frame(Source *source, const Shot *shot, sand_Frame *frame);

// Pictures in files have one default on every device, the demo's too.
void use_picture_quality(Source *source);

// What a recording shares with the other sources.
#define SHADOW_REACH 2.5f // Times the camera's distance from its target.
void apply_camera_options(const Settings *settings, sand_Camera *camera);
sand_Quality with_quality_options(const Settings *settings, sand_Quality quality);
sand_Quality quality_for(const Source *source, const sand_Camera *camera);
sand_Debug debug_page(uint32_t page);

// One of SHADOW_WORDS: what was asked for, or else the quality's.
uint32_t source_shadows(const Source *source);
