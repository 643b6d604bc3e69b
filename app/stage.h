// What a source puts before the camera. A stage owns its meshes and scenery, so one can replace another.
#pragma once

#include "support/list.h"

#include <sandtable/sandtable.h>

typedef struct Stage {
    sand_Renderer *renderer;
    LIST(sand_Mesh) meshes;
    LIST(sand_Scenery) scenery;
    LIST(sand_Object) units;
    LIST(sand_Light) lights; // The first is the sun.
    sand_Environment environment;
    sand_Box bounds; // Of everything that may be drawn.

    sand_Camera camera;
    bool auto_frame; // Keep only the camera's direction, and move it until `subject` fills the picture.
    sand_Box subject;
} Stage;

// Empty, under the default sun and sky.
Stage empty_stage(sand_Renderer *renderer);
void clear_stage(Stage *stage);

bool stage_create_mesh(Stage *stage, const sand_MeshDesc *desc, sand_Mesh *mesh);
bool stage_add_scenery(Stage *stage, const sand_Object *object);

// Grows `box` to hold the object.
bool stage_enclose(const Stage *stage, const sand_Object *object, sand_Box *box);

// Hands the units, lights and environment to the renderer.
bool submit_stage(const Stage *stage, bool with_sun);
