// Where a stage gets its assets: from source files, or with --assets from caches and packages.
#pragma once

#include "settings.h"
#include "watch.h"

#include <sandtable/import.h>

// Zeroed but for `renderer`, it reads source files.
typedef struct Pantry {
    sand_Renderer *renderer;
    Watch *watch; // Gets every file that is tried.
    sand_ByteSource packages;
    sand_Loader *loader;
    bool forgives; // A missing asset is reported and has a stand-in, and is no failure.
} Pantry;

// Close it even if this fails. What it has given outlives it.
bool open_pantry(Pantry *pantry, sand_Renderer *renderer, const Settings *settings, Watch *watch);
void close_pantry(Pantry *pantry);

// Each takes a path from the folder of the file `from` on, or with null one from the command line. With --assets,
// it stands for the asset whose name is the longest end of that path.
bool take_model(const Pantry *pantry, const char *from, sand_ModelDesc desc, sand_Mesh *mesh);
bool take_environment_map(const Pantry *pantry, const char *from, const char *name, sand_EnvironmentMap *map);
bool take_height_map(const Pantry *pantry, const char *from, const char *name, sand_Vec2 range,
                     sand_HeightMap *map);

bool has_stand_in(const Pantry *pantry, const char *from, const char *name);
