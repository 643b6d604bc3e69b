// Putting files on a stage. Every file that a load tries to read is added to the pantry's watch, even if the load
// fails.
#pragma once

#include "scene/pantry.h"
#include "stage.h"

// A bare model, to be framed from the front and above, and lit from over the viewer's shoulder.
bool stage_model(Stage *stage, const char *path, const Pantry *pantry);

// If the stage has a viewer already, it replaces the file's.
bool stage_scene(Stage *stage, const char *path, const Pantry *pantry);

// Looks through one of the models' cameras.
bool stage_camera(Stage *stage, const char *name);

// Lights the stage with the map, in place of any that it has.
bool stage_environment_map(Stage *stage, const char *from, const char *name, const Pantry *pantry);
