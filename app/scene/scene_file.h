// Reading and checking a scene file, as docs/scene-file.md describes it. No model is opened here.
#pragma once

#include "scene/effect_file.h"
#include "scene/lighting_file.h"
#include "scene/marking_file.h"
#include "scene/post_file.h"
#include "scene/terrain.h"
#include "sight.h"
#include "support/json.h"

#include <sandtable/sandtable.h>

#define BAR_WORDS "always|damaged|selected|never" // In sand_BarMode's order.

typedef struct SceneObject {
    const char *model; // As the file spells it.
    const char *team_material;
    sand_Object object; // With no mesh yet.
    float sight;
    float lights; // Multiplies its model's.
    bool selected, ghost;
    const char *clip;
} SceneObject;

typedef struct SceneFile {
    json_t *json; // Owns the strings.
    sand_Camera camera;
    bool camera_placed;
    const char *camera_name; // Of a model's camera, or null.
    SceneLighting lighting;
    Landform landform;
    sand_Wind wind;
    const char *height_map; // As the file spells it, or null.
    sand_Vec2 height_range; // Of its black and its white.
    int32_t viewer;
    int32_t explorer; // Who saw the ghosts.
    sand_Alliances alliances;
    Circles explored;
    sand_Look look;
    Volumes volumes;
    sand_Overlay overlay;
    bool minimap;
    const char *team_material;
    LIST(SceneObject) objects;
    LIST(sand_Light) lights;
    PresetCues effects;
    Markings markings;
} SceneFile;

// Free the scene even if this fails.
bool read_scene_file(const char *path, SceneFile *scene);
void free_scene_file(SceneFile *scene);
