// A scene file's "marks", "zones", "guides" and "placements", and handing them to a renderer.
#pragma once

#include "support/json.h"
#include "support/list.h"

#include <sandtable/sandtable.h>

// Zeroed is empty.
typedef struct Markings {
    LIST(sand_Mark) marks;
    LIST(sand_ZoneLook) zone_looks; // By layer.
    LIST(sand_ZoneCircle) zone_circles;
    LIST(sand_Guide) guides;
    LIST(sand_Placement) placements; // They own their cells, and have no meshes yet.
    LIST(const char *) models;       // By placement: as the file spells it, or null. The JSON owns them.
} Markings;

// All into Markings.
JsonReader read_marks, read_zones, read_guides, read_placements;

// Adds the marks and zones to a game that has just started.
bool lay_markings(sand_Renderer *renderer, const Markings *markings);
void show_markings(const Markings *markings, sand_Overlay *overlay);
void free_markings(Markings *markings);
