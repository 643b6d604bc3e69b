// The command line's SOURCE, whatever its kind, and turning it into frames as the settings ask.
#pragma once

#include "demo/demo.h"
#include "settings.h"
#include "stage.h"
#include "watch.h"

typedef enum SourceKind { SOURCE_MODEL, SOURCE_SCENE, SOURCE_DEMO } SourceKind;

typedef struct Source {
    const Settings *settings;
    SourceKind kind;
    Stage stage;
    Watch watch;
    Demo *demo;
    sand_Camera camera; // The stage's, after framing and the command line.
} Source;

// Close the source even if this fails.
bool open_source(Source *source, sand_Renderer *renderer, const Settings *settings);
void close_source(Source *source);

// Reads the files again. If that fails, the source shows what it did, and watches the files of the failed attempt.
bool reload_source(Source *source);

// Submits the world as it is `elapsed` frames after the settings' own, and describes its picture from `camera`.
// Time only goes forwards.
bool prepare_frame(Source *source, uint32_t elapsed, const sand_Camera *camera, sand_Frame *frame);
