// The yardstick's scene: the folder that its make_scene.py writes, loaded into a renderer and set moving.
#pragma once

#include "support/list.h"

#include <sandtable/sandtable.h>

// A unit drives round a circle. Radians and seconds.
typedef struct Circuit {
    float x, z, radius, phase, rate;
} Circuit;

typedef struct Yardstick {
    sand_Renderer *renderer;
    sand_Frame frame; // At time 0.
    float frame_time, time;
    float hill, wave; // The ground's height is hill * sin(wave * x) * sin(wave * z).
    float pan, pan_rate;
    LIST(sand_Object) models; // What each model's objects start from.
    LIST(sand_Object) units;
    LIST(Circuit) circuits; // One for each unit.
} Yardstick;

// Without `shortcuts`, nothing trades the picture against time. Free the scene even if this fails.
bool load_yardstick(Yardstick *scene, sand_Renderer *renderer, const char *folder, bool shortcuts);
void free_yardstick(Yardstick *scene);

// A FrameUpdate: moves every unit and the camera, and submits a snapshot.
bool update_yardstick(void *yardstick, int32_t number, sand_Frame *frame);
