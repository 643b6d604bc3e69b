// The one pose that an impostor is baked in.
#pragma once

#include "assets/animation/deform.h"

// Zeroed is empty.
typedef struct Sitting {
    ARRAY(Bone) bones;
    Deformer pose;
} Sitting;

// Takes the start of the clip that is most like the others' starts, and sets the mesh's strays from it.
sand_Status sand_sitting_choose(Sitting *sitting, const Assets *assets, Mesh *mesh);
