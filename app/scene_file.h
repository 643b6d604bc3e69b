// Reading and checking a scene file, as docs/scene-file.md describes it. No model is opened here.
#pragma once

#include "support/json.h"
#include "support/list.h"

#include <sandtable/sandtable.h>

typedef enum ObjectKind { KIND_UNIT, KIND_BUILDING, KIND_SCENERY } ObjectKind;

typedef struct SceneObject {
    const char *model;  // As the file spells it.
    sand_Object object; // With no mesh yet.
    uint32_t kind;      // An ObjectKind.

    // Checked, but nothing draws them.
    const char *clip;
    uint32_t player;
    float sight, health;
    bool selected, occluder;
} SceneObject;

typedef struct SceneFile {
    json_t *json; // Owns the strings.
    sand_Camera camera;
    bool camera_placed;
    sand_Light sun;
    sand_Environment environment;
    sand_Vec2 terrain_size; // Zero for no terrain.
    uint32_t terrain_seed;
    LIST(SceneObject) objects;
    LIST(sand_Light) lights;
} SceneFile;

// Free the scene even if this fails.
bool read_scene_file(const char *path, SceneFile *scene);
void free_scene_file(SceneFile *scene);
