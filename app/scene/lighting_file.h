// The scene file's keys for the light from all round.
#pragma once

#include "support/json.h"

#include <sandtable/environment.h>

typedef struct SceneLighting {
    sand_Lighting profile;
    const char *map; // As the file spells it, or null.
} SceneLighting;

JsonReader read_lighting;     // Into a sand_Lighting.
JsonReader read_ambient;      // Into a SceneLighting.
JsonReader read_distance_fog; // Into a sand_DistanceFog.
