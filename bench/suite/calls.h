// The calls that are timed one at a time.
#pragma once

#include "field.h"

// Does one piece of work on a field whose first frame has been drawn. `number` counts the calls from 0. Time on the
// stage's game clock is left out.
typedef bool Call(Field *field, uint32_t number);

Call call_submit, call_minimap, call_pick, call_select;
Call call_set_terrain, call_crater, call_ray;

// In files.c.
Call call_save_png, call_load_png, call_import_gltf, call_import_art;
Call call_cook_art, call_cook_art_again, call_load_art, call_record_tick, call_seek_recording;
