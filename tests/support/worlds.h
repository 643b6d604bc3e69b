// Seeded random worlds that use every feature of materials, objects and lights.
#pragma once

#include "support/rig.h"

typedef struct WorldRecipe {
    uint32_t seed;
    uint32_t units, scenery, lights, textures;
    float reach; // Metres from the origin to the field's edge.
} WorldRecipe;

WorldRecipe world_recipe(uint32_t seed);

// What was submitted, in the pool's memory. Ids rise, and the first light is the sun.
typedef struct RandomWorld {
    sand_Object *units;
    sand_Light *lights;
    uint32_t unit_count, light_count;
} RandomWorld;

// Fills the rig's world and aims its camera. One recipe gives the same world on any rig.
RandomWorld world_build(Rig *rig, WorldRecipe recipe);

// Moves and turns every unit a little, and submits them.
void world_advance(Rig *rig, const RandomWorld *world);

// A point or spot light over a field of that reach.
sand_Light random_local_light(Random *random, float reach);
